"""Confere o que o modelo escreveu contra a fonte de onde ele devia ter tirado a resposta."""

import re

from kit.agente.ferramentas import parece_chamada
from kit.agente.portugues import conteudo, fora_de, ordena, seres, valores
from kit.agente.texto import contem, dobrar, palavras
from kit.modelo.trocas import Troca

PALAVRAS_A_MAIS = 2


def fiel(troca: Troca, fonte: str, pedido: str) -> bool:
    """É um texto inteiro, sem nenhum nome ou número que a fonte e o pedido não tenham?"""
    texto = troca.texto
    if troca.cortada or not texto.strip() or parece_chamada(texto) or contem(pedido, texto):
        return False
    return all(contem(f"{fonte} {pedido}", valor) for valor in valores(texto))


def diz_os_fatos(troca: Troca, fatos: list[str], pergunta: str, estilo: str = "") -> bool:
    """A resposta diz ao dono o que os fatos dizem, nem mais nem menos?

    `estilo` é o que o dono acrescentou às instruções: com ele, o texto pode fugir mais do fato.
    """
    texto, fonte = troca.texto, " ".join(fatos)
    if estilo:
        novidades = [(valores(f) or _novidades(f, fatos, pergunta))[-1:] for f in fatos]
        numeros = [valor for valor in valores(texto) if valor[0].isdigit()]
        return (
            not (troca.cortada or parece_chamada(texto))
            and all(contem(texto, palavra) for ultima in novidades for palavra in ultima)
            and all(contem(f"{fonte} {pergunta} {estilo}", numero) for numero in numeros)
        )
    return (
        fiel(troca, fonte, pergunta)
        and not any(fora_de(" ".join(_novidades(f, fatos, pergunta)), texto) for f in fatos)
        and all(
            contem(texto, v)
            for f in fatos
            for v in valores(f)
            if v in _novidades(f, fatos, pergunta)
        )
        and len(fora_de(texto, f"{fonte} {pergunta}")) <= PALAVRAS_A_MAIS
        and seres(texto) <= seres(f"{fonte} {pergunta}")
        and _nega(texto) == _nega(fonte)
        and {"eu", "meu", "minha", "meus", "minhas", "sou", "tenho"}.isdisjoint(palavras(texto))
        and palavras(texto)[:1]
        != [p for p in palavras(fonte)[:1] if re.search("(o|ei)$", p) and p != "o"]
        and "?" not in texto
    )


def _novidades(fato: str, fatos: list[str], pergunta: str) -> list[str]:
    """O que o fato acrescenta à pergunta, tirando os verbos, que mudam de "durmo" para "dorme"."""
    ja_dito = " ".join([pergunta, *(outro for outro in fatos if outro != fato)])
    verbos = re.findall(r"(?:^|\b(?:eu|nao|me|agora) )(\w+[oi])\b|\b(\w+(?:ei|ou))\b", dobrar(fato))
    flexionados = {verbo for achado in verbos for verbo in achado} - set(map(dobrar, valores(fato)))
    novas = [p for p in fora_de(fato, ja_dito) if not ordena("mudanca", p)]
    return [p for p in novas if dobrar(p) not in flexionados or [p] == conteudo(fato)[-1:]]


def _nega(texto: str) -> bool:
    return not {"nao", "nunca", "nem"}.isdisjoint(palavras(texto))
