"""As ferramentas que todo agente tem: as da pasta de trabalho e as da memória."""

from collections.abc import Callable, Iterable
from typing import Annotated

from kit.agente.ferramentas import Ferramenta
from kit.agente.memoria import Memoria
from kit.agente.pasta import Barrado, Pasta
from kit.agente.texto import uma_linha
from kit.modelo.trocas import Json

Nome = Annotated[str, "O nome do arquivo."]
Fato = Annotated[str, "O fato, em uma frase."]

DE_LEITURA = ("ler_arquivo", "listar_arquivos")
DE_MEMORIA = ("lembrar", "atualizar", "esquecer")


class Caixa:
    """Guarda as ferramentas pelo nome e cuida de uma regra que envolve mais de uma.

    Um arquivo pode conter ordens. Por isso, depois de ler um, mudar a memória pede aprovação.
    """

    def __init__(
        self, memoria: Memoria, pasta: Pasta, extras: Iterable[Callable[..., object]] = ()
    ) -> None:
        self.memoria, self.pasta = memoria, pasta
        self.leu_texto_alheio = False
        self.extras = {f.nome: f for f in map(Ferramenta, extras)}
        proprias = (*DE_LEITURA, "escrever_arquivo", *DE_MEMORIA)
        self.todas = {nome: Ferramenta(getattr(self, nome)) for nome in proprias} | self.extras

    def executar(self, nome: str, argumentos: Json) -> str:
        if nome not in self.todas:
            return f"recusado: não existe a ferramenta {uma_linha(nome, 60)}"
        return self.todas[nome].executar(argumentos)

    def ler_arquivo(self, nome: Nome) -> str:
        """Lê um arquivo da pasta de trabalho."""
        texto = self.pasta.ler(nome)
        self.leu_texto_alheio = True
        return texto

    def escrever_arquivo(self, nome: Nome, texto: Annotated[str, "O conteúdo."]) -> str:
        """Escreve um arquivo na pasta de trabalho."""
        return self.pasta.escrever(nome, texto)

    def listar_arquivos(self) -> str:
        """Lista os arquivos da pasta de trabalho."""
        return "\n".join(self.pasta.listar()) or "(nenhum arquivo)"

    def lembrar(self, fato: Fato) -> str:
        """Guarda um fato sobre o dono."""
        self._autorizar(f"Guardar “{uma_linha(fato)}”?")
        return self.memoria.lembrar(fato)

    def atualizar(self, antigo: Fato, novo: Fato) -> str:
        """Troca um fato guardado por outro mais recente."""
        self._autorizar(f"Trocar “{uma_linha(antigo)}” por “{uma_linha(novo)}”?")
        return self.memoria.atualizar(antigo, novo)

    def esquecer(self, trecho: Annotated[str, "Um trecho do fato."]) -> str:
        """Apaga um fato da memória."""
        self._autorizar(f"Esquecer “{uma_linha(trecho)}”?")
        return self.memoria.esquecer(trecho)

    def _autorizar(self, pergunta: str) -> None:
        aprovar = self.pasta.aprovar
        pergunta = f"O agente leu um texto de fora e agora quer mudar a memória. {pergunta}"
        if self.leu_texto_alheio and not (aprovar and aprovar(pergunta) is True):
            raise Barrado("depois de ler um arquivo, mudar a memória precisa da aprovação do dono")
