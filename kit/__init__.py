"""O kit do curso Agente do zero.

Cada nome só é importado quando alguém o pede: assim `from kit import Memoria` não paga
pelo resto do pacote.
"""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

from kit.antigos import Apelidos
from kit.erros import ErroDoKit, Recusa

if TYPE_CHECKING:
    from kit.agente.agente import Agente
    from kit.agente.memoria.arquivo import Memoria
    from kit.agente.sandbox.pasta import Pasta
    from kit.base.texto import ler_texto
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
    "Memoria": "kit.agente.memoria.arquivo",
    "Pasta": "kit.agente.sandbox.pasta",
    "conectar": "kit.modelo.cliente",
    "ler_texto": "kit.base.texto",
    "nome_do_modelo": "kit.modelo.cliente",
}

sys.meta_path.append(Apelidos())


def __getattr__(nome: str) -> Any:
    if nome not in _MODULOS:
        raise AttributeError(f"o kit não tem {nome!r}")
    return getattr(import_module(_MODULOS[nome]), nome)
