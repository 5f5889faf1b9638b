"""Files as people save and paste them, and files past the limits."""

import textwrap
import unicodedata

import pytest
from graphs import REVIEW, changed

import euleragent_kit as ek
from euleragent_kit.spec.source import Source

KOREAN = changed(changed(REVIEW, "review", "평가"), "again", "수정")
SAVED = {
    "crlf": KOREAN.replace("\n", "\r\n").encode(),
    "cr": KOREAN.replace("\n", "\r").encode(),
    "bom": KOREAN.encode("utf-8-sig"),
    "powershell": KOREAN.replace("\n", "\r\n").encode("utf-16"),
    "decomposed": unicodedata.normalize("NFD", KOREAN).encode(),
    "half decomposed": KOREAN.replace("id: 평가", unicodedata.normalize("NFD", "id: 평가")).encode(),
    "indented": textwrap.indent(KOREAN, "    ").encode(),
    "blank lines": ("\n\n" + KOREAN.replace("\n", "  \n\n")).encode(),
    "document markers": f"---\n{KOREAN}---\n".encode(),
}
REFUSED = {
    "tab": REVIEW.replace("  - {id: rework", "\t- {id: rework").encode(),
    "no-break space": REVIEW.replace("  - ", "\u00a0\u00a0- ").encode(),
    "no-break space.": REVIEW.replace("kind: llm", "kind:\u00a0llm").encode(),
    "curly quotes": REVIEW.replace("judge.route == send", "“judge.route == send”").encode(),
    "curly quotes,": REVIEW.replace("draft, kind: llm", "draft, kind: llm, prompt: “Hi, there”").encode(),
    "Markdown code fence": f"```yaml\n{REVIEW}```\n".encode(),
    "code fence": f"Here it is:\n\n```\n{REVIEW}```\n".encode(),
    "UTF-8": KOREAN.encode("cp949"),
    "UTF-8 encoding": REVIEW.encode("utf-16-le"),
    "control character": REVIEW.replace("draft,", "draft\x1b,").encode(),
    "is empty": b"",
    "empty.": b"# only a comment\n",
    "not a set of": b"Dear customer, we are sorry.\n",
    "none of the fields": b"domains: {billing: {keywords: [refund]}}\n",
    "second YAML document": f"{REVIEW}---\n{REVIEW}".encode(),
    "YAML tag": b"nodes: !!python/object/apply:print [hello]\n",
    "no anchor": b"nodes: *missing\n",
    "never closed": b'nodes: "open\n',
    "backslash": b'nodes: "\\d"\n',
    "line up": b"nodes:\n  - id: a\n   kind: llm\n",
    "a colon": b"description: Note: this\n",
}
BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 10)}]\n" for n in range(1, 10)
)
TOO_MUCH = {
    "size": "description: " + "x" * 5_000_001,
    "size in bytes": "description: " + "가" * 1_700_000,
    "size by alias": f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 100}]",
    "nesting": "nodes: " + "[" * 100_000,
    "nesting by alias": f"a: &a {'[' * 30}{']' * 30}\nb: {'[' * 30}*a{']' * 30}",
    "alias bomb": BOMB,
    "alias to itself": "nodes: &a {x: *a}",
}


@pytest.mark.parametrize("name", SAVED)
def test_a_file_saved_another_way_compiles_the_same(name, tmp_path):
    path = tmp_path / "내 그래프 (1) & #2 [new].YAML"
    path.write_bytes(SAVED[name])
    assert ek.compile(path).to_json() == ek.compile(text=KOREAN).to_json()


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_gets_its_cause(cause, tmp_path):
    (tmp_path / "graph.yaml").write_bytes(REFUSED[cause])
    [found] = ek.validate(tmp_path / "graph.yaml").diagnostics
    assert cause in found.message


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_file_past_the_limits_is_refused(name, tmp_path):
    (tmp_path / "graph.yaml").write_text(TOO_MUCH[name], encoding="utf-8")
    for report in (ek.validate(tmp_path / "graph.yaml"), ek.validate(text=TOO_MUCH[name])):
        assert [found.code for found in report.diagnostics] == ["LIMIT_EXCEEDED"]


def test_curly_quotes_and_no_break_spaces_are_fine_inside_a_text():
    prompt = "Say “sorry”\u00a0! It’s kind."
    assert (
        ek.load(text=changed(REVIEW, "draft, kind: llm", f"draft, kind: llm, prompt: {prompt}")).nodes[0].prompt
        == prompt
    )


def test_names_are_text_as_typed():
    text = REVIEW.replace("send", "yes").replace("again", "null").replace("draft", "1").replace("rework", "off")
    assert ek.load(text=text).exits == {
        "1": {":next": "review"}, "review": {"yes": "finalize", "null": "off"}, "off": {":next": "review"},
    }  # fmt: skip


def test_null_is_no_file_or_tool():
    text = changed(REVIEW, "draft, kind: llm", "draft, kind: llm, runner: {force_tool: null}, prompt: ~")
    assert ek.compile(text=text + "finalize: {artifact: null}") == ek.compile(text=REVIEW)


def test_only_unquoted_values_in_a_rule_are_typed():
    rule = "{route: send, field: f, one_of: [true, 'true', 1, '1', 0.5, null, no, 007]}"
    ir = ek.compile(text=changed(REVIEW, "again]}", f"again], otherwise: again, rules: [{rule}]}}"))
    assert repr(ir["nodes"][1]["judge"]["rules"][0]["one_of"]) == "[True, 'true', 1, '1', 0.5, None, 'no', '007']"


def test_anchors_and_merge_keys_work():
    text = changed(REVIEW, "{id: draft, kind: llm}", "&llm {id: draft, kind: llm}")
    assert ek.compile(text=changed(text, "{id: rework, kind: llm}", "{<<: *llm, id: rework}")) == ek.compile(
        text=REVIEW
    )


def test_what_is_not_a_file_is_named(tmp_path):
    for wrong, cause in [(tmp_path, "a folder"), (tmp_path / "no.yaml", "no such file"), (REVIEW, "text="), (7, "int")]:
        with pytest.raises(ek.KitError, match=cause):
            ek.validate(wrong)


def test_a_source_reads_nothing_outside_its_folder(tmp_path):
    (tmp_path / "inside").mkdir()
    (tmp_path / "private.yaml").write_text("domains: {}", encoding="utf-8")
    with pytest.raises(ek.KitError, match="no file may be read"):
        Source.of_text("").beside("private.yaml")
    try:
        (tmp_path / "inside" / "link.yaml").symlink_to(tmp_path / "private.yaml")
    except OSError:
        pytest.skip("this system does not let the tests make links")
    for name in ("link.yaml", "../private.yaml"):
        with pytest.raises(ek.KitError, match="outside the folder"):
            Source.of_text("", folder=tmp_path / "inside").beside(name)
