"""Turn typed numbers and references into Word's own, and back."""

from ooxml_numbering.conversion.converting import convert
from ooxml_numbering.conversion.result import Conversion, Unconverted

__all__ = ["Conversion", "Unconverted", "convert"]
