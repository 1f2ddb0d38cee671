"""Aula 8: um esquema seu, e uma ação nova na agenda."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pydantic import BaseModel, TypeAdapter, ValidationError

from kit.agente.agenda.pedidos import EXEMPLOS
from kit.agente.formato import por_esquema
from kit.avaliacao.estatistica import Placar
from kit.curso.exercicios import AindaNao, exigir
from kit.modelo.cliente import Modelo
from kit.modelo.trocas import Json

PEDIDOS = {
    "remarque a reunião 5 para sexta às 10h": "remarcar_reuniao",
    "passe a reunião 8 para amanhã às 16h": "remarcar_reuniao",
    "desmarque a reunião 12": "desmarcar_reuniao",
    "marque uma reunião amanhã ao meio-dia com a Bia": "marcar_reuniao",
    "quero ver minha agenda da semana": "consultar_agenda_usuario",
}


def e1(casa: Path, esquema: type[BaseModel], texto: str) -> str:
    tipos = [campo.annotation for campo in esquema.model_fields.values()]
    exigir(len(tipos) >= 3, f"O seu esquema tem {len(tipos)} campo(s). Declare pelo menos três.")
    exigir(
        set(tipos) != {str},
        "Todos os campos são `str`. Use também um `int`, um `bool` ou uma lista.",
    )
    exigir(
        len(texto.split()) >= 5, "Escreva em `meu_texto` uma frase de onde os campos possam sair."
    )
    pedido = f"{texto}\nExtraia em JSON: {', '.join(esquema.model_fields)}."
    objeto = por_esquema(Modelo(), [{"role": "user", "content": pedido}], esquema).objeto
    return f"{objeto!r}\nA forma está garantida. Os valores, confira você."


def e2(casa: Path, acao: Any, mensagens: Callable[[str], list[Json]]) -> str:
    nova = ("", "remarcar_reuniao", {"id": 5, "data": "sexta às 10h"})
    for _, funcao, parametros in [nova, *EXEMPLOS]:
        if not _aceita(acao, {"funcao": funcao, "parametros": parametros}):
            raise AindaNao(f"`MinhaAcao` não aceita {funcao} com os parâmetros {parametros}.")
    frouxa = _aceita(acao, {"funcao": nova[1], "parametros": {"id": "cinco"}})
    exigir(not frouxa, "remarcar_reuniao precisa exigir um `id` inteiro e uma `data`.")
    exigir(
        nova[1] in json.dumps(mensagens("oi")),
        "O modelo não vê o esquema: cite a ação nova no prompt.",
    )
    saidas = {pedido: por_esquema(Modelo(), mensagens(pedido), acao) for pedido in PEDIDOS}
    escolhas = {
        pedido: json.loads(s.texto)["funcao"] if s.valor else s.erro for pedido, s in saidas.items()
    }
    linhas = [f"{'✓' if escolhas[p] == PEDIDOS[p] else '✗'} {p} → {escolhas[p]}" for p in PEDIDOS]
    return "\n".join(
        [*linhas, f"Função certa em {Placar.de(escolhas[p] == PEDIDOS[p] for p in PEDIDOS)}."]
    )


def _aceita(acao: Any, objeto: Json) -> bool:
    try:
        TypeAdapter(acao).validate_python(objeto)
    except ValidationError:
        return False
    return True
