"""References typed as words, and the clauses that they lead to."""
