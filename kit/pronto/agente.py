"""Um agente feito sobre o `kit.Agente`. As suas funções entram na lista `ferramentas`.

Uso: python3 agente.py "pedido"
"""

import sys

from kit import Agente
from kit.agente.sandbox.aprovacao import perguntar
from kit.agente.terminal import no_terminal

agente = Agente(".", ferramentas=[], aprovar=perguntar)
responder = agente.responder


if __name__ == "__main__":
    sys.exit(no_terminal(agente))
