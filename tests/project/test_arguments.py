"""Wrong or odd arguments get a clear answer."""

import pytest

import ooxml_numbering as on
from tests.support.contracts import BODY
from tests.support.word import docx, paragraph


@pytest.mark.parametrize("call", [on.check, on.outline, lambda source, settings: list(on.scan([], settings=settings))])
def test_settings_of_the_wrong_type_are_named(call):
    with pytest.raises(TypeError, match="must be a Settings, not dict"):
        call(docx(BODY), settings={"select": ["skip"]})


def test_an_empty_path_is_not_taken_for_a_folder():
    with pytest.raises(on.UnreadableDocument, match="path is empty"):
        on.check("")


@pytest.mark.parametrize("name", ["citing", "schedule", "clause", "alternative", "reserved", "signing"])
@pytest.mark.parametrize("word", ["(", "[a", "条]", "\\"])
def test_an_extra_word_may_be_punctuation(name, word):
    document = docx(BODY, paragraph("4. See clause 1.1 (a) and ("))
    findings = on.check(document, settings=on.Settings(words={name: [word]}, select=["skip"])).findings
    assert [finding.location for finding in findings] == ["3"]
    assert on.check(document, settings=on.Settings(words={name: [word]})).status == "checked"


@pytest.mark.parametrize("write", [on.annotate, on.fix])
def test_a_copy_never_replaces_a_file_of_another_format(write, tmp_path):
    signed = tmp_path / "signed.pdf"
    signed.write_bytes(b"%PDF-1.4")
    with pytest.raises(on.WriteError, match=r"End the name in \.docx"):
        write(docx(BODY), signed)
    assert signed.read_bytes() == b"%PDF-1.4"
