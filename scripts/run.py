"""Run the command from a checkout, installing what it needs in .venv-run on first use.

Usage: python scripts/run.py check sample_docs
"""

import python_version

if __name__ == "__main__":
    python_version.require_supported()
    import environment

    environment.run_module(".venv-run", "ooxml_numbering", extra="web")
