"""Uma função do Python vira ferramenta: descrita para o modelo e validada antes de rodar."""

import inspect
import json
import re
from collections.abc import Callable
from typing import Any, get_type_hints

from pydantic import ConfigDict, Field, PydanticUserError, ValidationError, create_model

from kit.agente.montagem import Parte
from kit.agente.validacao import explicar
from kit.erros import ErroDoKit, Recusa
from kit.modelo.trocas import Json

MARCACAO = re.compile(
    r"</?(tool_call|tool_response|tools|function)\b|<\|\w+\|>|\[TOOL_CALLS\]"
    r"""|["']name["']\s*:[^{}]*["'](arguments|parameters)["']\s*:|^\W*\{\s*"name"\s*:"""
)


def parece_chamada(texto: str) -> bool:
    """O modelo escreveu uma chamada de ferramenta como se fosse texto?"""
    return bool(MARCACAO.search(texto))


class Ferramenta:
    """O nome vem da função; a descrição, da docstring; os argumentos, das anotações de tipo.

    Para descrever um argumento, anote-o assim: `nome: Annotated[str, "O nome do arquivo."]`.
    Uma função na anotação tenta tirar o valor direto do pedido, sem depender do modelo.
    """

    def __init__(self, funcao: Callable[..., object]) -> None:
        self.funcao = funcao
        self.nome = funcao.__name__
        self.descricao = " ".join((inspect.getdoc(funcao) or self.nome).split("\n\n")[0].split())
        try:
            config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
            self.argumentos = create_model(self.nome, __config__=config, **_campos(funcao))
        except (KeyError, NameError, PydanticUserError):
            raise ErroDoKit(
                f"Anote cada argumento de {self.nome} com um tipo simples, "
                f"como em `def {self.nome}(quanto: int, texto: str)`."
            ) from None

    @property
    def parametros(self) -> Json:
        """O esquema JSON dos argumentos, sem os títulos, que só gastariam tokens."""
        esquema = self.argumentos.model_json_schema()
        for campo in esquema["properties"].values():
            campo.pop("title", None)
        return {k: v for k, v in esquema.items() if k not in ("title", "additionalProperties")}

    def extrair(self, pedido: str) -> Json:
        """Os argumentos que as funções das anotações acharam no pedido."""
        return {
            nome: valor
            for nome, campo in self.argumentos.model_fields.items()
            for extrator in filter(inspect.isfunction, campo.metadata)
            if (valor := extrator(pedido)) is not None
        }

    def parte(self) -> Parte:
        """A descrição completa, no formato do campo `tools`."""
        funcao = {"name": self.nome, "description": self.descricao, "parameters": self.parametros}
        texto = json.dumps(funcao, ensure_ascii=False, separators=(",", ":"))
        descricao = {"type": "function", "function": funcao}
        return Parte("ferramentas", self.nome, "tools", "agente.py", texto, descricao)

    def executar(self, argumentos: Json) -> str:
        """O resultado, ou `recusado: motivo`. Com argumentos errados, a função nem roda."""
        try:
            validos = self.argumentos.model_validate(argumentos)
        except ValidationError as erro:
            return f"recusado: {explicar(erro)}"
        try:
            return str(self.funcao(**dict(validos)))
        except Recusa as motivo:
            return f"recusado: {motivo}"
        except ErroDoKit:
            raise
        except Exception as erro:  # o defeito de uma ferramenta não derruba a conversa
            return f"recusado: {self.nome} falhou ({type(erro).__name__}: {erro})"


def _campos(funcao: Callable[..., object]) -> dict[str, Any]:
    tipos = get_type_hints(funcao, include_extras=True)
    campos = {}
    for nome, parametro in inspect.signature(funcao).parameters.items():
        notas = [nota for nota in getattr(tipos[nome], "__metadata__", ()) if isinstance(nota, str)]
        padrao = ... if parametro.default is parametro.empty else parametro.default
        campos[nome] = (tipos[nome], Field(padrao, description=notas[0]) if notas else padrao)
    return campos
