"""De bytes a texto, do jeito que as pessoas salvam arquivos, e texto pronto para comparar."""

import codecs
import re
import unicodedata
from pathlib import Path

from bs4.dammit import UnicodeDammit

from kit.erros import ErroDoKit

MB = 1024 * 1024
DE_CONTROLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
ACENTOS = re.compile(r"[\u0300-\u036f]")


class NaoETexto(ErroDoKit):
    """Os bytes não formam um texto em nenhuma codificação conhecida."""


def decodificar(dados: bytes, nome: str, declarada: str | None = None) -> str:
    """Vale a marca do começo (BOM), o UTF-8, a `declarada` ou o "ANSI" do Windows (cp1252)."""
    if dados in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return ""  # a biblioteca tomaria um arquivo vazio por ilegível
    leitura = UnicodeDammit(dados, user_encodings=["utf-8", declarada or "cp1252", "cp1252"])
    texto = leitura.unicode_markup or ""
    de_controle = leitura.original_encoding == "cp1252" and DE_CONTROLE.search(texto)
    if "\0" in texto or texto.startswith("%PDF-") or de_controle:
        raise NaoETexto(
            f"{nome} não é um arquivo de texto, ou está em UTF-16 sem a marca (BOM). "
            "Salve-o como texto, em UTF-8."
        )
    return texto


def codificar_como(original: bytes, texto: str) -> bytes:
    """O texto com a codificação e a marca que o `original` tinha."""
    leitura = UnicodeDammit(original, user_encodings=["utf-8", "cp1252"])
    marca = original.removesuffix(leitura.markup)
    return marca + texto.encode(leitura.original_encoding or "utf-8")


def ler_texto(caminho: str | Path, limite: int = 2 * MB) -> str:
    """O texto de um arquivo, com as quebras de linha em \\n, seja como for que o salvaram."""
    arquivo = Path(caminho)
    try:
        if not arquivo.is_file():
            raise ErroDoKit(f"Não achei o arquivo {caminho}. Confira o nome e a pasta atual.")
        if arquivo.stat().st_size > limite:
            raise ErroDoKit(f"{arquivo.name} passa do limite de {limite // MB} MB. Diminua-o.")
        dados = arquivo.read_bytes()
    except OSError as erro:
        raise ErroDoKit(
            f"Não consegui ler {arquivo.name} ({erro.strerror}). Confira as permissões dele."
        ) from None
    texto = decodificar(dados, arquivo.name).replace("\xa0", " ")  # o espaço de quem copia da web
    return texto.replace("\r\n", "\n").replace("\r", "\n")


def valido(texto: str) -> bool:
    """O texto pode ser gravado em UTF-8? (Um emoji cortado ao meio não pode.)"""
    return not re.search(r"[\ud800-\udfff]", texto)


def inofensivo(texto: str) -> str:
    """O texto sem os caracteres de controle com que se comanda um terminal."""
    return DE_CONTROLE.sub("", texto).replace("\r", "").encode(errors="replace").decode()


def uma_linha(texto: str, limite: int | None = None) -> str:
    """O texto numa linha só, encurtado com reticências se passar do limite."""
    linha = inofensivo(" ".join(texto.split())).strip()
    return linha if limite is None or len(linha) <= limite else linha[: limite - 1] + "…"


def decimal(numero: float, casas: int = 1) -> str:
    """O número com vírgula."""
    return f"{numero:.{casas}f}".replace(".", ",")


def dobrar(texto: str) -> str:
    """Minúsculas e sem acentos: "Grêmio" e "gremio" ficam iguais."""
    return ACENTOS.sub("", unicodedata.normalize("NFKD", texto.casefold()))


def palavras(texto: str) -> list[str]:
    """As palavras do texto, dobradas."""
    return re.findall(r"[^\W_]+", dobrar(texto))


def contem(texto: str, trecho: str) -> bool:
    """O trecho aparece no texto em palavras inteiras? "Thor" não aparece em "Thorin"."""
    procurado = " ".join(palavras(trecho))
    return bool(procurado) and f" {procurado} " in f" {' '.join(palavras(texto))} "


def valores(texto: str) -> list[str]:
    """Os números e as palavras com maiúscula no meio de uma frase: o que não se adivinha."""
    frases = re.split(r"[.!?:\n]\s*", unicodedata.normalize("NFC", texto))
    return [
        palavra
        for frase in frases
        for lugar, palavra in enumerate(re.findall(r"[^\W_]+", frase))
        if re.search(r"\d", palavra) or (lugar and palavra[0].isupper())
    ]


def sem_invencoes(texto: str, fonte: str) -> bool:
    """Todos os nomes e números do texto estão na fonte? Um "19h" vale por "19", e vice-versa."""
    pedacos = re.compile(r"\d+|[^\W\d_]{2,}")
    conhecidos = set(pedacos.findall(dobrar(fonte)))
    return conhecidos.issuperset(pedacos.findall(dobrar(" ".join(valores(texto)))))


def de_volta_ao_dono(fala: str, frases: list[str]) -> str:
    """Quem responde "Minha irmã…", copiando uma destas frases, queria dizer "Sua irmã…"."""
    trocas = {"Meu": "Seu", "Minha": "Sua", "Meus": "Seus", "Minhas": "Suas"}
    primeira, _, resto = fala.partition(" ")
    comeco = " ".join(fala.split()[:2])
    if primeira in trocas and any(contem(frase, comeco) for frase in frases):
        return f"{trocas[primeira]} {resto}"
    return fala
