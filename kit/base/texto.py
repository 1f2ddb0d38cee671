"""De bytes a texto, do jeito que as pessoas salvam arquivos, e texto pronto para comparar."""

import codecs
import re
import unicodedata
from pathlib import Path

from kit.erros import ErroDoKit

MB = 1024 * 1024
MARCAS = [  # as de 4 bytes vêm antes porque começam como as de 2
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
]
DE_CONTROLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
ACENTOS = re.compile(r"[\u0300-\u036f]")
ACENTO_EM_UTF8 = re.compile(rb"\xc3[\x80-\xbf]")


class NaoETexto(ErroDoKit):
    """Os bytes não formam um texto em nenhuma codificação conhecida."""


def decodificar(dados: bytes, nome: str) -> str:
    """Entende UTF-8, UTF-16 e o "ANSI" do Bloco de Notas (cp1252)."""
    binario = NaoETexto(f"{nome} não é um arquivo de texto. Salve-o como texto, em UTF-8.")
    codificacao = _codificacao(dados)
    try:
        texto = dados.decode(codificacao)
    except UnicodeDecodeError as erro:
        texto = dados.decode("cp1252", errors="replace")
        if codificacao == "utf-8" and DE_CONTROLE.search(texto):
            raise binario from None
        # Ler como cp1252 um arquivo que é quase todo UTF-8 estragaria os acentos.
        if codificacao != "utf-8" or "\ufffd" in texto or ACENTO_EM_UTF8.search(dados):
            linha = dados.count(b"\n", 0, erro.start) + 1
            raise NaoETexto(
                f"{nome}, linha {linha}: há um caractere ilegível. "
                "Redigite a linha e salve o arquivo em UTF-8."
            ) from None
    if "\0" in texto or texto.startswith("%PDF-"):
        raise binario
    return texto


def _codificacao(dados: bytes) -> str:
    for marca, codificacao in MARCAS:
        if dados.startswith(marca):
            return codificacao
    # Em UTF-16 sem marca, um texto em português tem um zero em quase todo segundo byte.
    pares, impares = dados[0:400:2], dados[1:400:2]
    for letras, zeros, ordem in [(pares, impares, "utf-16-le"), (impares, pares, "utf-16-be")]:
        if len(zeros) > 1 and zeros.count(0) > 0.6 * len(zeros) and 0 not in letras:
            return ordem
    return "utf-8"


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
