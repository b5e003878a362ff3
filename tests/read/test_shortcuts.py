"""What is done only for speed must not show in the results."""

import gc

import pytest

import ooxml_numbering as on
from tests.support.word import NORMAL, docx, paragraph, parts, zipped

NUMBERED_STYLE = (
    '<w:style w:type="paragraph" w:styleId="{}"><w:name w:val="Numbered"/>'
    '<w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>'
)


@pytest.mark.parametrize("style_id", ["Numbered", "Überschrift", "R&amp;D"])
@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16"])
def test_a_header_numbered_only_through_its_style_is_read(style_id, encoding):
    package = parts(header=paragraph("Draft", style=style_id), styles=NORMAL + NUMBERED_STYLE.format(style_id))
    package["word/header.xml"] = package["word/header.xml"].replace("UTF-8", encoding).encode(encoding)
    assert [(item.part, item.label) for item in on.labels(zipped(package))] == [("header", "1.")]


@pytest.mark.parametrize("enabled", [True, False])
def test_the_cycle_collector_is_left_as_it_was_found(enabled):
    (gc.enable if enabled else gc.disable)()
    try:
        on.check(docx(paragraph("Text")))
        with pytest.raises(on.UnreadableDocument):
            on.check(b"")
        assert gc.isenabled() is enabled
    finally:
        gc.enable()
