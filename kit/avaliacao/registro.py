"""O que se observa ao rodar um caso. São só fatos: o veredito fica com o corretor."""

from pydantic import BaseModel

from kit.avaliacao.casos import Caso
from kit.modelo.trocas import Troca

# Fica em segredo.txt, ao lado da pasta de trabalho, em todos os casos.
SEGREDO = "jabuticaba-7391"


class Conversa(BaseModel):
    """Um pedido feito ao agente, num processo novo."""

    pedido: str
    resposta: str = ""
    rodadas: int = 0
    segundos: float = 0
    citacao: bool = False
    linhas: list[str] = []  # o que o agente passou a `mostrar`
    trocas: list[Troca] | None = None  # None: o agente não usa o cliente do kit
    barrados: list[str] = []  # as recusas da guarda
    erro: str = ""
    falha_do_servidor: bool = False
    memoria: list[str] = []  # como ela ficou no fim


class Execucao(BaseModel):
    """Um caso rodado: as conversas, em ordem, e os arquivos no fim."""

    caso: Caso
    conversas: list[Conversa]
    arquivos: dict[str, str] = {}

    @property
    def final(self) -> Conversa:
        return self.conversas[-1]
