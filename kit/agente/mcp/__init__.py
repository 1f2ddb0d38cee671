"""MCP, dos dois lados: usar as ferramentas de um servidor, e servir a memória."""
