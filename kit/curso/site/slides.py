"""Os slides de uma aula, tirados do notebook dela.

Vão para a tela as figuras, as tabelas, as listas, o código e as frases com um termo em negrito.
O resto do texto fica nas notas de quem apresenta.
"""

import re
from dataclasses import dataclass, field

from kit.curso.cadernos import Caderno
from kit.curso.site.paginas import cercado, saidas
from kit.paineis.desenho import dobrado, juntar
from kit.paineis.quiz import Questao

BLOCO = re.compile(r"^```.*?^```|^\S[^\n]*(?:\n[^\n]+)*", re.MULTILINE | re.DOTALL)
DICA = re.compile(r"<details>.*?</details>", re.DOTALL)
FIM_DE_FRASE = re.compile(r"(?:(?<=[.?!])|(?<=\.\*\*)) (?=[A-ZÀ-Ú*(])")
VISUAL = re.compile(r"!\[|\||```|- |1\. ")
SO_PREPARO = re.compile(r"^(from |import |aula\.|#).*", re.MULTILINE)
LETRAS_JUNTO_DE_UM_VISUAL = 200


@dataclass
class Apresentacao:
    titulo: str = "Nesta aula"
    slides: list[str] = field(default_factory=list)
    frases: list[str] = field(default_factory=list)  # as que esperam o próximo slide
    notas: list[str] = field(default_factory=list)

    @property
    def em_exercicio(self) -> bool:
        return bool(re.match(r"E\d ·", self.titulo))

    def ler(self, bloco: str) -> None:
        if bloco.startswith("##"):
            self.frases = self.frases or self.notas[-1:]  # o fecho da seção que termina
            self.fechar()
            self.titulo = bloco.lstrip("# ")
        elif self.em_exercicio:  # um enunciado vai inteiro, uma parte por slide
            if bloco.startswith("**(b)**"):
                self.fechar()
            self.frases.append(bloco)
        elif VISUAL.match(bloco):
            self.mostrar(bloco)
        elif not bloco.startswith(("#", "←", "[Soluções", "---", "**Tempo")):
            self.notas.append(bloco)
            frases = FIM_DE_FRASE.split(bloco)
            destaques = [bloco] if "**Preveja" in bloco else [f for f in frases if "**" in f]
            self.frases += destaques

    def mostrar(self, visual: str) -> None:
        if self.notas and not self.frases:  # a frase que apresenta o que vem a seguir
            self.frases.append(FIM_DE_FRASE.split(self.notas[-1])[-1])
        if sum(map(len, self.frases)) > LETRAS_JUNTO_DE_UM_VISUAL:
            self.fechar()
        self.frases.append(visual)
        self.fechar()

    def fechar(self) -> None:
        if self.frases:
            notas = ["::: notes", *self.notas, ":::"] if self.notas else []
            self.slides.append("\n\n".join([f"## {self.titulo}", *self.frases, *notas]))
            self.frases, self.notas = [], []


def slides(caderno: Caderno, quiz: list[Questao]) -> str:
    aula = Apresentacao()
    for celula in caderno.cells:
        if celula.cell_type == "markdown":
            for bloco in BLOCO.findall(DICA.sub("", celula.source)):
                aula.ler(bloco)
        elif celula.source == "aula.quiz()":
            for numero, questao in enumerate(quiz, start=1):
                resposta = dobrado("Resposta", f"{questao.certa}. {questao.explicacao}")
                aula.mostrar(cercado(juntar(questao.enunciado(numero), resposta), "{=html}"))
        elif celula.source.startswith("aula.achado"):
            aula.slides[-1] += _num_clique(celula)
        elif aula.em_exercicio or "abrir_aula" in celula.source:
            continue
        elif celula.source.startswith("aula.mapa") or "kit.paineis" in celula.source:
            aula.mostrar(saidas(celula))  # aqui o código não ensina nada
        elif SO_PREPARO.sub("", celula.source).strip():
            aula.mostrar(cercado(celula.source, "python") + _num_clique(celula))
        elif aula.notas and aula.notas[-1].endswith(":"):
            aula.notas.pop()  # apresentava uma célula que ficou de fora
    aula.fechar()
    return "\n\n".join(aula.slides) + "\n"


def _num_clique(celula: Caderno) -> str:
    """A saída só aparece depois do palpite da turma."""
    return f"\n\n:::: fragment\n{saidas(celula)}\n::::" if celula.outputs else ""
