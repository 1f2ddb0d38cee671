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
FIM_DE_FRASE = re.compile(r"(?<=[.?!]) (?=[A-ZÀ-Ú*(])")
VISUAL = re.compile(r"!\[|\||```|- |1\. ")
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
        elif celula.source.startswith("aula.") or "kit.paineis" in celula.source:
            if celula.outputs and not aula.em_exercicio:  # aqui o código não ensina nada
                aula.mostrar(saidas(celula))
        elif "abrir_aula" not in celula.source and not aula.em_exercicio:
            # A saída só aparece com mais um clique, depois do palpite da turma.
            saida = f":::: fragment\n{saidas(celula)}\n::::" if celula.outputs else ""
            aula.mostrar(f"{cercado(celula.source, 'python')}\n\n{saida}")
    aula.fechar()
    return "\n\n".join(aula.slides) + "\n"
