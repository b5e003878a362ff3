"""The words beside a field show that its bookmark has slipped."""

import ooxml_numbering as on
from tests.support.word import bookmark, docx, field, paragraph, run


def test_a_word_that_only_shares_its_root_with_a_heading_counts():
    citing = run("It is reviewed after having been invoked under clause ") + field("REF _Ref1 \\r \\h", "3")
    texts = ["Purpose", bookmark("_Ref1", run("Testing")), "Invocation", "Review", citing]
    [finding] = on.check(docx(*(paragraph(each, level=0) for each in texts))).findings
    assert "slipped" in finding.message
