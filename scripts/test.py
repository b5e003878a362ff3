"""Run the tests, installing what they need in .venv-test on first use.

Usage: python scripts/test.py [PYTEST ARGUMENTS]      (paths are relative to the checkout)
"""

import python_version

if __name__ == "__main__":
    python_version.require_supported()
    import environment

    environment.run_module(".venv-test", "pytest", extra="test", cwd=environment.ROOT)
