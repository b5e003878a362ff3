"""Which list a fragment's paragraphs end up in."""

import io

import docx as python_docx
import pytest
from docxcompose.composer import Composer as PlainComposer

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from tests.compose.documents import (
    FIRST,
    RECITALS,
    SECOND,
    SHAPE,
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
    tree,
    values,
)
from tests.support.word import CLAUSE_LEVELS, NORMAL, docx, num, paragraph, table

BULLETS = (("bullet", "•"),)
LETTERS = (("lowerLetter", "(%1)"),)
CUSTOM = ("Clause1", "Clause2", "Clause3")


def custom_styles(word, number, *, outline=None, direct=False):
    styles = "".join(
        style(key, level=level, number=number, outline=outline if level == 0 else None)
        for level, key in enumerate(CUSTOM)
    )
    body = "".join(
        paragraph(f"{word} {n}.", style=CUSTOM[level], level=level if direct else None, num=number)
        for n, level in enumerate(SHAPE)
    )
    return docx(body, styles=NORMAL + styles, numbering=numbering(definition(number, linked=CUSTOM)))


def list_paragraphs(word, number):
    body = "".join(paragraph(f"{word}.", style="ListParagraph", level=level, num=number) for level in SHAPE)
    return docx(body, styles=NORMAL + style("ListParagraph", "List Paragraph"), numbering=numbering(definition(number)))


WAYS = {
    "heading styles": lambda word, number: docx(styled_clause(word), **headings(number)),
    "custom styles": custom_styles,
    "custom styles with an outline level": lambda word, number: custom_styles(word, number, outline=0),
    "custom styles and numPr": lambda word, number: custom_styles(word, number, direct=True),
    "numPr alone": one_clause,
    "numPr in List Paragraph": list_paragraphs,
}


def items(*nums, level=0, word="Item"):
    return "".join(paragraph(f"{word} {n}.", level=level, num=number) for n, number in enumerate(nums))


@pytest.mark.parametrize("number", [1, 7], ids=["same ids", "other ids"])
@pytest.mark.parametrize("way", WAYS)
class TestEveryWayOfNumbering:
    def test_continues(self, way, number):
        composer = composed(WAYS[way]("Fees", 1), WAYS[way]("Term", number), WAYS[way]("Law", number + 1))
        assert numbers(composer) == FIRST + SECOND + THIRD
        assert composer.notes == []

    def test_restarts(self, way, number):
        composer = composed(WAYS[way]("Fees", 1), *[WAYS[way]("Term", number)] * 2, numbering="restart")
        assert numbers(composer) == FIRST * 3


@pytest.mark.parametrize("way", list(WAYS)[1:])
def test_what_docxcompose_alone_breaks_is_reported(way):
    master, fragment = (python_docx.Document(io.BytesIO(WAYS[way](word, 1))) for word in ("Fees", "Term"))
    PlainComposer(master).append(fragment)
    assert numbers(master) != FIRST + SECOND
    with pytest.raises(on.NumberingError):
        on.check(master).raise_for_errors()


def test_a_fragment_of_sub_clauses_joins_the_open_clause():
    fragment = docx(clause("More", 4, (1, 1)), numbering=numbering(definition(4)))
    assert numbers(composed(docx(clause(levels=(0, 0, 1))), fragment))[-3:] == ["2.1", "2.2", "2.3"]


def test_one_id_may_mean_unrelated_lists():
    composer = composed(one_clause(), docx(items(1, 1), numbering=numbering(definition(1, RECITALS))), name="why.docx")
    assert numbers(composer) == [*FIRST, "(A)", "(B)"]
    assert composer.check().notes == [
        'In why.docx, the list that opens with "(A) Item 0." matches none before it, and stays separate.'
    ]


def test_a_shared_nsid_does_not_join_lists_that_count_differently():
    fragment = docx(items(1), numbering=numbering(definition(1, RECITALS, nsid="00000001")))
    assert numbers(composed(one_clause(nsid="00000001"), fragment)) == [*FIRST, "(A)"]


def test_a_list_whose_format_was_edited_is_still_the_same_list():
    edited = one_clause("Term", 3, nsid="AAAA0001", levels=(("upperRoman", "Article %1"), *CLAUSE_LEVELS[1:]))
    assert numbers(composed(one_clause(nsid="AAAA0001"), edited)) == FIRST + SECOND


def test_lists_with_swapped_ids_each_continue():
    master = docx(items(1, 2), numbering=numbering(definition(1, RECITALS), definition(2)))
    fragment = docx(items(2, 1), numbering=numbering(definition(1), definition(2, RECITALS)))
    assert numbers(composed(master, fragment)) == ["(A)", "1.", "(B)", "2."]


def test_identity_tells_apart_lists_that_look_alike():
    lists = numbering(definition(1, nsid="AAAA0001"), definition(2, nsid="AAAA0002"))
    fragment = docx(items(9), numbering=numbering(definition(9, nsid="AAAA0001")))
    assert numbers(composed(docx(items(1, 1, 1, 2), numbering=lists), fragment))[-1] == "4."


def test_without_identity_the_nearest_of_two_like_lists_continues():
    master = docx(items(1, 1, 1, 2), numbering=numbering(definition(1), definition(2)))
    assert numbers(composed(master, docx(items(1))))[-1] == "2."


def test_a_list_that_the_master_lacks_continues_from_one_fragment_to_the_next():
    first, second = (docx(items(n), numbering=numbering(definition(n, RECITALS))) for n in (3, 4))
    assert numbers(composed(one_clause(), first, second))[-2:] == ["(A)", "(B)"]


def test_a_separate_sub_list_under_the_fragments_own_clause_starts_afresh():
    def document(number):
        letters = paragraph("one;", level=0, num=number + 1, left=1440) * 2
        return docx(items(number), letters, numbering=numbering(definition(number), definition(number + 1, LETTERS)))

    master = docx(items(1, 2), numbering=numbering(definition(1), definition(2, LETTERS), definition(3, BULLETS)))
    assert numbers(composed(master, document(5))) == ["1.", "(a)", "2.", "(a)", "(b)"]


def test_a_fragments_second_list_of_one_kind_stays_a_second_list():
    fragment = docx(items(5, 6), numbering=numbering(definition(5), definition(6)))
    assert numbers(composed(docx(items(1)), fragment)) == ["1.", "2.", "1."]


class TestAnAuthorsRestart:
    LISTS = numbering(definition(1), more=num(2, 1, {0: 1}))

    def test_is_kept(self):
        assert numbers(composed(docx(items(1)), docx(items(1, 2, 2), numbering=self.LISTS))) == ["1.", "2.", "1.", "2."]

    def test_is_kept_when_the_master_has_one_like_it(self):
        master, fragment = (docx(items(1, 2, 2, word=word), numbering=self.LISTS) for word in ("Fees", "Term"))
        assert numbers(composed(master, fragment)) == ["1.", "1.", "2.", "3.", "1.", "2."]

    def test_fires_each_time_that_its_fragment_is_added(self):
        fragment = docx(items(2, 2), numbering=self.LISTS)
        assert numbers(composed(docx(items(1), numbering=self.LISTS), fragment, fragment)) == ["1."] + ["1.", "2."] * 2

    def test_fires_under_each_schedule_heading(self):
        one, two = (docx(paragraph(f"Schedule {n}"), items(2, 2, word=n), numbering=self.LISTS) for n in "12")
        assert numbers(composed(one, two)) == ["1.", "2."] * 2

    def test_does_not_fire_again_in_the_next_piece_of_one_document(self):
        master, fragment = docx(items(1, 2), numbering=self.LISTS), docx(items(2, word="On"), numbering=self.LISTS)
        assert numbers(composed(master, fragment)) == ["1.", "1.", "2."]


def test_a_fragment_after_a_restart_carries_on_from_it():
    composer = composed(docx(styled_clause() * 3, **headings()))
    composer.append(docx(styled_clause(), **headings(4)), numbering="restart")
    composer.append(docx(styled_clause(), **headings(5)))
    assert numbers(composer)[-8:] == FIRST + SECOND


def test_numbered_schedule_headings_count_on_while_their_paragraphs_restart():
    lists = numbering(definition(1), definition(2, (("decimal", "Schedule %1"),)))
    schedule = docx(items(2, 1, 1), numbering=lists)
    composer = composed(docx(items(1), numbering=lists), schedule, schedule, numbering="restart")
    assert numbers(composer) == ["1.", "Schedule 1", "1.", "2.", "Schedule 2", "1.", "2."]


def test_a_restart_begins_at_the_fragments_own_first_value():
    lists = numbering(definition(1, nsid="AAAA0001"))
    master = docx(items(1), numbering=lists.replace('<w:start w:val="1"/>', '<w:start w:val="7"/>', 1))
    assert numbers(composed(master, docx(items(1), numbering=lists), numbering="restart")) == ["7.", "1."]


@pytest.mark.parametrize(
    ("choice", "expected"), [("continue", FIRST + SECOND + THIRD), ("restart", FIRST * 2 + SECOND)]
)
def test_the_master_goes_on_after_an_inserted_fragment(choice, expected):
    composer = Composer(docx(styled_clause() * 2, **headings()))
    composer.insert(4, docx(styled_clause(), **headings(3)), numbering=choice)
    assert numbers(composer) == expected


def test_two_lists_in_one_table_stay_two_lists():
    lists = numbering(definition(1, BULLETS), definition(2, RECITALS))
    data = saved(composed(one_clause(), docx(table([items(1), items(2, 2)]), paragraph(), numbering=lists)))
    assert numbers(data) == [*FIRST, "•", "(A)", "(B)"]
    assert len(set(values(tree(data, "numbering"), "num", "numId"))) == 3


def test_a_list_through_a_numbering_style_keeps_its_levels():
    owner = definition(1, RECITALS)[0].replace("<w:lvl ", '<w:styleLink w:val="Why"/><w:lvl ', 1)
    user = '<w:abstractNum w:abstractNumId="2"><w:numStyleLink w:val="Why"/></w:abstractNum>'
    styles = NORMAL + style("Why", level=0).replace('"paragraph"', '"numbering"')
    fragment = docx(items(2, 2), numbering=owner + user + num(1, 1) + num(2, 2), styles=styles)
    assert numbers(composed(one_clause(), fragment)) == [*FIRST, "(A)", "(B)"]


def test_an_undefined_id_gains_no_numbers_on_either_side():
    master = docx(items(1, 2))
    fragment = docx(items(1, 3), numbering=numbering(definition(3, RECITALS)))
    assert numbers(composed(master, fragment)) == ["1.", "(A)"]


def test_a_master_with_no_numbering_part_gets_one():
    master = python_docx.Document(io.BytesIO(docx(paragraph("Cover"))))
    del master.part.rels["numbering"]
    composer = composed(master, one_clause(), one_clause("Term", 2))
    assert (numbers(composer), composer.notes) == (FIRST + SECOND, [])


class TestStyles:
    BARE = NORMAL + "".join(style(f"Heading{n}", f"heading {n}", outline=n - 1) for n in (1, 2, 3))

    def test_headings_keep_numbers_that_the_masters_styles_lack(self):
        fragment = docx(styled_clause(), **headings(2))
        master = docx(paragraph("Title", style="Heading1"), styles=self.BARE, numbering="")
        assert numbers(composed(master, fragment, fragment)) == FIRST + SECOND

    @pytest.mark.parametrize(("choice", "expected"), [("continue", SECOND), ("restart", FIRST)])
    def test_bare_headings_take_the_masters_numbers(self, choice, expected):
        composer = composed(
            docx(styled_clause(), **headings()), docx(styled_clause(), styles=self.BARE), numbering=choice
        )
        assert numbers(composer) == FIRST + expected
        assert "take one from the master's style" in composer.notes[0]

    def test_a_title_above_the_fragments_own_clauses_stays_unnumbered(self):
        fragment = docx(paragraph("Fees", style="Heading1"), clause(), styles=self.BARE)
        composer = composed(docx(styled_clause(), **headings()), fragment)
        assert numbers(composer) == FIRST + SECOND
        assert "stay so" in composer.notes[0]
        assert composer.doc.paragraphs[4].style.base_style.name == "Heading 1"

    def test_they_are_matched_by_name_in_any_language(self):
        fragment = docx(styled_clause(prefix="berschrift"), **headings(4, prefix="berschrift"))
        data = saved(composed(docx(styled_clause(), **headings()), fragment))
        assert numbers(data) == FIRST + SECOND
        assert set(values(tree(data), "pStyle")) == {"Heading1", "Heading2", "Heading3"}
        assert values(tree(data), "numId") == []

    def test_a_shared_style_joins_lists_that_are_written_differently(self):
        parts = headings(2)
        parts["numbering"] = numbering(definition(2, (("upperRoman", "Article %1"), *CLAUSE_LEVELS[1:])))
        assert numbers(composed(docx(styled_clause(), **headings()), docx(styled_clause(), **parts))) == FIRST + SECOND

    def test_preserved_styles_stay_in_the_list_and_keep_their_look(self):
        composer = Composer(docx(styled_clause(), **headings()), preserve_styles=True)
        composer.append(docx(styled_clause(), **headings(5, look='<w:sz w:val="40"/>')))
        assert numbers(composer) == FIRST + SECOND
        assert [each.style.font.size for each in composer.doc.paragraphs[3:6]] == [None, 254000, 254000]

    def test_only_styles_that_differ_are_preserved_and_each_once(self):
        def document(look):
            styles = NORMAL.replace("</w:style>", f"<w:rPr>{look}</w:rPr></w:style>") + style("Same")
            styles += style("Quote", based_on="Normal")
            return docx(paragraph("a"), paragraph("b", style="Quote"), paragraph("c", style="Same"), styles=styles)

        composer = Composer(document(""), preserve_styles=True)
        for look in "<w:b/>", "<w:b/>", "":
            composer.append(document(look))
        plain, bold = ["Normal", "Quote", "Same"], ["Normal_1", "Quote_1", "Same"]
        assert [each.style.name for each in composer.doc.paragraphs] == plain + bold + bold + plain
        assert composer.doc.styles["Quote_1"].base_style.font.bold

    def test_one_id_may_mean_unrelated_styles(self):
        master = docx(paragraph("Fees", style="a1"), styles=NORMAL + style("a1", "Clause", level=0))
        composer = composed(master, docx(paragraph("Quoted", style="a1"), styles=NORMAL + style("a1", "Quote")))
        assert numbers(composer) == ["1."]
        assert [each.style.name for each in composer.doc.paragraphs] == ["Clause", "Quote"]

    def test_a_style_brings_the_style_that_numbers_it(self):
        styles = NORMAL + style("Base", level=0) + style("Why", based_on="Base")
        fragment = docx(paragraph("Because", style="Why"), styles=styles, numbering=numbering(definition(1, RECITALS)))
        composer = composed(one_clause(), fragment)
        assert numbers(composer)[-1] == "(A)"
        assert composer.doc.paragraphs[-1].style.base_style.name == "Base"

    def test_a_restarted_paragraph_keeps_the_indent_of_its_style(self):
        styles = NORMAL + style("Clause", level=0, layout='<w:ind w:left="100" w:hanging="50"/>')
        document = docx(paragraph("Fees", style="Clause"), styles=styles)
        (indent,) = tree(saved(composed(document, document, numbering="restart"))).iter(W + "ind")
        assert dict(indent.attrib) == {W + "left": "100", W + "hanging": "50"}
