"""O vetor de cada fato, guardado para não ser calculado de novo.

O índice é descartável. Ele é consultado pelo texto do fato, então um fato editado à mão
simplesmente deixa de ter vetor, e um índice estragado é apagado e refeito.
"""

import hashlib
import sqlite3
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from kit.modelo.ambiente import MODELO_DE_VETORES


def _chave(fato: str) -> bytes:
    return hashlib.blake2b(f"{MODELO_DE_VETORES}\n{fato}".encode(), digest_size=16).digest()


class Indice:
    """Um arquivo SQLite com uma linha por fato: a impressão digital dele e o vetor."""

    def __init__(self, caminho: Path) -> None:
        self.caminho = caminho

    def ler(self, fatos: list[str]) -> dict[str, bytes]:
        """Os vetores dos fatos que já têm um. Os de fatos que saíram da memória são apagados."""
        if not self.caminho.exists():
            return {}
        linhas = self._executar("SELECT chave, vetor FROM vetores", [()])
        tamanhos = {len(vetor) if isinstance(vetor, bytes) else 0 for _, vetor in linhas}
        if len(tamanhos) > 1 or any(not tamanho or tamanho % 2 for tamanho in tamanhos):
            self._descartar()  # um vetor vazio, cortado ou de outro tipo
            return {}
        guardados = dict(linhas)
        chaves = {fato: _chave(fato) for fato in fatos}
        if orfaos := guardados.keys() - chaves.values():
            self._executar("DELETE FROM vetores WHERE chave = ?", [(chave,) for chave in orfaos])
        return {fato: guardados[chave] for fato, chave in chaves.items() if chave in guardados}

    def guardar(self, vetores: dict[str, bytes]) -> None:
        linhas = [(_chave(fato), vetor) for fato, vetor in vetores.items()]
        self._executar("INSERT OR REPLACE INTO vetores VALUES (?, ?)", linhas)

    def apagar(self, fatos: list[str]) -> None:
        if self.caminho.exists():
            self._executar("DELETE FROM vetores WHERE chave = ?", [(_chave(f),) for f in fatos])

    def _executar(self, comando: str, linhas: Iterable[tuple[bytes, ...]]) -> list[Any]:
        try:
            with closing(sqlite3.connect(self.caminho, timeout=10)) as banco, banco:
                banco.execute("PRAGMA secure_delete = ON")
                banco.execute("PRAGMA synchronous = OFF")
                banco.execute("CREATE TABLE IF NOT EXISTS vetores (chave PRIMARY KEY, vetor)")
                return [achado for linha in linhas for achado in banco.execute(comando, linha)]
        except (sqlite3.Error, UnicodeDecodeError):  # o erro de um esquema estragado cita os bytes
            self._descartar()
            return []

    def _descartar(self) -> None:
        with suppress(OSError):
            self.caminho.unlink()
