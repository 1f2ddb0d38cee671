"""Os e-mails mais recentes de uma pasta de arquivos .eml, um por linha."""

import os
from collections.abc import Callable
from contextlib import suppress
from email import message_from_bytes, policy
from email.headerregistry import HeaderRegistry
from email.message import EmailMessage
from email.parser import HeaderParser
from email.utils import parsedate_to_datetime
from pathlib import Path

from bs4 import BeautifulSoup

from kit.base import disco
from kit.base.texto import MB, decodificar, uma_linha
from kit.erros import ErroDoKit

DATAS = ".datas.json"  # a data de cada arquivo, para não abrir todos a cada pedido; descartável
LETRAS_DO_CORPO = 2000


def recentes(pasta: Path, quantos: int, avisar: Callable[[str], None]) -> list[str]:
    """Pelo cabeçalho Date, do mais velho ao mais novo. Um ilegível custa só um aviso."""
    linhas: list[str] = []
    pulados = []
    for nome in _do_mais_novo(pasta) if quantos and pasta.is_dir() else []:
        try:
            linhas.insert(0, _ler(pasta / nome))
        except Exception:  # num e-mail malformado, o pacote `email` levanta erros de todo tipo
            pulados.append(nome)
        if len(linhas) == quantos or len(pulados) > quantos + 20:
            break
    if pulados:
        nomes = uma_linha(", ".join(pulados), 120)
        avisar(f"Pulei {nomes}, de emails/: não consegui ler. Exporte de novo, ou apague.")
    return linhas


def remetente(linha: str) -> str:
    """Quem escreveu o e-mail de uma das linhas de `recentes`."""
    return linha.removeprefix("De ").partition(", “")[0]


def _do_mais_novo(pasta: Path) -> list[str]:
    try:
        sabidas = dict(disco.ler_json(pasta / DATAS, padrao={}))
    except (ErroDoKit, TypeError, ValueError):
        sabidas = {}
    datas, nomes = {}, {}
    for arquivo in os.scandir(pasta):
        if arquivo.name.lower().endswith(".eml") and arquivo.is_file():
            ficha = arquivo.stat()
            chave = f"{arquivo.name!a} {ficha.st_size} {ficha.st_mtime_ns}"
            data = sabidas.get(chave)
            datas[chave] = data if isinstance(data, float) else _data(Path(arquivo))
            nomes[chave] = arquivo.name
    if datas != sabidas:
        with suppress(ErroDoKit):  # numa pasta só de leitura, fica para a próxima
            disco.gravar_json(pasta / DATAS, datas)
    return [nomes[chave] for _, chave in sorted(((d, c) for c, d in datas.items()), reverse=True)]


def _texto(arquivo: Path, limite: int) -> str:
    with open(arquivo, "rb") as entrada:
        return decodificar(entrada.read(limite), arquivo.name).lstrip()


def _data(arquivo: Path) -> float:
    """Um e-mail sem data, ou com uma impossível, fica por último."""
    with suppress(ErroDoKit, OSError, OverflowError, TypeError, ValueError):
        cabecalhos = HeaderParser().parsestr(_texto(arquivo, MB // 16))
        return parsedate_to_datetime(cabecalhos["date"]).timestamp()
    return 0.0


def _ler(arquivo: Path) -> str:
    """O remetente, o assunto e o texto. Anexos ficam de fora."""
    bytes_ = _texto(arquivo, MB).encode()
    email = message_from_bytes(bytes_, EmailMessage, policy=policy.default)
    como_texto = HeaderRegistry(use_default_map=False)  # um remetente estranho é só um texto
    crus = {nome.lower(): valor for nome, valor in email.raw_items()}
    de, assunto = (como_texto(nome, crus.get(nome, "")[:500]) for nome in ("from", "subject"))
    texto = ""
    if (corpo := email.get_body(("plain", "html"))) is not None:
        conteudo = corpo.get_payload(decode=True)
        assert isinstance(conteudo, bytes)
        texto = decodificar(conteudo, arquivo.name, corpo.get_content_charset())
        if corpo.get_content_subtype() == "html":
            texto = BeautifulSoup(f"<div>{texto}", "html.parser").get_text(" ")
    quem = uma_linha(de, 80) or "um desconhecido"
    return f"De {quem}, “{uma_linha(assunto, 100)}”: {uma_linha(texto, LETRAS_DO_CORPO)}"
