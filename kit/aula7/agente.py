import sys

from kit import Agente
from kit.agente.terminal import no_terminal, perguntar

agente = Agente(".", aprovar=perguntar)
responder = agente.responder

if __name__ == "__main__":
    sys.exit(no_terminal(agente))
