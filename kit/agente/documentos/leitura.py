"""De um arquivo .txt, .md, .pdf ou .docx ao texto de cada página dele."""

import logging
from collections.abc import Iterator
from io import BytesIO
from pathlib import PurePosixPath
from zipfile import ZipFile

from kit.agente.sandbox.pasta import Pasta
from kit.base import opcionais
from kit.base.texto import MB, inofensivo
from kit.erros import ErroDoKit, Recusa

BIBLIOTECAS = {".pdf": "pypdf", ".docx": "docx"}
FORMATOS = (".txt", ".md", *BIBLIOTECAS)
LIMITE = 20 * MB  # de um PDF ou .docx; o de um texto simples é o da `Pasta`
LIMITE_DO_TEXTO = 8 * MB
LIMITE_DE_PAGINAS = 3000
COMO_ARQUIVO_DO_OFFICE_COM_SENHA = b"\xd0\xcf\x11\xe0"


def formato(nome: str) -> str:
    return PurePosixPath(nome).suffix.lower()


def paginas(pasta: Pasta, nome: str) -> list[str]:
    """Só um PDF tem mais de uma. Um arquivo que não dá para ler vira uma `Recusa`, com a cura."""
    if formato(nome) not in BIBLIOTECAS:
        return [pasta.ler(nome)]
    dados, lidas, letras = pasta.ler_bytes(nome, LIMITE), [], 0
    try:
        opcionais.exigir(BIBLIOTECAS[formato(nome)])
        for pagina in _do_pdf(dados) if formato(nome) == ".pdf" else _do_word(dados):
            if (letras := letras + len(pagina)) > LIMITE_DO_TEXTO:
                raise Recusa(f"O texto passa de {LIMITE_DO_TEXTO // MB} MB. Divida-o.")
            lidas.append(inofensivo(pagina))
    except ErroDoKit as motivo:
        raise Recusa(f"Não li {nome}. {motivo}") from None
    except Exception:  # num arquivo estragado, as bibliotecas levantam erros de todo tipo
        raise Recusa(f"Não li {nome}. Ele está estragado; exporte-o de novo.") from None
    if not any(pagina.strip() for pagina in lidas):
        raise Recusa(f"Não li {nome}. Ele não tem texto; se foi escaneado, passe-o por um OCR.")
    return lidas


def _do_pdf(dados: bytes) -> Iterator[str]:
    from pypdf import PdfReader

    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # basta um aviso, o nosso
    pdf = PdfReader(BytesIO(dados))
    if pdf.is_encrypted and not pdf.decrypt(""):
        raise Recusa("Ele tem senha; salve uma cópia sem ela.")
    if len(pdf.pages) > LIMITE_DE_PAGINAS:
        raise Recusa(f"Ele passa de {LIMITE_DE_PAGINAS} páginas. Divida-o.")
    for pagina in pdf.pages:
        yield pagina.extract_text()


def _do_word(dados: bytes) -> Iterator[str]:
    from docx import Document
    from docx.table import Table

    if dados.startswith(COMO_ARQUIVO_DO_OFFICE_COM_SENHA):
        raise Recusa("Ele tem senha, ou é um .doc antigo; salve uma cópia em .docx, sem senha.")
    if sum(parte.file_size for parte in ZipFile(BytesIO(dados)).infolist()) > 5 * LIMITE:
        raise Recusa(f"Descompactado, ele passa de {5 * LIMITE // MB} MB. Divida-o.")
    blocos = []
    for bloco in Document(BytesIO(dados)).iter_inner_content():
        if isinstance(bloco, Table):
            blocos.append("\n".join(" | ".join(c.text for c in r.cells) + ";" for r in bloco.rows))
        else:
            blocos.append(bloco.text)
    yield "\n\n".join(blocos)
