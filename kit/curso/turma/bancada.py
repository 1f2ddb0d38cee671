"""Quanto demora corrigir uma turma."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Collection, Iterator
from pathlib import Path

from kit.base.texto import ler_texto
from kit.curso import cadernos
from kit.curso.copiar import do_curso
from kit.curso.indice import EXERCICIOS, caderno

ALUNOS = 40
AULA = 9  # das mais demoradas: o E1 dela mede o agente do aluno três vezes


def correcao(destino: Path) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as pasta:
        for aluno in range(ALUNOS):
            arquivo = caderno(Path(pasta, "turma", f"aluno {aluno}"), AULA)
            arquivo.parent.mkdir(parents=True)
            cadernos.salvar(resolvida(AULA), arquivo)
        comando = [sys.executable, "-m", "kit.curso.comando", "verificar", "turma"]
        inicio = time.perf_counter()
        subprocess.run([*comando, "--aula", str(AULA)], cwd=pasta, capture_output=True, check=True)
        segundos = time.perf_counter() - inicio
        prontos = ler_texto(Path(pasta, "turma.csv")).count("pronto")
    yield f"{ALUNOS} alunos, na aula {AULA}: {segundos:.0f} s, com {prontos} exercícios prontos"


def resolvida(numero: int, feitos: Collection[str] = EXERCICIOS) -> cadernos.Caderno:
    """A aula, com as células da solução no lugar da célula de cada exercício feito."""
    aula, solucao = do_curso(numero), do_curso(numero, "solucoes")
    trechos = []
    for celula in [celula for celula in solucao.cells if celula.cell_type == "code"][1:]:
        trechos.append(celula.source)
        for exercicio in (e for e in EXERCICIOS if f'conferir("{e}"' in celula.source):
            [alvo] = [c for c in aula.cells if f'conferir("{exercicio}"' in c.source]
            if exercicio in feitos:
                alvo.source, alvo.outputs = "\n".join(trechos), celula.outputs
            trechos = []
    return aula
