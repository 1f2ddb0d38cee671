"""O índice dos documentos, em SQLite. É descartável: quem manda são os arquivos."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple
from functools import lru_cache
from pathlib import Path

from snowballstemmer.portuguese_stemmer import PortugueseStemmer

from kit.agente.documentos.trechos import Trecho
from kit.base.texto import palavras

# FTS5 é a busca por palavras do SQLite. Ela ordena pela BM25, em que uma palavra rara vale mais.
TABELAS = """
PRAGMA secure_delete = ON;
PRAGMA synchronous = OFF;
CREATE TABLE IF NOT EXISTS arquivos (nome PRIMARY KEY, marca);
CREATE TABLE IF NOT EXISTS trechos (id INTEGER PRIMARY KEY, arquivo, pagina, titulo, texto, vetor);
CREATE INDEX IF NOT EXISTS por_arquivo ON trechos (arquivo);
CREATE INDEX IF NOT EXISTS sem_vetor ON trechos (id) WHERE vetor IS NULL;
CREATE VIRTUAL TABLE IF NOT EXISTS radicais USING fts5(texto);
"""


@lru_cache(50_000)
def radical(palavra: str) -> str:
    return str(PortugueseStemmer().stemWord(palavra))


def radicais(texto: str) -> list[str]:
    return [radical(p) for p in palavras(texto) if len(p) > 2 or p.isdigit()]


class Indice:
    """Os trechos de cada arquivo, e a `marca` (o tamanho e a hora) que ele tinha ao ser lido."""

    def __init__(self, caminho: Path) -> None:
        try:
            self.banco = _abrir(caminho)
        except sqlite3.OperationalError:  # numa casa só de leitura, vale por um pedido
            self.banco = _abrir(":memory:")

    def close(self) -> None:
        self.banco.close()

    def marcas(self) -> dict[str, str]:
        return dict(self.banco.execute("SELECT nome, marca FROM arquivos"))

    def trocar(self, nome: str, marca: str, trechos: Iterable[Trecho]) -> None:
        """Põe estes trechos no lugar dos que o arquivo tinha. Sem marca, ele sai do índice."""
        with self.banco:
            executar = self.banco.execute
            dele = "SELECT id FROM trechos WHERE arquivo = ?"
            executar(f"DELETE FROM radicais WHERE rowid IN ({dele})", [nome])
            if executar("DELETE FROM trechos WHERE arquivo = ?", [nome]).rowcount:
                executar("INSERT INTO radicais (radicais) VALUES ('optimize')")  # apaga de verdade
            executar("DELETE FROM arquivos WHERE nome = ?", [nome])
            if marca:
                executar("INSERT INTO arquivos VALUES (?, ?)", [nome, marca])
            for trecho in trechos:
                novo = executar("INSERT INTO trechos VALUES (NULL,?,?,?,?,NULL)", astuple(trecho))
                linha = novo.lastrowid, " ".join(radicais(trecho.com_contexto))
                executar("INSERT INTO radicais (rowid, texto) VALUES (?, ?)", linha)

    def trecho(self, numero: int) -> Trecho:
        consulta = "SELECT arquivo, pagina, titulo, texto FROM trechos WHERE id = ?"
        return Trecho(*self.banco.execute(consulta, [numero]).fetchone())

    def por_palavras(self, texto: str, quantos: int) -> list[int]:
        termos = " OR ".join(f'"{r}"' for r in list(dict.fromkeys(radicais(texto)))[:40])
        consulta = "SELECT rowid FROM radicais WHERE radicais MATCH ? ORDER BY rank, rowid LIMIT ?"
        return [n for (n,) in self.banco.execute(consulta, [termos, quantos])] if termos else []

    def sem_vetor(self) -> list[int]:
        return [n for (n,) in self.banco.execute("SELECT id FROM trechos WHERE vetor IS NULL")]

    def vetores(self) -> dict[int, bytes]:
        return dict(self.banco.execute("SELECT id, vetor FROM trechos WHERE vetor IS NOT NULL"))

    def guardar(self, vetores: dict[int, bytes]) -> None:
        linhas = [(vetor, numero) for numero, vetor in vetores.items()]
        with self.banco:
            self.banco.executemany("UPDATE trechos SET vetor = ? WHERE id = ?", linhas)


def _abrir(caminho: Path | str) -> sqlite3.Connection:
    banco = sqlite3.connect(caminho, timeout=10)
    try:
        banco.executescript(TABELAS)
    except sqlite3.Error:
        banco.close()
        raise
    return banco


def descartar(caminho: Path) -> None:
    with suppress(OSError):
        caminho.unlink()
