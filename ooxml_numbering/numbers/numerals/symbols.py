"""The Unicode characters that symbol fonts draw."""

from __future__ import annotations

_PRIVATE_USE = 0xF000
"""Symbol fonts store each character as this value plus a byte."""

_BYTES = {
    "symbol": {0xB7: "•", 0x2D: "−", 0xA7: "♣", 0xA8: "♦", 0xAE: "→", 0xDE: "⇒", 0xBE: "—", 0x2A: "∗", 0xB0: "°"},
    "wingdings": {
        0xA7: "▪", 0x9F: "•", 0x6C: "⚫", 0x6E: "◼", 0x71: "❑", 0x75: "◆", 0x76: "❖", 0xD8: "⮚", 0xFC: "✓",
        0x6F: "☐", 0xA8: "☐", 0xFD: "☒", 0x78: "☒", 0xFE: "☑", 0xE0: "→",
    },
    "wingdings 2": {0xA3: "☐", 0x52: "☑", 0x53: "☒", 0x54: "☒"},
}  # fmt: skip
_TABLES = {font: table | {_PRIVATE_USE + byte: sign for byte, sign in table.items()} for font, table in _BYTES.items()}
# The Symbol font has ordinary digits and brackets, so a numbered level set in it stays readable.
_TABLES["symbol"] |= {_PRIVATE_USE + ord(sign): sign for sign in "0123456789.()[] "}


def drawn_in_font(text: str, font: str | None) -> str:
    table = _TABLES.get(font.lower()) if font else None
    return text.translate(table) if table else text
