"""A escada da aula 7: o laço do agente pronto, com cada peça ligada ou desligada."""

from collections.abc import Collection
from pathlib import Path

from kit.agente.agente import Agente
from kit.agente.analise import Analise
from kit.agente.contexto.envio import Mensageiro
from kit.agente.contexto.montagem import Parte
from kit.agente.contexto.temporarias import Avisar

DEGRAUS = {
    "laco": "ferramentas fora do prompt",
    "instrucao": "uma instrução melhor",
    "analise": "a análise da mensagem",
    "confirmacao": "a confirmação",
    "exemplos": "definições e exemplos",
}


class NaEscada(Agente):
    """O primeiro degrau é o próprio laço. Com todos, este é o agente pronto."""

    def __init__(self, casa: str | Path, degraus: Collection[str] = ()) -> None:
        super().__init__(casa)
        self.degraus = degraus
        if "analise" not in degraus:
            self.analisar = lambda *_, **__: Analise("conversa")

    def partes_fixas(self, avisar: Avisar = lambda _: None) -> list[Parte]:
        def degrau(parte: Parte) -> str:
            return "instrucao" if parte.nome == "Protocolo" else parte.tipo

        desligados = DEGRAUS.keys() - set(self.degraus)
        return [parte for parte in super().partes_fixas(avisar) if degrau(parte) not in desligados]

    def confirmar(self, mensageiro: Mensageiro, partes: list[Parte], opcoes: list[str]) -> str:
        """Sem esta peça, todo esquecimento passa, e um fato novo nunca substitui outro."""
        if "confirmacao" in self.degraus:
            return super().confirmar(mensageiro, partes, opcoes)
        return "apagar" if "apagar" in opcoes else ""
