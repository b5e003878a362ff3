"""Faults and citations that the matter around them could hide."""

import ooxml_numbering as on
from tests.support.contracts import BODY, alarms, cited, kinds, row, title
from tests.support.findings import typed
from tests.support.word import abstract, docx, num, paragraph, table


def test_an_edgar_exhibit_number_does_not_switch_off_references():
    text = paragraph("3. This is subject to Section 2.7 of this Agreement.")
    assert kinds(paragraph("Exhibit 10.1"), title("SUPPLY AGREEMENT"), BODY, text) == ["dangling-reference"]


def test_an_addendum_has_its_own_sections_judged():
    text = paragraph("3. This is subject to Section 2.3 and Section 1.2.")
    assert kinds(title("DATA PROCESSING ADDENDUM"), BODY, text) == ["dangling-reference"]


def test_a_restart_after_an_address_block_is_a_reset():
    assert alarms(
        typed("""
        1. Scope
        The Supplier shall provide the Services.
        2. Notices
        Notices go to:
        Alpha Limited
        1 High Street
        Attention: Legal
        1. Law
        English law governs.
        2. Waiver
        A waiver must be signed.
    """)
    ) == [("reset", "1")]


def test_a_schedule_paragraph_that_joins_the_body_list_is_found():
    body, own = paragraph("Each party shall bear its costs.", level=0), paragraph("Rates are daily.", level=0, num=2)
    numbering = abstract() + abstract(2) + num() + num(2, 2)
    assert len(alarms(body * 9, title("EXHIBIT A"), own * 3, body, own * 2, numbering=numbering)) == 1


def test_a_repeated_heading_number_above_sound_prefixes_is_one_finding():
    text = "".join(
        typed(f"{shown}. Heading\n  {prefix}.1 Fees are due.\n  {prefix}.2 Tax is extra.")
        for prefix, shown in enumerate((1, 2, 2, 3, 4), 1)
    )
    assert alarms(text) == [("duplicate", "2")]


def test_an_empty_typed_last_clause_before_the_signatures_is_a_phantom():
    assert alarms(BODY, typed("  2.3\nIN WITNESS WHEREOF the parties have signed.")) == [("phantom", "2.3")]


def test_a_restart_after_closing_words_is_a_reset():
    assert kinds(
        typed("""
        1. The Supplier shall:
          (a) keep records;
          (b) pay the sums due,
            in each case promptly;
          (a) report; and
          (b) insure.
    """)
    ) == ["reset"]


def test_a_duplicate_in_numbers_that_run_through_headings_is_one_finding():
    numbering = (
        abstract(1, (("upperRoman", "%1."),))
        + abstract(2, (("decimal", "%1."),))
        + num()
        + num(2, 2)
        + num(3, 2, {0: 2})
        + num(4, 2, {0: 4})
    )
    head = paragraph("TERMS", level=0)
    first, again, later = (paragraph("The parties agree.", level=0, num=n, left=1440) for n in (2, 3, 4))
    assert kinds(head, first * 2, again, head, later * 3, head, later * 2, numbering=numbering) == ["duplicate"]


def test_typed_french_and_spanish_ordinals_are_labels():
    assert kinds(typed("1. Les cas sont :\n  1° le retard ;\n  2° la faute ;\n  4° le décès.")) == ["skip"]


def test_article_1er_is_article_1():
    text = "".join(typed(f"Article {n} - Objet\nLe prix est ferme.") for n in ("1er", 3, 4))
    assert kinds(text) == ["skip"]


def test_typed_recitals_with_bare_letters_are_labels():
    assert kinds(typed("Background\nA\tAlpha owns the land.\nB\tBeta wants it.\nD\tThey have agreed."), BODY) == [
        "skip"
    ]


def test_an_edgar_exhibit_number_is_not_a_scope():
    assert cited(paragraph("Exhibit 10.1"), title("SUPPLY AGREEMENT"), BODY)["Tax is extra."] == ("", "2.2")


def test_a_version_table_is_not_the_parent_of_the_clauses():
    history = table(
        row("Version", "Date", "Change"),
        *(row(number, "1 June 2020", "Annual review") for number in ("0.1", "1.0", "1.1", "1.2", "2.0")),
    )
    clauses = paragraph("Scope", level=0) + paragraph("Staff are covered.", level=1) + paragraph("Fees", level=0)
    assert cited(history, clauses)["Scope"] == ("", "1")


def test_sections_that_restart_in_each_article_are_cited_with_it():
    text = typed("""
        ARTICLE I OFFICES
        Section 1. The office is in Dover.
        Section 2. There may be others.
        ARTICLE II MEETINGS
        Section 1. Meetings are annual.
        Section 2. Notice is written.
    """)
    found = cited(text)
    assert found["Notice is written."] != found["There may be others."]


def test_annexure_headings_with_a_hyphen_each_open_a_scope():
    first, second = (
        typed("1. Rates are daily.\n2. Rates are fixed."),
        typed("1. Staff are named.\n2. Staff are vetted."),
    )
    assert "II" in cited(BODY, title("Annexure-I"), first, title("Annexure-II"), second)["Staff are named."][0]


def test_prescribed_clauses_do_not_adopt_the_lease():
    numbering = abstract() + abstract(2, (("decimal", "LR%1."),)) + num() + num(2, 2)
    front = (
        paragraph("Date of lease", level=0, num=2) + paragraph("1 May 2024") + paragraph("Title number", level=0, num=2)
    )
    lease = (
        paragraph("THIS LEASE is dated 1 May 2024") + paragraph("Rent", level=0) + paragraph("Rent is due.", level=1)
    )
    blocks = on.outline(docx(front, paragraph("AB123"), lease, numbering=numbering)).blocks
    assert [b.citation for b in blocks if b.text == "Rent"] == ["1"]


def test_annexe_no_2_is_named_by_its_number():
    assert "2" in cited(BODY, title("ANNEXE N° 2"), typed("1. Le prix est ferme.\n2. Il est dû."))["Il est dû."][0]


def lines(*texts):
    return "".join(map(paragraph, texts))


def test_a_heading_that_is_centred_with_spaces_is_read():
    headings = [paragraph(" " * 60 + f"Article {number}") + paragraph("It is agreed.") for number in (1, 2, 4)]
    assert alarms(*headings) == [("skip", "3")]


def test_a_gap_before_a_heading_in_a_banner_is_found():
    def heading(text):
        return paragraph(text, properties='<w:outlineLvl w:val="0"/>')

    body = "".join(heading(text) + paragraph("It is agreed.") for text in ("A.\tRent", "B.\tTerm", "C.\tLaw"))
    assert alarms(body, table([heading("E.\tCosts")]), paragraph("Each bears its own.")) == [("skip", "D")]


def test_a_bracketed_title_may_open_with_a_digit():
    articles = ("제1조(목적)", "제2조(2인 이상의 임차인)", "제3조(기간)")
    assert alarms(lines(*(f"{article} 임차인은 차임을 지급한다." for article in articles))) == []


def test_a_closing_list_of_approved_clauses_only_cites_them():
    titles = ("Oggetto", "Prezzo", "Fine")
    body = "".join(lines(f"Art. {at} - {name}", "Il cliente paga la merce.") for at, name in enumerate(titles, 1))
    lead_in = paragraph("Le parti approvano specificamente:")
    assert alarms(body, lead_in, lines("Art. 1 (Oggetto);", "Art. 3 (Fine).")) == []
    assert alarms(body, lead_in, lines("Art. 3 (Fine).")) == []
    assert alarms(body, lines("Art. 3 - Foro", "Decide il giudice.")) == [("duplicate", "3")]
