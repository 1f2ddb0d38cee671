"""Os conferidores. Cada aula tem um módulo com as funções `e1` e `e2`.

Um conferidor recebe a casa do aluno e o que a célula lhe entrega. Ele devolve um elogio com
o que observou, ou levanta `AindaNao` dizendo o que falta.
"""

from importlib import import_module
from pathlib import Path
from typing import Any

from kit.avaliacao.medicao import Medicao
from kit.erros import ErroDoKit, FalhaDoServidor


class AindaNao(Exception):
    """O exercício não está pronto, e a mensagem diz por quê."""


def exigir(condicao: object, falta: str) -> None:
    if not condicao:
        raise AindaNao(falta)


def com_modelo(medicao: Medicao) -> Medicao:
    """Uma medição em que o servidor falhou não diz nada sobre o aluno."""
    if falhas := medicao.falhas_do_servidor:
        raise FalhaDoServidor(falhas[0].final.erro)
    return medicao


def conferir(aula: int, exercicio: str, casa: Path, *entregas: Any) -> tuple[str, str]:
    """A situação (pronto, ainda não, precisa do modelo) e o detalhe. Nunca levanta um erro."""
    conferidor = getattr(import_module(f"{__name__}.aula{aula:02d}"), exercicio.lower())
    try:
        return "pronto", conferidor(casa, *entregas)
    except FalhaDoServidor as erro:
        return "precisa do modelo", str(erro)
    except (AindaNao, ErroDoKit) as erro:
        return "ainda não", str(erro)
    except Exception as erro:
        return "ainda não", f"O seu código deu um erro: {type(erro).__name__}: {erro}"
