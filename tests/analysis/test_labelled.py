"""The drafts file: as people save it, as the kit saves it, and with mistakes."""

import csv
import re

import pytest
from graphs import REVIEW
from hypothesis import example, given, settings
from hypothesis import strategies as st

import euleragent_kit as ek

GRAPH = ek.load(text=REVIEW)
CLEAN = 'label,text,review,count\ngood,"Café, 주문\nline two",send,3\nbad,No.,,2\n'


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "drafts.csv").write_bytes(text.encode(encoding, errors="replace"))
    return [row[1:5] for row in ek.measure(GRAPH, tmp_path / "drafts.csv").rows]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        'sep=;\r\nLabel;Text;Review ;COUNT;;\r\nGOOD;"Café, 주문\nline two";Send;3,00;;\r\n;;;;;\r\nBad ;No.;;2;;\r\n',
        'Our drafts\n\nlabel\ttext\treview\tcount\ngood\t"Café, 주문\nline two"\tsend\t3.0\nbad\tNo.\t\t2',
    ],
)
def test_a_file_as_a_spreadsheet_saves_it(tmp_path, text):
    assert read(tmp_path, text) == [
        ("Café, 주문\nline two", "good", 3, {"review": ("send",)}),
        ("No.", "bad", 2, {"review": ("",)}),
    ]


def test_a_column_of_words_is_no_misspelt_count(tmp_path):
    rows = read(tmp_path, "label,review,county\ngood,send,Kent\nbad,again,Cork\n")
    assert [times for _, _, times, _ in rows] == [1, 1]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("bad,", ",", "line 4: The label is empty"),
        ("bad,", "bda,", "line 4: The label is 'bda'.*Did you mean 'bad'"),
        ("send", "approve", "line 2: The verdict of review is 'approve', and must be one of: send, again"),
        ("bad,", "good,", "no bad draft"),
        (",2\n", ",0\n", "no bad draft"),
        ("good,", "bad,", "no good draft"),
        (",2\n", ",1.000\n", "line 4: The count is '1.000'"),
        (",2\n", ",-2\n", "line 4: The count is '-2'"),
        ("No.", "No, thanks", "line 4: more cells"),
        ("No.", '"No.', "line 4: a quote"),
        ("label", "grade", "`label` column"),
        ("count", "Counts", "`Counts`. Name it `count`"),
        ("count", "Label", "two columns named `label`"),
        ("count", "review", "two columns named `review`"),
        ("count", "Review", "two columns named `review`"),
        ("text,review", "draft,verdict", "no `text` column, and no column of verdicts for review"),
        (CLEAN, "label,text\n", "no rows"),
    ],
)
def test_a_mistake_is_named_with_its_line(tmp_path, old, new, message):
    with pytest.raises(ek.KitError, match=message):
        read(tmp_path, CLEAN.replace(old, new))


def test_another_encoding_is_not_guessed(tmp_path):
    with pytest.raises(ek.KitError, match="CSV UTF-8"):
        read(tmp_path, CLEAN, "cp1252")


@pytest.mark.parametrize(
    ("drafts", "message"),
    [
        (None, "not NoneType"),
        ([("good", "text")], "Row 1 of the drafts is tuple"),
        ([{"text": "a"}], "no `label`"),
        ([{"label": "good", "review": "send"}, {"label": "bad"}], "Row 2 .* lacks 'review'"),
    ],
)
def test_mistakes_in_python_data(drafts, message):
    with pytest.raises(ek.KitError, match=message):
        ek.measure(GRAPH, drafts)


@given(st.text("=+-@'\";,\t\r\n a평\0", max_size=8))
@example("=1+1")
@example("a;=1+1")
@example("'=1")
@example("x" * 200_000)
@settings(max_examples=100, deadline=None, derandomize=True)
def test_a_saved_trial_has_no_formula_and_reads_back_the_same(tmp_path_factory, text):
    file = tmp_path_factory.getbasetemp() / "saved.csv"
    drafts = [{"label": label, "text": text, "=note": text} for label in ("good", "bad")]
    verdicts = iter(["send", "again", "unclear", "send"])
    trial = ek.measure(GRAPH, drafts, nodes={"review": lambda state: next(verdicts)}, repeats=2)
    trial.save(file)
    assert [row[1:] for row in ek.measure(GRAPH, file).rows] == [row[1:] for row in trial.rows]
    with file.open(encoding="utf-8-sig", newline="") as saved:
        assert not any(re.search(r"(^|;)\s*[=+@-]", cell) for row in csv.reader(saved) for cell in row)


def test_a_judge_may_be_named_like_a_column(tmp_path):
    graph = ek.load(text=REVIEW.replace("review", "text"))
    drafts = [{"label": "good", "text": "send"}, {"label": "bad", "text": "again"}]
    ek.measure(graph, drafts, nodes={"text": lambda state: state["text"]}).save(tmp_path / "trial.csv")
    assert ek.measure(graph, tmp_path / "trial.csv")["text"].right.share == 1
