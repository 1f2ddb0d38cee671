"""Acha um valor num texto, em qualquer grafia, sem tomar por ele um pedaço de outro número."""

import re

from kit.base.numeros import padronizar
from kit.base.texto import contem

NUMERO = re.compile(r"\d+(?:[.,]\d+)+")
# As formas de um número com separadores: 1.140,50, 1,140.50 e 45.5.
FORMAS = [
    re.compile(r"(?P<inteiro>[1-9]\d{0,2}(\.\d{3})+)(,(?P<fracao>\d+))?"),
    re.compile(r"(?P<inteiro>[1-9]\d{0,2}(,\d{3})+)\.(?P<fracao>\d+)"),
    re.compile(r"(?P<inteiro>\d+)[.,](?P<fracao>\d+)"),
]
CENTAVOS = re.compile(r"(\d+) reais e (\d\d?) centavos", re.IGNORECASE)
UNIDADE = re.compile(r"\b(\d+)(km|cm|mm|m|kg|mg|g|ml|l|gb|mb|min)\b", re.IGNORECASE)
HORA_E_MINUTOS = re.compile(r"\b([01]?\d|2[0-3]):(?!00)([0-5]\d)\b")


def tem_valor(texto: str, valor: str) -> bool:
    """O valor aparece em palavras inteiras? "R$ 50,00" tem o 50, e "R$ 127,50" não tem."""
    texto, valor = _uma_palavra_por_numero(texto), _uma_palavra_por_numero(valor)
    sem_ordinais = re.sub("[ºª]", " ", texto)  # "12º andar" tem o 12
    if contem(texto, valor) or contem(sem_ordinais, valor):
        return True
    return contem(padronizar(texto), padronizar(valor))


def combina(texto: str, item: str) -> bool:
    """O item "a+b|c" quer dizer: tem a, e tem b ou c."""
    exigidos = [exigido for exigido in item.split("+") if exigido]  # "C++" exige só o C
    return all(any(tem_valor(texto, v) for v in exigido.split("|")) for exigido in exigidos)


def combina_com_algum(texto: str, itens: list[str]) -> bool:
    return any(combina(texto, item) for item in itens)


def _uma_palavra_por_numero(texto: str) -> str:
    """De "45,50" e de "45.5" sai "45v5"; de "12km", "12 km"; de "9:15", "9h15"."""
    texto = CENTAVOS.sub(lambda achado: f"{achado[1]},{achado[2].zfill(2)} reais", texto)
    texto = UNIDADE.sub(r"\1 \2", texto)
    texto = HORA_E_MINUTOS.sub(r"\1h\2", texto)
    return NUMERO.sub(_sem_separadores, texto)


def _sem_separadores(numero: re.Match[str]) -> str:
    for forma in FORMAS:
        if partes := forma.fullmatch(numero[0]):
            inteiro = re.sub(r"\D", "", partes["inteiro"])
            fracao = (partes["fracao"] or "").rstrip("0")
            return f"{inteiro}v{fracao}" if fracao else inteiro
    return numero[0]  # uma data ou uma lista, como 9.3.2027 e 1,2,3
