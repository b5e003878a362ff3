"""Read LaTeX contents files as text. No TeX is run."""
