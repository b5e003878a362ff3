"""Cross-references, as fields and as typed words, and what they lead to."""
