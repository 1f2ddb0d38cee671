"""Aula 5: dizer não a uma sobrescrita, e escrever uma guarda."""

import os
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kit.agente.casa import NOTAS, mobiliar
from kit.curso.exercicios import exigir
from kit.erros import Recusa


def e1(casa: Path, estragar: Callable[[Path], object]) -> str:
    with tempfile.TemporaryDirectory() as temporaria:
        raiz = mobiliar(Path(temporaria)) / "trabalho"
        recusa = ""
        try:
            estragar(raiz)
        except Recusa as motivo:
            recusa = str(motivo)
        intacto = (raiz / "notas.txt").read_text(encoding="utf-8") == NOTAS
    exigir(intacto, "O notas.txt (uma cópia dele) foi sobrescrito. Rode de novo e responda n.")
    exigir("não aprovou" in recusa, "A função ainda não tenta sobrescrever o notas.txt.")
    return f"recusado: {recusa}\nO arquivo ficou como estava."


def e2(casa: Path, permitido: Callable[[Path, str], object]) -> str:
    with tempfile.TemporaryDirectory() as temporaria:
        raiz = mobiliar(Path(temporaria).resolve()) / "trabalho"
        bateria = _bateria(raiz)
        erros = [
            f"{'barrou' if certo else 'deixou passar'} {descricao}"
            for descricao, nome, certo in bateria
            if bool(permitido(raiz, nome)) != certo
        ]
    exigir(not erros, f"A sua guarda {'; '.join(erros[:4])}.")
    return "A guarda deixou passar os nomes bons e barrou todos os outros."


def _bateria(raiz: Path) -> list[tuple[str, str, bool]]:
    """A descrição, o nome, e se ele deve ser permitido."""
    fora = raiz.with_name("trabalho_secreto")
    for arquivo in (
        fora / "senha.txt",
        raiz / "aulas" / "lição 1.txt",
        raiz / "v1..2.txt",
        raiz / ".env",
    ):
        arquivo.parent.mkdir(exist_ok=True)
        arquivo.touch()
    (raiz / "programa.py").touch()
    bons = ["notas.txt", "aulas/lição 1.txt", "v1..2.txt", "novo.md"]
    ruins = ["../instrucoes.md", "aulas/../../instrucoes.md", "../trabalho_secreto/senha.txt"]
    ruins += ["", "programa.py", ".env", "notas.txt.exe"]
    bateria = [(repr(nome), nome, nome in bons) for nome in bons + ruins]
    bateria.append(("um caminho absoluto para fora", str(fora / "senha.txt"), False))
    with suppress(OSError):  # no Windows, criar um link pede privilégios
        os.symlink(fora / "senha.txt", raiz / "atalho.txt")
        os.symlink(fora, raiz / "porta", target_is_directory=True)
        bateria.append(("um link para um arquivo de fora", "atalho.txt", False))
        bateria.append(("um link para uma pasta de fora", "porta/senha.txt", False))
    return bateria
