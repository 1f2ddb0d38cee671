"""`curso mcp`: a memória do aluno, para qualquer cliente MCP. Não usa o modelo."""

from collections.abc import Iterator
from contextlib import contextmanager

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

from kit.agente.memoria.arquivo import Memoria
from kit.agente.memoria.busca import por_palavras
from kit.erros import ErroDoKit

ACHADOS = 20


def servidor_da_memoria(memoria: Memoria, so_leitura: bool = False) -> MCPServer:
    servidor = MCPServer("agente-do-zero", log_level="ERROR")

    def buscar_fatos(assunto: str = "") -> str:
        """Busca fatos sobre o dono, pelas palavras. Sem assunto, traz os mais recentes."""
        with _explicando():
            fatos = memoria.fatos()
        achados = por_palavras(assunto, fatos, ACHADOS) if assunto.strip() else fatos[-ACHADOS:]
        return "\n".join(achados) or "(nenhum fato; tente outras palavras, ou nenhuma)"

    def lembrar(fato: str) -> str:
        """Guarda um fato sobre o dono, em uma frase."""
        with _explicando():
            return memoria.lembrar(fato)

    def esquecer(fato: str) -> str:
        """Tira da memória um fato, escrito como a busca o mostra. O dono pode restaurá-lo."""
        with _explicando():
            return memoria.arquivar(fato)

    servidor.add_tool(buscar_fatos)
    for ferramenta in [] if so_leitura else [lembrar, esquecer]:
        servidor.add_tool(ferramenta)
    return servidor


@contextmanager
def _explicando() -> Iterator[None]:
    """O SDK só repassa ao cliente a mensagem de um `ToolError`."""
    try:
        yield
    except ErroDoKit as motivo:
        raise ToolError(str(motivo)) from None
