"""Write annotated and repaired copies of a Word file."""

from ooxml_numbering.edit.annotating import annotate
from ooxml_numbering.edit.fixing import fix
from ooxml_numbering.edit.repairs import Applied, Left, MovedReference, Renumbered, Repairs, UpdatedReference

__all__ = ["Applied", "Left", "MovedReference", "Renumbered", "Repairs", "UpdatedReference", "annotate", "fix"]
