"""Cross-references, as fields and as typed words, and what they lead to."""

from ooxml_numbering.references.fields.results import StaleField, stale_fields

__all__ = ["StaleField", "stale_fields"]
