"""Typed references, fields and repeated bookmarks keep their meaning."""

import io

import docx as python_docx
import pytest
from docxtpl import DocxTemplate

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from tests.compose.documents import clause, composed, headings, one_clause, parts_of, saved, texts, tree, values
from tests.support.word import bookmark, docx, field, paragraph, run


def terms(*lines, **options):
    return docx(paragraph("Notice", level=0), *(paragraph(line, level=1) for line in lines), **options)


CITING = terms("Either party may give notice.", "Notice under clause 1.1 is written, as section 1 of the Act requires.")


def found(source):
    report = source.check() if isinstance(source, Composer) else on.check(source)
    return [(each.type, each.location, each.expected) for each in report.findings]


def comments(source):
    data = saved(source)
    return " ".join(texts(data, "comments")) if "word/comments.xml" in parts_of(data) else ""


def test_a_typed_reference_follows_its_clause_unless_its_fragment_says_not():
    composer = composed(one_clause(), CITING)
    composer.append(CITING, update_references=False)
    assert found(composer) == [("outdated-reference", "3.2", "3.1")]
    assert texts(saved(composer))[6] == "Notice under clause 2.1 is written, as section 1 of the Act requires."
    assert ("clause 1.1" in texts(saved(composer))[-1], comments(composer)) == (True, "")


def test_it_follows_again_when_a_later_fragment_goes_in_before_it():
    composer = composed(one_clause(), CITING)
    for expected in "2.1", "3.1", "4.1":
        assert f"clause {expected} is" in texts(saved(composer))[-1]
        assert found(composer) == []
        composer.insert(0, one_clause())


@pytest.mark.parametrize(("updates", "number"), [(True, "2.1"), (False, "1.1")])
def test_the_masters_own_references_follow_an_insertion(updates, number):
    composer = Composer(CITING)
    composer.insert(0, one_clause(), update_references=updates)
    assert f"clause {number} is" in texts(saved(composer))[-1]
    assert found(composer) == [("outdated-reference", "2.2", "2.1")] * (not updates)


def test_it_follows_when_python_docx_saves_the_master():
    composed(master := python_docx.Document(io.BytesIO(one_clause())), CITING)
    master.save(buffer := io.BytesIO())
    assert "clause 2.1 is" in texts(buffer.getvalue())[-1]


def test_a_number_and_the_clause_that_holds_it_both_follow():
    fragment = docx(clause(), paragraph("See paragraph (a) of clause 1.1.", level=1))
    composer = composed(one_clause(), fragment)
    assert (texts(saved(composer))[-1], comments(composer)) == ("See paragraph (a) of clause 2.1.", "")


def test_a_fragment_that_was_typed_for_its_place_is_left_alone():
    composer = composed(one_clause(), terms("Fees under clause 1.1 are due.", "Clause 2.1 survives."))
    assert texts(saved(composer))[-2:] == ["Fees under clause 1.1 are due.", "Clause 2.1 survives."]
    assert (found(composer), comments(composer)) == ([], "")


def test_one_that_may_be_the_masters_gets_a_comment_that_names_no_fragment():
    fragment = terms("It is written.", "Clause 2.2 applies, and so does clause 1.1.")
    composer = composed(docx(clause() * 2), fragment, name="fallback")
    assert texts(saved(composer))[-1] == "Clause 2.2 applies, and so does clause 1.1."
    assert found(composer) == [("outdated-reference", "3.2", "3.1")]
    assert (comments(composer).count("Check “clause 1.1”"), "fallback" in comments(composer)) == (1, False)


def test_a_piece_that_opens_in_the_middle_of_a_clause_is_not_taken_at_its_word():
    rest = paragraph("Term", level=0), paragraph("It lasts a year.", level=1), paragraph("See clause 2.1.", level=1)
    composer = composed(docx(clause() * 2), docx(paragraph("Tax is added.", level=1), *rest))
    assert (texts(saved(composer))[-1], "Check “clause 2.1”" in comments(composer)) == ("See clause 2.1.", True)


def test_one_whose_words_fit_the_masters_clause_of_that_number_gets_a_comment():
    first = paragraph("Insurance", level=0), paragraph("The supplier insures the warehouse against flood.", level=1)
    words = "Flood insurance of the warehouse under clause 1.1 is renewed."
    composer = composed(docx(*first, clause() * 8), terms("Notice is written.", words))
    assert (texts(saved(composer))[-1], "Check “clause 1.1”" in comments(composer)) == (words, True)


def test_a_few_shared_words_do_not_decide_between_its_own_clause_and_the_masters():
    master = docx(paragraph("Fees", level=0), paragraph("Invoices are paid monthly.", level=1), clause())
    lines = "Invoices go by post or courier to the head office.", "This clause 1.2 survives, and clause 2.1 applies."
    words = "Invoices sent by post under clause 1.1 bear interest."
    composer = composed(master, terms(*lines, words))
    assert texts(saved(composer))[-2:] == ["This clause 3.2 survives, and clause 2.1 applies.", words]
    assert "Check “clause 1.1”" in comments(composer)


def test_a_master_in_another_language_does_not_stop_the_check_of_terms():
    master = terms("Der Käufer zahlt den Preis, und der Verkäufer liefert die Ware nach dem Vertrag." * 3)
    lines = ["“Goods” means the goods that the seller shall deliver.", "The buyer shall pay the Purchase Price."]
    more = ["The seller shall deliver the Goods when the buyer has paid all of the Purchase Price to it."] * 20
    findings = composed(master, terms(*lines, *more)).check().findings
    assert [each.type for each in findings if "Purchase Price" in each.message] == ["undefined-term"]


def test_a_number_that_was_not_read_as_a_reference_gets_a_comment():
    assert "Check “1.1”" in comments(
        composed(one_clause(), terms("Notice is written.", "The buyer accepts 1.1 fully."))
    )


def rendered(*lines, **values):
    """A line that opens with # is a main clause, and one with a tag has no number."""
    levels = (None if line.startswith("{%p") else int(not line.startswith("#")) for line in lines)
    blocks = (paragraph(line.lstrip("#"), level=level) for line, level in zip(lines, levels, strict=True))
    template = DocxTemplate(io.BytesIO(docx(*blocks)))
    template.render(values)
    return template


SERVICES, PAYMENT = ("#Services", "The supplier cleans the offices."), ("#Payment", "The buyer pays in thirty days.")
INSURANCE = "{%p if insured %}", "#Insurance", "The supplier keeps a policy."
END = "{%p endif %}"


@pytest.mark.parametrize(("insured", "number"), [(True, 3), (False, 2)])
def test_a_templates_reference_follows_rendering_and_then_composing(insured, number):
    template = rendered(*SERVICES, *INSURANCE, END, *PAYMENT, "Interest runs under clause 3.1.", insured=insured)
    assert texts(saved(Composer(template)))[-1] == f"Interest runs under clause {number}.1."
    assert texts(saved(composed(one_clause(), template)))[-1] == f"Interest runs under clause {number + 1}.1."
    assert texts(saved(Composer(template, update_references=False)))[-1] == "Interest runs under clause 3.1."


def test_one_whose_clause_was_left_out_is_an_error_and_is_not_sent_elsewhere():
    template = rendered(*SERVICES, *INSURANCE, END, *PAYMENT, "Premiums under clause 2.1 count.", insured=False)
    composer = composed(one_clause(), template)
    assert texts(saved(composer))[-1] == "Premiums under clause 2.1 count."
    assert [(each.type, each.severity) for each in composer.check().findings] == [("outdated-reference", "error")]
    assert "is deleted" in comments(composer)


@pytest.mark.parametrize("insured", [True, False])
def test_alternatives_share_a_number(insured):
    other = "{%p else %}", "#Guarantee", "A parent company stands behind it."
    lines = *SERVICES, *INSURANCE, *other, END, *PAYMENT, "See clause 2.1 and clause 3.1."
    composer = Composer(rendered(*lines, insured=insured))
    assert (texts(saved(composer))[-1], found(composer)) == ("See clause 2.1 and clause 3.1.", [])


def test_one_that_was_typed_for_the_other_case_is_left():
    cases = "{%p if insured %}", "Late sums: clause 3.1.", "{%p else %}", "Overdue amounts fall under clause 2.1.", END
    composer = Composer(rendered(*SERVICES, *INSURANCE, END, *PAYMENT, *cases, insured=False))
    assert (texts(saved(composer))[-1], found(composer)) == ("Overdue amounts fall under clause 2.1.", [])


def test_each_pass_of_a_loop_follows():
    loop = "{%p for site in 'AB' %}", "#Site {{ site }}", "Its rent is paid under clause 3.1.", "{%p endfor %}"
    shown = texts(saved(Composer(rendered(*SERVICES, *loop, *PAYMENT))))
    assert shown.count("Its rent is paid under clause 4.1.") == 2


def test_a_template_that_cannot_be_read_again_gives_a_note():
    template = rendered(*SERVICES, *INSURANCE, END)
    template.template_file.close()
    assert "could not be read again" in Composer(template).notes[0]


def test_a_fragment_that_defines_a_term_again_is_reported():
    master, fragment = (
        terms(f"“Fee” means {sum_} a month.", "The buyer pays the Fee.") for sum_ in ("ten pounds", "six euros")
    )
    findings = composed(master, fragment, name="b").check().findings
    assert [(each.type, each.fragment) for each in findings] == [("duplicate-term", "b")]


def test_one_in_a_footnote_follows_too():
    note = f'<w:footnote w:id="1">{paragraph("See clause 1.1.")}</w:footnote>'
    fragment = terms(run("It is written.") + '<w:r><w:footnoteReference w:id="1"/></w:r>', footnotes=note)
    assert texts(saved(composed(one_clause(), fragment)), "footnotes") == ["See clause 2.1."]


def test_one_that_the_fragment_cannot_resolve_is_the_masters():
    composer = composed(docx(clause() * 2), terms("Clause 2.2 applies."))
    assert (texts(saved(composer))[-1], found(composer)) == ("Clause 2.2 applies.", [])


def test_a_direction_is_worked_out_and_not_kept_from_an_error():
    master = terms(bookmark("_Ref1", run("It is written.")))
    fragment = docx(paragraph(run("See ") + field("REF _Ref1 \\w \\p \\h", "Error! Reference source not found.")))
    assert texts(saved(composed(master, fragment)))[-1] == "See 1.1 above"


def test_captions_and_note_references_are_refreshed():
    caption = run("Figure ") + field("STYLEREF 1 \\s", "1") + run("-") + field("SEQ Figure \\s 1", "1")
    mark = bookmark("_Ref5", '<w:r><w:footnoteReference w:id="1"/></w:r>')
    blocks = paragraph("Site", style="Heading1"), paragraph(caption + mark), paragraph(field("NOTEREF _Ref5 \\h", "1"))
    chapter = docx(*blocks, footnotes=f'<w:footnote w:id="1">{paragraph("A note.")}</w:footnote>', **headings())
    assert texts(saved(composed(chapter, chapter)))[-2:] == ["Figure 2-1", "2"]


def test_a_field_whose_bookmark_had_slipped_is_not_sent_to_the_wrong_clause():
    titles = [bookmark("_Ref1", run("Testing")), "Invocation"]
    citing = run("The plan starts under clause ") + field("REF _Ref1 \\r \\h", "2") + run(" (Invocation).")
    composer = composed(one_clause(), docx(*(paragraph(line, level=0) for line in [*titles, citing])))
    composer.insert(0, one_clause())
    assert "clause 2 (Invocation)" in texts(saved(composer))[-1]
    assert ["slipped" in each.advice for each in composer.check().findings] == [True]
    assert "slipped" in comments(composer)


TARGET = paragraph(bookmark("_Ref1", run("Rent is due for {{ site }}.")), level=1)


def cites(words, number="1.1"):
    return paragraph(run(f"{words} ") + field("REF _Ref1 \\w \\h", number), level=1)


def looped(*blocks, after=""):
    body = paragraph("{%p for site in 'ABC' %}"), paragraph("Site {{ site }}", level=0), *blocks
    template = DocxTemplate(io.BytesIO(docx(*body, paragraph("{%p endfor %}"), after)))
    template.render({})
    return template


LOOPS = {
    "looking back": ([TARGET, cites("See clause")], "", ["1.1", "2.1", "3.1"]),
    "looking forward": ([cites("See clause"), TARGET], "", ["1.2", "2.2", "3.2"]),
    "both ways": ([cites("See", "1.2"), TARGET, cites("See", "1.2")], "", ["1.2", "1.2", "2.2", "2.2", "3.2", "3.2"]),
    "and from outside": ([TARGET, cites("See clause")], cites("See first"), ["1.1", "2.1", "3.1", "1.1"]),
}


@pytest.mark.parametrize("way", LOOPS)
@pytest.mark.parametrize("role", ["master", "fragment"])
def test_each_pass_of_a_loop_cites_its_own_clause_once_composed(way, role):
    blocks, after, expected = LOOPS[way]
    source = looped(*blocks, after=after)
    data = saved(Composer(source) if role == "master" else composed(docx(), source))
    assert [text.split()[-1] for text in texts(data) if text.startswith("See")] == expected
    for key in "id", "name":
        assert len(set(every := values(tree(data), "bookmarkStart", key))) == len(every)
    assert found(data) == []


def test_a_check_reports_each_later_pass():
    expected = [("repeated-bookmark", "2.2", "2.1"), ("repeated-bookmark", "3.2", "3.1")]
    assert found(looped(TARGET, cites("See clause"))) == expected


def test_a_repeated_bookmark_that_no_pass_cites_is_no_fault():
    assert found(looped(TARGET, after=cites("See clause"))) == []
