"""Um agente como ferramenta de outro: ele trabalha no contexto dele, e só devolve a resposta."""

from collections.abc import Callable

from kit.agente.agente import Agente
from kit.agente.contexto.conversa import Conversa
from kit.erros import Recusa


def como_ferramenta(agente: Agente, nome: str, descricao: str) -> Callable[[str], str]:
    """Uma função para a lista `ferramentas` de outro agente. Cada chamada é uma conversa nova."""

    def delegar(pedido: str) -> str:
        agente.conversa = Conversa()
        agente.conversa.confianca.fontes.append("outro agente")  # quem pede não é o dono
        resposta = agente.responder(pedido) if pedido.strip() else None
        if resposta is None or resposta.falhou:
            raise Recusa(resposta.texto if resposta is not None else "o pedido está vazio")
        return resposta.texto

    delegar.__name__, delegar.__doc__ = nome, descricao
    return delegar
