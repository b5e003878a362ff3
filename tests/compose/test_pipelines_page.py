"""The code in docs/pipelines.md runs, and does what the page says."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import ooxml_numbering as on
from ooxml_numbering.cli import main
from tests.compose.documents import FIRST, SECOND, clause, numbers, one_clause, texts
from tests.support.word import docx, paragraph

PAGE = (Path(__file__).resolve().parents[2] / "docs" / "pipelines.md").read_text(encoding="utf-8")
PIPELINE, MENDING = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)


def clauses(*lines):
    return docx(*(paragraph(line, level=0) for line in lines))


@pytest.fixture(autouse=True)
def sources(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    template = clauses("{{ customer }} buys.", "{%p if insured %}", "Insurance applies.", "{%p endif %}")
    Path("agreement-template.docx").write_bytes(template)
    Path("master.docx").write_bytes(one_clause())
    Path("payment.docx").write_bytes(one_clause("Payment", 4))
    Path("termination.docx").write_bytes(clauses("Either party may end this.", "", "Notice is in writing."))
    Path("prices.docx").write_bytes(docx(paragraph("Schedule 1"), clause("Price")))


def test_the_pipeline_saves_a_sound_agreement():
    Path("termination.docx").write_bytes(clauses("Either party may end this."))
    exec(PIPELINE, {})
    assert numbers("agreement.docx") == ["1.", *SECOND, "3.", *FIRST]
    assert not Path("agreement-annotated.docx").exists()


def test_the_pipeline_stops_at_a_fault_and_leaves_an_annotated_copy(capsys):
    with pytest.raises(on.NumberingError, match=r"phantom at 4.*termination\.docx"):
        exec(PIPELINE, {})
    assert capsys.readouterr().out.startswith("termination.docx: 4 ")
    assert "4 has no text" in " ".join(texts(Path("agreement-annotated.docx").read_bytes(), "comments"))
    assert not Path("agreement.docx").exists()


def test_the_paragraph_that_is_found_can_be_mended():
    names = {}
    exec(MENDING, names)
    assert names["document"].paragraphs[1].text == "[Not used]"


def test_the_command_runs():
    (line,) = re.findall(r"^\$ ooxml-numbering (.*)", PAGE, re.MULTILINE)
    assert CliRunner().invoke(main, shlex.split(line)).exit_code == 0
    assert numbers("agreement.docx") == FIRST + SECOND + FIRST
