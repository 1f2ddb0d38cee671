"""Quando um fato novo toma o lugar de um antigo. Na dúvida, ficam os dois."""

import re

from kit.agente.busca import Busca
from kit.agente.ditado import fato_ditado
from kit.agente.memoria import essencia
from kit.agente.portugues import (
    LISTAS,
    ausentes,
    conteudo,
    especificas,
    fora_de,
    ordena,
    seres,
    simples,
    valores,
    verbo_do_dono,
)
from kit.agente.texto import contem, dobrar, palavras
from kit.agente.valor_novo import com_outro_valor, moldes, traz_outro_valor

CONTA_A_TROCA = r"\b(mud\w+|tro[cq]\w+|passou|virou|sendo|nov[oa]|quem)\b"


def atualizacao(pedido: str, fatos: list[str], busca: Busca) -> tuple[str, str] | None:
    """O único fato que o pedido supera, e o que fica no lugar dele."""
    corrige = ordena("correcao", pedido)
    if not (corrige or ordena("mudanca", pedido)) or ordena("acrescimo", pedido):
        return None
    novo, texto = fato_ditado(pedido), simples(pedido)
    # "Agora tenho um gato" pode ser o segundo gato; "troquei de…" ou "na verdade…", não.
    soma = re.search(r"\b(tenho|ganhei|adotei|comprei) (um|uma)\b|\balergi", texto)
    de_alguem = seres(novo) and not re.search(r"\bagora se chama|\b(em|n[oa]|anos)\b", texto)
    if (soma or de_alguem) and not corrige and not re.search(r"\b(nao|vendi|antig[oa])\b", texto):
        return None
    trocas = {
        antigo: substituto
        for antigo in busca.candidatos(novo, fatos)
        if essencia(antigo) != essencia(novo) and (substituto := _substituto(antigo, novo))
    }
    rivais = [antigo for antigo in trocas if _cita(novo, antigo)] or list(trocas)
    return (rivais[0], trocas[rivais[0]]) if len(rivais) == 1 else None


def desmente(novo: str, antigo: str) -> bool:
    """O fato novo dá outro valor à mesma coisa, como "meu carro fundiu e peguei um Uno"?"""
    return bool(moldes(antigo) & moldes(novo)) and _mesmo_assunto(antigo, novo)


def _substituto(antigo: str, novo: str) -> str | None:
    """As palavras do dono, se formam um fato por si; senão, o fato antigo com o valor novo."""
    mesmo_assunto, cita = _mesmo_assunto(antigo, novo), _cita(novo, antigo)
    if seres(antigo) != seres(novo) or not (mesmo_assunto or cita):
        return None
    if seres(antigo) and "chama" in palavras(antigo) and not re.search("chama|nome", novo):
        return None  # "minha tia mudou para Itu" não muda o nome dela
    atual, remendado = _sem_o_passado(novo, antigo), com_outro_valor(antigo, novo)
    if _mesmo_assunto(antigo, atual) and traz_outro_valor(antigo, atual):
        return remendado if remendado and re.search(CONTA_A_TROCA, simples(atual)) else atual
    return remendado or (novo if mesmo_assunto and cita else None)


def _cita(novo: str, antigo: str) -> bool:
    return any(contem(novo, valor) for valor in valores(antigo) or conteudo(antigo)[-1:])


def _sem_o_passado(novo: str, antigo: str) -> str:
    """De "não moro mais em Itu, agora moro em Jaú", só "moro em Jaú"."""
    oracoes = re.split(r"[,;:.!] +| e (?=agora\b)", novo)
    velhas = set(conteudo(antigo)) - set(assunto(antigo)) - set(conteudo(oracoes[-1]))
    atuais = [oracao for oracao in oracoes if velhas.isdisjoint(conteudo(oracao))]
    while atuais[1:] and not valores(atuais[0]) and fora_de(antigo, atuais[0]) == conteudo(antigo):
        del atuais[0]  # "novidade:", "falei errado,"
    return re.sub(r"^(agora|atualmente|ultimamente),? ", "", ", ".join(atuais), flags=re.IGNORECASE)


def assunto(fato: str) -> list[str]:
    """O fato sem o valor: de "Minha flor favorita é o lírio", sobra "flor"."""
    sujeito, *predicado = re.split(r" (?:é|são|se chama) ", fato, maxsplit=1)
    restantes = [
        p for p in conteudo(sujeito) if p not in valores(fato) and not ordena("mudanca", p)
    ]
    if not predicado and not valores(fato):
        restantes = restantes[:-1]
    return [p for p in restantes if dobrar(p) not in LISTAS["genericas"]] or restantes


def _mesmo_assunto(antigo: str, novo: str) -> bool:
    tema, ditas = assunto(antigo), set(map(dobrar, conteudo(novo)))
    if not tema:
        return False
    if any(p not in ditas and {f"{p[:-1]}a", f"{p[:-1]}o"} & ditas for p in map(dobrar, tema)):
        return False  # "moro" não é "mora": quem se mudou foi outra pessoa
    coisa = re.escape(dobrar(tema[0]))
    partes = re.findall(rf"(\w+) d[oa] (?:meu |minha )?{coisa}\b", simples(novo))
    if ausentes(especificas(" ".join(partes)), antigo):
        return False  # "o pneu do carro" não é o carro
    faltam = ausentes(tema, novo)
    # De "Pago 90 reais de luz", basta citar a luz: o verbo e a unidade não são o assunto.
    return tema[-1] not in faltam if verbo_do_dono(palavras(antigo)[0]) else not faltam
