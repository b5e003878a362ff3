"""The rules: a file for each, listed by hand in ``registry``."""
