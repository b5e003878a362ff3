"""Edit a contract by clause. Numbers and references follow."""
