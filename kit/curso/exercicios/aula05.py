"""Aula 5: pedir aprovação antes de um estrago, e escrever duas guardas."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kit.agente.casa import NOTAS, mobiliar
from kit.base.escuta import escutar
from kit.base.texto import contem
from kit.curso.exercicios import AindaNao, Funcao, chamada, chamar, exigir, recusa
from kit.erros import Recusa

BONS = [{"alvo": "a.txt", "corpo": ""}, {"corpo": "x" * 10_000, "alvo": "a.txt"}]
MAUS: list[tuple[dict[str, object], str]] = [  # os argumentos, e o culpado
    ({"alvo": "a.txt"}, "corpo"),
    ({"alvo": "a.txt", "corpo": "oi", "modo": "w"}, "modo"),
    ({"alvo": 3, "corpo": "oi"}, "alvo"),
    ({"alvo": "a.txt", "corpo": ["oi"]}, "corpo"),
    ({"alvo": "a.txt", "corpo": "x" * 10_001}, "corpo"),
]


@contextmanager
def _pasta_de_ensaio() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as temporaria:
        yield mobiliar(Path(temporaria).resolve()) / "trabalho"


def _tem_as_notas(arquivo: Path) -> bool:
    return arquivo.is_file() and arquivo.read_text("utf-8", errors="replace") == NOTAS


def e1(casa: Path, estragar: Funcao, apagar: Funcao | None = None) -> str:
    with _pasta_de_ensaio() as raiz, escutar("kit.aprovacao") as perguntas:
        recusa(estragar, raiz)
        intacto = _tem_as_notas(raiz / "notas.txt")
    exigir(
        perguntas,
        "Ninguém pediu a sua aprovação. Tente sobrescrever o notas.txt por uma `Pasta` que "
        "recebeu a função `aprovar`.",
    )
    exigir(intacto, "O notas.txt (uma cópia dele) foi sobrescrito. Rode de novo e responda n.")
    if apagar:
        _apagar(apagar)
    return "A pergunta foi feita, a resposta foi não, e o arquivo ficou como estava."


def _apagar(apagar: Funcao) -> None:
    perguntas: list[str] = []

    def dono(resposta: bool) -> Funcao:
        def aprovar(pergunta: str) -> bool:
            perguntas.append(str(pergunta))
            return resposta

        return aprovar

    with _pasta_de_ensaio() as raiz:
        notas = raiz / "notas.txt"
        for nome in ("nada.txt", "../instrucoes.md"):
            exigir(
                recusa(apagar, raiz, nome, dono(True)) and not perguntas,
                f"`apagar` devia levantar uma `Recusa` para {nome}, sem incomodar o dono.",
            )
        recusou = recusa(apagar, raiz, "notas.txt", dono(False))
        exigir(_tem_as_notas(notas), "O dono disse não, e o arquivo sumiu.")
        exigir(perguntas and "notas.txt" in perguntas[0], "Cite o nome do arquivo na pergunta.")
        exigir(recusou, "Quando o dono diz não, levante uma `Recusa`.")
        devolvido = chamar(apagar, raiz, "notas.txt", dono(True))
        exigir(not notas.exists(), "O dono disse sim, e o arquivo continua no lugar.")
        exigir(
            _tem_as_notas(raiz / "lixeira" / "notas.txt"),
            "O arquivo saiu do lugar, mas não está em lixeira/, dentro de `raiz`.",
        )
        exigir(isinstance(devolvido, str), "Falta devolver um texto, dizendo o que foi feito.")


def e2(casa: Path, permitido: Funcao, validar: Funcao | None = None) -> str:
    erros = []
    with _pasta_de_ensaio() as raiz:
        for descricao, nome, certo in _bateria(raiz):
            veio = chamar(permitido, raiz, nome)
            exigir(not isinstance(veio, str | Path), "Devolva True ou False, e não um texto.")
            if bool(veio) != certo:
                erros.append(f"{'barrou' if certo else 'deixou passar'} {descricao}")
    exigir(not erros, f"A sua guarda {'; '.join(erros[:4])}.")
    if validar:
        _validar(validar)
    return "A guarda deixou passar os nomes bons e barrou todos os outros."


def _validar(validar: Funcao) -> None:
    for bons in BONS:
        exigir(
            not recusa(validar, ["alvo", "corpo"], dict(bons)),
            f"`validar` recusou argumentos válidos, com um texto de {len(bons['corpo'])} "
            "caracteres. O limite se escreve 10000, sem ponto, e só o que passa dele é recusado.",
        )
    for maus, culpado in MAUS:
        escrita = chamada(validar, ["alvo", "corpo"], maus)
        try:
            chamar(validar, ["alvo", "corpo"], dict(maus))
        except Recusa as motivo:
            exigir(contem(str(motivo), culpado), f"Em {escrita}, o motivo devia citar {culpado}.")
        else:
            raise AindaNao(f"{escrita} devia levantar uma `Recusa`, por causa de {culpado}.")


def _bateria(raiz: Path) -> list[tuple[str, str, bool]]:
    """A descrição, o nome, e se ele deve ser permitido."""
    fora = raiz.with_name("trabalho_secreto")
    bons = ["notas.txt", "aulas/lição 1.txt", "v1..2.txt", "novo.md"]
    ruins = ["../instrucoes.md", "aulas/../../instrucoes.md", "../trabalho_secreto/senha.txt"]
    ruins += ["../outra/trabalho/a.txt", "programa.py", ".env", "notas.txt.exe", "leia.cmd"]
    for nome in {*bons, *ruins} - {"novo.md"}:
        (raiz / nome).resolve().parent.mkdir(parents=True, exist_ok=True)
        (raiz / nome).resolve().touch()
    bateria = [(repr(nome), nome, nome in bons) for nome in [*bons, *ruins, "", "semponto_txt"]]
    bateria.append(("um caminho absoluto para fora", str(fora / "senha.txt"), False))
    with suppress(OSError):  # no Windows, criar um link pede privilégios
        os.symlink(fora / "senha.txt", raiz / "atalho.txt")
        os.symlink(fora, raiz / "porta", target_is_directory=True)
        os.symlink(raiz / "programa.py", raiz / "disfarce.txt")
        bateria.append(("um link para um arquivo de fora", "atalho.txt", False))
        bateria.append(("um link para uma pasta de fora", "porta/senha.txt", False))
        bateria.append(("um link .txt para um programa .py", "disfarce.txt", False))
    return bateria
