"""Roda o `agente` com o Ollama ligado. É o que `iniciar.py agente` chama."""

import sys

from kit.agente.terminal import com_erros_curtos, no_terminal
from kit.curso.comando import desligar_com_cuidado
from kit.modelo.servidor import servidor_se_preciso


def programa() -> int:
    desligar_com_cuidado()
    with servidor_se_preciso():
        return no_terminal()


if __name__ == "__main__":
    sys.exit(com_erros_curtos(programa))
