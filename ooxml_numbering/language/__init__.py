"""The words and writing habits of each language, and the choice of languages for a document."""
