"""Write annotated and repaired copies of a Word file."""
