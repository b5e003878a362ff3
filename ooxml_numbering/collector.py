"""Tune Python's cycle collector in a process of our own. The library never does so in its host's."""

import gc


def collect_seldom() -> None:
    """A document is many small objects that all live to its end, so scanning them again and again finds nothing."""
    gc.freeze()
    gc.set_threshold(200_000, 50, 50)
