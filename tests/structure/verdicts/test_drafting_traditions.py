"""Sound drafting from many countries and kinds of document."""

import ooxml_numbering as on
from tests.support.contracts import BODY, excuses, row, title
from tests.support.findings import typed
from tests.support.word import abstract, num, paragraph, table


def test_parties_numbered_1_2_do_not_make_clause_1_a_reset():
    parties = typed("""
        This Agreement is made on 1 May 2025 between:
        1. Alpha Limited, of 1 High Street (the "Supplier"); and
        2. Beta plc, of 2 Low Street (the "Customer").
    """)
    assert "is a preliminary one" in excuses(parties, BODY)


def test_a_clause_listed_with_a_schedule_paragraph_is_in_the_body():
    text = paragraph("3. Subject to clause 2.2 and paragraph 2 of Schedule 1, prices are fixed.")
    assert "“clause 2.2” means this document" in excuses(
        BODY, text, title("Schedule 1"), typed("1. Rates are daily.\n2. Rates are indexed.")
    )


def test_limbs_x_and_y_on_their_own_lines_open_a_list():
    assert "where such lists usually open" in excuses(
        typed("""
        1. Distributions
          1.1 Cash is paid:
            (a) first, to the lenders; and
            (b) second, to the Members;
          provided that nothing is paid if:
            (x) the Company is insolvent; or
            (y) the law forbids it.
    """)
    )


def test_an_automatic_x_y_list_is_one_list_of_letters():
    numbering = abstract() + abstract(2, (("lowerLetter", "(%1)"),)) + num() + num(2, 2, {0: 24})
    limbs = [paragraph(text, level=0, num=2, left=1440) for text in ("the cost; and", "the value.")]
    assert "where such lists usually open" in excuses(
        paragraph("The price is the lesser of:", level=0), *limbs, numbering=numbering
    )


def test_aa_bb_is_a_level_of_its_own():
    assert "where such lists usually open" in excuses(
        typed("""
        1. The Tenant shall:
          (a) pay:
            (aa) the rent; and
            (bb) the tax; and
          (b) repair the roof.
    """)
    )


def test_numbered_signatories_do_not_restart_the_clauses():
    assert "excused: an unnumbered caption" in excuses(
        BODY,
        typed("""
        3. English law governs.
        IN WITNESS WHEREOF the parties have signed.
        1. For Alpha Ltd
        2. For Beta Ltd
    """),
    )


def test_blank_witness_numbers_with_room_to_sign_are_not_phantoms():
    assert "left to be filled in" in excuses(BODY, typed("WITNESSES:\n1.\n\n2.\nSigned"))


def test_a_list_of_the_headings_with_no_pages_is_a_contents_page():
    assert "is a preliminary one" in excuses(
        typed("These terms cover:\n1. Services\n2. Fees\n3. Law"), BODY, typed("3. Law\n  3.1 English law governs.")
    )


def test_key_terms_ahead_of_the_clauses_are_a_run_of_their_own():
    assert "is a preliminary one" in excuses(
        typed("Basic Lease Information\n1. Landlord: Alpha\n2. Tenant: Beta\n3. Deposit: $100"), BODY
    )


def test_a_numbered_list_in_a_bracketed_drafting_note_is_not_a_clause():
    note = typed("[Guidance: consider the following.\n1. Who appoints the chair?\n2. Is there a casting vote?]")
    assert "a lead-in or a definition" in excuses(
        BODY, typed("3. Board\n  3.1 The board meets monthly."), note, typed("  3.2 Two make a quorum.")
    )


def test_disclosure_schedules_are_named_after_the_sections_they_qualify():
    sections = [title(f"Section {number}") + paragraph("None.") for number in ("2.1", "2.2", "2.4", "2.5")]
    assert "it may cite the clause that it is about" in excuses(BODY, title("DISCLOSURE SCHEDULE"), *sections)


def test_special_conditions_cite_only_the_clauses_they_change():
    assert "may be an extract from another document" in excuses(
        title("Part 1 General Conditions"),
        BODY,
        title("Part 2 Special Conditions"),
        typed("""
        1. Services
          1.1 The site is in Leeds.
          1.3 The engineer is Alpha.
        3. Insurance
          3.2 The cover is one million pounds.
        6. Disputes
          6.1 The seat is London.
    """),
    )


def test_schedule_paragraphs_may_carry_the_schedule_number():
    schedules = [
        title(f"Schedule {n}") + typed(f"{n}.1 Work is done on site.\n{n}.2 Reports are monthly.") for n in (1, 2)
    ]
    assert "It implies 2, which is not printed" in excuses(BODY, *schedules)


def test_initials_in_a_list_of_names_are_not_labels():
    assert "initials in a list of names" in excuses(typed("Present:\nA. Grower (Chair)\nB. Buyer\nD. Carrier"), BODY)


def test_a_typed_number_with_its_first_limb_attached_holds_both():
    assert "follows 1.1(a)" in excuses(typed("1. Fees\n1.1(a) Fees are due.\n1.1(b) Tax is extra.\n1.2 Interest runs."))


def test_eu_clause_modules_are_alternatives():
    modules = [
        typed(f"MODULE {name}\n1.1 Data is used for the purpose only.\n1.2 Data is kept accurate.")
        for name in ("ONE: Transfer controller to controller", "TWO: Transfer controller to processor")
    ]
    assert "offers it as an alternative" in excuses(title("Clause 1"), title("Data protection safeguards"), *modules)


def test_a_side_letter_may_say_whose_sections_it_cites():
    own = "".join(paragraph(f"{n}. Each party shall bear its own costs.") for n in range(3, 10))
    assert "“Section 8.3” means another document" in excuses(
        typed("""
        1. We refer to the Partnership Agreement (the "LPA"). References to Sections are to Sections of the LPA.
        2. For the purposes of Section 8.3, the General Partner consents to transfers.
    """),
        own,
    )


def test_a_bare_tax_section_far_beyond_the_last_clause_is_not_dangling():
    assert "its number is far from any" in excuses(
        BODY, paragraph("3. You may file an election under Section 83(b). See Section 2.1.")
    )


def test_a_quoted_statute_heading_does_not_make_409a_dangle():
    text = paragraph("3. Payments are intended to comply with Section 409A. See Section 2.1.")
    assert "“Section 409A” means another document" in excuses(
        BODY, text, title("EXHIBIT B"), title("Section 2870"), paragraph("Some inventions are excluded.")
    )


def test_a_range_may_end_on_a_reserved_clause():
    assert "“3” means this document" in excuses(
        BODY, typed("3. [Reserved]\n4. Notices are written.\n5. Sections 1 through 3 survive.")
    )


def test_a_quoted_defined_term_after_a_reference_is_not_its_title():
    assert "It leads to 1.2" in excuses(
        BODY, paragraph('3. The Customer shall pay the sums arising under clause 1.2 ("Fees").')
    )


def test_a_quoted_amendment_with_no_indent_keeps_its_limbs():
    assert "it lies in a quotation" in excuses(
        typed("""
        1. The Lease is amended as follows:
        (a) Section 4.2 is amended to read as follows:
        "4.2 Rent. Tenant shall pay:
        (a) base rent; and
        (b) the costs."
        (b) Section 5 is deleted.
        2. The Lease otherwise stands.
    """)
    )


def test_a_continued_exhibit_carries_on_its_numbers():
    item = paragraph("The Grantee shall report.", level=0)
    assert "it repeats the last heading" in excuses(
        BODY, title("EXHIBIT A"), item, item, title("EXHIBIT A (continued)"), item, item
    )


def test_german_dates_are_not_labels():
    assert "“3.” is no label: it may be an amount, a date or a year" in excuses(
        typed("§ 1 Termine\n1. März 2025: Beginn\n3. April 2025: Abnahme\n§ 2 Preis\nDer Preis ist fest.")
    )


def test_a_hebrew_reference_to_another_agreement_is_not_judged():
    assert "it names another work" in excuses(BODY, paragraph("3. בכפוף לסעיף 2.2 לעיל וסעיף 25 להסכם הקיבוצי."))


def test_a_wrapped_line_that_opens_with_a_cited_number_is_not_a_clause(tmp_path):
    path = tmp_path / "wrapped.txt"
    path.write_text(
        "1. Term\n\n1.1 This Agreement lasts for one year.\n\n"
        "1.2 The duties of confidence and payment, and this Section\n1.2 and Article Two survive.\n\n"
        "2. Law\n\n2.1 New York law governs.\n"
    )
    assert [f.type for f in on.check(path).findings if f.severity != "info"] == []


def test_typed_headings_may_interleave_with_numbered_paragraphs():
    headings = (
        "".join(f"{letter}. Heading\n" for letter in "ABCDEFGHI")
        + "1. It was grown.\nI.1 Facts\n2. It was made.\nI.1.1 Sales\n"
    )
    assert "follows I" in excuses(typed(headings + "3. It was sold.\nI.1.2 Returns\n4. It came back."))


def test_a_heading_repeated_on_the_next_page_opens_no_scope():
    assert "it repeats the last heading" in excuses(
        BODY, title("Exhibit A"), typed("1. Rates are daily."), title("Exhibit A"), typed("2. Tax is extra.")
    )


def test_a_questionnaire_may_join_its_limbs_with_a_dash():
    labels = ("1.1(a)", "1.1(b) - (i)", "1.1(b) - (ii)", "1.1(c)")
    assert "follows 1.1(b)" in excuses(table(*(row(label, "Give the details.") for label in labels)))


def test_a_data_sheet_cites_clauses_in_its_first_column():
    assert "may be an extract from another document" in excuses(
        BODY, table(row("4.1", "Bids close in May."), row("4.2", "Bids last 90 days."))
    )


def test_disclosure_schedules_in_the_plural_open_a_scope():
    assert "opens the scope “DISCLOSURE SCHEDULES”" in excuses(
        BODY, title("DISCLOSURE SCHEDULES"), title("Section 1.1"), paragraph("None.")
    )
