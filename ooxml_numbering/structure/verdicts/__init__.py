"""Decide whether what looks wrong is a fault or is intended."""
