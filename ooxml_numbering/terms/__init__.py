"""The defined terms of a document: their definitions, their uses, and the words that only look like them."""
