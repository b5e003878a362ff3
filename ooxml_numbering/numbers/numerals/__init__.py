"""Numbers to text and back, in Word's number formats (ECMA-376 Part 1, 17.18.59)."""

from ooxml_numbering.numbers.numerals.formats import (
    CUSTOM,
    IN_WORDS,
    certain_values,
    format_number,
    formatter,
    is_known,
)

__all__ = ["CUSTOM", "IN_WORDS", "certain_values", "format_number", "formatter", "is_known"]
