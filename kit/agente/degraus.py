"""A escada da aula 7: o agente da aula 4, com cada melhoria ligada ou desligada."""

from collections.abc import Callable, Collection
from pathlib import Path

from kit.agente import laco
from kit.agente.agente import TAREFAS, Agente
from kit.agente.lembranca import com_as_palavras
from kit.agente.montagem import Parte, ao_lado_do_pedido, da_memoria, das_instrucoes, do_pedido
from kit.agente.perguntas import e_pergunta, o_que_pergunta
from kit.agente.plano import planejar
from kit.agente.prompts import exemplos, molde
from kit.agente.vez import Vez

DEGRAUS = {
    "instrucao": "uma instrução melhor",
    "sem_ferramentas": "sem ferramentas ao responder",
    "relevantes": "só os fatos relevantes",
    "exemplos": "exemplos",
    "decisao": "decisão restrita e conferência",
}
FERRAMENTAS_DA_AULA_4 = ("ler_arquivo", "lembrar")


class NaEscada(Agente):
    """Sem nenhum degrau, monta o mesmo pedido que a aula 4. Com `decisao`, é o agente pronto."""

    def __init__(self, casa: str | Path, degraus: Collection[str] = ()) -> None:
        super().__init__(casa)
        self.degraus = degraus

    def partes(self, pedido: str, instrucoes: str, fatos: list[str]) -> list[Parte]:
        """A montagem do primeiro pedido ao modelo."""
        ligado: Callable[[str], bool] = self.degraus.__contains__
        respondendo = e_pergunta(pedido) and not planejar(pedido, [])
        partes = [das_instrucoes(instrucoes)]
        if ligado("decisao"):  # a montagem com que o agente pronto responde a partir de um fato
            duvida = o_que_pergunta(pedido)
            achados = ao_lado_do_pedido(com_as_palavras(duvida, fatos))
            pergunta = do_pedido(molde("pergunta", pedido=duvida) if achados else pedido)
            return [*partes, *exemplos(*TAREFAS), *achados, pergunta]
        if ligado("instrucao"):
            partes.append(
                Parte("instrucoes", "Reforço", "system", "prompts.toml", molde("reforco"))
            )
        if not ligado("relevantes"):
            partes += da_memoria(fatos)
        if not (ligado("sem_ferramentas") and respondendo):
            partes += [self.caixa.todas[nome].parte() for nome in FERRAMENTAS_DA_AULA_4]
        if ligado("exemplos") and respondendo:
            partes += exemplos("responder")
        if ligado("relevantes") and respondendo:
            next(self.busca.indexar(fatos), None)
            partes += ao_lado_do_pedido(self.busca.candidatos(pedido, fatos, 1))
            pedido = molde("pergunta", pedido=pedido)
        return [*partes, do_pedido(pedido)]

    def _atender(self, vez: Vez, fatos: list[str], imagens: list[bytes]) -> str:
        if "decisao" in self.degraus:
            return super()._atender(vez, fatos, imagens)
        partes = self.partes(vez.pedido, vez.base[0].texto, fatos)
        vez.base = []
        vez.ajustes = vez.ajustes.model_copy(update={"exigir_ferramenta": False})
        return laco.rodar(vez, partes)
