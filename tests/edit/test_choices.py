"""What ``fix`` leaves, a person can settle."""

import io

import pytest
from click.testing import CliRunner

import ooxml_numbering as on
from ooxml_numbering.cli import main
from tests.support.copies import assert_unharmed, seen
from tests.support.word import bookmark, docx, field, paragraph, run

WORDS = ["Goods are supplied.", "The price is paid.", "It lasts a year.", "Notices are written."]


def typed(numbers, *closing):
    return docx(*map(paragraph, [*(f"{n}.\t{text}" for n, text in zip(numbers, WORDS, strict=False)), *closing]))


def automatic(*closing):
    clauses = (paragraph(bookmark(f"_Ref{n}", run(text), n), level=0) for n, text in enumerate(WORDS, 1))
    return docx(*clauses, *map(paragraph, closing))


def chosen(data, name, track_changes=True):
    [left] = on.fix(data, None).left
    repairs = on.fix(data, buffer := io.BytesIO(), choices={left.finding.id: name}, track_changes=track_changes)
    copy = buffer.getvalue()
    assert_unharmed(data, copy)
    assert [each.finding.id for each in repairs.applied] == [left.finding.id] and not repairs.left
    assert not [each for each in on.check(copy).findings if each.type == left.finding.type]
    return [line.replace("\t", " ") for line in seen(copy)]


@pytest.mark.parametrize("track_changes", [True, False])
@pytest.mark.parametrize(
    ("name", "numbers", "reference"), [("not-used", "123456", "clause 5"), ("close-gap", "1234", "clause 3")]
)
def test_a_gap_is_filled_or_closed(name, numbers, reference, track_changes):
    *clauses, last = chosen(typed("1256", "See clause 5."), name, track_changes)
    assert "".join(line[0] for line in clauses) == numbers and reference in last


def test_an_empty_clause_that_is_cited_is_marked_not_used():
    data = docx(*(paragraph(text, level=0) for text in (WORDS[0], "", *WORDS[1:])), paragraph("See clause 2."))
    assert chosen(data, "not-used")[1:3] == ["2. [Not used]", "3. The price is paid."]


def test_a_reference_is_pointed_at_any_clause():
    assert chosen(typed("1234", "See clause 1 and clause 7 above."), "cite:3")[-1] == "See clause 1 and clause 3 above."


@pytest.mark.parametrize(("name", "shown"), [("cite:3", "3"), ("cite:2", "2"), ("unlink", "3")])
def test_a_broken_field_is_tied_to_a_clause_again(name, shown):
    assert chosen(automatic(run("See clause ") + field("REF _RefGone \\r \\h", "3")), name)[-1] == f"See clause {shown}"


def test_each_choice_says_what_it_changes_and_an_unknown_one_names_the_others():
    data = typed("1256")
    [left] = on.fix(data, None).left
    changes = {each.name: [(one.old, one.new) for one in each.changes] for each in left.choices}
    assert changes == {
        "close-gap": [("5", "3"), ("6", "4")],
        "not-used": [("", "3. [Not used]"), ("", "4. [Not used]")],
    }
    with pytest.raises(ValueError, match="close-gap, not-used"):
        on.fix(data, None, choices={left.finding.id: "delete"})


@pytest.fixture
def fix(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in "ab":
        (tmp_path / f"{name}.docx").write_bytes(typed("1256"))
    return lambda *arguments, **options: CliRunner().invoke(main, ["fix", *arguments], **options)


def test_a_choice_that_a_dry_run_prints_is_for_one_file_alone(fix, tmp_path):
    *_, line = (each for each in fix("a.docx", "b.docx", "--dry-run").output.splitlines() if "=not-used" in each)
    assert fix("a.docx", "b.docx", "-o", "out", "--choose", line.split('"')[1]).exit_code == 0
    assert [len(seen((tmp_path / "out" / name).read_bytes())) for name in ("a.docx", "b.docx")] == [4, 6]
    assert fix("a.docx", "--dry-run", "--choose", "0000=not-used").exit_code == 2


def test_the_choices_are_asked_for(fix, tmp_path):
    assert fix("a.docx", "b.docx", "-o", "out", "--interactive", input="1\n0\n").exit_code == 0
    assert [seen((tmp_path / "out" / name).read_bytes())[-1][0] for name in ("a.docx", "b.docx")] == ["4", "6"]
