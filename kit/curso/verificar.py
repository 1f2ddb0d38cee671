"""`curso verificar`: as aulas e as soluções ainda rodam? Gravadas, ou num modelo de verdade."""

import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from kit.curso import cadernos
from kit.curso.plugin_do_nbval import CASA_DESCARTAVEL


class Linha(NamedTuple):
    arquivo: Path
    falha: str
    diferencas: list[str]

    def __str__(self) -> str:
        nome = f"{self.arquivo.parent.name}/{self.arquivo.name}"
        situacao = f"FALHOU  {self.falha}" if self.falha else "ok"
        return "\n".join([f"{nome:<44}{situacao}", *(f"    {d}" for d in self.diferencas)])


def gravado(arquivos: list[Path]) -> Iterator[Linha]:
    """O nbval compara cada saída com a que está salva."""
    with ThreadPoolExecutor(2) as duplas:
        yield from duplas.map(_com_nbval, arquivos)


def _com_nbval(arquivo: Path) -> Linha:
    with tempfile.TemporaryDirectory() as pasta:
        relatorio = Path(pasta, "relatorio.xml")
        opcoes = ["--nbval", "-x", "-p", "no:cacheprovider", f"--junitxml={relatorio}"]
        comando = [sys.executable, "-m", "pytest", *opcoes, arquivo.name]
        fim = subprocess.run(comando, cwd=arquivo.parent, capture_output=True, check=False)
        if fim.returncode == 0:
            return Linha(arquivo, "", [])
        casos = ElementTree.parse(relatorio).iter("testcase") if relatorio.exists() else []
        for caso in casos:
            indice = re.fullmatch(r"Cell (\d+)", caso.get("name", ""))
            if indice and (falha := caso.find("failure")) is not None:
                return Linha(arquivo, _descrever(arquivo, int(indice[1]), falha.text or ""), [])
    return Linha(arquivo, "o notebook falta, ou não abre", [])


def _descrever(arquivo: Path, indice: int, relato: str) -> str:
    """O nbval conta só as células de código, desde zero; nós contamos todas, desde um."""
    de_codigo = [
        (n, c) for n, c in enumerate(cadernos.ler(arquivo).cells, 1) if c.cell_type == "code"
    ]
    numero, celula = de_codigo[indice]
    motivo = "a saída mudou" if "Cell outputs differ" in relato else "deu erro"
    return f"célula {numero} ({celula.source.partition(chr(10))[0][:50]}): {motivo}"


def ao_vivo(arquivos: list[Path]) -> Iterator[Linha]:
    """As palavras mudam de um modelo para outro. Só um erro reprova; o resto é relatado."""
    for arquivo in arquivos:
        salvo = cadernos.ler(arquivo)
        novo, interrupcao = cadernos.executar(
            arquivo, 7200, CURSO_MODO="vivo", **{CASA_DESCARTAVEL: "1"}
        )
        diferencas = [
            f"célula {numero} saiu diferente: {relato.get('achado') or ' '.join(relato.values())}"
            for campo in ("achado", "exercicio")
            for numero, relato in cadernos.relatos(novo, campo)
            if (numero, relato) not in cadernos.relatos(salvo, campo)
        ]
        yield Linha(arquivo, interrupcao or cadernos.primeiro_erro(novo), diferencas)
