"""The reader's view of a document: blocks, clauses and Markdown."""
