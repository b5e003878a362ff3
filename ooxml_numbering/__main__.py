"""``python -m ooxml_numbering``."""

from ooxml_numbering.cli import main

if __name__ == "__main__":
    main(prog_name="ooxml-numbering")
