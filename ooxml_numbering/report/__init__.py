"""Write reports: a module for each format, imported only when that format is asked for."""
