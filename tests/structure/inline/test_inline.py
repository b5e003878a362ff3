"""Lists inside a paragraph: their items, their extent, and their gaps and repeats."""

import pytest

import ooxml_numbering as on
from tests.support.word import docx, paragraph
from tests.view.helpers import blocks_of, laid_out


def block_of(text):
    return blocks_of(paragraph(text, level=0))[0]


def findings_of(text):
    return on.check(docx(paragraph(text, level=0)), settings=on.Settings(select=["skip", "duplicate"])).findings


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Der Mieter muss (a) fegen, (b) lüften und (c) abschließen.", "(a) (b) (c)"),
        ("Le preneur doit a) balayer ; b) aérer.", "a) b)"),
        ("Садовник обязан: а) поливать; б) чинить забор.", "а) б)"),
        ("השוכר מתחייב: (א) להשקות; (ב) לנעול.", "(א) (ב)"),
        ("乙方应当：（一）浇水；（二）修剪；（三）施肥。", "（一） （二） （三）"),
        ("Bring these: 1. a rope; 2. a lamp; and 3. a map.", "1. 2. 3."),
        ("It may (a)(i) sell or (ii) let the barn, or (b) keep it.", "(a) (i) (ii) (b)"),
        ("It must (a) comply with Section 4(a), or (b) leave.", "(a) (b)"),
        ("Under Section 2(b), (i) the gate stays shut and (ii) the key is kept.", "(i) (ii)"),
        ("It must (a) give notice and (b), if asked, return the key.", "(a) (b)"),
        ("It may [(a) sell or] [(b) let] the barn.", "(a) (b)"),
        ("The duties in clause “(A)” and clause “(B)” survive.", ""),
        ("In the case of clause(s) [(a)] or [(b)] the rent is due.", ""),
        ("Die Absätze (1) und (2) gelten nicht.", ""),
        ("Es gibt einen (1) Schlüssel und zwei (2) Karten.", ""),
        ("本条第（一）项和第（二）项不适用。", ""),
        ("It is made between Marrow Limited (1) and Quill Limited (2).", ""),
        ("Item (a) covers seed, while item (b) covers tools.", ""),
    ],
)
def test_only_true_items_are_taken(text, labels):
    assert [item.label for item in block_of(text).inline] == labels.split()


def test_the_paragraph_is_parted_into_opening_items_and_following_prose():
    block = block_of("The Potter shall hand over: (a) the recipes; and (b) the moulds, before the studio is sold.")
    assert block.opening == "The Potter shall hand over:"
    assert [block.text[item.start : item.end] for item in block.inline] == ["(a) the recipes", "(b) the moulds"]
    assert block.following == "before the studio is sold."


def test_the_last_item_ends_with_its_sentence_and_not_at_an_abbreviation():
    block = block_of("It goes to (a) the Owner or (b) Mr. Quill of the U.S. Office. Nobody else may have it.")
    assert block.inline[-1].text == "Mr. Quill of the U.S. Office."
    assert block.following == "Nobody else may have it."


def test_nested_items_are_cited_through_their_holders():
    block = block_of("The Guide shall (a) carry (i) a rope and (ii) a radio, and (b) count the party.")
    assert [(item.citation, item.parent, item.text) for item in block.inline] == [
        ("1(a)", "1", "carry (i) a rope and (ii) a radio"),
        ("1(a)(i)", "1(a)", "a rope"),
        ("1(a)(ii)", "1(a)", "a radio"),
        ("1(b)", "1", "count the party."),
    ]


def test_a_list_in_the_next_sentence_is_not_nested_in_the_last_item():
    block = block_of("They must (a) wear boots and (b) keep up. They must not (i) light fires or (ii) leave litter.")
    assert {item.parent for item in block.inline} == {"1"}


def test_an_item_keeps_its_words_across_a_page_break():
    first, second = blocks_of(
        laid_out("4.\tIt shall supply: (a) seed; (b) compost for the", left=720, hanging=720),
        laid_out("spring planting; and (c) poles.", left=720, page_break_before=True),
    )
    assert first.inline[1].text == "compost for the spring planting"
    assert first.text[first.inline[1].start : first.inline[1].end] == "(b) compost for the"
    assert [item.citation for item in second.inline] == ["4(c)"]


@pytest.mark.parametrize(
    ("text", "kind", "location", "label"),
    [
        ("It shall (a) sweep; (b) dust; and (d) lock up.", "skip", "1(c)", "(d)"),
        ("It shall (i) sweep, (iii) dust and (iv) lock up.", "skip", "1(ii)", "(iii)"),
        ("It shall: (b) sweep; and (c) dust.", "skip", "1(a)", "(b)"),
        ("It shall a) sweep, b) dust or d) lock up.", "skip", "1(c)", "d)"),
        ("It shall (a) sweep; (c) dust; and (d) lock up, but (b) above comes first.", "skip", "1(b)", "(c)"),
        ("It shall (a) clean (i) the hall and (iii) the porch; and (b) lock up.", "skip", "1(a)(ii)", "(iii)"),
        ("乙方应当：（一）浇水；（三）施肥。", "skip", "1(二)", "（三）"),
        ("It shall (a) sweep, (b) dust, or (b) lock up.", "duplicate", "1(b)", "(b)"),
        ("It shall (i) sweep and (i) dust.", "duplicate", "1(i)", "(i)"),
        ("It pays (x) the rent and (x) the rates.", "duplicate", "1(x)", "(x)"),
    ],
)
def test_a_gap_or_repeat_is_one_warning_at_its_label(text, kind, location, label):
    (finding,) = findings_of(text)
    assert (finding.type, finding.severity, finding.location) == (kind, "warning", location)
    assert finding.span == (text.rindex(label), text.rindex(label) + len(label))


@pytest.mark.parametrize(
    "text",
    [
        "It shall (a) sweep within ten (10) days; (b) dust; and (c) if neither (a) nor (b) is possible, write.",
        "They must (i) wear boots and (ii) keep up. They must not (i) light fires or (ii) leave litter.",
        "It must (i) obey Section 2.1(b). Under Section 2.1(b), (i) it may sell; or (ii) it may let.",
        "It shall (a) obey paragraphs (a) and (b) pay the rent; and (c) leave.",
        "It pays (a) the lower of (x) the cost and (y) the price, and (b) the tax.",
        "It has (a) wells; (b) above-ground tanks; and (c) pipes.",
        "It has (1) two (2) keys and (2) four (4) passes.",
        "Sections 4(a), (c) and (f) apply.",
    ],
)
def test_sound_lists_and_lookalikes_give_no_finding(text):
    assert findings_of(text) == []


def test_a_list_that_carries_on_from_the_paragraphs_own_label_has_no_gap():
    assert on.check(docx(paragraph("(a)\tIt shall do this: (b) sweep; and (c) dust."))).findings == []


def test_a_break_in_a_later_sentence_is_only_info():
    (finding,) = findings_of("It shall (a) sweep and (b) dust. In winter, (b) applies daily.")
    assert finding.severity == "info"
    assert "later sentence" in finding.message
