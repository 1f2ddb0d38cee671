"""O acervo: mantém o índice em dia com a pasta, e acha nele os trechos que vêm ao caso."""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from kit.agente.documentos import leitura
from kit.agente.documentos.indice import Indice, descartar, radicais
from kit.agente.documentos.trechos import Trecho, fatiar
from kit.agente.memoria.busca import Busca
from kit.agente.sandbox.pasta import Pasta
from kit.base import opcionais
from kit.base.texto import MB
from kit.erros import Recusa

T = TypeVar("T")
Avisar = Callable[[str], object]
Barra = Callable[[list[Any], str], Iterable[Any]]  # entrega os itens, mostrando o progresso

ACHADOS = 3
CANDIDATOS = 10  # de cada busca
MESMO_ASSUNTO = 0.4  # sem um cosseno destes, ou umas palavras em comum, nada vai ao modelo
EM_COMUM = 3
BYTES_POR_PEDIDO = 2 * MB  # o que passar disto fica para o pedido seguinte
FATIA = 32  # quantos trechos ganham um vetor em cada pedido
INCOMPLETO = "Ainda estou indexando os documentos. Para terminar de uma vez, rode `curso preparar`."


class Acervo:
    """Os documentos de uma `Pasta`. O índice fica ao lado dela, fora do alcance das ferramentas."""

    def __init__(self, pasta: Pasta, busca: Busca) -> None:
        self.pasta, self.busca = pasta, busca
        self.caminho = pasta.raiz.parent / "documentos.indice"

    def buscar(self, pergunta: str, avisar: Avisar = lambda _: None) -> list[Trecho]:
        """Os três melhores trechos ou, se nenhum trata do assunto, nada."""

        def no_indice(indice: Indice) -> list[Trecho]:
            self._avancar(indice, marcas, avisar)
            return self._melhores(indice, pergunta)

        marcas = self._marcas()
        return self._com_o_indice(no_indice) if marcas or self.caminho.exists() else []

    def indexar(self, avisar: Avisar, barra: Barra = lambda itens, _: itens) -> None:
        """Tudo o que falta. Interrompido, continua de onde parou."""

        def no_indice(indice: Indice) -> None:
            for nome in barra(self._mudados(indice, marcas), "Lendo os documentos"):
                self._ler(indice, nome, marcas[nome], avisar)
            faltam = indice.sem_vetor()
            fatias = [faltam[n : n + FATIA] for n in range(0, len(faltam), FATIA)]
            for fatia in barra(fatias, "Calculando os vetores"):
                self._vetorizar(indice, fatia)

        marcas = self._marcas()
        self._com_o_indice(no_indice)

    def _com_o_indice(self, acao: Callable[[Indice], T]) -> T:
        """Um índice estragado é apagado, e refeito."""
        with (
            suppress(sqlite3.Error, TypeError, ValueError),
            closing(Indice(self.caminho)) as indice,
        ):
            return acao(indice)
        descartar(self.caminho)
        with closing(Indice(Path(":memory:") if self.caminho.exists() else self.caminho)) as indice:
            return acao(indice)

    def _marcas(self) -> dict[str, str]:
        """A marca de um arquivo muda quando ele muda, ou quando chega a biblioteca que o lê."""
        sem_leitor = [f for f, nome in leitura.BIBLIOTECAS.items() if opcionais.faltam(nome)]
        marcas = {}
        for nome, ficha in self.pasta.fichas().items():
            formato = leitura.formato(nome)
            if formato in leitura.FORMATOS and "/~$" not in f"/{nome}":  # a trava do Word
                marcas[nome] = f"{ficha.st_size} {ficha.st_mtime_ns} {formato in sem_leitor}"
        return marcas

    def _mudados(self, indice: Indice, marcas: dict[str, str]) -> list[str]:
        """Os arquivos por ler. O texto velho deles, e o dos que sumiram, já sai do índice."""
        lidas = indice.marcas()
        for nome in [nome for nome in lidas if lidas[nome] != marcas.get(nome)]:
            indice.trocar(nome, "", [])
        return [nome for nome in marcas if lidas.get(nome) != marcas[nome]]

    def _avancar(self, indice: Indice, marcas: dict[str, str], avisar: Avisar) -> None:
        """Um pedido indexa só um pouco, para não demorar."""
        por_ler, lidos = self._mudados(indice, marcas), 0
        while por_ler and lidos < BYTES_POR_PEDIDO:
            nome = por_ler.pop(0)
            lidos += int(marcas[nome].split()[0]) * self._ler(indice, nome, marcas[nome], avisar)
        faltam = indice.sem_vetor()
        self._vetorizar(indice, faltam[:FATIA])
        if por_ler or (len(faltam) > FATIA and self.busca.com_vetores):
            avisar(INCOMPLETO)

    def _ler(self, indice: Indice, nome: str, marca: str, avisar: Avisar) -> bool:
        """Um arquivo ilegível entra sem trechos: assim, o aviso só aparece uma vez."""
        trechos: list[Trecho] = []
        try:
            trechos += fatiar(nome, leitura.paginas(self.pasta, nome))
        except Recusa as motivo:
            avisar(str(motivo))
        indice.trocar(nome, marca, trechos)
        return bool(trechos)

    def _vetorizar(self, indice: Indice, numeros: list[int]) -> None:
        vetores = self.busca.vetores([indice.trecho(n).com_contexto for n in numeros], letras=500)
        compactos = [vetor.astype(np.float16).tobytes() for vetor in vetores]
        indice.guardar(dict(zip(numeros, compactos, strict=False)))

    def _melhores(self, indice: Indice, pergunta: str) -> list[Trecho]:
        cossenos = self._por_significado(indice, pergunta)
        notas: dict[int, float] = defaultdict(float)
        for peso, lista in [(1, indice.por_palavras(pergunta, CANDIDATOS)), (3, list(cossenos))]:
            for lugar, numero in enumerate(lista):
                notas[numero] += peso / (2 + lugar)  # ganha quem vai bem nas duas
        numeros = sorted(notas, key=notas.__getitem__, reverse=True)[:ACHADOS]
        trechos = [indice.trecho(numero) for numero in numeros]
        procurados = {r for r in radicais(pergunta) if len(r) > 3}
        em_comum = max((len(procurados & {*radicais(t.com_contexto)}) for t in trechos), default=0)
        bastam = EM_COMUM if cossenos else 1
        parecido = max(cossenos.values(), default=0) >= MESMO_ASSUNTO
        return trechos if parecido or em_comum >= bastam else []

    def _por_significado(self, indice: Indice, pergunta: str) -> dict[int, float]:
        """O cosseno de cada candidato, do maior para o menor."""
        if (
            not (guardados := indice.vetores())
            or not (vetor := self.busca.vetores([pergunta])).size
        ):
            return {}
        matriz = np.frombuffer(b"".join(guardados.values()), np.float16)
        cossenos = matriz.reshape(len(guardados), vetor.size).astype(np.float32) @ vetor[0]
        numeros, ordem = list(guardados), np.argsort(-cossenos, kind="stable")[:CANDIDATOS]
        return {numeros[n]: float(cossenos[n]) for n in ordem}
