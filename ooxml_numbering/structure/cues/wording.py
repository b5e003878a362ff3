"""The former home of this name."""

from ooxml_numbering.structure.cues.prose import is_lead_in

__all__ = ["is_lead_in"]
