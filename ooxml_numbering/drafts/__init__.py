"""Match the clauses of two drafts of one document."""
