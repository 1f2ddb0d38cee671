"""Aula 8: um esquema seu, e uma ação nova na agenda."""

import json
from pathlib import Path
from typing import Any

from pydantic import BaseModel, PydanticUserError, TypeAdapter, ValidationError

from kit.avaliacao.estatistica import Placar
from kit.curso.exercicios import AindaNao, Funcao, chamar, exigir, nos_exemplos
from kit.curso.registro import em_correcao
from kit.formato.pedidos import EXEMPLOS
from kit.formato.tecnicas import por_esquema
from kit.modelo.cliente import Modelo
from kit.modelo.trocas import Json

PEDIDOS = {
    "remarque a reunião 5 para sexta às 10h": "remarcar_reuniao",
    "desmarque a reunião 12": "desmarcar_reuniao",
    "marque uma reunião amanhã ao meio-dia com a Bia": "marcar_reuniao",
}
FRASE = "Paguei 180 reais no Ventilador."
SUSPEITOS = [
    (({"item": "ventilador", "reais": 180}, FRASE), []),
    (({"item": "geladeira", "reais": 180}, FRASE), ["item"]),
    (({"item": "VENTILADOR", "reais": 99, "loja": "Sol"}, FRASE), ["reais", "loja"]),
    (({"item": "ventilador", "parcelado": False}, FRASE), []),
]


def e1(casa: Path, esquema: Any, texto: Any, suspeitos: Funcao | None = None) -> str:
    exigir(
        isinstance(esquema, type) and issubclass(esquema, BaseModel),
        "O esquema precisa ser uma classe como `class MeuEsquema(BaseModel):`.",
    )
    tipos = [campo.annotation for campo in esquema.model_fields.values()]
    exigir(len(tipos) >= 3, f"O seu esquema tem {len(tipos)} campo(s). Declare pelo menos três.")
    exigir(
        set(tipos) != {str},
        "Todos os campos são `str`. Use também um `int`, um `bool` ou uma lista.",
    )
    exigir(
        isinstance(texto, str) and len(texto.split()) >= 5,
        "Escreva em `meu_texto` uma frase de onde os campos possam sair.",
    )
    if suspeitos:
        nos_exemplos(suspeitos, SUSPEITOS, sorted)
    if em_correcao():
        return "O seu esquema tem os campos pedidos."
    pedido = f"{texto}\nExtraia em JSON: {', '.join(esquema.model_fields)}."
    objeto = por_esquema(Modelo(), [{"role": "user", "content": pedido}], esquema).objeto
    return f"{objeto!r}\nA forma está garantida. Os valores, confira você."


def e2(casa: Path, acao: Any, mensagens: Funcao) -> str:
    nova = ("", "remarcar_reuniao", {"id": 5, "data": "sexta às 10h"})
    for _, funcao, parametros in [nova, *EXEMPLOS]:
        if not _aceita(acao, {"funcao": funcao, "parametros": parametros}):
            raise AindaNao(f"`MinhaAcao` não aceita {funcao} com os parâmetros {parametros}.")
    for parametros in ({"id": "cinco", "data": "sexta"}, {"id": 5}, {"data": "sexta"}):
        frouxa = _aceita(acao, {"funcao": nova[1], "parametros": parametros})
        exigir(not frouxa, "remarcar_reuniao precisa exigir um `id` inteiro e uma `data`.")
    inventada = _aceita(acao, {"funcao": "voar", "parametros": nova[2]})
    exigir(not inventada, '`MinhaAcao` aceita qualquer função. Use `Literal["remarcar_reuniao"]`.')
    conversas = {pedido: chamar(mensagens, pedido) for pedido in PEDIDOS}
    for pedido, conversa in conversas.items():
        exigir(
            isinstance(conversa, list) and all(isinstance(m, dict) for m in conversa),
            "`minhas_mensagens` precisa devolver uma lista de mensagens.",
        )
        exigir(nova[1] in str(conversa), "O modelo não vê o esquema: cite a ação nova no prompt.")
        exigir(pedido in str(conversa[-1]), "O pedido precisa ser a última mensagem.")
    if em_correcao():
        return "A ação nova está na forma e no prompt."
    saidas = {pedido: por_esquema(Modelo(), conversas[pedido], acao) for pedido in PEDIDOS}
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
    except (ValidationError, PydanticUserError):
        return False
    return True
