"""What a caller can change about a check, and the file that stores it."""

from ooxml_numbering.settings.choices import PathSettings, Settings, or_default

__all__ = ["PathSettings", "Settings", "or_default"]
