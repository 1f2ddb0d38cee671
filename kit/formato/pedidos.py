"""De um texto livre a uma ação da agenda, com cada uma das cinco técnicas."""

import json
from typing import Annotated, Literal

from pydantic import BaseModel, Field, RootModel

from kit.formato import tecnicas
from kit.formato.tecnicas import Conversador, Saida
from kit.modelo.trocas import Json


class Consulta(BaseModel):
    nome: str


class Marcacao(BaseModel):
    data: str
    titulo: str
    convidados: list[str]


class Desmarcacao(BaseModel):
    id: int


class Consultar(BaseModel):
    funcao: Literal["consultar_agenda_usuario"]
    parametros: Consulta


class Marcar(BaseModel):
    funcao: Literal["marcar_reuniao"]
    parametros: Marcacao


class Desmarcar(BaseModel):
    funcao: Literal["desmarcar_reuniao"]
    parametros: Desmarcacao


class Nenhuma(BaseModel):
    funcao: Literal["nenhuma"]


class Acao(RootModel[Consultar | Marcar | Desmarcar | Nenhuma]):
    """Uma das quatro. O campo `funcao` diz qual."""

    root: Annotated[Consultar | Marcar | Desmarcar | Nenhuma, Field(discriminator="funcao")]


ASSINATURAS = {
    "consultar_agenda_usuario": ["nome"],
    "marcar_reuniao": ["data", "titulo", "convidados"],
    "desmarcar_reuniao": ["id"],
    "nenhuma": [],
}
QUANDO_USAR = {
    "consultar_agenda_usuario": (
        'pergunta pelos compromissos de alguém; nome é "eu", se são os meus'
    ),
    "marcar_reuniao": "pede um compromisso novo; data tem o dia e a hora, como foram ditos",
    "desmarcar_reuniao": "cancela ou tira um compromisso, pelo número",
    "nenhuma": "qualquer outro assunto",
}
EXEMPLOS: list[tuple[str, str, Json]] = [
    ("o que eu tenho marcado?", "consultar_agenda_usuario", {"nome": "eu"}),
    (
        "agende um café segunda às 9h com o Ivo",
        "marcar_reuniao",
        {"data": "segunda às 9h", "titulo": "café", "convidados": ["Ivo"]},
    ),
    ("que calor!", "nenhuma", {}),
    ("cancele a reunião 4", "desmarcar_reuniao", {"id": 4}),
]
PREFIXO = '{"funcao": "'


def mensagens(pedido: str, em_json: bool = True) -> list[Json]:
    """As mesmas funções e os mesmos exemplos para todas as técnicas; só muda a notação."""
    funcoes = "\n".join(
        f"{nome}({', '.join(campos)}): {QUANDO_USAR[nome]}" for nome, campos in ASSINATURAS.items()
    )
    como = 'um JSON com "funcao" e "parametros"' if em_json else "CALL funcao(valores)"
    sistema = f"Transforme o pedido numa destas funções:\n{funcoes}\nResponda só com {como}."
    conversa = [{"role": "system", "content": sistema}]
    for exemplo, funcao, parametros in EXEMPLOS:
        valores = [", ".join(v) if isinstance(v, list) else str(v) for v in parametros.values()]
        objeto = {"funcao": funcao, "parametros": parametros} if parametros else {"funcao": funcao}
        resposta = (
            json.dumps(objeto, ensure_ascii=False)
            if em_json
            else f"CALL {funcao}({', '.join(valores)})"
        )
        conversa += [
            {"role": "user", "content": exemplo},
            {"role": "assistant", "content": resposta},
        ]
    return [*conversa, {"role": "user", "content": pedido}]


def interpretar(modelo: Conversador, pedido: str, tecnica: str = "esquema") -> Saida[Acao]:
    """A ação que o pedido descreve, obtida com a técnica escolhida."""
    if tecnica == "palavras_chave":
        conversa = mensagens(pedido, em_json=False)
        return tecnicas.por_palavras_chave(modelo, conversa, Acao, _da_chamada)
    return tecnicas.em_json(tecnica, modelo, mensagens(pedido), Acao, PREFIXO)


def _da_chamada(funcao: str, valores: list[str]) -> Json:
    """Os valores vão para os parâmetros pela ordem; os que sobram são os convidados."""
    parametros: Json = dict(zip(ASSINATURAS.get(funcao, []), valores, strict=False))
    if funcao == "marcar_reuniao":
        parametros["convidados"] = valores[2:]
    return {"funcao": funcao, "parametros": parametros}
