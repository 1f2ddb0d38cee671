"""Agir: o laço da aula 3, com cada passo escrito sob um esquema."""

import json

from pydantic import BaseModel, ValidationError

from kit.agente.contexto.catalogo import catalogo
from kit.agente.contexto.montagem import Parte, do_modelo, do_resultado
from kit.agente.ferramentas import Ferramenta
from kit.agente.nucleo.falas import em_texto
from kit.agente.prompts import molde
from kit.agente.rastro import Desistiu, Turno
from kit.agente.vez import Vez
from kit.modelo.trocas import Json

FIM = "responder"
ABRE, FECHA = "<tool_call>\n", "\n</tool_call>"


class Passo(BaseModel):
    name: str
    arguments: Json = {}


def objeto(**campos: Json) -> Json:
    """O esquema de um objeto com estes campos, todos obrigatórios e nesta ordem."""
    return {"type": "object", "properties": campos, "required": list(campos)}


def esquema(ferramentas: list[Ferramenta], pode_parar: bool) -> Json:
    """Uma alternativa para cada passo possível. O servidor não deixa o modelo escrever outro."""
    passos = []
    definicoes: Json = {}
    for ferramenta in ferramentas:
        parametros = ferramenta.parametros
        definicoes |= parametros.pop("$defs", {})  # um `$ref` as procura na raiz do esquema
        passos.append(objeto(name={"const": ferramenta.nome}, arguments=parametros))
    if pode_parar:
        passos.append(objeto(name={"const": FIM}))
    return {"anyOf": passos, "$defs": definicoes}


def pedir_um_passo(vez: Vez, partes: list[Parte], forma: Json) -> Passo:
    """Com a resposta começada por <tool_call>, o modelo escreve a chamada como aprendeu."""
    troca = vez.enviar([*partes, do_modelo(ABRE)], {"format": forma})
    texto = "" if troca.cortada else troca.texto
    try:
        return Passo.model_validate_json(texto)
    except ValidationError:
        raise Desistiu(molde("passo_cortado")) from None


def rodar(vez: Vez, precisa_agir: bool) -> None:
    """Pede um passo, executa-o e pede o seguinte, até o modelo dizer que acabou."""
    partes = [*vez.contexto, *catalogo(vez.ferramentas())]
    partes += em_texto(Turno(vez.pedido, chamadas=vez.chamadas))
    feitos: list[Passo] = []
    for _ in range(vez.ajustes.passos):
        partes += vez.lembrete()
        ferramentas = {ferramenta.nome: ferramenta for ferramenta in vez.ferramentas()}
        pode_parar = bool(feitos) or not precisa_agir
        passo = pedir_um_passo(vez, partes, esquema(list(ferramentas.values()), pode_parar))
        if passo.name not in ferramentas or passo in feitos:  # quem se repete já acabou
            return
        chamada = vez.usar(ferramentas[passo.name], passo.arguments)
        if chamada.recusada:  # os passos seguintes podem depender deste
            return
        feitos.append(passo)
        escrito = json.dumps(dict(passo), ensure_ascii=False)
        partes.append(do_modelo(ABRE + escrito + FECHA))
        partes.append(do_resultado(chamada.nome, chamada.resultado))
    raise Desistiu(molde("sem_rodadas", passos=str(vez.ajustes.passos)))
