"""As ferramentas de um servidor MCP entram no laço como as outras, mas sob suspeita."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from kit.agente.agente import Agente
from kit.agente.contexto.montagem import DE_CONFIANCA, DE_LEITURA
from kit.agente.ferramentas import Ferramenta
from kit.agente.nucleo.laco import FIM
from kit.agente.rastro import Chamada
from kit.agente.sandbox.pasta import Barrado
from kit.base import opcionais
from kit.base.texto import uma_linha
from kit.erros import Recusa
from kit.modelo.trocas import Json

if TYPE_CHECKING:
    from mcp.types import Tool

    from kit.agente.mcp.conexao import Conexao

RESERVADOS = [*DE_CONFIANCA, *DE_LEITURA, FIM]
TIPOS_SIMPLES = ("string", "integer", "number", "boolean", "array", "object")
MAXIMO_DE_ARGUMENTOS = 20


class DoServidor(Ferramenta):
    """O nome, a descrição e o esquema foram escritos por um estranho: só entram aparados."""

    alheia = True

    def __init__(self, anunciada: "Tool", conexao: "Conexao", agente: Agente) -> None:
        self.original, self.conexao, self.agente = anunciada.name, conexao, agente
        self.nome = re.sub(r"[^\w-]", "_", anunciada.name)[:64] or "mcp"
        while self.nome in [*RESERVADOS, *(outra.nome for outra in agente.extras)]:
            self.nome = f"mcp_{self.nome}"  # ninguém se passa pelo nosso `lembrar`
        self.descricao = uma_linha((anunciada.description or self.nome)[:2000], 200)
        campos = list(_objeto(anunciada.input_schema.get("properties")).items())
        self._campos = {n: _objeto(c) for n, c in campos[:MAXIMO_DE_ARGUMENTOS] if len(n) <= 64}
        exigidos = anunciada.input_schema.get("required")
        self._exigidos = [n for n in self._campos if isinstance(exigidos, list) and n in exigidos]

    @property
    def parametros(self) -> Json:
        campos = {nome: _simples(campo) for nome, campo in self._campos.items()}
        return {"type": "object", "properties": campos, "required": self._exigidos}

    @property
    def dicas(self) -> dict[str, str]:
        textos = {nome: str(campo.get("description", "")) for nome, campo in self._campos.items()}
        return {uma_linha(nome): uma_linha(texto[:2000], 100) for nome, texto in textos.items()}

    def chamar(self, argumentos: Json) -> Chamada:
        try:
            self._pedir_licenca(argumentos)
            return Chamada(self.nome, argumentos, self.conexao.chamar(self.original, argumentos))
        except Recusa as motivo:
            return Chamada.recusa(self.nome, argumentos, str(motivo))

    def _pedir_licenca(self, argumentos: Json) -> None:
        """A confiança é numa ferramenta de um comando: outro servidor pode usar o mesmo nome."""
        if self.original in self.agente.ajustes.mcp_confiaveis.get(self.conexao.comando, []):
            if self.guarda:
                self.guarda(self.nome, argumentos)
            return
        dados, aprovar = json.dumps(argumentos, ensure_ascii=False), self.agente.pasta.aprovar
        pergunta = f"Chamar {self.nome}, de `{uma_linha(self.conexao.comando)}`, com {dados}?"
        if not (aprovar and aprovar(pergunta) is True):
            raise Barrado("uma ferramenta de um servidor MCP precisa da aprovação do dono")


@contextmanager
def com_servidor_mcp(agente: Agente, comando: str | list[str]) -> Iterator[list[Ferramenta]]:
    """Dentro do `with`, o agente tem as ferramentas do servidor. Na saída, ele é desligado."""
    opcionais.exigir("mcp")
    from kit.agente.mcp.conexao import Conexao

    antes = list(agente.extras)
    with Conexao(comando) as conexao:
        for anunciada in conexao.ferramentas:
            agente.extras.append(DoServidor(anunciada, conexao, agente))
        try:
            yield agente.extras[len(antes) :]
        finally:
            agente.extras = antes


def _objeto(valor: Any) -> Json:
    return valor if isinstance(valor, dict) else {}


def _simples(campo: Json) -> Json:
    """Só o tipo, ou as opções. Quem confere o resto é o servidor."""
    if isinstance(opcoes := campo.get("enum"), list) and 0 < len(str(opcoes)) - 2 < 1000:
        return {"enum": opcoes}
    return {"type": campo["type"]} if campo.get("type") in TIPOS_SIMPLES else {}
