"""``mcp``: a server for AI agents."""

from __future__ import annotations

from importlib.util import find_spec

import click

from ooxml_numbering.cli.console import Failure
from ooxml_numbering.cli.copies import author_option
from ooxml_numbering.cli.options import reading_options
from ooxml_numbering.settings import Settings


@click.command(short_help="Let an AI agent read and edit the contracts in some folders.")
@click.argument("folders", nargs=-1, required=True, metavar="FOLDER...", type=click.Path(exists=True, file_okay=False))
@author_option
@reading_options
def command(folders: tuple[str, ...], author: str, settings: Settings) -> None:
    """Serve the Model Context Protocol on standard input and output. Only files in the folders can be reached."""
    if find_spec("mcp") is None:
        raise Failure("The server needs the mcp package. In the project's folder, run: pip install '.[mcp]'")
    from ooxml_numbering.mcp.folders import Folders
    from ooxml_numbering.mcp.server import Server

    Server(Folders(folders), settings, author).run()
