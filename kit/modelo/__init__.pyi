from .cliente import Modelo as Modelo
from .trocas import Json as Json
from .trocas import Troca as Troca
from .trocas import observar as observar
