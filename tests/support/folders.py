"""Small contracts on disk, and the command that checks them."""

import io
import sys
import zipfile

from click.testing import CliRunner

from ooxml_numbering.cli import main
from tests.support.word import docx, paragraph

COMMAND = [sys.executable, "-m", "ooxml_numbering"]


def contract(*clauses):
    """Clause 1 with these subclauses, then clause 2. An empty text is a phantom."""
    subclauses = [paragraph(text, level=1) for text in clauses]
    law = [paragraph("Governing law", level=0), paragraph("The law of England governs this agreement.", level=1)]
    return docx(paragraph("Payment", level=0), *subclauses, *law)


SOUND = contract("The Buyer shall pay the price.", "Interest runs on late sums.")
PHANTOM = contract("The Buyer shall pay the price.", "", "Interest runs on late sums.")
"""Its one finding is a phantom at 1.2, paragraph 2."""
SKIP_TEXT = (
    b"1. The Buyer shall pay.\n2. The Seller shall deliver.\n4. Risk passes on delivery.\n5. Title passes later.\n"
)
"""Its one finding is a skip at 3, on the third line."""
LEGACY_DOC = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(504) + "WordDocument".encode("utf-16-le") + bytes(488)


def fill(folder, files):
    """Write the files, given as a mapping from relative path to bytes or text."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zip_of(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def invoke(*arguments, stdin=None):
    """Run the command in this process. An exception that escapes it fails the test."""
    return CliRunner().invoke(main, [str(argument) for argument in arguments], stdin, catch_exceptions=False)
