import sys

from kit import Agente
from kit.agente.aprovacao import perguntar
from kit.agente.terminal import no_terminal

agente = Agente(".", aprovar=perguntar)
responder = agente.responder

if __name__ == "__main__":
    sys.exit(no_terminal(agente))
