"""Roda um agente com o Ollama ligado. É o que `iniciar.py agente` e `meu-agente` chamam."""

import sys
from pathlib import Path

from kit.agente.terminal import no_terminal
from kit.base.terminal import com_erros_curtos, desligar_com_cuidado
from kit.curso.meu_agente import carregar
from kit.modelo.servidor import servidor_se_preciso


def programa() -> int:
    desligar_com_cuidado()
    with servidor_se_preciso():
        qual, *argumentos = sys.argv[1:]
        return no_terminal(carregar(Path.cwd()) if qual == "meu-agente" else None, argumentos)


if __name__ == "__main__":
    sys.exit(com_erros_curtos(programa))
