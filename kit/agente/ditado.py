"""Recorta de um pedido o fato que o dono ditou, sem mudar nenhuma palavra dele."""

import re
import unicodedata

from kit.agente.portugues import EXPRESSOES, conteudo, simples, valores
from kit.agente.texto import palavras, uma_linha

ORDEM = "(?:{guardar}|{esquecer}|\\b(?:corri[gj]\\w*|atualiz\\w+|verdade))".format(**EXPRESSOES)
SEPARADOR = r"(?:\b(?:que|q)\b|[:,.](?=\s)|\s[-–—])"
DEPOIS_DA_PERGUNTA = r"\?( \w+[!.]*){1,3}$"  # "pode anotar que…? Fico grato!"
ABERTURAS = [
    rf"[^:]{{0,50}}?{ORDEM}(?:(?!\bque\b)[^:\d]){{0,40}}:(?!\d)",  # anote isto, por favor:
    rf".{{0,50}}?{ORDEM}(?:-se)?(?:,? [^\W\d]+){{0,4}}?\s*{SEPARADOR}",  # lembre-se de que
    rf".{{0,30}}?{ORDEM}(?:-se)?(?: (?:a[iíeê]|d?isso|de|aqui|pa?ra mim)\b)*",  # anota aí
]


def fato_ditado(pedido: str) -> str:
    """O pedido sem o "lembre que" do começo nem o "tá?" do fim."""
    texto = uma_linha(unicodedata.normalize("NFC", pedido))
    for abertura in ABERTURAS:
        achado = re.match(abertura, texto, re.IGNORECASE)
        if achado and not _conta_algo(achado[0]) and conteudo(texto[achado.end() :]):
            texto = re.sub(DEPOIS_DA_PERGUNTA, "", texto[achado.end() :])
            break
    oracoes = re.split(r"(?<=[,.!?;])\s+", texto.strip())
    for ponta in (-1, 0):
        while len(oracoes) > 1 and _e_enfeite(oracoes[ponta]):
            del oracoes[ponta]
    fato = " ".join(oracoes).strip(" ,.;:!?")
    return re.sub(r"^e |(?: (?:kk+|(?:rs)+|pfv|por favor|blz|vlw))+$", "", fato)


def _conta_algo(trecho: str) -> bool:
    return bool(valores(trecho) or re.search(r"\b(meu|minha)s? (?!mem)", simples(trecho)))


def _e_enfeite(oracao: str) -> bool:
    if re.fullmatch(rf"{EXPRESSOES['enfeite']}\W*", simples(oracao)):
        return True
    curta = len(palavras(oracao)) <= 6 and not _conta_algo(oracao)
    return curta and bool(re.search(ORDEM, simples(oracao)))
