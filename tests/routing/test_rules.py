import unicodedata

import pytest

from euleragent_kit.routing import rules
from euleragent_kit.routing.rules import Rule, RuleFailure, hits
from euleragent_kit.spec.patterns import compile_pattern


def hit(text="", state=None, **rule):
    return any(hits([Rule.from_ir({"route": "yes", **rule})], text, state or {}))


@pytest.mark.parametrize(
    ("rule", "text", "expected"),
    [
        ({"contains": "pass"}, "did not PASS", True),
        ({"contains": "pass", "case_sensitive": True}, "PASS", False),
        ({"contains": "straße"}, "STRASSE", True),
        ({"contains": "실패"}, unicodedata.normalize("NFD", "실패함"), True),
        ({"contains": "a.c"}, "abc", False),
        ({"regex": "^ok$"}, "first\r\nOK\r\nlast", True),
        ({"regex": "^ok$", "case_sensitive": True}, "OK", False),
        ({"regex": r"\APASS\s*\Z"}, "PASS\n", True),
        ({"regex": r"\APASS\s*\Z"}, "PASS\n1 skipped", False),
        ({"keyword": "log"}, "the LOGS", True),
        ({"keyword": "log"}, "catalog", False),
        ({"keyword": "log"}, "catalog log", True),
        ({"keyword": "log"}, "error_log", True),
        ({"keyword": "log"}, "查看log", True),
        ({"keyword": "日志"}, "nginx日志", True),
        ({"keyword": "로그"}, "로그를 봐", True),
        ({"keyword": "로그"}, "카탈로그", False),
        ({"keyword": ".env"}, "prod.env", True),
        ({"keyword": "close my account"}, "close  my\naccount", True),
    ],
)
def test_text_tests(rule, text, expected):
    assert hit(text, **rule) is expected


@pytest.mark.parametrize(
    ("rule", "value", "expected"),
    [
        ({"equals": True}, True, True),
        ({"equals": 1}, 1.0, True),
        ({"equals": "a"}, "A", False),
        ({"equals": "환불"}, unicodedata.normalize("NFD", "환불"), True),
        ({"equals": None}, 0, False),
        ({"equals": None}, None, True),
        ({"one_of": [1, False]}, True, False),
        ({"one_of": [1, False]}, 0, False),
        ({"one_of": ["a", None]}, None, True),
        ({"at_least": 0.5}, 0.5, True),
        ({"below": 0.5}, 0.5, False),
        ({"below": 0.5}, 0, True),
    ],
)
def test_field_tests(rule, value, expected):
    assert hit(state={"x": value}, field="x", **rule) is expected


@pytest.mark.parametrize(
    ("rule", "value"),
    [
        ({"equals": True}, "true"),
        ({"equals": True}, 1),
        ({"one_of": ["a"]}, ["a"]),
        ({"at_least": 1}, True),
        ({"at_least": 1}, None),
        ({"below": 1}, float("nan")),
    ],
)
def test_a_value_of_the_wrong_type_fails(rule, value):
    with pytest.raises(RuleFailure, match="cannot test"):
        hit(state={"x": value}, field="x", **rule)


def test_a_missing_field_fails_unless_it_has_a_default():
    assert hit(field="x", equals=None, default=None)
    assert not hit(state={"x": 0}, field="x", at_least=1, default=5)
    with pytest.raises(RuleFailure, match="'x', which is missing"):
        hit(field="x", equals=1)


def test_hits_come_in_order_and_later_rules_wait():
    listed = [Rule("a", "contains", "z"), Rule("b", "contains", "x"), Rule("c", "equals", 1, field="absent")]
    found = hits(listed, "x", {})
    assert next(found) == (2, listed[1])
    with pytest.raises(RuleFailure, match="rule 3"):
        next(found)


def test_a_pattern_that_backtracks_fails(monkeypatch):
    monkeypatch.setattr(rules, "PATTERN_SECONDS", 0.02)
    with pytest.raises(RuleFailure, match="ran too long"):
        hit("a" * 80 + "!", regex="(a|aa)+$")


@pytest.mark.parametrize("pattern", ["(", "[z-a]", "(a{1000}){1000}"])
def test_a_bad_pattern_is_a_value_error(pattern):
    with pytest.raises(ValueError, match="."):
        compile_pattern(pattern)
