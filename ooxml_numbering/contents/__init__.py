"""Tables of contents, from Word or LaTeX, as entries that one set of rules can judge."""
