import os
import sqlite3
import subprocess
import sys
import unicodedata
from contextlib import closing

import pytest
from graphs import EXAMPLES

import euleragent_kit as ek

DAY = 24 * 60 * 60
TABLE = (EXAMPLES / "rules" / "routes.yaml").read_text(encoding="utf-8")


class Clock:
    now = 0

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def table(tmp_path, clock):
    (tmp_path / "routes.yaml").write_text(TABLE, encoding="utf-8")
    return ek.RouteTable(tmp_path / "routes.yaml", clock=clock)


def domain(table, text):
    rule, _ = table.match(text)
    return rule and rule.domain


def teach(table, text, to, times=3):
    for _ in range(times):
        table.record_feedback(text, to)


def sql(table, statement):
    with closing(sqlite3.connect(table.feedback_path)) as db, db:
        return db.execute(statement).fetchall()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Where is my order?", "shipping"),
        ("refund the parcel", "billing"),
        ("refund me or I call my LAWYER", "human"),
        ("a surcharge", None),
        ("", None),
    ],
)
def test_the_file_decides_and_matching_writes_nothing(table, text, expected):
    assert domain(table, text) == expected
    assert not table.feedback_path.exists()


def test_a_table_is_a_judges_function(table):
    reason = 'keyword "lawyer", priority 50, needs confirming'
    assert table({"text": "lawyer"}) == {"route": "human", "reason": reason, "require_confirm": True}
    assert table({"text": "hello"}) == {"route": None, "reason": "no rule hits", "require_confirm": False}
    table.record_feedback("hello", "shipping")
    graph = EXAMPLES / "rules" / "help_desk.yaml"
    assert ek.run(graph, "hello").path == ["sort", "general"]
    assert ek.run(graph, "hello", nodes={"sort": table}).path == ["sort", "shipping"]
    assert ek.run(graph, "lawyer", nodes={"sort": table}).outcome == "paused"


def test_one_correction_moves_that_text_alone_whatever_the_priority(table):
    table.record_feedback("Refund my stamps", "shipping")
    assert domain(table, " refund\tMY  stamps\r\n") == "shipping"
    assert domain(table, "refund my stamps please") == "billing"
    assert table.feedback_path.name == "routes.feedback.sqlite"


def test_a_correction_survives_other_spellings_of_the_same_letters(table):
    table.record_feedback(unicodedata.normalize("NFD", "택배 \ud83d'; --"), "shipping")
    assert domain(table, "택배 \ud83d'; --") == "shipping"


def test_the_third_correction_makes_a_rule_of_priority_70(table):
    teach(table, "track my money", "billing", times=2)
    assert domain(table, "please track my money") == "shipping"
    teach(table, "track my money", "billing", times=1)
    assert table.match("please track my money")[1] == 'learned phrase "track my money", priority 70'
    teach(table, "box", "shipping")
    assert domain(table, "refund the box") == "billing"
    assert domain(table, "my boxes") == "shipping"
    assert domain(table, "my inbox") is None


def test_the_longer_learned_phrase_wins(table):
    teach(table, "box", "shipping")
    teach(table, "box office", "billing")
    assert domain(table, "the box office") == "billing"


def test_a_contradiction_replaces_what_was_learned(table):
    teach(table, "box", "shipping")
    table.record_feedback("box", "billing")
    assert (domain(table, "box"), domain(table, "a box")) == ("billing", None)


def test_nothing_learned_escapes_confirming(table):
    teach(table, "my lawyer", "billing")
    teach(table, "court", "human")
    table.record_feedback("refund or court", "billing")
    table.record_feedback("refund it all", "human")
    for text in ("my lawyer", "ask my lawyer", "court", "refund or court", "refund it all"):
        rule, _ = table.match(text)
        assert (rule.domain, rule.require_confirm) == ("human", True)
    assert table.record_feedback("my lawyer", "billing").domain == "human"


def test_what_is_unused_for_30_days_is_dropped(table, clock):
    teach(table, "box", "shipping")
    teach(table, "coupon", "billing")
    clock.now = 29 * DAY
    assert domain(table, "a box") == "shipping"
    assert table.explain("a coupon").domain == "billing"  # looking is no use
    clock.now = 30 * DAY
    assert (domain(table, "a box"), domain(table, "coupon")) == ("shipping", None)
    table.record_feedback("coupon", "billing")
    assert domain(table, "a coupon") is None
    clock.now = 60 * DAY
    table.record_feedback("other", "billing")
    assert sql(table, "SELECT text FROM corrections") == [("other",)]


def test_a_correction_follows_the_table_as_it_is_now(table, clock):
    table.record_feedback("box", "shipping")
    table.record_feedback("coupon", "billing")
    table.path.write_text("domains: {billing: {require_confirm: true}}", encoding="utf-8")
    edited = ek.RouteTable(table.path, clock=clock)
    assert domain(edited, "box") is None
    assert edited.match("coupon")[0].require_confirm


def test_two_objects_share_what_they_learn_wherever_the_process_goes(table, clock, monkeypatch, tmp_path_factory):
    monkeypatch.chdir(table.path.parent)
    other = ek.RouteTable("routes.yaml", clock=clock)
    monkeypatch.chdir(tmp_path_factory.mktemp("elsewhere"))
    assert domain(table, "box") is None
    other.record_feedback("box", "shipping")
    assert domain(table, "box") == "shipping"


def test_explain_names_every_loser(table):
    teach(table, "my parcel", "billing")
    assert str(table.explain("refund my parcel, or deliver it")).splitlines() == [
        'billing: keyword "refund", priority 100',
        '  billing: learned phrase "my parcel" also hits, but the same domain had already hit',
        '  shipping: keyword "parcel" also hits, but priority 50 is below 100',
        '  shipping: keyword "deliver" also hits, but priority 50 is below 100',
    ]
    assert "human needs confirming" in table.explain("refund, lawyer").losers[0].why
    assert "a correction of this very text" in table.explain("my parcel").losers[0].why
    assert repr(table.explain("hello")) == "<Explanation no rule hits>"


def test_a_text_stays_text_in_html(table):
    html = table.record_feedback("<script>parcel", "billing")._repr_mimebundle_()["text/html"]
    assert "<script>" not in html and "&lt;script&gt;" in html


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda table: table.record_feedback(" \n", "billing"), "empty text"),
        (lambda table: table.record_feedback("box", "Billing"), "no domain 'Billing'.*billing, shipping, human"),
        (lambda table: table.match(None), "not NoneType"),
        (lambda table: table("refund"), r"use \.match"),
        (lambda table: ek.RouteTable(table.path, clock=5).match("box"), "`clock` must be a function"),
        (lambda table: ek.RouteTable(table.path.with_name("none.yaml")), "no such file"),
    ],
)
def test_a_wrong_call_says_why_and_records_nothing(table, call, message):
    with pytest.raises(ek.KitError, match=message):
        call(table)
    assert not table.feedback_path.exists()


def test_a_pattern_that_runs_too_long_is_an_error(table, monkeypatch):
    monkeypatch.setattr("euleragent_kit.routing.rules.PATTERN_SECONDS", 0.02)
    table.path.write_text("domains: {slow: {patterns: ['(a|aa)+$']}}", encoding="utf-8")
    with pytest.raises(ek.KitError, match="ran too long"):
        ek.RouteTable(table.path).match("a" * 80 + "!")


def rewrite(change):
    return lambda table: table.feedback_path.write_bytes(change(table.feedback_path.read_bytes()))


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (rewrite(lambda data: b"not a database\n" * 99), "damaged"),
        (rewrite(lambda data: b"\n"), "damaged"),
        (rewrite(lambda data: data[: len(data) // 2]), "damaged"),
        (rewrite(lambda data: data[:4096] + b"\xff" * (len(data) - 4096)), "damaged"),
        (lambda table: sql(table, "PRAGMA user_version = 2"), "format 2"),
        (lambda table: sql(table, "PRAGMA application_id = 0"), "another program"),
    ],
)
def test_an_unusable_feedback_file_is_reported_and_left_alone(table, damage, message):
    table.record_feedback("box", "shipping")
    damage(table)
    before = {path: path.read_bytes() for path in table.path.parent.iterdir()}
    for call in (lambda: table.match("box"), lambda: table.record_feedback("coupon", "billing")):
        with pytest.raises(ek.KitError, match=f"routes.feedback.sqlite.*{message}"):
            call()
    assert {path: path.read_bytes() for path in table.path.parent.iterdir()} == before


@pytest.mark.skipif(sys.platform == "win32" or os.geteuid() == 0, reason="needs folder permissions that bind")
def test_a_read_only_folder_still_routes(table, clock):
    table.record_feedback("box", "shipping")
    clock.now = DAY
    table.path.parent.chmod(0o555)
    try:
        assert domain(table, "box") == "shipping"
        with pytest.raises(ek.KitError, match="permissions"):
            table.record_feedback("coupon", "billing")
    finally:
        table.path.parent.chmod(0o755)


def test_no_connection_stays_open(table, monkeypatch):
    opened, connect = [], sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda *a, **k: opened.append(connect(*a, **k)) or opened[-1])
    table.record_feedback("box", "shipping")
    table.match("box")
    assert opened
    for db in opened:
        with pytest.raises(sqlite3.ProgrammingError, match="closed"):
            db.execute("SELECT 1")


WRITER = """
import sys, euleragent_kit as ek
table = ek.RouteTable(sys.argv[1])
print("ready", flush=True)
input()
for n in range(25):
    table.record_feedback("shared", "billing")
    table.record_feedback(f"text {n} of {sys.argv[2]}", "shipping")
"""


def test_two_processes_recording_at_once_lose_nothing(table):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    writers = [subprocess.Popen([sys.executable, "-c", WRITER, table.path, name], **pipes) for name in "ab"]
    assert [writer.stdout.readline().strip() for writer in writers] == [b"ready"] * 2
    for writer in writers:
        writer.stdin.write(b"\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=60)
        assert writer.returncode == 0
    assert sql(table, "SELECT count(*), sum(times), max(times) FROM corrections") == [(51, 100, 50)]


def test_a_correction_is_listed_and_can_be_taken_back(tmp_path):
    (tmp_path / "desk.yaml").write_text("domains: {billing: {keywords: [refund]}, other: {}}", encoding="utf-8")
    table = ek.RouteTable(tmp_path / "desk.yaml")
    with pytest.raises(ek.KitError, match="no correction"):
        table.remove_feedback("a refund")
    assert not table.feedback_path.exists()
    for text in ["A  Refund"] * 3 + ["hello"]:
        table.record_feedback(text, "other")
    assert sorted(table.corrections()) == [("a refund", "other", 3), ("hello", "other", 1)]
    assert table.remove_feedback("a REFUND").domain == "billing"
    assert table.corrections() == [("hello", "other", 1)]
