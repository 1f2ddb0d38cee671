"""Palavras, radicais e valores de uma frase em português. As listas estão em portugues.toml."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

from snowballstemmer.portuguese_stemmer import PortugueseStemmer

from kit.agente.texto import dobrar, palavras

_DADOS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
LISTAS = {nome: frozenset(texto.split()) for nome, texto in _DADOS["palavras"].items()}
ORDENS = {nome: rf"\b(?:{expressao})\b" for nome, expressao in _DADOS["ordens"].items()}
EQUIVALENTES = {p: re.compile(rf"\b(?:{e})\b") for p, e in _DADOS["equivalentes"].items()}
_SERES = {p: grupo.split()[0] for grupo in _DADOS["seres"]["grupos"] for p in grupo.split()}


def tem(lista: str, frase: str) -> bool:
    """A frase tem alguma palavra da lista?"""
    return not LISTAS[lista].isdisjoint(palavras(frase))


def ordena(ordem: str, frase: str) -> bool:
    """A frase tem algum dos verbos desta ordem?"""
    return bool(re.search(ORDENS[ordem], dobrar(frase)))


@cache
def radical(palavra: str) -> str:
    """O que "moro", "mora" e "morar" têm em comum: "mor"."""
    return str(PortugueseStemmer().stemWord(dobrar(palavra)))


def conteudo(frase: str) -> list[str]:
    """As palavras que dizem do que a frase trata, em minúsculas e com os acentos."""
    todas = re.findall(r"[^\W_]+", unicodedata.normalize("NFC", frase.lower()))
    cheias = [palavra for palavra in todas if dobrar(palavra) not in LISTAS["vazias"]]
    implicitas = [
        palavra for palavra, padrao in EQUIVALENTES.items() if padrao.search(frase.lower())
    ]
    return list(dict.fromkeys(implicitas + cheias))


def verbo_do_dono(palavra: str) -> bool:
    """Parece um verbo na primeira pessoa, como "moro", "comprei" ou "sou"?"""
    dobrada = dobrar(palavra)
    regular = re.fullmatch(r"[a-z]{2,}[oi]", dobrada) and dobrada not in LISTAS["vazias"]
    return bool(regular) or dobrada in LISTAS["verbos_comuns"]


def ser(palavra: str) -> str | None:
    """Quem a palavra nomeia, se é um parente ou um bicho. O radical confundiria irmão e irmã."""
    formas = (palavra, dobrar(palavra), dobrar(palavra).removesuffix("s"))
    return next((_SERES[forma] for forma in formas if forma in _SERES), None)


def seres(frase: str) -> set[str]:
    return {quem for palavra in conteudo(frase) if (quem := ser(palavra))}


def iguais(uma: str, outra: str) -> bool:
    """As duas são formas da mesma palavra?"""
    if ser(uma) and ser(outra):
        return ser(uma) == ser(outra)
    return radical(uma) == radical(outra)


def fora_de(frase: str, outra: str) -> list[str]:
    """As palavras de conteúdo da frase que a outra não tem."""
    delas = conteudo(outra)
    return [p for p in conteudo(frase) if not any(iguais(p, dela) for dela in delas)]


def valores(frase: str) -> list[str]:
    """Os números e os nomes próprios: o que não dá para adivinhar nem parafrasear."""
    achados = re.finditer(r"[^\W_]+", unicodedata.normalize("NFC", frase))
    return [
        achado[0].lower()
        for achado in achados
        if re.search(r"\d", achado[0])
        or (achado[0][0].isupper() and not _abre_frase(achado) and conteudo(achado[0]))
    ]


def _abre_frase(palavra: re.Match[str]) -> bool:
    antes = palavra.string[max(0, palavra.start() - 8) : palavra.start()].rstrip(' "“-*')
    return not antes or antes[-1] in ".!?\n"
