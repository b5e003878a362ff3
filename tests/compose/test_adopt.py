"""``numbering="adopt"``, and the gate that advises it."""

import docx as python_docx
import pytest

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from tests.compose.documents import (
    FIRST,
    RECITALS,
    SECOND,
    THIRD,
    W,
    clause,
    composed,
    definition,
    headings,
    numbering,
    numbers,
    one_clause,
    saved,
    style,
    styled_clause,
    texts,
    tree,
    values,
)
from tests.support.word import NORMAL, TRACKED, bookmark, docx, field, num, paragraph, run

ARTICLES = (("upperRoman", "Article %1"), ("upperLetter", "%2."), ("decimal", "(%3)"))
HEADED = docx(styled_clause(), **headings())


def typed(*lines):
    return docx(*map(paragraph, lines), numbering="")


def adopted(master, *fragments, **options):
    return composed(master, *fragments, numbering="adopt", **options)


def errors(composer):
    return [(each.type, each.label) for each in composer.check().findings if each.severity == "error"]


SHIFTED = NORMAL + "".join(style(f"H{n}", f"heading {n + 1}", level=n - 1) for n in (1, 2, 3))
STRANGERS = {
    "other formats": one_clause("Term", 4, levels=ARTICLES),
    "a start value": docx(clause("Term", 2), numbering=numbering(definition(1), more=num(2, 1, {0: 7}))),
    "one style name at another level": docx(styled_clause("Term", "H"), styles=SHIFTED),
    "typed": typed("7.\tTerm", "7.1\tIt lasts:", "(a)\ta year.", "7.2\tIt renews."),
    "typed with words": typed("ARTICLE V", "TERM", "Section 5.01 It lasts:", "(a) a year.", "Section 5.02 It renews."),
    "typed below automatic": docx(
        paragraph("Term", level=0), *map(paragraph, ("1.1 It lasts:", "(a) a year.", "1.2 On."))
    ),
    "a list for each level": docx(
        *(paragraph("It is so.", level=0, num=n, left=720 * n) for n in (1, 2, 3, 2)),
        numbering=numbering(definition(1), definition(2, RECITALS), definition(3, (("lowerRoman", "%1)"),))),
    ),
}


@pytest.mark.parametrize("way", STRANGERS)
class TestAFragmentInAnotherHouseStyle:
    def test_takes_the_masters_list(self, way):
        composer = adopted(one_clause(), STRANGERS[way], STRANGERS[way])
        assert numbers(composer) == FIRST + SECOND + THIRD
        assert (composer.check().findings, composer.notes) == ([], [])

    def test_takes_the_masters_styles(self, way):
        body = tree(saved(adopted(HEADED, STRANGERS[way])))
        assert values(body, "pStyle") == ["Heading1", "Heading2", "Heading3", "Heading2"] * 2
        assert values(body, "numId") == values(body, "ind", "left") == []

    def test_goes_in_the_middle(self, way):
        composer = Composer(docx(clause() * 2))
        composer.insert(4, STRANGERS[way], numbering="adopt")
        assert numbers(composer) == FIRST + SECOND + THIRD


@pytest.mark.parametrize("way", ["other formats", "a start value", "typed", "typed with words"])
def test_without_adopting_the_gate_fails_and_says_what_to_do(way):
    report = composed(docx(clause() * 2), STRANGERS[way], name="term").check()
    finding = next(each for each in report.findings if each.severity == "error")
    assert (finding.fragment, finding.paragraph_index) == ("term", 8)
    assert 'numbering="adopt"' in finding.advice
    with pytest.raises(on.NumberingError):
        report.raise_for_errors()


@pytest.mark.parametrize(
    "fragment",
    [
        docx(paragraph("Schedule 1"), clause(), numbering=numbering(definition(1, ARTICLES))),
        docx(paragraph("Because.", level=0) * 2, numbering=numbering(definition(1, RECITALS))),
        typed("2.\tTerm", "2.1\tIt lasts."),
    ],
    ids=["schedule", "recitals", "typed in step"],
)
def test_a_separate_list_that_misleads_nobody_passes(fragment):
    assert errors(composed(one_clause(), fragment)) == []


@pytest.mark.parametrize(("levels", "severity"), [((0, 1), "error"), ((0, 0), "warning")], ids=["clauses", "flat"])
def test_a_lettered_list_that_could_not_be_joined_is_a_finding(levels, severity):
    lists = numbering(definition(1, (("upperLetter", "%1."), ("decimal", "(%2)"))))
    (finding,) = composed(one_clause(), docx(clause(levels=levels), numbering=lists)).check().findings
    assert (finding.label, finding.severity, "adopt" in finding.advice) == ("A.", severity, True)


def test_parties_recitals_and_terms_may_be_three_fragments():
    parties, recitals = (
        docx(clause(levels=(0, 0)), numbering=numbering(definition(1, levels)))
        for levels in ((("decimal", "(%1)"),), RECITALS)
    )
    assert composed(parties, recitals, one_clause()).check().findings == []


def test_the_settings_govern_the_composers_own_findings():
    composer = composed(one_clause(), STRANGERS["other formats"])
    assert errors(composer) == [("reset", "Article I")]
    assert composer.check(settings=on.Settings(ignore=["reset"])).findings == []


def test_a_shared_style_name_changes_no_level_when_lists_continue():
    assert numbers(composed(HEADED, STRANGERS["one style name at another level"])) == FIRST + SECOND


@pytest.mark.parametrize("body", [paragraph("2. Term"), paragraph("Term", level=0)], ids=["typed", "automatic"])
def test_a_title_in_a_shared_style_does_not_push_the_fragments_clauses_down(body):
    lists = numbering(definition(1, ARTICLES))
    fragment = docx(paragraph("Title", style="H"), body, styles=NORMAL + style("H", "heading 1"), numbering=lists)
    assert "Title" not in [each.text for each in on.labels(saved(composed(HEADED, fragment)))]


def test_typed_numbers_leave_the_text():
    data = saved(adopted(one_clause(), STRANGERS["typed with words"], typed("Article 9 – Law", "9.1 It is English.")))
    assert texts(data)[4:] == ["TERM", "It lasts:", "a year.", "It renews.", "Law", "It is English."]


def test_numbers_made_by_fields_leave_too():
    lines = (field("SEQ Clause", "1") + run(".\tTerm"), field("SEQ Clause", "2") + run(".\tLaw"))
    data = saved(adopted(one_clause(), typed(*lines), typed(field("AUTONUM") + run("\tCosts"))))
    assert (numbers(data)[4:], texts(data)[4:]) == (["2.", "3.", "4."], ["Term", "Law", "Costs"])
    assert values(tree(data), "fldChar") == []


def test_inner_references_follow():
    number = bookmark("_Ref1", run("7.1")) + run("\tIt lasts.")
    citing = run("7.2\tSee clause ") + field("REF _Ref1 \\h", "7.1") + run(" and clause 7.1.")
    composer = adopted(one_clause(), typed("7.\tTerm", number, citing), update_references=True)
    assert texts(saved(composer))[-1] == "See clause 2.1 and clause 2.1."
    assert composer.check().findings == []


def test_a_reference_takes_the_masters_form():
    levels = [0, 1, 2, 1]
    lines = ["Term", "It lasts:", "a year.", "Clause 1(a)(i) prevails."]
    letters = (("decimal", "%1."), ("lowerLetter", "(%2)"), ("lowerRoman", "(%3)"))
    blocks = (paragraph(line, level=level) for line, level in zip(lines, levels, strict=True))
    fragment = docx(*blocks, numbering=numbering(definition(1, letters)))
    assert texts(saved(adopted(one_clause(), fragment, update_references=True)))[-1] == "Clause 2.1(a) prevails."


def test_bullets_recitals_and_prose_stay_as_they_are():
    lists = numbering(definition(1, ARTICLES), definition(2, RECITALS), definition(3, (("bullet", "•"),)))
    blocks = (
        paragraph("Because.", level=0, num=2) * 2,
        clause(),
        paragraph("A point.", level=0, num=3),
        paragraph("So."),
    )
    assert numbers(adopted(one_clause(), docx(*blocks, numbering=lists))) == [*FIRST, "(A)", "(B)", *SECOND, "•"]


def test_lists_under_definitions_start_again_each_time():
    term = ["“Goods” means:", "(a) steel; and", "(b) glass."]
    composer = adopted(one_clause(), typed("1. Definitions", *term, *term))
    assert numbers(composer)[4:] == ["2.", "(a)", "(b)", "(a)", "(b)"]


def test_sub_clauses_join_the_open_clause():
    assert numbers(adopted(one_clause(), typed("4.1 It lasts.", "4.2 It renews.")))[4:] == ["1.3", "1.4"]


def test_a_schedule_counts_from_one_and_the_next_fragment_goes_on_in_it():
    schedule = typed("Schedule 1", "1. Prices", "1.1 They are fixed.")
    composer = adopted(HEADED, schedule, STRANGERS["other formats"])
    assert numbers(composer) == [*FIRST, "1.", "1.1", *SECOND]


def test_after_a_restarted_fragment_it_is_that_list_that_adopts():
    composer = composed(docx(clause() * 2), docx(paragraph("Schedule 1"), clause()), numbering="restart")
    composer.append(STRANGERS["typed"], numbering="adopt")
    assert numbers(composer) == (FIRST + SECOND) * 2


def test_a_deleted_clause_is_adopted_too():
    struck = f"<w:del {TRACKED}><w:r><w:delText>Old.</w:delText></w:r></w:del>"
    gone = paragraph(struck, level=1, properties=f"<w:rPr><w:del {TRACKED}/></w:rPr>")
    data = saved(adopted(one_clause(), docx(clause(), gone, numbering=numbering(definition(1, ARTICLES)))))
    assert [each.label for each in on.labels(data, view="rejected")] == [*FIRST, *SECOND, "2.3"]


@pytest.mark.parametrize(
    "levels",
    [(("decimal", "%1."),), (("decimal", "%1."), ("bullet", "•"), ("decimal", "1.1.%3"))],
    ids=["missing", "unusable"],
)
def test_levels_that_the_masters_list_lacks_are_made(levels):
    master = docx(paragraph("Fees", level=0), numbering=numbering(definition(1, levels)))
    assert numbers(adopted(master, STRANGERS["typed"], STRANGERS["other formats"])) == ["1.", *SECOND, *THIRD]


def test_the_terms_are_adopted_into_and_not_the_parties_or_a_closing_list():
    lists = numbering(definition(1), definition(2, (("decimal", "(%1)"),)))
    master = docx(paragraph("Acme", level=0, num=2), clause(), paragraph("Signed", level=0, num=2), numbering=lists)
    assert numbers(adopted(master, STRANGERS["typed"]))[-4:] == SECOND


def test_a_master_with_no_clauses_yet_lends_its_numbered_styles():
    data = saved(adopted(docx(paragraph("Agreement"), **headings()), STRANGERS["other formats"]))
    assert (numbers(data), values(tree(data), "pStyle")[0]) == (FIRST, "Heading1")


@pytest.mark.parametrize(("master", "expected"), [(python_docx.Document, FIRST), (lambda: typed("1. Fees"), SECOND)])
def test_a_master_with_no_list_gets_one(master, expected):
    composer = adopted(master(), STRANGERS["other formats"])
    assert numbers(composer) == expected
    assert "a new list" in composer.notes[0]


def test_the_masters_direct_layout_is_taken_over():
    master = docx(paragraph("Fees", level=0, left=100), paragraph("They are due.", level=1, left=900))
    body = tree(saved(adopted(master, typed("1. Term", "1.1 It lasts."))))
    assert [each.get(W + "left") for each in body.iter(W + "ind")] == ["100", "900"] * 2


def test_a_plain_list_beside_the_terms_keeps_its_numbers():
    fragment = typed("Guidance", "1. Read this.", "2. Then sign.", "TERMS", "1. Term", "1.1 It lasts.", "2. Law")
    data = saved(adopted(one_clause(), fragment))
    assert (numbers(data)[4:], texts(data)[5]) == (["2.", "2.1", "3."], "1. Read this.")


def test_clauses_that_were_each_numbered_one_count_on():
    assert numbers(adopted(one_clause(), typed("\u30001. Term", "1.1 It lasts.", "1. Law")))[4:] == ["2.", "2.1", "3."]


WHOLE, LIMB = field("REF _Ref1 \\r \\h", "1"), field("REF _Ref2 \\n \\h", "(a)")


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [(WHOLE + LIMB, "2.1"), (WHOLE + run("(a)"), "2.1"), (run("1") + LIMB, "2.1"), (WHOLE + run("(a)(i)"), "2.1(a)")],
    ids=["two fields", "typed limb", "typed head", "two limbs"],
)
def test_a_reference_made_of_pieces_follows_as_one(pieces, expected):
    letters = (("decimal", "%1."), ("lowerLetter", "(%2)"), ("lowerRoman", "(%3)"))
    blocks = [paragraph(bookmark(f"_Ref{n}", run("It is so."), n), level=n - 1) for n in (1, 2, 3)]
    citing = paragraph(run("See clause ") + pieces + run(" above."), level=1)
    composer = adopted(one_clause(), docx(*blocks, citing, numbering=numbering(definition(1, letters))))
    assert texts(saved(composer))[-1] == f"See clause {expected} above."
    assert composer.check().findings == []


@pytest.mark.parametrize("order", ["{old}{new}", "{new}{old}"])
@pytest.mark.parametrize(("kept", "old", "new", "rest"), [("1.", "2", "3", "\t"), ("", "1.2 ", "1.3 ", "")])
def test_a_number_retyped_under_tracking_goes_whole(order, kept, old, new, rest):
    deleted = f'<w:del {TRACKED}><w:r><w:delText xml:space="preserve">{old}</w:delText></w:r></w:del>'
    change = order.format(old=deleted, new=f"<w:ins {TRACKED}>{run(new)}</w:ins>")
    lines = "1.\tPrice", "1.1\tIt is fixed.", "1.2\tTax is extra.", run(kept) + change + run(rest + "It is due.")
    data = saved(composed(one_clause(), docx(*map(paragraph, lines)), numbering="adopt"))
    assert [on.labels(data, view=view)[-1].text for view in ("accepted", "rejected")] == ["It is due."] * 2


def test_the_day_of_a_date_is_not_adopted():
    lines = "1. Die Miete ist monatlich fällig.", "2. Der Vertrag läuft ein Jahr.", "3. März 2031"
    data = saved(composed(one_clause(), docx(*map(paragraph, lines)), numbering="adopt"))
    assert (numbers(data)[4:], texts(data)[-1]) == (["2.", "3."], "3. März 2031")
