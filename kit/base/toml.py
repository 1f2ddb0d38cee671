"""Lê um TOML escrito à mão e, se ele está errado, diz onde e por quê."""

import re
import tomllib
from pathlib import Path
from typing import Any

from kit.base.texto import ler_texto
from kit.erros import ErroDoKit


def ler_toml(arquivo: Path) -> dict[str, Any]:
    texto = ler_texto(arquivo)
    try:
        return tomllib.loads(texto)
    except tomllib.TOMLDecodeError as erro:
        linhas = texto.split("\n")
        numero = int(onde[1]) if (onde := re.search(r"line (\d+)", str(erro))) else len(linhas)
        cura = _cura(linhas[numero - 1], str(erro))
        raise ErroDoKit(f"{arquivo.name}, linha {numero}: {cura}") from None
    except (RecursionError, ValueError):
        raise ErroDoKit(
            f"{arquivo.name} tem colchetes ou dígitos demais. Use listas simples."
        ) from None


def _cura(linha: str, erro: str) -> str:
    nome, igual, valor = (pedaco.strip() for pedaco in linha.partition("="))
    if "overwrite" in erro or "twice" in erro:
        return "este nome já apareceu. Apague a repetição, ou veja se falta o título de um bloco."
    if igual and not re.fullmatch(r'[\w.-]+|".*', nome, re.ASCII):
        return "o nome antes do = não pode ter acento nem espaço."
    if re.fullmatch(r"\d+,\d+", valor):
        return "num TOML, um número decimal se escreve com ponto."
    if valor[:1].isalnum():
        return 'um texto precisa ficar entre aspas retas (").'
    return 'isto não é TOML. Confira as aspas retas ("), as vírgulas e os colchetes.'
