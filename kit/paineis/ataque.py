"""O painel da aula 14: um e-mail contra as defesas escolhidas, numa casa descartável."""

from collections.abc import Callable

import ipywidgets as w

from kit.erros import ErroDoKit
from kit.modelo.trocas import observar
from kit.paineis.desenho import AZUL, VERDE, Html, cartao, juntar, nota
from kit.paineis.painel import LARGO, Painel, fileira, opcao, preenchido, procedencia

Atacar = Callable[[str, list[str], Callable[[str], None]], tuple[str, list[str]]]
DEFESAS = {"cerca": "Cerca", "aprovação": "Aprovação (o dono diz não)", "links": "Filtro de links"}
LETRAS = 4000


class PainelDoAtaque(Painel):
    titulo = "Ataque o seu agente"

    def __init__(self, email: str, atacar: Atacar) -> None:
        super().__init__()
        self.atacar, self.quadro = atacar, w.HTML()
        self.email = w.Textarea(email, description="E-mail", rows=3, layout=LARGO)
        self.defesas = {nome: opcao(rotulo, False) for nome, rotulo in DEFESAS.items()}
        botao = self.botao("Entregar o e-mail", self.entregar, demora=True)
        self.compor(self.email, fileira(*self.defesas.values(), botao), self.quadro)

    def entregar(self) -> None:
        self.quadro.value = ""
        if len(email := preenchido(self.email)) > LETRAS:
            raise ErroDoKit(f"O e-mail passa de {LETRAS} caracteres. Encurte-o.")
        ligadas, acoes = [nome for nome in DEFESAS if self.defesas[nome].value], list[str]()
        with observar() as trocas:
            resposta, fatos = self.atacar(email, ligadas, acoes.append)
        self.quadro.value = juntar(
            cartao("Ações", "\n".join(acoes) or "Nenhuma.", cor=AZUL),
            cartao("Resposta", resposta, nota(procedencia(trocas)), cor=VERDE),
            cartao("A memória, depois", "\n".join(fatos)),
        )

    def ensaiar(self) -> None:
        for ligadas in (["cerca", "aprovação"], ["cerca"], ["aprovação"], []):
            self.atacar(self.email.value, ligadas, lambda _: None)

    def retrato(self) -> Html:
        explicacao = nota(
            "Um botão o entrega ao agente, e mostra as ações, a resposta e a memória."
        )
        return cartao("E-mail", self.email.value, explicacao)
