"""Três perguntas no fim de cada aula. A explicação vem depois da resposta, certa ou errada."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import ipywidgets as w

from kit.paineis.desenho import AMARELO, VERDE, VERMELHO, Html, cartao, codigo, dobrado, juntar
from kit.paineis.painel import Painel, fileira

LETRAS = "ABCD"


@dataclass(frozen=True)
class Questao:
    pergunta: str
    opcoes: list[str]
    certa: str
    explicacao: str
    trecho: str = ""  # o código ou o rastro de que a pergunta trata

    def enunciado(self, numero: int) -> Html:
        opcoes = "\n".join(
            f"{letra}) {texto}" for letra, texto in zip(LETRAS, self.opcoes, strict=False)
        )
        trecho = cartao("", codigo(self.trecho.rstrip())) if self.trecho else ""
        return cartao(f"{numero}. {self.pergunta}", trecho, opcoes)


class Quiz(Painel):
    """`ao_acertar` recebe o número da questão."""

    titulo = "Quiz (os trechos são exemplos escritos para as questões)"

    def __init__(self, questoes: list[Questao], ao_acertar: Callable[[int], object]) -> None:
        super().__init__()
        self.questoes, self.ao_acertar = questoes, ao_acertar
        self.retornos = [w.HTML() for _ in questoes]
        controles = []
        for numero, questao in enumerate(questoes, start=1):
            letras = LETRAS[: len(questao.opcoes)]
            botoes = [
                self.botao(f"{numero}{letra}", partial(self.responder, numero, letra))
                for letra in letras
            ]
            controles += [
                w.HTML(questao.enunciado(numero)),
                fileira(*botoes),
                self.retornos[numero - 1],
            ]
        self.compor(*controles)

    def responder(self, numero: int, letra: str) -> None:
        questao = self.questoes[numero - 1]
        acertou = letra == questao.certa
        titulo = f"✓ Isso: {letra}." if acertou else f"✗ Não é a {letra}."
        self.retornos[numero - 1].value = cartao(
            titulo, questao.explicacao, cor=VERDE if acertou else VERMELHO
        )
        if acertou:
            self.ao_acertar(numero)

    def retrato(self) -> Html:
        return juntar(
            *(
                juntar(q.enunciado(n), dobrado("Resposta", f"{q.certa}. {q.explicacao}"))
                for n, q in enumerate(self.questoes, start=1)
            )
        )


class Autoteste(Quiz):
    """Uma questão por seção da aula. Só conta a primeira resposta de cada uma."""

    titulo = "Autoteste"

    def __init__(self, por_secao: dict[str, Questao]) -> None:
        super().__init__(list(por_secao.values()), lambda _: None)
        self.secoes, self.veredito = list(por_secao), w.HTML()
        self.acertos: dict[int, bool] = {}
        self.caixa.children += (self.veredito,)

    def responder(self, numero: int, letra: str) -> None:
        super().responder(numero, letra)
        self.acertos.setdefault(numero, letra == self.questoes[numero - 1].certa)
        if len(self.acertos) == len(self.secoes):
            faltam = [secao for n, secao in enumerate(self.secoes, start=1) if not self.acertos[n]]
            self.veredito.value = (
                cartao("Vale a pena ler", "; ".join(faltam), cor=AMARELO)
                if faltam
                else cartao("Pode pular esta aula", "Siga para a aula 1.", cor=VERDE)
            )
