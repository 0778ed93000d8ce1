"""An MCP server, through which an assistant checks and proofreads the notes."""
