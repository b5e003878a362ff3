import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ooxml_numbering as on
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.api import check_analysis
from ooxml_numbering.read.plain import read_text
from ooxml_numbering.rules.references import RULES
from ooxml_numbering.rules.references.shifted import MOST_LISTED
from ooxml_numbering.rules.registry import run_rules
from tests.support.word import bookmark, docx, field, paragraph, run

BODY = """\
This Agreement is made between the Buyer and the Seller.
1.\tPrice
1.1\tThe Buyer shall pay:
(a)\tthe deposit; and
(b)\tthe balance.
1.2\tThe Seller shall (a) pack the goods, (b) insure them and (c) deliver them.
1.3\t[Not used]
2.\tTitle
2.1\tTitle passes on payment.
2.2\t{body}
3.\tLiability
3.1\tIt is limited to the price.
SCHEDULE 1
1.\tServices
1.1\tThe Seller shall install the goods.
1.2\t{schedule}
SCHEDULE 2
1.\tCharges
1.1\tCharges are monthly.
1.2\tCharges are fixed.
1.3\tCharges include tax.
1.4\tCharges are in euros.
"""


def contract(body="Risk passes on delivery.", schedule="The Seller shall test them."):
    return BODY.format(body=body, schedule=schedule)


def findings(text, **options):
    report = check_analysis(Analysis(read_text(text), on.Settings(**options)))
    return [finding for finding in report.findings if finding.type.endswith("-reference")]


def verdicts(text):
    return [(finding.type.removesuffix("-reference"), finding.label, finding.expected) for finding in findings(text)]


def targets(text):
    analysis = Analysis(read_text(text), on.Settings())
    found = [each for each in analysis.typed_references.all if each.target]
    return [f"{each.target.scope.path} {each.target.citation}".strip() for each in found]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("See clause 1.1(a).", ["1.1(a)"]),
        ("See clause\xa01.1 (b).", ["1.1(b)"]),
        ("See Sections 1, 2 and 3.", ["1", "2", "3"]),
        ("See clauses 1.1(a) and (b) of this Agreement.", ["1.1(a)", "1.1(b)"]),
        ("See clauses 1.1-1.2.", ["1.1", "1.2"]),
        ("See paragraphs 1.1 to 1.4 of Schedule 2.", ["SCHEDULE 2 1.1", "SCHEDULE 2 1.4"]),
        ("See Schedule 2, paragraph 1.3.", ["SCHEDULE 2 1.3"]),
        ("See sub-clause (b) of clause 1.1.", ["1.1(b)"]),
        ("See clause 1.2(c).", ["1.2"]),
        ("These survive the end of the Agreement: Section 1.1, and Section 3.", ["1.1", "3"]),
        ("See § 3.", ["3"]),
        ("See Article III.", ["3"]),
        ("SUBJECT TO SECTION 3.1 THE SELLER IS NOT LIABLE.", ["3.1"]),
        ("Under clause 1, 3 days are allowed.", ["1"]),
        ("It may (a) sell or (b) let them, subject to sub-clause (a) above.", ["2.2"]),
    ],
)
def test_references_are_found_and_resolved(words, expected):
    assert targets(contract(words)) == expected
    assert findings(contract(words)) == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("See paragraph 1.1.", ["SCHEDULE 1 1.1"]),
        ("See paragraph 1.1 and also clause 1.1.", ["SCHEDULE 1 1.1", "1.1"]),
        ("See Section 1.1 of the Agreement.", ["1.1"]),
        ("See Section 3.1.", ["3.1"]),
        ("Under clause 3.1 this Schedule may end.", ["3.1"]),
    ],
)
def test_a_schedule_looks_in_itself_before_the_body_unless_told_otherwise(words, expected):
    assert targets(contract(schedule=words)) == expected


@pytest.mark.parametrize(
    ("words", "number"),
    [
        ("See clause 3.2.", "3.2"),
        ("See clause 9.", "9"),
        ("See clause 1.4.", "1.4"),
        ("See clause 1.1(c).", "1.1(c)"),
        ("See clause 1.2(d).", "1.2(d)"),
        ("See Sections 1, 7 and 3.", "7"),
        ("See paragraph 1.3 of Schedule 1.", "1.3"),
        ("It may (a) sell or (b) let them, subject to sub-clause (f) above.", "(f)"),
        ("See sub-clause (a) of clause 7.", "7"),
        ("See clause 1.3.", "1.3"),
        ("See section 5 of the Sale of Goods Act 1979. See also clause 2.7.", "2.7"),
        ("See this Agreement, clause 2.7.", "2.7"),
        ("If the Buyer signs the Lease, clause 2.7 applies.", "2.7"),
        ("The following clauses of this Agreement survive:\n(a)\tclause 3.1; and\n(b)\tclause 2.7.", "2.7"),
        ("These duties of the Seller survive:\n(a)\tclause 3.1; and\n(b)\tclause 2.7.", "2.7"),
        ("These clauses of the Lease apply:\n(a)\tclause 9.1; and\n(b)\tits rent clause, as clause 2.7 says.", "2.7"),
        ("These clauses of the Lease apply:\n(a)\tclause 9.1; and\n(b)\tclause 9.2.\n2.3\tClause 2.7 applies.", "2.7"),
        ("These clauses of the Lease apply: clause 9.1. Clause 2.7 applies too.", "2.7"),
        ("The following paragraphs of Schedule 1 apply:\n(a)\tparagraph 1.1; and\n(b)\tparagraph 2.1.", "2.1"),
    ],
)
def test_a_missing_or_unused_clause_is_a_dangling_reference(words, number):
    assert verdicts(contract(words)) == [("dangling", number, None)]


@pytest.mark.parametrize(
    "words",
    [
        "See Sections 7, 8 and 9 of the Companies Act 2006.",
        "See Section 7 and Section 8 of the Code.",
        "See clause 9.1 (Rent) of the Lease.",
        "See clause 9.1 [on late payment] of the Lease.",
        "See the Master Terms clause 9.1.",
        "See Article 28 GDPR.",
        "See 15 U.S.C. § 78.",
        "See Section 409A.",
        "See ISO 9001:2015, clause 7.5.",
        "See Section 9 under the Securities Act.",
        "See the Lease and clause 9 thereof.",
        "See paragraph 4 of Schedule 7.",
        "See paragraph 8 of Schedule 2 to the 2006 Act.",
        "See Section 14 of the Act.\nNothing limits Section 14(b).",
        "See Section YYY.",
        "Subject to the provisions of Schedule 2, these survive:\n(a)\tclause 2.1; and\n(b)\tclause 3.1.",
        "See the Master Agreement, clause 2.7.",
        "See Ash v Oak [2001] EWHC 1234 (Ch) (para 2(vi)).",
        "The following clauses of the Master Agreement apply:\n(a)\tclause 2.7; and\n(b)\tclause 2 (Liability).",
        "These provisions of the 1979 Act do not apply—\n(a)\tsection 2(4); and\n(b)\tparagraph 1.9 of Schedule 2.",
        "The Lease is attached.\nThese clauses of the Lease apply:\n(a)\tclause 2.7; and\n(b)\tclause 3.4.",
        "These clauses of the Lease apply:\n•\tclause 2.7;\n•\tclause 3.4.",
        "These clauses of the Lease apply: (a) clause 2.7 on rent; and (b) clause 3.4 on repairs.",
        "Subsection (2) creates an offence.",
        "Section 7.2 is deleted.",
        "Section 1 (Liability) is hereby amended by adding a cap.",
        "See the plan, section A-A and the view.",
        "In this section I set out the terms.",
        "It ends (a) under clause 1.1(b), or (c) on notice.",
    ],
)
def test_statutes_other_documents_and_lookalikes_are_left_alone(words):
    assert findings(contract(words)) == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("See clause 2 (Liability).", [("misdirected", "2", "3")]),
        ("See clause 8 (Liability).", [("dangling", "8", "3")]),
        ("Nothing in this Section 1 limits that.", [("misdirected", "1", "2")]),
        ("Nothing in this clause 2.1 limits that.", [("misdirected", "2.1", "2.2")]),
        ("Nothing in this clause 2.7 limits that.", [("dangling", "2.7", "2.2")]),
        ("Nothing in this clause 1 (Title) limits that.", [("misdirected", "1", "2")]),
        ("See clause 3 (Liability) and clause 3.1 (Liability).", []),
        ("See clause 3 (which caps the damages).", []),
        ("Nothing in this clause 2 or clause 3 limits that.", []),
    ],
)
def test_a_title_or_the_word_this_shows_which_clause_is_meant(words, expected):
    assert verdicts(contract(words)) == expected


def test_a_finding_stands_on_the_words_of_the_reference():
    [finding] = findings(contract("See clause 3.2 for more."))
    assert (finding.severity, finding.location, finding.paragraph_index) == ("warning", "2.2", 9)
    assert "2.2\tSee clause 3.2 for more."[slice(*finding.span)] == "clause 3.2"
    assert finding.cause.startswith("3 ends at 3.1.")


def test_a_file_that_is_one_schedule_is_judged_on_its_own_paragraphs_only():
    text = (
        "Schedule 4 (Security)\n1.\tDuties\n1.1\tSubject to Clause 14.2 and paragraph 3 of Schedule 2, keep it.\n"
        "1.2\tParagraph 1.1 applies to copies, and so does Paragraph 1.5.\n2.\tAudit\n2.1\tClause 1.9 applies."
    )
    assert verdicts(text) == [("dangling", "1.5", None)]


@pytest.mark.parametrize(
    ("label", "sound", "outside", "dangling"),
    [
        ("§ {}", "Es gilt § 1.", "Es gilt § 33 BGB.", "Es gilt § 7 Abs. 2 dieses Vertrages."),
        ("Article {}", "Voir l’article 1.", "Voir l’article 12 du Code civil.", "Voir l’article 7 du présent contrat."),
        (
            "Artículo {}",
            "Véase el artículo 1.",
            "Véase el artículo 12 de la Ley.",
            "Véase el artículo 7 de este contrato.",
        ),
        ("{}.", "Согласно п. 1.", "Согласно статье 15 Федерального закона.", "См. в пункте 7 настоящего Договора."),
        ("{}.", "כאמור בסעיף 1.", "לפי סעיף 12 לחוק החוזים.", "כאמור בסעיף 7 להלן."),
    ],
)
def test_references_are_read_in_other_languages(label, sound, outside, dangling):
    text = "\n".join(f"{label.format(n)}\t{words}" for n, words in enumerate((outside, sound, dangling), 1))
    assert targets(text) == ["1"]
    assert verdicts(text) == [("dangling", "7", None)]


def test_chinese_references_name_their_document_first():
    text = "第一条 依照《民法典》第十二条的规定。\n双方另有约定的除外。\n"
    text += "第二条 按照第一条第二款的约定。\n第三条 按照本合同第七条的约定。"
    assert targets(text) == ["一"]
    assert verdicts(text) == [("dangling", "七", None)]


def test_an_item_is_found_past_a_paragraph_that_has_no_label():
    text = "第一条 有下列情形：\n（一）逾期；\n（二）违约。\n第二条 按照本法第一条第一款第二项处理。"
    assert targets(text) == ["一(二)"]


def test_a_title_outweighs_a_number_that_stands_before_the_reference():
    assert verdicts(contract("Pay within 120 (Section 2.7 (Liability)) days.")) == [("dangling", "2.7", "3")]


def test_a_stray_number_far_away_does_not_excuse_the_word_this():
    text = contract("Nothing in this Section 1 limits that.") + "Notes\n\n1 Main Street is the address."
    assert verdicts(text) == [("misdirected", "1", "2")]


def test_settings_can_add_a_keyword():
    text = contract("See covenant 2.7.")
    assert findings(text) == []
    assert [finding.label for finding in findings(text, words={"citing": ["covenant"]})] == ["2.7"]


def test_a_number_in_a_field_is_not_judged_again_as_typed():
    citing = paragraph(run("See clause ") + field("REF _Ref1 \\r", "7") + run("."), level=0)
    data = docx(paragraph(bookmark("_Ref1", run("Pay the price.")), level=0), citing)
    assert [finding.type for finding in on.check(data).findings] == ["stale-reference"]


def test_a_note_is_read_from_the_place_of_its_mark():
    mark = '<w:r><w:footnoteReference w:id="2"/></w:r>'
    note = f'<w:footnote w:id="2">{paragraph("Compare clauses 1.1 and 1.4.")}</w:footnote>'
    blocks = paragraph("Price", level=0), paragraph(run("Pay it.") + mark, level=1), paragraph("Or else.", level=1)
    assert [(each.part, each.label) for each in on.check(docx(*blocks, footnotes=note)).findings] == [
        ("footnotes", "1.4")
    ]


def test_references_to_one_missing_clause_are_one_finding():
    [finding] = findings(contract("See clause 3.2. Also clause 3.2(a) applies.", "See Section 3.2 of this Agreement."))
    assert [(each.paragraph_index, each.message) for each in finding.related] == [
        (9, "Also “clause 3.2(a)”."),
        (15, "Also “Section 3.2”."),
    ]


def test_a_form_that_mostly_fails_gives_one_note_and_no_finding():
    report = on.check(docx(*map(paragraph, contract("See clauses 4.1, 5.1, 6.1 and 7.1.").splitlines())))
    assert not report.findings
    assert [note.partition(". Most")[0] for note in report.notes] == [
        "Some typed references were not judged: “clauses 4.1” and 3 more"
    ]


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Subject to clause 2.2, risk passes.", [("misdirected", "2.2", None)]),
        ("Subject to clauses 2.1 and 2.2, risk passes.", [("misdirected", "2.2", None)]),
        ("Subject to clause 2.2 (Liability), risk passes.", [("misdirected", "2.2", "3")]),
        ("Subject to clause 2.1, risk passes.", []),
        ("Subject to this clause 2.2, risk passes.", []),
        ("Subject to clause 2.2 of the Lease, risk passes.", []),
        ("Subject to clause 2.2(b), it may (a) sell or (b) let them.", []),
    ],
)
def test_a_clause_made_subject_to_itself_is_misdirected(words, expected):
    assert verdicts(contract(words)) == expected


def test_a_field_can_make_a_clause_subject_to_itself():
    def kinds(target):
        citing = bookmark("_Ref2", run("Subject to clause ")) + field(f"REF {target} \\r", "2") + run(", pay.")
        data = docx(paragraph(bookmark("_Ref1", run("Deliver.")), level=0), paragraph(citing, level=0))
        return [finding.type for finding in on.check(data).findings]

    assert kinds("_Ref2") == ["misdirected-reference"]
    assert kinds("_Ref1") == ["stale-reference"]


@pytest.mark.parametrize(("words", "numbers"), [("See clause 2 (Liability).", ["3"]), ("In this clause 1, pay.", [])])
def test_only_a_title_settles_a_correction(words, numbers):
    [finding] = run_rules(Analysis(read_text(contract(words)), on.Settings()))
    assert [each.number for each in finding.fault or ()] == numbers


def shifted(numbers, citing):
    text = "\n".join(f"{number}.\tThe Buyer shall do it." for number in numbers) + "\n" + citing
    [finding] = check_analysis(Analysis(read_text(text), on.Settings())).findings
    return [related.message for related in finding.related if "would shift" in related.message]


def test_a_gap_lists_the_references_to_the_clauses_after_it():
    messages = shifted([1, 2, 3, 5, 6, 7], "See clause 2, and see clause 5, and see clause 7.")
    assert [message.split("“")[1].split("”")[0] for message in messages] == ["clause 5", "clause 7"]


def test_a_reference_that_dangles_only_because_of_a_break_joins_the_finding_for_that_break():
    text = "1.\tPay it.\n2.\tDeliver it.\n2.\tInsure it.\n3.\tSubject to clause 4 and clause 9, keep it."
    duplicate, dangling = check_analysis(Analysis(read_text(text), on.Settings())).findings
    assert (duplicate.type, dangling.type, dangling.label) == ("duplicate", "dangling-reference", "9")
    assert "It cites 4, which exists only once this is repaired." in [each.message for each in duplicate.related]


def test_a_reference_into_a_gap_joins_the_finding_for_the_gap():
    text = "1.\tPay it.\n2.\tDeliver it.\n4.\tInsure it.\n5.\tSubject to clause 3, keep it."
    [skip] = check_analysis(Analysis(read_text(text), on.Settings())).findings
    assert (3, "Also cited here: 3.") in [(each.paragraph_index, each.message) for each in skip.related]


def test_the_articles_that_an_amending_act_quotes_are_no_references():
    text = 'Art. 1º A lei fica assim:\n"Art. 8º Vale o art. 9º desta Lei."\n"Art. 9º ....." (NR)\nArt. 2º Fim.'
    assert findings(text, language="pt") == []


def test_a_reference_is_found_however_far_into_a_long_document():
    assert verdicts("\n" * 9000 + contract("See clause 3.2.")) == [("dangling", "3.2", None)]


def test_one_wrong_number_shifts_nothing_after_it():
    assert shifted([1, 2, 2, 4, 5], "See clause 4.") == []


def test_a_long_list_of_shifted_references_is_cut_and_counted():
    messages = shifted([1, 2, 3, 5, 6, 7], "See clause 6. " * (MOST_LISTED + 5))
    assert len(messages) == MOST_LISTED
    assert messages[-1].endswith("So would 5 more.")


@pytest.mark.parametrize("rule", [rule for rule in RULES if rule.text_examples], ids=lambda rule: rule.name)
def test_the_examples_of_a_rule_show_what_they_say(rule):
    assert [finding.type for finding in findings(rule.failing)] == [rule.name]
    assert findings(rule.passing) == []


PIECES = (
    "clause |Sections |§|this |of |the |Schedule |Part |1|2|.|(a)|(|)|, |and |-|[|]|IV|Act|above|第|条|一|п. |İ|\n| "
)


LANGUAGES = ("en", "en,de", "en,zh", "en,ru", "en,sv")


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES.split("|")), max_size=25).map("".join), st.sampled_from(LANGUAGES))
def test_any_jumble_of_reference_words_gives_findings_that_hold_their_number(words, language):
    text = contract(words, words)
    for finding in findings(text, language=language):
        assert finding.label in read_text(text).main.paragraphs[finding.paragraph_index].text[slice(*finding.span)]
