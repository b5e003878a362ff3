"""An innocent reading of a break is taken, a poor reading is one warning, and neither is repaired."""

import io

import pytest

import ooxml_numbering as on
from tests.support.findings import citations, typed
from tests.support.word import abstract, docx, num, paragraph, table

SENTENCE = "The parties shall act in good faith."
WRAPPED = "The parties shall act in good faith in all the ways that are set out in"
LIMBS = "|".join(f"({letter}) rent;" for letter in "abcdefg")
DEFINED = "1. Definitions|“Fee” means:|(a) rent; and|(b) costs."

# A bar parts the paragraphs, and a T stands for a sentence.
INNOCENT = {
    "in the last limb": "1. End|1.1 You may leave:|(a) on notice; or|(b) at once. 1.2 We may too.|1.3 T",
    "oddly spaced": "1. Pay|1.1 T|1 . 2 Interest|1.3 T",
    "oddly spaced, as the only child": "1. T|2. T|2 . 1 Review|3. T",
    "in other digits": "1. T|2. He pays. ３．He leaves.|4. T",
    "after a tab": "Seller:\t1. Ann Birch|2. Bo Birch|Buyer:\t1. Cy Alder|2. Di Alder",
    "under a misspelled word": "Article 1 Rent|T|Artlcle 2 Term|T|Article 3 Law|T",
    "a parent in mid-paragraph": "1. Rent|1.1 He pays:|(a) rent; and|(b) tax. 1.2 She pays:|(a) gas; and|(b) oil.",
    "a placeholder for a clause": "1. T|2. T|<<Optional clause>>|4. T",
    "a placeholder for a label": "1. T|{{n}}. T|3. T",
    "a page number": "1. T|2. He pays:|(a) rent;|3|(b) tax.|3. T|4",
    "a wrapped citation": f"1. Rent|1.1 {WRAPPED} Sections|1.2 and 1.3 of this lease.|1.2 T|1.3 T",
    "a wrapped amount": "A. They shall:|(1) pay;|(2) meet.|B. It goes to a panel of three|(3) Members.|C. T",
    "a tag that never counts": "1. Form|a. T|B - Free text|b. T|B - Free text|a. T|B - Free text|b. T",
    "a heading that lacks its zero": "8.0 Rent|T|9.0 Tax|T|10. Term|T|11.0 Law|T",
    "a capital I for the letter l": "|".join(f"{letter}. T" for letter in "abcdefghijkImn"),
    "an inline list in an inline list": "1. Terms. (a) Use. He may (a) read, (b) copy and (c) file. (b) Care. T",
    "a lone numeral after a lead-in": f"1. He pays:|{LIMBS[:-1]} for:|(i) land.|2. T",
    "a list that starts again in the next definition": f"{DEFINED}|“Tax” means:|(a) duty; and|(b) rates.",
}
FAULTY = {
    "a reference to the missing clause": ("1. A|1.1 See clauses 1.1, 1.2 and 1.3.|1.3 T", "1.2"),
    "a reference to the missing limb": ("1. He pays:|(a) rent, but for (b) below; and|(c) tax.", "1(b)"),
    "an inline list in the limb before": ("1. He pays:|(a) rent for (a) land and (b) sheds; and|(c) tax.", "1(b)"),
    "a section that only a sub-clause implies": ("Section 1 Rent|1.1 Due|3.1 Oil", "2"),
    "a tag that stands for a value": ("1. T|2. The rent is:|{{rent}}|4. T", "3"),
    "a last letter that looks like a numeral": (f"1. He pays:|{LIMBS} and|(i) tax.|2. T", "1(h)"),
    "a list that carries on into the next definition": (f"{DEFINED}|“Tax” means:|(c) duty; and|(d) rates.", "1(a)"),
}


def written(lines):
    return typed("\n".join(line[:-1] + SENTENCE if line[-2:].strip() == "T" else line for line in lines.split("|")))


def alarms(*blocks, settings=None, **options):
    findings = on.check(docx(*blocks, **options), settings=settings).findings
    return [(each.type, each.location) for each in findings if each.severity != "info" and "reference" not in each.type]


@pytest.mark.parametrize("name", INNOCENT)
def test_an_innocent_reading_is_taken(name):
    assert alarms(written(INNOCENT[name])) == []


@pytest.mark.parametrize("name", FAULTY)
def test_a_number_that_is_no_label_does_not_fill_the_gap(name):
    lines, missing = FAULTY[name]
    assert alarms(written(lines)) == [("skip", missing)]


def test_lists_that_carry_on_twice_are_faults_where_most_start_again():
    sound = "".join(f"|{number}. He pays:|(a) rent;|(b) tax." for number in (1, 2, 3))
    carried = "|4. She pays:|(c) gas;|(d) oil.|5. They pay:|(e) coal;|(f) wood."
    assert alarms(written((sound + carried)[1:])) == [("skip", "4(a)"), ("skip", "5(a)")]


def test_a_far_number_is_a_fault_where_exactly_one_is_missing():
    assert alarms(written("1. Rent|1.1 T|1.2 T|Late payment|7.3 T|1.4 T|2. Term")) == [("order", "7.3")]


def test_a_column_of_codes_is_no_list():
    codes = (1, 2, 16, 17, 18, 24, 25, 26, 27, 128, 129, 130)
    assert alarms(table(*([paragraph(str(code)), paragraph("It failed.")] for code in codes))) == []


def test_a_bare_schedule_on_a_contents_page_opens_no_scope():
    contents = typed("Contents\n1. Rent\t2\n2. Term\t3\n3. Law\t4\nSCHEDULE")
    clauses = on.outline(docx(contents, written("1. T|2. T|3. T"))).clauses
    assert [clause.full_citation for clause in clauses] == ["1", "2", "3"]


@pytest.mark.parametrize("date", ["3. března 2031", "3. 3. 2031", "3. März 2031"])
def test_the_day_of_a_date_is_no_label(date):
    assert citations(written(f"1. T|2. T|Signed on|{date}")) == ["1", "2"]
    assert citations(written("1. T|2. T|3. Budget 2031")) == ["1", "2", "3"]


POOR = written("|".join(f"{number}. T" for number in (1, 2, 3, 3, 4, 5, 6, 6, 7, 8, 9, 9, 10, 11, 13, 14)))


def test_a_poor_reading_is_one_warning_that_lists_the_places():
    (finding,) = on.check(docx(POOR)).findings
    assert (finding.type, finding.severity, finding.paragraph_index) == ("unclear-numbering", "warning", 3)
    assert [place.paragraph_index for place in finding.related if place.same_fault] == [7, 11, 14]


def test_the_places_are_single_findings_where_the_warning_is_ignored():
    single = [("duplicate", "3"), ("duplicate", "6"), ("duplicate", "9"), ("skip", "12")]
    assert alarms(POOR, settings=on.Settings(ignore=["unclear-numbering"])) == single


@pytest.mark.parametrize("ignore", [[], ["unclear-numbering"]])
def test_nothing_is_repaired_after_a_poor_reading(ignore):
    assert not on.fix(docx(POOR), None, settings=on.Settings(ignore=ignore)).applied


def test_a_poorly_read_schedule_leaves_the_body_to_be_judged():
    body = written("|".join(f"{number}. T" for number in (*range(1, 40), 41)))
    assert alarms(body, typed("SCHEDULE 1"), POOR) == [("skip", "40"), ("unclear-numbering", "3")]


def appendices(*first):
    """A stray "Appendix 1", and then nine from a list that starts again."""
    nine = (paragraph(f"Form {letter}", level=0, num=2) + paragraph(SENTENCE) for letter in "ABCDEFGHI")
    numbering = abstract(1, [("decimal", "Appendix %1")]) + num() + num(2, 1, {0: 1})
    return docx(written("1. T|2. T"), *first, *nine, numbering=numbering)


@pytest.mark.parametrize(
    ("first", "stray_stays"),
    [(paragraph("", level=0), False), (paragraph("Old form", level=0) + paragraph(SENTENCE), True)],
    ids=["empty", "with text"],
)
def test_nine_appendices_are_not_renumbered_for_one_stray_heading(first, stray_stays):
    assert ("duplicate", "Appendix 1") in [(each.type, each.location) for each in on.check(appendices(first)).findings]
    on.fix(appendices(first), copy := io.BytesIO(), track_changes=False)
    numbers = [1] * stray_stays + [*range(1, 10)]
    assert [label.display for label in on.labels(copy.getvalue()) if label.display] == [
        f"Appendix {n}" for n in numbers
    ]


GERMAN = "Der Käufer zahlt den Preis mit der Lieferung und nicht vor der Abnahme."


@pytest.mark.parametrize(
    ("first", "second", "kept"),
    [
        (SENTENCE, "2. He pays.", "He pays."),
        (SENTENCE, "7. He pays.", "7. He pays."),
        (GERMAN, "2. Rate bei der Abnahme.", "2. Rate bei der Abnahme."),
    ],
)
def test_a_second_number_is_deleted_only_if_it_provably_repeats_the_label(first, second, kept):
    source = docx(paragraph(first, level=0), paragraph(second, level=0), numbering=abstract() + num())
    on.fix(source, copy := io.BytesIO(), track_changes=False)
    assert on.labels(copy.getvalue())[1].text == kept
