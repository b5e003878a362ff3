"""Text files: their encodings, their lines, and Markdown."""

import pytest

import ooxml_numbering as on
from ooxml_numbering.model.document import Trait
from ooxml_numbering.read import plain
from ooxml_numbering.read.load import load
from ooxml_numbering.read.word import limits

HEBREW = "1. השוכר ישלם את דמי השכירות במועד שנקבע לכך בהסכם זה, ולא יאוחר מן היום הראשון של כל חודש."


def markdown(text):
    return plain.read_text(text, markdown=True).main.paragraphs


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((HEBREW, name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32", "utf-16-le", "utf-16-be", "cp1255")),
        ("1. “Rent” means £500 – payable à la société créée", "cp1252"),
        ("1. Größe der Fläche", "cp1252"),
        ("1. Condições e obrigações", "cp1252"),
        ("1. Арендатор обязуется вносить плату", "cp1251"),
        ("第一条 承租人应当按时支付租金", "gb18030"),
    ],
)
def test_an_encoding_is_recognised(text, encoding):
    assert plain.decode(text.encode(encoding)) == text


def test_a_given_encoding_applies_only_where_the_text_is_not_unicode():
    text = "1. Ο μισθωτής"
    assert [plain.decode(text.encode(name), "cp1253") for name in ("cp1253", "utf-8", "utf-16")] == [text] * 3


@pytest.mark.parametrize(
    ("data", "encoding", "cause"),
    [
        (b"\x89PNG\0\0\0\0\x01", None, "binary"),
        (b"1. caf\xe9.", "ascii", "not valid ascii"),
    ],
)
def test_what_cannot_be_decoded_is_refused(data, encoding, cause):
    with pytest.raises(on.UnreadableDocument, match=cause):
        plain.decode(data, encoding)


def test_each_line_is_a_paragraph_with_its_indent():
    paragraphs = plain.read_text("\ufeffa\r\n\r    b \n\tc\u2028d\n\fe").main.paragraphs
    assert [(each.index, each.text, each.format.left, each.traits) for each in paragraphs] == [
        (0, "a", 0, 0),
        (1, "", 0, 0),
        (2, "b", 720, 0),
        (3, "c\u2028d", 720, 0),
        (4, "e", 0, Trait.PAGE_BREAK),
    ]


def test_a_clause_map_gives_one_line_for_each_pair():
    paragraphs = plain.read_pairs([(" 1.1", "Rent\nis due"), ("1.1", "")]).main.paragraphs
    assert [each.text for each in paragraphs] == ["1.1\tRent is due", "1.1"]


@pytest.mark.parametrize(
    ("name", "kind", "texts"),
    [
        ("a.txt", "text", ["# 1. Rent"]),
        ("a.MD", "text", ["1. Rent"]),
        ("a.markdown", "text", ["1. Rent"]),
        ("a.toc", "latex", []),
    ],
)
def test_the_suffix_chooses_the_reader(tmp_path, name, kind, texts):
    (tmp_path / name).write_text("# 1. Rent")
    document = load(tmp_path / name)
    assert (document.kind, [each.text for each in document.main.paragraphs]) == (kind, texts)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "empty"), (b"%PDF-1.7", "PDF"), (b"\n" * 11, "10 lines"), (b"a" * 101, "text file of more")],
)
def test_a_text_file_that_is_empty_misnamed_or_too_large_is_refused(tmp_path, monkeypatch, content, cause):
    monkeypatch.setattr(limits, "PARAGRAPHS", 10)
    monkeypatch.setattr(limits, "WHOLE_PART_BYTES", 100)
    (tmp_path / "terms.txt").write_bytes(content)
    with pytest.raises(on.UnreadableDocument, match=cause):
        on.check(tmp_path / "terms.txt")


@pytest.mark.parametrize(
    ("source", "text", "style"),
    [
        ("## 2. Rent ##", "2. Rent", "heading 2"),
        ("# 3. Code in C#", "3. Code in C#", "heading 1"),
        ("Schedule 1\n===", "Schedule 1", "heading 1"),
        ("Schedule 1\n---", "Schedule 1", "heading 2"),
        ("1. Rent\n---", "1. Rent", ""),
        ("> > 12. Quoted", "12. Quoted", "quote"),
        ("**26\\.** The __Tenant__ signs at ____", "26. The Tenant signs at ____", ""),
        ("* * *", "", ""),
        ("Rent&nbsp;is due\\", "Rent is due", ""),
    ],
)
def test_markdown_markup_becomes_a_style(source, text, style):
    first = markdown(source)[0]
    assert (first.text, first.format.style_name) == (text, style)


@pytest.mark.parametrize(
    ("source", "code"),
    [
        ("```text\n1. a\n~~~\n```\nb", ["1. a", "~~~"]),
        ("````\n```\na\n````\nb", ["```", "a"]),
        ("```inline``` code\nb", []),
    ],
)
def test_a_fence_holds_code_until_it_is_closed_in_kind(source, code):
    assert [each.text for each in markdown(source) if each.format.monospace] == code


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("1. a\n1. b\n   1. c\n   1. d\n1. e", "1. 2. 1. 2. 3."),
        ("1. a line that\nwraps\n1. b", "1. wraps 2."),
        ("1. a\n\nProse\n\n1. b", "1. Prose 1."),
        ("1. a\n# Heading\n1. b", "1. Heading 1."),
        ("1. a\n1. b\n3. c", "1. 1. 3."),
    ],
)
def test_a_markdown_list_that_repeats_one_is_counted_up(source, expected):
    assert " ".join(each.text.split()[0] for each in markdown(source) if each.text) == expected


@pytest.mark.parametrize(
    ("line", "text", "columns"),
    [
        ("- (a) Rent", "(a) Rent", 2),
        ("  * 1.1 Rent", "1.1 Rent", 4),
        ("- 5\\. Rent", "5. Rent", 2),
        ("- iv. Rent", "iv. Rent", 2),
        ("- Rent. It is due", "- Rent. It is due", 0),
        ("- 5 days", "- 5 days", 0),
    ],
)
def test_a_markdown_bullet_before_a_label_is_only_an_indent(line, text, columns):
    (only,) = markdown(line)
    assert (only.text, only.format.left) == (text, columns * plain.COLUMN_TWIPS)


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (b"", ""),
        ("{מבוא}{סק".encode()[:-1], "{מבוא}{"),
        (b"{\xc9tat de la question}{R\xe9sum\xe9}", "{État de la question}{Résumé}"),
    ],
)
def test_a_latex_contents_file_may_be_empty_cut_short_or_in_latin_1(tmp_path, content, text):
    (tmp_path / "book.toc").write_bytes(content)
    assert load(tmp_path / "book.toc").source_text == text


def test_hard_wrapping_is_found_in_a_script_without_case():
    full = "השוכר ישלם את דמי השכירות במועד שנקבע לכך בהסכם זה ולא יאוחר מתום"
    lines = plain.read_text("\n".join([full] * 5 + ["(3) חודשים."])).main.paragraphs
    assert [line.text for line in lines] == [" ".join([full] * 5 + ["(3) חודשים."])]
