"""Check many files: find them, share them among workers, and report on each in path order."""

from ooxml_numbering.batch.scanning import scan

__all__ = ["scan"]
