"""Plain values shared by every layer. Nothing here reads a file or holds an XML element."""
