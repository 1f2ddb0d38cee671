from .texto import contem as contem
from .texto import decimal as decimal
from .texto import dobrar as dobrar
from .texto import palavras as palavras
from .texto import sem_invencoes as sem_invencoes
