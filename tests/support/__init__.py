"""Helpers that build documents for the tests."""
