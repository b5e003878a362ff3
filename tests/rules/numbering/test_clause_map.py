import pytest

import ooxml_numbering as on
from tests.support.word import docx, paragraph

TEXT = "The parties shall act in good faith."


def errors(clause_map, content):
    return [(error.type, error.location) for error in on.detect_numbering_errors(clause_map, content)]


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        ("1 1.1 1.2 2 2.1", []),
        ("9 9.1 10 1.1 1.2 11", [("reset", "1.1")]),
        ("26 26.1 26.2 26.3 26.3 26.4", [("duplicate", "26.3")]),
        ("26 26.1 26.2 26.4", [("skip", "26.3")]),
        ("26.1 26.2 26.4", [("skip", "26.3")]),
        ("1 1.1 (a) (b) (d) 1.2", [("skip", "1.1(c)")]),
        ("1 1.1 1.1A 1.2", []),
        ("1 2 4 5", [("skip", "3")]),
        ("1 2 2 3", [("duplicate", "2")]),
        ("1 2 3 1 2", [("reset", "1")]),
        ("1 1.1 1.3 1.2 1.4", [("skip", "1.3")]),
    ],
)
def test_pairs_a_mapping_and_text_alone_agree(labels, expected):
    pairs = [(label, TEXT) for label in labels.split()]
    content = "\n".join(f"{label} {text}" for label, text in pairs)
    assert errors(pairs, content) == errors(dict(pairs), content) == errors(None, content) == expected
    assert errors(pairs, "") == expected


def test_an_empty_entry_is_a_phantom_whether_or_not_the_content_shows_it():
    clause_map = {"1.1": TEXT, "1.2": "", "1.3": TEXT}
    for content in (f"1.1 {TEXT}\n1.2\n1.3 {TEXT}", f"1.1 {TEXT}\n1.3 {TEXT}", None):
        assert errors(clause_map, content) == [("phantom", "1.2")]


def test_the_map_is_read_by_itself_when_the_content_has_no_numbers():
    assert errors({"1": TEXT, "2": TEXT, "4": TEXT}, "\n".join([TEXT] * 3)) == [("skip", "3")]


def test_keys_may_be_full_citations():
    clause_map = dict.fromkeys(["1", "1.1", "1.1(a)", "1.1(b)", "1.1(b)(i)", "1.1(b)(ii)", "1.1(d)", "1.2"], TEXT)
    assert errors(clause_map, None) == [("skip", "1.1(c)")]


def test_a_string_is_text_and_a_path_is_a_file(tmp_path):
    path = tmp_path / "contract.docx"
    path.write_bytes(docx(paragraph(TEXT, level=0), paragraph(level=0), paragraph(TEXT, level=0)))
    assert errors(None, path) == [("phantom", "2")]
    assert errors(None, str(path)) == []


def test_a_map_of_the_wrong_shape_is_refused():
    with pytest.raises(TypeError, match="clause_map"):
        on.detect_numbering_errors([1, 2], "")
