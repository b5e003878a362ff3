"""Read paragraphs as a lawyer does: clauses, scopes, inline lists, continuation prose and quotations."""
