"""As técnicas de formato da aula 8, e os pedidos de agenda em que elas são comparadas."""

from kit.formato.formulario import objeto, preencher
from kit.formato.pedidos import Acao, Consultar, Desmarcar, Marcar, Nenhuma, mensagens
from kit.formato.tecnicas import por_esquema

__all__ = [
    "Acao",
    "Consultar",
    "Desmarcar",
    "Marcar",
    "Nenhuma",
    "mensagens",
    "objeto",
    "por_esquema",
    "preencher",
]
