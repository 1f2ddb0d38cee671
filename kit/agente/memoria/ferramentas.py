"""As ferramentas com que o modelo muda a memória. O que elas tiram pode ser restaurado."""

from collections.abc import Callable
from dataclasses import dataclass

from kit.agente.agenda.datas import Relogio, datar
from kit.agente.memoria.arquivo import essencia, listar
from kit.agente.memoria.busca import Busca
from kit.agente.prompts import molde
from kit.agente.sandbox.pasta import Aprovar
from kit.base.texto import contem, palavras, sem_invencoes, uma_linha
from kit.erros import Recusa


@dataclass(frozen=True)
class DaMemoria:
    """`autorizar` levanta uma recusa se a mudança precisa do dono e ele não aprova.

    `confirmar` faz ao modelo uma pergunta estreita, antes de um fato sair da memória.
    """

    busca: Busca
    pedido: str
    mostrados: list[str]
    relogio: Relogio
    autorizar: Callable[[str], None]
    confirmar: Callable[[str, list[str]], str]
    aprovar: Aprovar | None

    def a_vista(self) -> list[str]:
        """Os fatos que o modelo viu e que ainda estão na memória."""
        atuais = set(self.busca.memoria.fatos())
        return [fato for fato in self.mostrados if fato in atuais]

    def lembrar(self, fato: str) -> str:
        """Guarda um fato sobre o dono."""
        fato = datar(fato, self.relogio())
        if troca := self._troca(fato):
            antigo, novo = troca
            self.autorizar(f"Trocar “{uma_linha(antigo)}” por “{uma_linha(novo)}”?")
            return self.busca.memoria.atualizar(antigo, novo)
        self.autorizar(f"Guardar “{uma_linha(fato)}”?")
        return self.busca.memoria.lembrar(fato)

    def esquecer(self, fato: str, manter: str = "") -> str:
        """Apaga um fato da memória, menos a parte a `manter`."""
        pergunta = molde("confirmar", pedido=self.pedido, fato=fato)
        if self.confirmar(pergunta, ["apagar", "manter"]) != "apagar":
            raise Recusa("o dono não pediu para esquecer esse fato")
        self.autorizar(f"Esquecer “{uma_linha(fato)}”?")
        sobra = palavras(manter)
        if 0 < len(sobra) < len(palavras(fato)) and all(contem(fato, p) for p in sobra):
            return self.busca.memoria.atualizar(fato, manter)
        return self._apagar_de_vez(fato) or self.busca.memoria.arquivar(fato)

    def o_dono_pediu(self) -> bool:
        """Ele mandou guardar, ou só contou uma novidade?"""
        return self.confirmar(molde("pediu", pedido=self.pedido), ["peço", "só conto"]) == "peço"

    def _apagar_de_vez(self, fato: str) -> str:
        """Se o fato teve outros valores, como uma senha velha, o dono pode apagá-los junto."""
        memoria = self.busca.memoria
        if not (anteriores := memoria.anteriores(fato)) or not self.aprovar:
            return ""
        pergunta = f"“{uma_linha(fato)}” já foi {listar(anteriores)}. Apagar tudo de vez?"
        if self.aprovar(pergunta) is not True:
            return ""
        for anterior in anteriores:
            memoria.apagar_antigo(anterior)
        return memoria.esquecer(fato)

    def _troca(self, fato: str) -> tuple[str, str] | None:
        """O fato antigo mais parecido com este e a versão nova dele, se o modelo o reescrever.

        Perguntado se o fato mudou, um modelo pequeno responde sempre a mesma coisa. Reescrevendo,
        ele costuma acertar. A troca só vale se algo saiu, e se o que entrou veio do dono.
        """
        fatos = self.a_vista()
        if essencia(fato) in map(essencia, fatos):
            return None
        for antigo in self.busca.mais_parecido(fato, fatos):
            novo = self.confirmar(molde("reescrever", antigo=antigo, pedido=self.pedido), [])
            antes, depois = set(palavras(antigo)), set(palavras(novo))
            dito = f"{antigo} {self.pedido} {fato}"
            fiel = sem_invencoes(novo, dito) and len(depois - set(palavras(dito))) <= 2
            pedidas = set(palavras(self.pedido))
            veio_do_dono = (depois - antes) & pedidas or (len(depois) > 1 and depois <= pedidas)
            if fiel and antes - depois and veio_do_dono:
                return antigo, datar(novo, self.relogio())
        return None
