import subprocess
import sys
from pathlib import Path

from tests.support.word import bookmark, docx, field, paragraph, run

SCRIPT = Path(__file__).resolve().parents[2] / "scripts" / "plant_faults.py"
DUTY = "The Supplier shall deliver the goods."


def plant(*arguments):
    return subprocess.run([sys.executable, "-X", "utf8", SCRIPT, *arguments], capture_output=True, encoding="utf-8")


def rows(output):
    """By kind of fault, how many were planted and found."""
    lines = [line.rsplit(None, 3) for line in output.splitlines() if line.endswith("%")]
    return {kind: (int(planted), int(found)) for kind, planted, found, _ in lines}


def write_contracts(folder):
    typed = [paragraph(f"{number}. {DUTY}") for number in range(1, 7)]
    automatic = [paragraph(bookmark(f"_Ref{number}", run(DUTY), number), level=0) for number in range(1, 7)]
    (folder / "typed.docx").write_bytes(docx(*typed, paragraph("Clause 2 of this Agreement survives.")))
    (folder / "automatic.docx").write_bytes(docx(*automatic, paragraph(run("See ") + field("REF _Ref2 \\r", "2"))))


def test_each_kind_of_fault_is_planted_and_found_and_no_file_is_touched(tmp_path):
    write_contracts(tmp_path)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = plant(tmp_path, "--per-kind", "1")
    kinds = "automatic gap, automatic restart, empty clause, reference field, typed gap, typed reference, typed repeat"
    assert (result.returncode, rows(result.stdout)) == (0, dict.fromkeys(kinds.split(", "), (1, 1)) | {"all": (7, 7)})
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_miss_is_named(tmp_path):
    write_contracts(tmp_path)
    (tmp_path / "settings.toml").write_text('ignore = ["dangling-reference"]')
    result = plant(tmp_path / "typed.docx", "--config", tmp_path / "settings.toml")
    assert rows(result.stdout)["typed reference"] == (1, 0)
    assert "missed typed reference: “Clause 2” (paragraph 6) cites 7" in result.stdout


def test_documents_that_were_not_tried_are_named(tmp_path):
    (tmp_path / "letter.docx").write_bytes(docx(paragraph(DUTY)))
    (tmp_path / "damaged.docx").write_bytes(b"PK\x03\x04")
    result = plant(tmp_path)
    assert result.returncode == 2
    assert "letter.docx: nowhere to plant" in result.stdout
    assert "damaged.docx: " in result.stderr
