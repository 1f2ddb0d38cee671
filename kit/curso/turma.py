"""Confere os exercícios de uma turma: uma pasta com uma cópia do curso por aluno."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from kit.curso import cadernos
from kit.curso.indice import EXERCICIOS, caderno
from kit.curso.plugin_do_nbval import CASA_DESCARTAVEL
from kit.erros import ErroDoKit

AVISO = (
    "Atenção: isto executa o código dos alunos nesta máquina, com as suas permissões. "
    "A cópia descartável protege os arquivos deles, e não os seus."
)
FORA_DA_COPIA = (".git", ".ambiente", ".originais", "kit", "resultados", "progresso.json")


def conferir_turma(pasta: Path, aulas: list[int], limite: float, modo: str) -> Iterator[list[str]]:
    """O cabeçalho e, à medida que ficam prontas, uma linha por aluno."""
    alunos = sorted(p for p in pasta.glob("*") if p.is_dir() and not p.name.startswith("."))
    if not any((aluno / "aulas").is_dir() for aluno in alunos):
        raise ErroDoKit(
            f"Não achei alunos em {pasta}. Cada um precisa de uma pasta, com aulas/ dentro."
        )
    print(AVISO, file=sys.stderr)
    yield ["aluno", *(f"{aula}.{exercicio}" for aula in aulas for exercicio in EXERCICIOS)]
    for aluno in alunos:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporaria:
            copia = Path(temporaria, "casa")
            _copiar(aluno, copia)
            yield [
                aluno.name,
                *(s for aula in aulas for s in _situacoes(copia, aula, limite, modo)),
            ]


def _copiar(aluno: Path, copia: Path) -> None:
    """Os links ficam de fora: por eles, o notebook alcançaria os arquivos originais."""

    def ignorar(pasta: str, nomes: list[str]) -> list[str]:
        no_topo = FORA_DA_COPIA if Path(pasta) == aluno else ()
        return [nome for nome in nomes if nome in no_topo or Path(pasta, nome).is_symlink()]

    try:
        shutil.copytree(aluno, copia, ignore=ignorar)
    except shutil.Error:  # o que não pôde ser copiado aparece como falta, na tabela
        print(f"Não consegui copiar todos os arquivos de {aluno.name}.", file=sys.stderr)


def _situacoes(casa: Path, aula: int, limite: float, modo: str) -> list[str]:
    arquivo = caderno(casa, aula)
    try:
        rodado, interrupcao = cadernos.executar(
            arquivo, limite, CURSO_MODO=modo, **{CASA_DESCARTAVEL: ""}
        )
    except ErroDoKit:
        return ["ilegível" if arquivo.exists() else "sem notebook"] * len(EXERCICIOS)
    vistas = {r["exercicio"]: r["situacao"] for _, r in cadernos.relatos(rodado, "exercicio")}
    return [vistas.get(exercicio, interrupcao or "erro") for exercicio in EXERCICIOS]
