import io

import docx as python_docx

import ooxml_numbering as on
from ooxml_numbering.compose import Composer
from tests.support.word import docx, paragraph, run


def signing(data):
    return on.check(data, settings=on.Settings(signing=True)).findings


def inserted(text, author):
    return f'<w:ins w:id="1" w:author="{author}">{run(text)}</w:ins>'


def test_tracked_changes_are_one_finding_at_the_first():
    data = docx(
        paragraph("Terms"), paragraph(run("It is ") + inserted("un", "Buyer")), paragraph(inserted("No", "Seller"))
    )
    [finding] = signing(data)
    assert (finding.type, finding.paragraph_index, finding.span) == ("pending-change", 1, (6, 8))
    assert finding.message == "2 tracked changes by Buyer, Seller have not been accepted or rejected."
    assert [each.paragraph_index for each in finding.related] == [2]
    assert on.check(data).findings == []


def test_a_deleted_paragraph_is_reported_at_its_neighbour():
    mark = '<w:rPr><w:del w:id="1" w:author="Buyer"/></w:rPr>'
    gone = paragraph(
        '<w:del w:id="2" w:author="Buyer"><w:r><w:delText>Gone.</w:delText></w:r></w:del>', properties=mark
    )
    assert [(each.type, each.paragraph_index) for each in signing(docx(gone, paragraph("Kept.")))] == [
        ("pending-change", 1)
    ]


def test_a_change_of_formatting_is_pending_too():
    change = '<w:b/><w:rPrChange w:id="1" w:author="Buyer"><w:rPr/></w:rPrChange>'
    assert [each.type for each in signing(docx(paragraph(run("Terms", change))))] == ["pending-change"]


def test_comments_are_one_finding():
    document = python_docx.Document()
    for text in ("Pay in a month.", "Deliver in a week."):
        document.add_comment(document.add_paragraph(text).runs, text="We would accept two.", author="Buyer")
    document.save(saved := io.BytesIO())
    [finding] = signing(saved.getvalue())
    assert (finding.type, finding.paragraph_index, len(finding.related)) == ("open-comment", 0, 1)
    assert finding.message == "2 comments by Buyer have not been deleted. The first is “We would accept two.”"


def test_our_own_comments_count_too():
    on.annotate(docx(*map(paragraph, ["1. Term", "2. Fees", "4. Notices", "5. Law"])), copy := io.BytesIO())
    assert [each.type for each in signing(copy.getvalue())] == ["skip", "open-comment"]


def test_the_stored_names_of_fragments_are_reported():
    composer = Composer(docx(paragraph("Services", level=0)))
    composer.append(docx(paragraph("Liability", level=0)), name="cap-fallback-3.docx")
    composer.save(named := io.BytesIO(), keep_names=True)
    composer.save(unnamed := io.BytesIO(), keep_names=False)
    [finding] = signing(named.getvalue())
    assert finding.type == "fragment-name" and "cap-fallback-3.docx" in finding.message
    assert signing(unnamed.getvalue()) == on.check(named.getvalue()).findings == []
