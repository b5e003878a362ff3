"""What a user does on the page."""

from pathlib import Path

from tests.support.word import docx, paragraph

CLAUSES = ["The Buyer shall pay the price.", "Interest runs on late sums.", "Nothing in clause 1.2 is a penalty."]


def typed(*lines):
    return docx(*map(paragraph, lines))


def give(page, files, chooser="#file-input"):
    uploads = [{"name": name, "mimeType": "application/octet-stream", "buffer": data} for name, data in files.items()]
    page.set_input_files(chooser, uploads)


def download(page, button):
    with page.expect_download() as waiting:
        page.get_by_role("button", name=button).click()
    return waiting.value.suggested_filename, Path(waiting.value.path()).read_bytes()
