"""Um pedido em andamento. Toda ida ao modelo e toda ferramenta passam por aqui, e deixam rastro."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from kit.agente.ajustes import Ajustes
from kit.agente.caixa import Caixa
from kit.agente.formato import PODE_REPETIR, por_esquema
from kit.agente.montagem import TIPOS, Parte, custo, montar
from kit.agente.orcamento import Orcamento
from kit.agente.rastro import Chamada, Resposta
from kit.agente.texto import dobrar
from kit.erros import NaoCabe
from kit.modelo.cliente import Modelo
from kit.modelo.trocas import Json, Troca

T = TypeVar("T")
ESFORCOS = {"baixo": "low", "medio": "medium", "alto": "high"}


class Desistiu(Exception):
    """Não haverá resposta. A mensagem, que diz por quê, vai para o dono."""


@dataclass
class Vez:
    """`base` são as partes que abrem todos os pedidos desta vez: instruções, exemplos, conversa."""

    pedido: str
    base: list[Parte]
    modelo: Modelo
    caixa: Caixa
    ajustes: Ajustes
    orcamento: Orcamento
    mostrar: Callable[[str], object] | None = None
    ao_escrever: Callable[[str], None] | None = None
    resposta: Resposta = field(default_factory=Resposta)

    def redigir(self, partes: list[Parte], **opcoes: Any) -> Troca:
        """Deixa o modelo escrever à vontade, até a reserva."""
        extras = {
            "options": {"num_predict": self.orcamento.reserva, **opcoes},
            **self._raciocinio(),
        }
        return self._enviar(partes, lambda corpo: self.conversar(corpo | extras))

    def preencher(self, partes: list[Parte], tipo: type[T]) -> T:
        """Só deixa o modelo escrever um valor deste tipo."""
        teto = self.orcamento.reserva
        return self._enviar(partes, lambda c: por_esquema(self, c["messages"], tipo, teto)).objeto

    def escolher(self, partes: list[Parte], opcoes: list[str]) -> str:
        """Só deixa o modelo escrever uma destas opções."""
        uma_delas: Any = Literal[tuple(opcoes)]
        return str(self.preencher(partes, uma_delas))

    def conversar(self, pedido: Json) -> Troca:
        """Envia com o limite do orçamento, e proíbe o servidor de cortar por conta própria."""
        livre = "format" not in pedido
        opcoes = {"num_ctx": self.orcamento.limite, **PODE_REPETIR, **pedido["options"]}
        pedido = {**pedido, "options": opcoes, "truncate": False, "shift": False}
        troca = self.modelo.conversar(pedido, self.ao_escrever if livre else None)
        self.resposta.trocas.append(troca)
        self.orcamento.regua.calibrar(custo(self.resposta.partes), troca.tokens_lidos)
        return troca

    def usar(self, nome: str, /, **argumentos: Any) -> Chamada:
        """Gasta uma rodada com uma ferramenta."""
        if len(self.resposta.ferramentas) >= self.ajustes.passos:
            raise self.sem_rodadas()
        self.resposta.rodadas = min(self.resposta.rodadas + 1, self.ajustes.passos)
        return self.anotar(Chamada(nome, argumentos, self.caixa.executar(nome, argumentos)))

    def anotar(self, chamada: Chamada) -> Chamada:
        self.resposta.ferramentas.append(chamada)
        if self.mostrar:
            self.mostrar(str(chamada))
        return chamada

    def avisar(self, aviso: str) -> None:
        if aviso not in self.resposta.avisos:
            self.resposta.avisos.append(aviso)

    def sem_rodadas(self) -> Desistiu:
        return Desistiu(
            f"Parei: cheguei ao limite de {self.ajustes.passos} rodada(s) sem terminar. "
            "Divida o pedido em partes ou aumente `passos` nos ajustes."
        )

    def pagina(self, chamada: Chamada) -> str:
        """O resultado ou, se ele é grande, só a parte que o dono pediu, com um aviso."""
        paginas = self.orcamento.paginas(chamada.resultado)
        if len(paginas) == 1:
            return chamada.resultado
        numero = 1
        if pedida := re.search(r"\bparte (\d{1,9})\b", self.pedido, re.IGNORECASE):
            numero = max(1, min(int(pedida[1]), len(paginas)))
        elif re.search(r"\b(ultim[oa]s? (linha|parte|frase)s?|final|fim) d", dobrar(self.pedido)):
            numero = len(paginas)
        fonte = chamada.argumentos.get("nome", chamada.nome)
        self.avisar(
            f"Cortei {fonte}, que não cabe no contexto: li só a parte {numero} de {len(paginas)}. "
            f"Para ver outra, repita o pedido com “parte {numero % len(paginas) + 1}”."
        )
        return f"{paginas[numero - 1].rstrip()}\n[cortado: parte {numero} de {len(paginas)}]"

    def _enviar(self, partes: list[Parte], enviar: Callable[[Json], T]) -> T:
        for _ in range(4):
            ficam, cortadas = self.orcamento.caber(self.base + partes)
            if cortadas:
                tipos = ", ".join(dict.fromkeys(TIPOS[parte.tipo][0].lower() for parte in cortadas))
                self.avisar(f"Para caber em {self.orcamento.limite} tokens, cortei de: {tipos}.")
            self.resposta.partes = ficam
            try:
                return enviar(montar(ficam))
            except NaoCabe:  # o servidor contou mais tokens do que nós
                self.orcamento.regua.desconfiar()
        raise NaoCabe("O servidor diz que o pedido não cabe. Encurte-o ou aumente `limite`.")

    def _raciocinio(self) -> Json:
        if self.ajustes.raciocinio == "desligado":
            return {}
        if not self.modelo.sabe("thinking"):
            self.avisar(f"O modelo {self.modelo.nome} não tem raciocínio; segui sem ele.")
            return {}
        return {"think": ESFORCOS[self.ajustes.raciocinio]}
