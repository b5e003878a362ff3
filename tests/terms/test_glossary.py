import ooxml_numbering as on
from tests.support.word import docx, paragraph

TEXT = """\
Rain fell. Oakby Farms (the “Grower”) sells.
1.\tDefinitions
1.1\t“Crop” means:
(a)\twheat; and
(b)\toats.
1.2\t“Crop Price” means the sum for each tonne.
2.\tThe Grower’s Crops are sold at the Crop Price, whatever the crop.
Schedule 1
1.\t“Crop” means barley.
2.\tThe Crop is malted."""


def outline():
    return on.outline(docx(*map(paragraph, TEXT.splitlines())))


def test_each_definition_has_its_words_its_place_and_the_uses_in_its_instrument():
    assert [
        (each.term, each.definition, each.place.scope, each.place.citation, [use.paragraph_index for use in each.uses])
        for each in outline().terms
    ] == [
        ("Grower", "Oakby Farms (the “Grower”)", "", "", [6]),
        ("Crop", "means:\n(a) wheat; and\n(b) oats.", "", "1.1", [6]),
        ("Crop Price", "means the sum for each tonne.", "", "1.2", [6]),
        ("Crop", "means barley.", "Schedule 1", "1", [9]),
    ]


def test_a_place_is_a_slice_of_its_block():
    read = outline()
    texts = {block.paragraph_index: block.text for block in read.blocks}
    places = [place for each in read.terms for place in (each.place, *each.uses)]
    assert [texts[place.paragraph_index][place.start : place.end] for place in places] == [
        *("Grower", "Grower", "Crop", "Crops", "Crop Price", "Crop Price", "Crop", "Crop")
    ]
