from ooxml_numbering.write.draft import Draft
from ooxml_numbering.write.field_results import result_elements
from ooxml_numbering.write.runs import overwrite
from tests.support.word import docx, field, paragraph, run


def rewritten(content, *results):
    draft, traces = Draft(docx(paragraph(content))), {}
    fields = draft.read(traces=traces).main.fields
    done = []
    for each, text in zip(fields, results, strict=True):
        if elements := result_elements(traces["document"], each):
            overwrite(elements, text)
        done.append(bool(elements))
    return done, draft.read().main.paragraphs[0].text


def test_the_fields_of_a_paragraph_are_rewritten_one_after_another():
    content = field("REF a", "1") + run(" and ") + field("REF b") + field("REF c", run("2") + run(".1"))
    assert rewritten(content, "10.4", "x\ty", "3\u2011a") == ([True] * 3, "10.4 and x\ty3\u2011a")


def test_a_locked_field_is_not_rewritten():
    assert rewritten(field("REF a", "1").replace('"begin"', '"begin" w:fldLock="1"'), "2") == ([False], "1")
