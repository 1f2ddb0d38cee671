"""As ferramentas de arquivo.

Um modelo pequeno que precisa reescrever um arquivo inteiro costuma devolver o texto antigo.
Por isso há uma ferramenta para acrescentar uma linha, e outra para tirá-la.
"""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePosixPath

from kit.agente.sandbox.pasta import Pasta
from kit.base.texto import contem, palavras, uma_linha
from kit.erros import Recusa

MUITOS = 50


@dataclass(frozen=True)
class DaPasta:
    """A `Pasta` pede aprovação para mudar um arquivo; `autorizar` cuida dos arquivos novos."""

    pasta: Pasta
    pedido: str
    autorizar: Callable[[str], None]

    def citados(self) -> list[str]:
        """As palavras do pedido que têm a forma de um nome de arquivo, exista ele ou não."""
        ditas = [palavra.strip("\"'“”`,;:!?()").rstrip(".") for palavra in self.pedido.split()]
        return [dita for dita in ditas if PurePosixPath(dita).suffix[1:2].isalpha()][:MUITOS]

    def nomes(self) -> list[str]:
        """Os nomes que o modelo pode escolher: os que existem e os que o dono escreveu.

        Sem estes, quem pedisse um arquivo que não existe receberia outro, e não uma recusa.
        """
        existem = sorted(self.pasta.listar(), key=lambda nome: nome not in self.pedido)
        caminhos = [palavra for palavra in self.pedido.split() if palavra.startswith(("/", "../"))]
        return list(dict.fromkeys(existem[:MUITOS] + (self.citados() or caminhos[:MUITOS])))

    def listar_arquivos(self) -> str:
        """Lista os arquivos do dono."""
        return "\n".join(self.pasta.listar()) or "(nenhum arquivo)"

    def ler_arquivo(self, nome: str, parte: int = 1) -> str:
        """Lê um arquivo. Um grande vem em partes; a última é -1."""
        return self.pasta.ler(nome)  # quem escolhe a parte é o laço, que conhece o orçamento

    def escrever_arquivo(self, nome: str, texto: str) -> str:
        """Cria um arquivo, ou troca todo o texto dele."""
        if not self._existe(nome) and not contem(self.pedido, nome):
            self.autorizar(f"Criar {uma_linha(nome)}, com “{uma_linha(texto, 200)}”?")
        return self.pasta.escrever(nome, texto)

    def acrescentar_linha(self, nome: str, linha: str) -> str:
        """Põe uma linha no fim de um arquivo."""
        texto = self.pasta.ler(nome) if self._existe(nome) else ""
        quebra = "\r\n" if "\r\n" in texto else "\n"
        comeco = texto if not texto or texto.endswith("\n") else texto + quebra
        return self.escrever_arquivo(nome, comeco + linha.strip("\r\n") + quebra)

    def remover_linha(self, nome: str, linha: str) -> str:
        """Tira uma linha de um arquivo."""
        linhas = self.pasta.ler(nome).splitlines(keepends=True)
        iguais = [outra for outra in linhas if palavras(outra) == palavras(linha) != []]
        achadas = iguais[:1] or [outra for outra in linhas if contem(outra, linha)]
        if len(achadas) != 1:
            raise Recusa(f"{len(achadas)} linhas de {nome} têm esse texto; leia o arquivo")
        linhas.remove(achadas[0])
        return self.pasta.escrever(nome, "".join(linhas))

    def _existe(self, nome: str) -> bool:
        return self.pasta.raiz.joinpath(*self.pasta.passos(nome)).exists()
