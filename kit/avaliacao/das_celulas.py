"""O que uma aula mede é o código das células dela."""

import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from kit.agente.casa import MATERIAL
from kit.base.texto import MB, ler_texto
from kit.erros import ErroDoKit


def codigo_da_aula(numero: int, *marcas: str) -> str:
    """As células que têm alguma destas marcas, na ordem em que aparecem."""
    cadernos = (MATERIAL / "aulas").glob(f"{numero:02d}_*.ipynb")
    if not (aula := min(cadernos, key=lambda a: len(a.name), default=None)):  # e não uma cópia
        raise ErroDoKit(f"Falta o notebook da aula {numero}. Use `curso restaurar {numero}`.")
    celulas = json.loads(ler_texto(aula, 64 * MB))["cells"]
    marcadas = [c for c in celulas if {*marcas} & {*c["metadata"].get("tags", [])}]
    return "\n\n".join("".join(celula["source"]) for celula in marcadas)


@contextmanager
def como_agente(codigo: str) -> Iterator[Path]:
    """Um agente.py descartável, para `medir`."""
    with tempfile.TemporaryDirectory() as pasta:
        agente = Path(pasta, "agente.py")
        agente.write_text(codigo, "utf-8")
        yield agente
