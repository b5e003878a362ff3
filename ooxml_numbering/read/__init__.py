"""Read Word, text and LaTeX sources into the paragraph model."""
