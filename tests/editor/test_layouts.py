"""A clause goes with all that it holds, and a new one looks like its neighbours."""

import pytest

import ooxml_numbering as on
from tests.editor.contracts import edited
from tests.support.copies import find, seen, tree
from tests.support.word import TRACKED, abstract, bookmark, docx, field, num, paragraph, run, table

NOTE = '<w:footnote w:id="2"><w:p>' + run("See clause 3.") + "</w:p></w:footnote>"
MARK = '<w:r><w:footnoteReference w:id="2"/></w:r>'


def with_table_and_note():
    return docx(
        paragraph("Supply", level=0),
        paragraph("The goods are supplied."),
        paragraph(run("Prices") + MARK, level=0),
        paragraph("These prices apply:"),
        table([paragraph("Bolts"), paragraph("5")], [paragraph("Nuts"), paragraph()]),
        paragraph("Term", level=0),
        paragraph("It lasts a year."),
        footnotes=NOTE,
    )


def test_prose_tables_and_notes_move_with_their_clause():
    found, _, _ = edited(with_table_and_note(), lambda editor: editor.move("Prices", after="Term"), audited=True)
    assert found[2:] == [
        *("2. Term", "It lasts a year.", "3. Prices", "These prices apply:", "Bolts", "5", "Nuts"),
        "See clause 2.",
    ]


def test_they_are_deleted_with_it():
    found, _, _ = edited(with_table_and_note(), lambda editor: editor.delete("Prices"))
    assert found == ["1. Supply", "The goods are supplied.", "2. Term", "It lasts a year."]


def test_the_last_clause_of_the_body_can_be_deleted_and_followed():
    found, _, _ = edited(with_table_and_note(), lambda editor: editor.insert("All is free.", after="3", heading="Cost"))
    assert found[-3:-1] == ["4. Cost", "All is free."]
    found, result, _ = edited(with_table_and_note(), lambda editor: editor.delete("3"))
    assert found[-2:] == ["Nuts", "See clause 3."] and [each.part for each in result.references] == ["footnotes"]


def test_a_run_in_heading_and_the_blank_line_after_a_clause_are_copied():
    def clause(number, heading):
        return paragraph(run(f"Section {number}.\t") + run(heading, "<w:b/>") + run(".  It binds both of the parties."))

    data = docx(clause(1, "Scope"), paragraph(), clause(2, "Term"), paragraph(), paragraph("Signed."))
    _, _, copy = edited(data, lambda editor: editor.insert("Fees are *not* due.", after="1", heading="Fees"))
    assert seen(copy)[1:5] == ["", "Section 2.\tFees.  Fees are not due.", "", seen(data)[2].replace("2", "3")]
    new = find(find(tree(copy), "p")[2], "r")
    assert [["".join(each.itertext()) for each in new if find(each, name)] for name in "bi"] == [["Fees"], ["not"]]


def test_clauses_in_rows_stay_in_rows():
    rows = [[paragraph(f"{number}."), paragraph(f"The {name} is agreed.")] for number, name in enumerate("XYZ", 1)]
    data = docx(table(*rows), paragraph("See clause 3."))
    found, _, _ = edited(data, lambda editor: (editor.move("3", before="1"), editor.delete("2")), audited=True)
    assert found == ["1.", "The Z is agreed.", "2.", "The X is agreed.", "See clause 1."]
    found, _, copy = edited(data, lambda editor: editor.insert("The price is agreed.", after="1"))
    assert found[2:5] == ["2.", "The price is agreed.", "3."] and len(find(tree(copy), "tr")) == 4


@pytest.mark.parametrize(
    "step", [lambda editor: editor.delete("Schedule 1, 1"), lambda editor: editor.move("Schedule 1, 1", after="2")]
)
def test_a_list_still_restarts_without_its_first_item(step):
    body = [paragraph(each, level=0) for each in ("One is here.", "Two is here.")]
    schedule = [paragraph("Red is here.", level=0, num=2), *(paragraph(f"{each} is here.", level=0) for each in "XY")]
    data = docx(*body, paragraph("SCHEDULE 1"), *schedule, numbering=abstract() + num() + num(2, start_at={0: 1}))
    assert edited(data, step)[0][-2:] == ["1. X is here.", "2. Y is here."]


def test_a_gap_and_an_inserted_number_are_kept():
    data = docx(*(paragraph(f"{number}.\tIt binds both parties.") for number in ("1", "2", "2A", "3", "5")))
    found, result, _ = edited(data, lambda editor: editor.insert("It is new.", before="1"))
    assert [line.split()[0] for line in found] == ["1.", "2.", "3.", "2A.", "4.", "6."] and "2A" in result.notes[0]


def test_schedules_are_renumbered_with_their_references():
    texts = [
        "1.\tThe prices are in Schedule 2.",
        "2.\tIt lasts a year.",
        "SCHEDULE 1",
        "Goods.",
        "SCHEDULE 2",
        "Prices.",
    ]
    found, _, _ = edited(docx(*map(paragraph, texts)), lambda editor: editor.delete("Schedule 1"))
    assert found == ["1. The prices are in Schedule 1.", "2. It lasts a year.", "SCHEDULE 1", "Prices."]


def test_the_contents_page_shows_the_new_numbers():
    entries = "".join(
        f'<w:hyperlink w:anchor="_Toc{number}">{run(f"{number}.{chr(9)}{name}{chr(9)}1")}</w:hyperlink>'
        for number, name in [(2, "Term")]
    )
    clauses = [
        paragraph(bookmark(f"_Toc{number}", run(name), number), level=0, properties='<w:outlineLvl w:val="0"/>')
        for number, name in enumerate(["Supply", "Term"], 1)
    ]
    data = docx(paragraph(field('TOC \\o "1-1" \\h \\u', entries)), *clauses, paragraph("Signed."))
    found, result, _ = edited(data, lambda editor: editor.insert("", before="1", heading="Scope"))
    assert found[0] == "3. Term 1" and any("contents page" in note for note in result.notes)


def test_a_definition_that_is_deleted_while_its_term_is_used_is_noted():
    texts = ["“Service Fee” means ten pounds.", "The Customer pays the Service Fee.", "It lasts a year."]
    _, result, _ = edited(docx(*(paragraph(each, level=0) for each in texts)), lambda editor: editor.delete("1"))
    assert any("Service Fee" in note for note in result.notes)


def test_somebody_elses_changes_are_never_settled_by_a_move():
    changed = paragraph(run("It lasts ") + f"<w:ins {TRACKED}>{run('a year.')}</w:ins>", level=0)
    editor = on.Editor(docx(paragraph("Goods are sold.", level=0), changed, paragraph("Signed.")))
    editor.move("2", before="1")
    with pytest.raises(on.EditError, match=r"Step 1 \(move 2\): It holds tracked changes"):
        editor.save(None)


def test_a_clause_that_is_run_in_with_another_is_not_cut_out():
    data = docx(*map(paragraph, ["1.\t(a)\tGoods are sold.", "(b)\tThey are packed.", "2.\tIt lasts a year."]))
    with pytest.raises(on.EditError, match="shares its paragraph"):
        on.Editor(data).delete("1(a)")
    found, _, _ = edited(data, lambda editor: editor.insert("They are new.", after="1(a)"))
    assert found[1:3] == ["(b) They are new.", "(c) They are packed."]


def test_a_new_clause_is_not_modelled_on_another_list():
    texts = [
        "A.\tThe parties have met.",
        "B.\tThey have agreed.",
        "Terms",
        "1.\tScope. It is wide.",
        "2.\tTerm. A year.",
    ]
    found, _, _ = edited(docx(*map(paragraph, texts)), lambda editor: editor.insert("It is all new.", before="2"))
    assert found[-2:] == ["2. It is all new.", "3. Term. A year."]


def test_a_field_that_shows_more_of_its_number_than_word_computes_follows_too():
    limbs = [paragraph(bookmark(f"_Ref{n}", run("it is late;"), n), level=0, num=2, left=1440) for n in (1, 2)]
    numbering = abstract() + abstract(2, [("lowerLetter", "(%1)")]) + num() + num(2, 2)
    closing = paragraph(run("See clause ") + field("REF _Ref2 \\r \\h", "1(b)"), level=0)
    data = docx(paragraph("It ends if:", level=0), *limbs, closing, numbering=numbering)
    found, result, _ = edited(data, lambda editor: editor.insert("It is all new.", before="1"))
    assert found[-1] == "3. See clause 2(b)" and not result.references


def test_a_reference_to_a_named_contract_is_listed_if_a_deleted_clause_had_its_number():
    texts = [
        "It is sold.",
        "It is paid.",
        "See Section 2 of the Supply Agreement.",
        "See section 2 of the Bribery Act.",
    ]
    _, result, _ = edited(docx(*(paragraph(each, level=0) for each in texts)), lambda editor: editor.delete("2"))
    assert [(each.paragraph_index, "may cite another" in each.message) for each in result.references] == [(2, True)]


def test_notes_are_stored_in_the_order_of_their_marks():
    clauses = [paragraph(run(f"Clause {name}.") + MARK.replace("2", key), level=0) for key, name in ("2A", "3B")]
    notes = "".join(
        NOTE.replace('"2"', f'"{key}"').replace("See clause 3.", f"On {name}.") for key, name in ("2A", "3B")
    )
    data = docx(*clauses, paragraph("Signed."), footnotes=notes)
    assert edited(data, lambda editor: editor.move("2", before="1"))[0][-2:] == ["On B.", "On A."]


def test_a_level_that_the_list_lacks_is_typed():
    numbering = abstract(1, [("decimal", "%1.")]) + num()
    data = docx(*(paragraph(f"It is {each}.", level=0) for each in ("sold", "paid")), numbering=numbering)
    found, _, _ = edited(data, lambda editor: editor.insert("It is:\n- packed; and\n- sent.", after="1"))
    assert found[1:] == ["2. It is:", "(a) packed; and", "(b) sent.", "3. It is paid."]


def test_a_reference_that_a_move_leaves_facing_the_wrong_way_is_listed():
    texts = ["It is sold.", "It is paid, as clause 1 above says.", "It ends, as clause 1 above says."]
    data = docx(*(paragraph(each, level=0) for each in texts), paragraph("Signed."))
    found, result, _ = edited(data, lambda editor: editor.move("2", before="1"))
    assert found[0] == "1. It is paid, as clause 2 above says."
    assert [each.paragraph_index for each in result.references] == [1]
