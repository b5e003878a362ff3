"""Make small PDFs, with every word where a test wants it. All type is Courier, so a letter is 0.6 of its size wide."""

from textwrap import wrap
from typing import NamedTuple

HEBREW = "אבגדהוזחטיךכלםמןנסעףפץצקרשת"
LEFT, LEADING, LETTER = 72, 12, 6
SCAN = b"q 595 0 0 842 0 0 cm BI /W 1 /H 1 /CS /G /BPC 8 /F /AHx ID 80> EI Q"

_FONTS = {"plain": "Courier", "bold": "Courier-Bold", "hebrew": "Courier", "garbled": "Courier"}
_MAPS = {
    "hebrew": "".join(f"<{65 + at:02x}> <{ord(letter):04x}> " for at, letter in enumerate(HEBREW)),
    "garbled": "".join(f"<{code:02x}> <{0xE000 + code:04x}> " for code in range(33, 127)),
}


class Words(NamedTuple):
    x: float
    y: float
    """From the top of the page."""
    text: str
    size: float = 10
    font: str = "plain"
    turn: str = "1 0 0 1"


def flow(*paragraphs, x=LEFT, y=100, width=70, gap=6, hanging=30, leading=LEADING):
    """Paragraphs wrapped at a width in letters. A tab parts a label from words that hang."""
    drawn = []
    for paragraph in paragraphs:
        label, tab, text = paragraph.rpartition("\t")
        drawn += [Words(x, y, label)] if label else []
        indent = hanging if tab else 0
        for line in wrap(text, width - indent // LETTER, break_on_hyphens=False):
            drawn.append(Words(x + indent, y, line))
            y += leading
        y += gap
    return drawn


def pdf(*pages, page_keys="", trailer=""):
    """Each page is a list of ``Words``, and of bytes for anything else that it draws."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", ""]

    def add(body):
        objects.append(body)
        return f"{len(objects)} 0 R"

    def stream(content):
        return add(f"<</Length {len(content)}>>stream\n{content}\nendstream")

    fonts = ""
    for name, base in _FONTS.items():
        pairs = _MAPS.get(name, "")
        cmap = f"1 begincodespacerange <00> <ff> endcodespacerange {pairs.count('<') // 2} beginbfchar {pairs}endbfchar"
        mapping = f"/ToUnicode {stream(f'begincmap {cmap} endcmap')}" if pairs else ""
        fonts += f"/{name} " + add(f"<</Type/Font/Subtype/Type1/BaseFont/{base}/Encoding/WinAnsiEncoding{mapping}>>")
    box = f"/MediaBox[0 0 595 842]/Resources<</Font<<{fonts}>>>>{page_keys}"
    contents = [stream("\n".join(map(_drawn, page))) for page in pages]
    kids = [add(f"<</Type/Page/Parent 2 0 R{box}/Contents {content}>>") for content in contents]
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>"
    pieces = ["%PDF-1.4\n", *(f"{number} 0 obj\n{body}\nendobj\n" for number, body in enumerate(objects, 1))]
    table, size = "0000000000 65535 f \n", len(pieces[0])
    for piece in pieces[1:]:
        table, size = f"{table}{size:010} 00000 n \n", size + len(piece)
    end = (
        f"xref\n0 {len(pieces)}\n{table}trailer<</Size {len(pieces)}/Root 1 0 R{trailer}>>\nstartxref\n{size}\n%%EOF\n"
    )
    return "".join([*pieces, end]).encode("latin-1")


def _drawn(words):
    if isinstance(words, bytes):
        return words.decode()
    text = words.text.translate({ord(letter): 65 + at for at, letter in enumerate(HEBREW)}).encode("cp1252").hex()
    return f"BT /{words.font} {words.size} Tf {words.turn} {words.x} {842 - words.y} Tm <{text}> Tj ET"
