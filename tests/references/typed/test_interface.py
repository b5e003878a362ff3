import pytest

import ooxml_numbering as on
from ooxml_numbering.analysis import Analysis
from ooxml_numbering.read.plain import read_text
from ooxml_numbering.references.typed.spelling import spell
from tests.references.typed.test_typed import contract


def typed_in(text):
    return Analysis(read_text(text), on.Settings()).typed_references


def place(clause):
    return clause and f"{clause.scope.path} {clause.citation}".strip()


@pytest.mark.parametrize(
    ("citation", "expected"),
    [
        ("clause 1.1", "1.1"),
        ("1.1(a)", "1.1(a)"),
        ("Schedule 2, paragraph 1.3", "SCHEDULE 2 1.3"),
        ("SCHEDULE 2, 1.3", "SCHEDULE 2 1.3"),
        ("paragraph 1.1 of Schedule 1", "SCHEDULE 1 1.1"),
        ("§ 3, paragraph 1", "3.1"),
        ("clause 9", None),
        ("section 1 of the Companies Act", None),
        ("", None),
    ],
)
def test_a_citation_is_found_in_any_spelling(citation, expected):
    assert place(typed_in(contract()).find(citation)) == expected


def test_each_number_knows_its_parts_and_its_place_in_a_list():
    cited = typed_in(contract("See clauses 1.1(a), 2 to 3.")).all
    assert [each.mention.joined for each in cited] == ["first", "list", "range"]
    assert [cited[0].paragraph.text[slice(*span)] for span in cited[0].components] == ["1", "1", "a"]


def test_a_reference_that_leads_out_keeps_its_name_and_resolves_in_the_other_file():
    [cited] = typed_in("1.\tSee Clause 3.1 of the Core Terms.\n2.\tPay.").all
    assert (cited.belongs, cited.phrase.work, cited.target) == ("elsewhere", "Core Terms", None)
    assert place(typed_in(contract()).resolve_foreign(cited).target) == "3.1"


def test_whole_schedules_are_cited_with_whose_they_are():
    cited = typed_in(contract("See Schedule 2, Schedule 5 and also Schedule 3 of the Companies Act.")).schedules
    assert [(each.number, each.belongs, len(each.scopes)) for each in cited] == [
        ("2", "here", 1),
        ("5", "here", 0),
        ("3", "elsewhere", 0),
    ]


def test_an_annex_to_a_schedule_is_no_range():
    annex = typed_in(contract("See Annex 3 to Schedule 2.")).schedules[0]
    assert (annex.number, annex.mention.joined, annex.phrase.scopes) == ("3", "first", (("schedule", "2"),))


def test_a_schedule_is_cited_without_a_space_where_the_language_has_none():
    [cited] = typed_in("第一条 双方的约定见附件4。\n第二条 双方约定如下。").schedules
    assert (cited.number, cited.belongs) == ("4", "here")


@pytest.mark.parametrize(
    ("words", "target", "expected"),
    [
        ("See clause 1.1 (a).", "1.1(b)", "1.1 (b)"),
        ("See Article III.", "2", "II"),
        ("See clause 1.2(c).", "2.1", "2.1(c)"),
        ("See clause 3.", "1.1(a)", "1.1(a)"),
        ("See sub-clause (a) of clause 1.1.", "1.1(b)", "(b)"),
        ("See clause 7.7.", "3.1", "3.1"),
        ("See clause 7(b).", "3.1", "3.1"),
        ("See Section A.1.", "3.1", "3.1"),
    ],
)
def test_a_number_is_spelled_for_another_clause_as_its_author_would(words, target, expected):
    typed = typed_in(contract(words))
    assert spell(typed.all[0], typed.find(target)) == expected


@pytest.mark.parametrize(
    ("language", "labels", "words", "expected"),
    [
        ("es", ("PRIMERA.-", "SEGUNDA.-"), "Según la cláusula primera.", "segunda"),
        ("fr", ("Article 1", "Article 2"), "Voir l'article 1er.", "2"),
        ("pt", ("Art. 1º", "Art. 2º"), "Ver o art. 1º desta Lei.", "2º"),
        ("ja", ("第1条", "第2条"), "甲は、第１条に従う。", "２"),
        ("zh", ("第一条", "第二条"), "依照第一条的规定。", "二"),
        ("en", ("Section 1.01", "Section 1.02"), "See Section 1.01.", "1.02"),
    ],
)
def test_a_number_keeps_its_authors_numerals(language, labels, words, expected):
    text = "\n".join(f"{label}\t{words}" for label in labels)
    analysis = Analysis(read_text(text), on.Settings(language=language))
    assert spell(analysis.typed_references.all[0], analysis.tree.clauses[-1]) == expected


def test_a_number_that_cited_its_label_takes_the_new_labels_numerals():
    [cited] = typed_in("ARTICLE I\tFees\nARTICLE II\tTerm\nSee Article II.").all
    assert spell(cited, typed_in(contract("See clause 1.")).find("3")) == "3"


def test_this_schedule_without_a_heading_means_the_part_at_hand_first():
    clauses = "1.\tScope\n{}\n2.\tFees\n3.\tTerm\n"
    text = "Part A\n" + clauses.format("") + "Part B\n" + clauses.format("See Paragraph 3 of this Schedule.")
    [cited] = typed_in(text).all
    assert [each.scope.path for each in cited.matches] == ["Part B"]
