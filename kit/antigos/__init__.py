"""Os módulos que mudaram de lugar continuam valendo pelo nome que as aulas já ensinaram."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

MUDARAM = {
    "kit.agente.agenda.pedidos": "kit.formato.pedidos",
    "kit.agente.aprovacao": "kit.agente.sandbox.aprovacao",
    "kit.agente.conferencia": "kit.avaliacao.conferencia",
    "kit.agente.contexto.falas": "kit.agente.nucleo.falas",
    "kit.agente.conversa": "kit.agente.contexto.conversa",
    "kit.agente.formato": "kit.formato.tecnicas",
    "kit.agente.laco": "kit.agente.nucleo.laco",
    "kit.agente.orcamento": "kit.agente.contexto.orcamento",
    "kit.agente.pedidos_de_agenda": "kit.formato.pedidos",
    "kit.agente.portugues": "kit.avaliacao.portugues",
    "kit.agente.subagente": "kit.antigos.subagente",
    "kit.agente.tokens": "kit.agente.contexto.tokens",
    "kit.agente.tropecos": "kit.antigos.tropecos",
    "kit.agente.validacao": "kit.base.validacao",
}


class Apelidos:
    """O Python consulta este objeto quando não acha um módulo. Nada é importado antes disso."""

    def find_spec(
        self, nome: str, _pastas: Sequence[str] | None, _alvo: ModuleType | None = None
    ) -> ModuleSpec | None:
        return ModuleSpec(nome, self) if nome in MUDARAM else None  # type: ignore[arg-type]

    def create_module(self, _receita: ModuleSpec) -> None:
        return None

    def exec_module(self, modulo: ModuleType) -> None:
        sys.modules[modulo.__name__] = import_module(MUDARAM[modulo.__name__])
