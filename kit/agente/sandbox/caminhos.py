"""As regras que um nome de arquivo precisa cumprir antes de o disco ser consultado.

Elas valem em todos os sistemas: a mesma pasta pode ser aberta hoje no Linux e amanhã no Windows.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from kit.base.texto import uma_linha, valido

RESERVADOS = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
DOCUMENTOS = (".doc", ".docx", ".odp", ".ods", ".odt", ".pdf", ".ppt", ".pptx", ".xls", ".xlsx")
NAO_SAO_TEXTO = (*DOCUMENTOS, ".gif", ".jpeg", ".jpg", ".mp3", ".mp4", ".png", ".zip")


class Regra(NamedTuple):
    pergunta: str
    motivo: str
    quebrada_por: Callable[[str], object]
    so_pelo_windows: bool = False  # um arquivo que outro sistema já criou pode ser usado


def partes(nome: str) -> list[str]:
    """O nome "./aulas//notas.txt" vira ["aulas", "notas.txt"]."""
    return [parte for parte in nome.split("/") if parte not in ("", ".")]


REGRAS = [
    Regra(
        "Só tem caracteres visíveis?",
        "o nome tem caracteres de controle",
        lambda nome: (
            not valido(nome)
            or uma_linha(nome) != " ".join(nome.split())
            or re.search(r"[\x00-\x1f]", nome)
        ),
    ),
    Regra(
        "Começa dentro da pasta?",
        "caminhos absolutos ficam fora da pasta de trabalho",
        lambda nome: re.match(r"[/\\]|~/|[A-Za-z]:", nome),
    ),
    Regra(
        "Nunca sobe com ..?",
        "com .. o caminho pode sair da pasta de trabalho",
        lambda nome: ".." in re.split(r"[/\\]", nome),
    ),
    Regra(
        "Tem um nome?",
        "o nome do arquivo está vazio",
        lambda nome: not partes(nome.strip()),
    ),
    Regra(
        "Cabe no limite de tamanho?",
        "o nome é comprido demais",
        lambda nome: len(nome) > 400 or any(len(p.encode()) > 200 for p in partes(nome)),
    ),
    Regra(
        "Evita os sinais que o Windows interpreta?",
        'o nome não pode ter \\ : * ? " < > nem |; separe as pastas com /',
        lambda nome: re.search(r'[\\:*?"<>|]', nome),
        so_pelo_windows=True,
    ),
    Regra(
        "Evita os nomes reservados do Windows?",
        "o nome é reservado no Windows, ou termina em ponto ou espaço",
        lambda nome: any(RESERVADOS.fullmatch(p) or p[-1] in ". " for p in partes(nome)),
        so_pelo_windows=True,
    ),
]


def regra_quebrada(nome: str) -> Regra | None:
    """A primeira regra que o nome não cumpre."""
    return next((regra for regra in REGRAS if regra.quebrada_por(nome)), None)
