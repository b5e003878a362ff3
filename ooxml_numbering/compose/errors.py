"""The composer's own exception."""

from ooxml_numbering.errors import OoxmlNumberingError


class ComposeError(OoxmlNumberingError):
    """A fragment cannot be added. The message names it."""
