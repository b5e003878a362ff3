"""A Model Context Protocol server, through which an AI agent reads and edits the contracts in some folders."""
