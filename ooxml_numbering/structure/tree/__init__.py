"""Place each clause in the tree."""
