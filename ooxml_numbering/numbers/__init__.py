"""Numerals, printed markers, Word's counters and the sequence checker."""
