"""O kit do curso Agente do zero.

Cada nome só é importado quando alguém o pede: assim `from kit import Memoria` não paga
pelo resto do pacote.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from kit.erros import ErroDoKit, Recusa

if TYPE_CHECKING:
    from kit.agente.agente import Agente
    from kit.agente.memoria import Memoria
    from kit.agente.pasta import Pasta
    from kit.agente.texto import ler_texto
    from kit.modelo.cliente import conectar, nome_do_modelo

__all__ = [
    "Agente",
    "ErroDoKit",
    "Memoria",
    "Pasta",
    "Recusa",
    "conectar",
    "ler_texto",
    "nome_do_modelo",
]

_MODULOS = {
    "Agente": "kit.agente.agente",
    "Memoria": "kit.agente.memoria",
    "Pasta": "kit.agente.pasta",
    "conectar": "kit.modelo.cliente",
    "ler_texto": "kit.agente.texto",
    "nome_do_modelo": "kit.modelo.cliente",
}


def __getattr__(nome: str) -> Any:
    if nome not in _MODULOS:
        raise AttributeError(f"o kit não tem {nome!r}")
    return getattr(import_module(_MODULOS[nome]), nome)
