"""Offer the tools over the protocol."""

from __future__ import annotations

from typing import Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.types import Tool, ToolAnnotations

from ooxml_numbering import __version__
from ooxml_numbering.errors import OoxmlNumberingError
from ooxml_numbering.mcp.folders import Folders
from ooxml_numbering.mcp.tools import Tools
from ooxml_numbering.settings import Settings


class Server(MCPServer):
    """Unlike the SDK's own, it refuses an unknown argument, and gives the reason for a failure."""

    def __init__(self, folders: Folders, settings: Settings, author: str) -> None:
        instructions = f"Reads and edits contracts in {', '.join(map(str, folders.roots))}. No input is ever changed."
        super().__init__("ooxml-numbering", version=__version__, instructions=instructions, log_level="WARNING")
        tools = Tools(folders, settings, author)
        reading: list[Any] = [tools.outline, tools.read_clause, tools.references, tools.check, tools.compare]
        for tool in (*reading, tools.edit, tools.fix):
            hints = ToolAnnotations(read_only_hint=tool in reading, destructive_hint=False, open_world_hint=False)
            self.add_tool(tool, annotations=hints)

    async def list_tools(self) -> list[Tool]:
        tools = await super().list_tools()
        for tool in tools:
            tool.input_schema["additionalProperties"] = False
        return tools

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        for known in (each.input_schema["properties"] for each in await self.list_tools() if each.name == name):
            if unknown := arguments.keys() - known.keys():
                raise ToolError(f"{name} takes no {', '.join(sorted(unknown))}. It takes {', '.join(known)}.")
        try:
            return await super().call_tool(name, arguments, context)
        except UnexpectedToolError as error:
            if isinstance(error.__cause__, OoxmlNumberingError | ValueError | OSError):
                raise ToolError(str(error.__cause__)) from None
            raise
