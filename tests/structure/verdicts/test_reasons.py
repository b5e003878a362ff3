"""Kinds of drafting, each with the reason for which it is excused, and faults that such drafting could hide."""

import pytest

import ooxml_numbering as on
from tests.support.findings import citations, explanation, findings, typed
from tests.support.word import abstract, docx, num, paragraph, run, table

# A bar parts the paragraphs, and a T stands for a sentence.
EXCUSED = {
    "limbs (x) and (y) under a numeral": (
        "1. Price|(a) The sum of:|(i) the cash; and|(ii) the greater of:|(x) the total; and|"
        "(y) the rest.|(iii) the tax.|(b) T",
        "where such lists usually open",
    ),
    "limbs from (w)": (
        "1. Price|(a) The sum of:|(w) the cash;|(x) the total; and|(y) the rest.|(b) T",
        "where such lists usually open",
    ),
    "(x) and (y) after (ix)": (
        "1. Price|(i) T|(ii) T|(iii) T|(iv) T|(v) T|(vi) T|(vii) T|(viii) T|(ix) the sum of:|"
        "(x) the cash; and|(y) the rest.|(x) T|(xi) T",
        "where such lists usually open",
    ),
    "an amendment adds far-off numbers": (
        "1. Section 4.2 of the Lease is deleted and the following is put in its place:|"
        "4.2 Rent is due monthly.|2. Section 7 is amended by adding:|7.5 T|7.6 T|3. T",
        "a title or a lead-in stands before it",
    ),
    "a lead-in names the number that it quotes": (
        "1. T|2. Paragraph 6 now says:|6. T|3. Paragraph 9 now says:|9. T|4. T",
        "its number is the one that the lead-in cites",
    ),
    "a revision history": (
        "1. Supply|1.1 T|1.2 T|2. Price|2.1 T|2.2 T|Revision history|1.0 First issue|1.1 Typos mended|"
        "1.3 New section|2.0 Rewrite",
        "the numbers may be versions in a revision history",
    ),
    "notes on some of the clauses": (
        "1. Supply|1.1 T|1.2 T|2. Price|2.1 T|2.2 T|3. Law|3.1 T|4. End|4.1 T|Guidance notes|"
        "Clause 1: Supply|T|Clause 2: Price|T|Clause 4: End|T",
        "it may cite the clause that it is about",
    ),
    "a wrapped amount that is the next number": (
        "1. Leave|(1) T|(2) Leave may last for three|(3) months at most.|(3) T",
        "it carries on a sentence, and the clause of that number comes next",
    ),
    "a wrapped citation": (
        "1. A|1.1 The fee is set out in Section|2.3 of this agreement.|1.2 T|2. B|2.1 T",
        "it carries on the sentence of the line above",
    ),
    "an article run into the paragraph before": (
        "ARTICLE I NAME|Section 1. T|Section 2. The club has a seat. ARTICLE II VOTES|Section 1. T|"
        "Section 2. T|ARTICLE III END|Section 1. T",
        "clause II: its number is typed further on in the paragraph",
    ),
    "a numbered heading run into a limb": (
        "1. Name|(a) T|(b) The club has a seat. 2. Votes|(a) T|(b) T|3. End|(a) T",
        "clause 2: its number is typed further on in the paragraph",
    ),
    "a word in front of the last heading": (
        "Section 1: Name|1.1 T|Section 2: Seat|2.1 T|Amended Section 3: Pay|3.1 T|3.2 T",
        "clause 3: its number is typed, and follows 2",
    ),
    "two conditions of a template": (
        "1. T|{% if a %}|2. T|{% endif %}|{% if b %}|2. T|{% endif %}|3. T",
        "a template's condition may leave one of them out",
    ),
    "two branches of a template": (
        "1. T|{% if a %}|2. T|3. T{% else %}|2. T{% endif %}|4. T",
        "it lies in another branch of a template's condition",
    ),
    "labels behind template tags": (
        "1. T|2. T|{% if a %}3. T{% else %}3. T{% endif %}|4. T",
        "the missing numbers are printed in the gap, though not as clauses",
    ),
    "a local list under a heading": (
        "1. Rent|T|2. Term|The tenant shall:|1. pay the rent;|2. keep the house.|3. Law|T|4. End|T",
        "it is an item, and the clauses before it are headings",
    ),
    "numbers that start again under their own lead-in": (
        "1. T|2. The tenant may sublet if:|1. the owner agrees; and|2. the rent is paid.",
        "it is a list inside the clause before",
    ),
    "long items that start again under a bare heading": (
        "1. T|2. General|1. " + "The parties shall act in good faith. " * 4 + "|2. T",
        "it is a list inside the clause before",
    ),
    "a letter (i) with a stray numeral further on": ("(g) T|(h) T|(i) T|(j) T|(ii) T", "follows (i)"),
    "a first limb that lacks a bracket": ("1. A|(a) T|(b) T|2. B|a) T|(b) T|(c) T", "follows 2(b)"),
    "a date that opens a line": ("1. T|2. T|2021. 11. 23. T|3. T", "“2021.” is no label"),
    "recitals and operative words": (
        "WHEREAS|1. T|2. T|NOW THEREFORE the parties agree.|1. T|2. T|3. T",
        "the sentence before it announces a list",
    ),
    "parties before headings": (
        "1. Alpha Ltd, the seller.|2. Beta Ltd, the buyer.|The parties have agreed on these terms.|1. Rent|T|2. Term|T",
        "it is a heading, and the list before it has none",
    ),
    "a first paragraph with no number": (
        "第1条　本契約は売買について定める。|２　代金は現金とする。|３　期限を守る。",
        "the first of its series may simply have no number",
    ),
    "a schedule in a language with no file": (
        "Erthygl 1|Mae'r partïon yn cytuno fel a ganlyn.|1. Mae'r partïon yn cytuno fel a ganlyn.|"
        "2. Mae'r partïon yn cytuno fel a ganlyn.|Erthygl 2|Mae'r partïon yn cytuno fel a ganlyn.|"
        "Erthygl 3|3.1 Mae'r partïon yn cytuno fel a ganlyn.|3.2 Mae'r partïon yn cytuno fel a ganlyn.|"
        "Atodlen 1|1.1 Mae'r partïon yn cytuno fel a ganlyn.|1.2 Mae'r partïon yn cytuno fel a ganlyn.",
        "an unnumbered caption stands before it",
    ),
    "an act that quotes the articles it amends": (
        'Article 1 T|Article 2 The Act is changed.|It now reads so.|"Article 9 T|(4) T|(7) It ends."|'
        '"Article 12 T|(2) It ends."|Article 3 T',
        "a heading's label follows the opening mark",
    ),
    "circled paragraphs in a Korean statute": (
        "제1조(목적) ① 회사는 대금을 지급한다.|1. 현금|2. 수표|② 대금은 다음과 같다.|1. 원금|2. 이자",
        "typed further on in the paragraph, and opens a list",
    ),
    "a first paragraph run in with its article": ("Art. 1. 1. T|a) T|b) T|2. T|Art. 2. 1. T|2. T", "follows 1(1)"),
}
FAULTY = {
    "a repeat after a condition inside a clause": ("1. T|2. {% if a %}He{% endif %} pays.|2. T", ("duplicate", "2")),
    "a missing letter (i) after an inline numeral": ("(g) T|(h) He pays (i) rent and (ii) tax.|(j) T", ("skip", "(i)")),
    "a restart after one sentence": ("1. T|2. T|3. T|The tenant has read these terms.|1. T|2. T", ("reset", "1")),
    "a missing heading hidden by a local list": (
        "1. Rent|T|2. Term|The tenant shall:|1. pay the rent;|2. keep the house; and|3. leave on time.|"
        "4. Law|T|5. End|T",
        ("skip", "3"),
    ),
    "a missing parent hidden by a local list": (
        "1. Rent|1.1 T|2. Term|2.1 The tenant shall:|1. pay the rent;|2. keep the house; and|"
        "3. leave on time.|3.1 T|3.2 T|4. End|4.1 T",
        ("skip", "3"),
    ),
    "a gap straight after a chapter heading": (
        "Chapter I General|Article 1|T|Article 2|T|Chapter II Rent|Article 4|T|Article 5|T",
        ("skip", "3"),
    ),
    "a lone restart in articles that run on": (
        "Chapter I General|Article 1|T|Article 2|T|Chapter II Rent|Article 3|T|Article 4|T|"
        "Chapter III End|Article 1|T|Article 2|T|Chapter IV Law|Article 3|T",
        ("reset", "1"),
    ),
    "a heading that takes the next one's number": (
        "Chapter 1|T|Chapter 3|T|Chapter 3|T|Chapter 4|T",
        ("skip", "Chapter 2"),
    ),
    "a gap in parts that restart under each section": (
        "Section 1: Officers|Part A: Duties|T|Section 2: Adviser|Part A: Duties|T|Part B: Terms|T|Part D: Pay|T",
        ("skip", "2.C"),
    ),
}


def written(lines):
    sentence = "The parties shall act in good faith."
    return typed("\n".join(line[:-1] + sentence if line[-2:].strip() == "T" else line for line in lines.split("|")))


def alarms(*blocks, **options):
    return [(each.type, each.location) for each in findings(*blocks, **options) if each.severity != "info"]


@pytest.mark.parametrize("name", EXCUSED)
def test_sound_drafting_is_excused_for_its_reason(name):
    lines, reason = EXCUSED[name]
    assert alarms(written(lines)) == []
    assert reason in explanation(written(lines))


@pytest.mark.parametrize("name", FAULTY)
def test_the_fault_is_one_finding(name):
    lines, expected = FAULTY[name]
    assert alarms(written(lines)) == [expected]


def test_a_heading_that_is_run_into_a_paragraph_is_no_reference():
    assert "“ARTICLE II” means" not in explanation(written(EXCUSED["an article run into the paragraph before"][0]))


def test_limbs_after_line_breaks_are_siblings():
    def limbs(letters):
        return paragraph("<w:r><w:br/></w:r>".join(run(f"({letter}) the rent;") for letter in letters))

    assert alarms(typed("1. He pays:"), limbs("abd")) == [("skip", "1(c)")]
    clauses = on.outline(docx(typed("1. He pays:"), limbs("abc"))).clauses
    assert [clause.citation for clause in clauses] == ["1", "1(a)", "1(b)", "1(c)"]


def test_a_label_that_shows_its_last_two_levels_is_a_limb():
    numbering = abstract(levels=[("decimal", "%1"), ("lowerLetter", "%1.%2"), ("lowerRoman", "%2.%3")]) + num()
    body = [paragraph("He pays.", level=level) for level in (0, 1, 1, 2, 2)]
    assert alarms(*body, numbering=numbering) == []
    assert citations(*body, numbering=numbering)[-1] == "1.b(ii)"


def test_headings_in_tables_of_their_own_are_one_series():
    banners = [table([paragraph(f"{number}. Rent", properties='<w:outlineLvl w:val="0"/>')]) for number in (1, 2, 4)]
    assert alarms(paragraph("He pays.").join(banners)) == [("skip", "3")]


def test_a_first_chapter_that_shows_2_is_noted():
    (finding,) = findings(*(paragraph("He pays.", level=level) for level in (1, 1, 0, 0)))
    assert (finding.type, finding.location, finding.severity) == ("skip", "1", "info")
