"""A language is one file: its words, its alphabet and its punctuation need no change to the code."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ooxml_numbering as on
from tests.support.findings import typed
from tests.support.word import docx

ARMENIAN = {
    "_name": "Armenian",
    "_letters": "ա-և",
    "_punctuation": {".": "։", ":": "՝"},
    "_alphabets": ["աբգդեզէըթժիլխծկհձղճմյնշոչպջռսվտրցւփքօֆ"],
    "clause": ["հոդված"],
    "schedule": ["հավելված"],
}
PAYS, LISTS = "Վարձակալը ժամանակին վճարում է վարձը։", "Վարձատուն պարտավոր է՝"


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("package")
    copy = shutil.copytree(Path(on.__file__).parent, folder / "ooxml_numbering")
    (copy / "data" / "words" / "hy.json").write_text(json.dumps(ARMENIAN), encoding="utf-8")
    return folder


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ([f"Հոդված {number}. {PAYS}" for number in (1, 2, 4)], [("skip", "3")]),
        ([f"{letter}) {PAYS}" for letter in "աբդե"], [("skip", "(գ)")]),
        ([f"1. {PAYS}", f"2. {PAYS}", PAYS, f"1. {PAYS}"], [("reset", "1")]),
        ([f"1. {PAYS}", f"2. {PAYS}", LISTS, f"1. {PAYS}"], []),
        ([f"1. {PAYS}", f"2. {PAYS}", "Հավելված 1", f"1. {PAYS}"], []),
    ],
    ids=["its word for a clause", "its alphabet", "its full stop", "its colon", "its word for a schedule"],
)
def test_a_new_file_is_enough(package, tmp_path, lines, expected):
    (path := tmp_path / "lease.docx").write_bytes(docx(typed("\n".join(lines))))
    script = (
        "import json, sys, ooxml_numbering as on;"
        "report = on.check(sys.argv[1], settings=on.Settings(language='hy'));"
        "print(json.dumps([[each.type, each.location] for each in report.findings]))"
    )
    result = subprocess.run([sys.executable, "-c", script, path], cwd=package, capture_output=True, check=True)
    assert list(map(tuple, json.loads(result.stdout))) == expected


def test_letters_that_word_lacks_stay_typed(package, tmp_path):
    (path := tmp_path / "lease.docx").write_bytes(docx(typed("\n".join(f"{letter}) {PAYS}" for letter in "աբգ"))))
    command = ["convert", path, "--language", "hy", "-o", tmp_path / "copy.docx"]
    subprocess.run([sys.executable, "-m", "ooxml_numbering", *command], cwd=package, capture_output=True, check=False)
    assert on.labels(tmp_path / "copy.docx") == []


def test_the_turkish_capital_with_a_dot_is_a_letter():
    lines = "\n".join(f"{letter}) Kiracı kirayı öder." for letter in "HIİJ")
    outline = on.outline(docx(typed(lines)), settings=on.Settings(language="tr"))
    assert [clause.label for clause in outline.clauses] == ["H)", "I)", "İ)", "J)"]
