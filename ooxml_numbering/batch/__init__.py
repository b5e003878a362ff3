"""Check many files: find them, share them among workers, and report on each in path order."""
