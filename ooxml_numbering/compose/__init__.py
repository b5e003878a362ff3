"""Assemble Word documents with docxcompose, and keep their numbering."""

from ooxml_numbering.compose.composer import Composer
from ooxml_numbering.errors import ComposeError

__all__ = ["ComposeError", "Composer"]
