"""O português que o corretor conhece, com as listas de portugues.toml. O agente não o usa."""

import re
import tomllib
import unicodedata
from functools import cache
from pathlib import Path

from snowballstemmer.portuguese_stemmer import PortugueseStemmer

from kit.base.texto import dobrar

_DADOS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
LISTAS = {nome: frozenset(texto.split()) for nome, texto in _DADOS["palavras"].items()}
EQUIVALENTES = {p: re.compile(rf"\b(?:{e})\b") for p, e in _DADOS["equivalentes"].items()}
_ABREVIADAS = {
    a: palavra for palavra, grupo in _DADOS["abreviacoes"].items() for a in grupo.split()
}
_SERES = {p: grupo.split()[0] for grupo in _DADOS["seres"]["grupos"] for p in grupo.split()}


def por_extenso(frase: str) -> str:
    """De "kd meu rg" sai "cadê meu rg"."""
    frase = unicodedata.normalize("NFC", frase)
    return re.sub(r"[^\W_]+", lambda p: _ABREVIADAS.get(p[0].lower(), p[0]), frase)


@cache
def radical(palavra: str) -> str:
    """O que "moro", "mora" e "morar" têm em comum: "mor"."""
    sem_gerundio = re.sub(r"(?<=[ao]i)ndo$", "", dobrar(palavra))  # o stemmer não reduz "caindo"
    return str(PortugueseStemmer().stemWord(sem_gerundio))


def conteudo(frase: str) -> list[str]:
    """As palavras que dizem do que a frase trata, em minúsculas e com os acentos."""
    frase = por_extenso(frase).lower()
    cheias = [p for p in re.findall(r"[^\W_]+", frase) if dobrar(p) not in LISTAS["vazias"]]
    implicitas = [palavra for palavra, padrao in EQUIVALENTES.items() if padrao.search(frase)]
    return list(dict.fromkeys(implicitas + cheias))


def verbo_do_dono(palavra: str) -> bool:
    """Parece um verbo na primeira pessoa, como "moro", "comprei" ou "sou"?"""
    dobrada = dobrar(palavra)
    regular = re.fullmatch(r"[a-z]{2,}(?<!nd)[oi]|[a-z]+[aei]mos", dobrada)  # "-ndo" é gerúndio
    return dobrada in LISTAS["verbos_comuns"] or (bool(regular) and dobrada not in LISTAS["vazias"])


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


def ausentes(procuradas: list[str], frase: str) -> list[str]:
    """As palavras que a frase não tem, em nenhuma forma."""
    ditas = conteudo(frase)
    return [p for p in procuradas if not any(iguais(p, dita) for dita in ditas)]


def fora_de(frase: str, outra: str) -> list[str]:
    """As palavras de conteúdo da frase que a outra não tem."""
    return ausentes(conteudo(frase), outra)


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
