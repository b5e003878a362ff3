"""References that an edit could turn to another clause unseen. Each follows, or is listed."""

import io

import pytest

import ooxml_numbering as on
from tests.editor.contracts import CLAUSES, automatic, edited, insure, line_with, lines, typed
from tests.support.word import TRACKED, bookmark, docx, field, paragraph, run, table


def listed(result):
    return [each.text for each in result.references]


@pytest.mark.parametrize(
    ("words", "clause", "place"),
    [
        ("Clauses 2 to 4", "3", {"before": "1"}),
        ("Clauses 2 to 4", "2", {"after": "4"}),
        ("Clauses 2 to 3", "1", {"after": "2"}),
        ("Clauses 2.1-2.3", "2.3", {"under": "4"}),
        ("Clauses 2.3(a)-(c)", "2.3(a)", {"after": "2.3(c)"}),
    ],
)
def test_a_range_that_covers_other_clauses_is_listed(words, clause, place):
    source = automatic(*CLAUSES, f">{words} survive termination.")
    _, result, _ = edited(source, lambda editor: editor.move(clause, **place))
    assert ["range now covers" in each.message for each in result.references] == [True]


def test_a_range_that_only_shifts_is_not():
    found, result, _ = edited(automatic(*CLAUSES, ">Clauses 2 to 4 survive."), insure)
    assert found[-1] == "6.2 Clauses 3 to 5 survive." and not result.references


def test_an_earlier_draft_shows_a_range_whose_members_have_parted():
    closing = ">Clauses 2 to 4 survive."
    new = automatic(*CLAUSES[10:13], *CLAUSES[:10], *CLAUSES[13:], closing)
    repairs = on.fix(new, copy := io.BytesIO(), against=automatic(*CLAUSES, closing))
    assert lines(copy.getvalue())[-1] == "5.2 Clauses 2 to 4 survive." and repairs.references


def test_a_bare_limb_that_leaves_its_list_gets_its_whole_number():
    source = automatic(*CLAUSES, ">Clauses 2.3(a) and (b) apply.")
    assert "2.3(a) and 3.1(a)" in edited(source, lambda editor: editor.move("2.3(b)", under="3.1"))[0][-1]


def test_the_end_of_an_abbreviated_range_is_not_taken_for_a_main_clause():
    found, result, _ = edited(automatic(*CLAUSES, ">Clauses 2.1-3 apply."), insure)
    assert found[-1] == "6.2 Clauses 3.1-3 apply." and listed(result) == ["3"]


def test_numbers_in_a_column_of_clauses_are_listed():
    rows = [("Clause", "Fee"), ("3.1", "3.2"), ("4", "5"), ("2.3(a)", "none")]
    source = automatic(*CLAUSES, table(*([paragraph(each) for each in row] for row in rows)))
    assert listed(edited(source, insure)[1]) == ["3.1", "4", "2.3(a)"]


@pytest.mark.parametrize(
    ("title", "words"),
    [
        ("DEED", "Clause 3.1 of the Agreement applies."),
        ("SERVICES AGREEMENT", "Clause 3.1 of the Services Agreement applies."),
        ("DEED", "The exercise under Clause 3.1 of the Option is final."),
        ("DEED", "The clause 3.1 SLA credits are due."),
    ],
)
def test_a_name_that_may_be_this_contracts_hides_no_reference(title, words):
    found, result, _ = edited(automatic(paragraph(title), *CLAUSES, ">" + words), insure)
    assert len(result.references) == 1 or found[-1] == "6.2 " + words.replace("3.1", "4.1")


def test_wording_that_is_quoted_for_another_document_is_not_rewritten():
    words = "Clause 3 of the Lease shall read: “Subject to clause 4.1, rent is due.”"
    found, result, _ = edited(automatic(*CLAUSES, ">" + words), insure)
    assert found[-1] == f"6.2 {words}" and listed(result) == ["clause 4.1"]


def test_an_unread_number_in_new_text_is_listed():
    def steps(editor):
        editor.insert("It applies despite 3.1 and the rest.", under="5")
        insure(editor)

    assert listed(edited(automatic(*CLAUSES), steps)[1]) == ["3.1"]


def test_a_reference_to_an_item_in_a_reworded_sentence_is_listed():
    source = automatic(*CLAUSES, ">The Buyer may (a) pay, (b) object or (c) wait.", ">See clause 5.2(b).")
    _, result, _ = edited(
        source, lambda editor: editor.replace("5.2", "(a) pay, (b) object or (c)", "(a) object or (b)")
    )
    assert listed(result) == ["clause 5.2(b)"]


def part_field(form):
    """It ends in "See clause 2.3(b)", whose two parts are fields or typed as the form's letters say."""
    own = list(CLAUSES)
    own[6], own[8] = ">" + bookmark("_Ref2", run(own[6][1:]), 2), ">>" + bookmark("_Ref1", run(own[8][2:]))
    head = field("REF _Ref2 \\r \\h", "2.3") if form[0] == "F" else run("2.3")
    limb = field("REF _Ref1 \\n \\h", "(b)") if form[1] == "F" else run("(b)")
    return [*own, ">" + run("See clause ") + head + limb]


@pytest.mark.parametrize(
    ("form", "steps", "number"),
    [
        ("FT", lambda editor: editor.insert("void;", before="2.3(a)"), "2.3(c)"),
        ("TF", insure, "3.3(b)"),
        ("FT", lambda editor: editor.delete("2.3(b)"), None),
        ("FT", lambda editor: editor.move("2.3(b)", under="3.1"), None),
        ("FF", lambda editor: editor.move("2.3(b)", under="3.1"), None),
    ],
)
def test_a_number_that_is_part_field_follows_or_is_listed(form, steps, number):
    steps(editor := on.Editor(automatic(*part_field(form))))
    result = editor.save(copy := io.BytesIO())
    assert line_with(copy.getvalue(), "See").endswith(number or "2.3(b)") and len(result.references) == (not number)


def test_a_typed_number_before_a_field_follows_an_earlier_draft():
    old = part_field("TF")
    on.fix(automatic(*old[:3], "Audit", ">Books are kept.", *old[3:]), copy := io.BytesIO(), against=automatic(*old))
    assert line_with(copy.getvalue(), "See").endswith("3.3(b)")


def tracked(kind, text):
    content = run(text).replace("w:t", "w:delText") if kind == "del" else run(text)
    mark = f"<w:rPr><w:{kind} {TRACKED.replace('900', '901')}/></w:rPr>"
    return paragraph(f"<w:{kind} {TRACKED}>{content}</w:{kind}>", level=1, properties=mark)


def test_what_somebody_elses_tracked_changes_prove_outranks_the_number():
    insure(
        editor := on.Editor(
            automatic(*CLAUSES[:11], tracked("ins", "Loss is mitigated."), *CLAUSES[11:], ">See clause 3.1.")
        )
    )
    editor.save(copy := io.BytesIO())
    assert line_with(copy.getvalue(), "See").endswith("clause 4.2.")
    insure(
        editor := on.Editor(
            automatic(*CLAUSES[:11], tracked("del", CLAUSES[11][1:]), *CLAUSES[12:], ">See clause 3.1.")
        )
    )
    assert listed(editor.save(None)) == ["clause 3.1"]


def computed(code):
    texts = ["The Supplier shall supply.", "The Buyer shall pay.", "Liability is capped.", "See clause 2 and clause 3."]
    numbers = (field(code, str(number) if code.startswith("SEQ") else None) for number in range(1, 5))
    return docx(
        *(
            paragraph(each + run("." * code.startswith("SEQ") + "\t" + text))
            for each, text in zip(numbers, texts, strict=True)
        )
    )


@pytest.mark.parametrize("code", ["SEQ Clause \\* ARABIC", "LISTNUM LegalDefault \\l 1", "AUTONUMLGL"])
def test_a_new_clause_among_computed_numbers_is_computed_too(code):
    found, _, copy = edited(computed(code), lambda editor: editor.insert("More words.", after="1"))
    assert [each.citation for each in on.outline(copy).clauses] == list("12345")
    assert found[-1].endswith("See clause 3 and clause 4.")
    with pytest.raises(on.EditError, match="A field computes"):
        edited(computed(code), lambda editor: editor.move("2", under="1"))


def test_a_typed_contents_page_follows_and_hides_no_clause():
    headings = ["Services", "Payment", "Liability"]
    contents = [f"{number}. {each}\t{number}" for number, each in enumerate(headings, 1)]
    body = (f"{n}{each}" for n, name in enumerate(headings, 1) for each in (f". {name}", ".1 It binds the parties."))
    found, _, _ = edited(typed("CONTENTS", *contents, "", *body), lambda editor: editor.move("3", before="1"))
    assert found[1:5] == ["2. Services 1", "3. Payment 2", "1. Liability 3", "1. Liability"]
