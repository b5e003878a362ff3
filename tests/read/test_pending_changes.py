"""Numbers that assume pending tracked changes are accepted come with a note."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.model.labels import ASSUMES_ACCEPTED
from tests.support.folders import invoke
from tests.support.word import TRACKED, docx, paragraph, run

RENT = paragraph("The tenant shall pay the rent.", level=0)
ADDED = paragraph("The tenant shall insure.", level=0, properties=f"<w:rPr><w:ins {TRACKED}/></w:rPr>")
RETYPED = paragraph(f"<w:ins {TRACKED}>{run('2.')}</w:ins>{run(' The tenant shall insure.')}")
REWORDED = paragraph(f"{run('The tenant shall insure the ')}<w:ins {TRACKED}>{run('flat.')}</w:ins>", level=0)


@pytest.mark.parametrize(("changed", "notes"), [(ADDED, 1), (RETYPED, 1), (REWORDED, 0)])
def test_only_a_change_that_may_move_a_number_gets_the_note(changed, notes):
    assert on.check(docx(RENT, changed)).notes == [ASSUMES_ACCEPTED] * notes


@pytest.mark.parametrize("command", ["check", "outline"])
def test_the_commands_show_the_note(command, tmp_path):
    (tmp_path / "lease.docx").write_bytes(docx(ADDED, RENT))
    assert ASSUMES_ACCEPTED in " ".join(invoke(command, str(tmp_path / "lease.docx")).output.split())
