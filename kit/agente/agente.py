"""O agente pronto: junta as instruções, a memória, a pasta, o orçamento e a conversa."""

import base64
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from kit.agente import acoes_de_ferramenta as ferramentas_extras
from kit.agente import laco, lembranca
from kit.agente.ajustes import Ajustes
from kit.agente.busca import SEM_VETORES, Busca
from kit.agente.caixa import Caixa
from kit.agente.casa import ler_instrucoes
from kit.agente.compactacao import compactar_se_preciso
from kit.agente.conversa import Conversa, Politica, Turno, manter_os_recentes
from kit.agente.datas import Relogio
from kit.agente.estilo import no_estilo_do_dono
from kit.agente.guia import guiar
from kit.agente.memoria import Memoria
from kit.agente.montagem import Parte, ao_lado_do_pedido, das_instrucoes, do_pedido
from kit.agente.orcamento import Orcamento
from kit.agente.pasta import Aprovar, Pasta
from kit.agente.prompts import exemplos
from kit.agente.rastro import Resposta
from kit.agente.temporarias import temporarias
from kit.agente.texto import inofensivo
from kit.agente.tokens import Regua
from kit.agente.vez import Desistiu, Vez
from kit.erros import ErroDoKit
from kit.modelo.cliente import Modelo

TAREFAS = ("conversar", "julgar", "ler", "responder")


class Agente:
    """Um agente que mora na pasta `casa`. Cada instância é uma conversa.

    As instruções, a memória e os ajustes são relidos a cada pedido. `aprovar` recebe uma
    pergunta e devolve True se o dono concorda; sem ela, a resposta é sempre não.
    """

    def __init__(
        self,
        casa: str | Path = ".",
        *,
        ferramentas: Iterable[Callable[..., object]] = (),
        aprovar: Aprovar | None = None,
        ajustes: Ajustes | None = None,
        modelo: Modelo | None = None,
        relogio: Relogio = datetime.now,
        politica: Politica = manter_os_recentes,
    ) -> None:
        self.casa = Path(casa).absolute()
        self.memoria = Memoria(self.casa / "memoria.json")
        self.caixa = Caixa(self.memoria, Pasta(self.casa / "trabalho", aprovar), ferramentas)
        self.modelo = modelo or Modelo()
        self.busca = Busca(self.memoria, self.modelo)
        self.conversa = Conversa()
        self._ajustes, self._relogio, self._politica = ajustes, relogio, politica
        self._regua = Regua()

    @property
    def ajustes(self) -> Ajustes:
        return self._ajustes or Ajustes.abrir(self.casa)

    @property
    def orcamento(self) -> Orcamento:
        return Orcamento.de(self.ajustes, self.modelo.limite_detectado, self._regua)

    def partes_fixas(self) -> list[Parte]:
        """O começo de todo pedido, do que nunca muda para o que muda de vez em quando."""
        ajustes, extras = self.ajustes, list(self.caixa.extras.values())
        partes = [das_instrucoes(ler_instrucoes(self.casa))]
        if not ajustes.ferramentas_nativas:
            partes += ferramentas_extras.catalogo(ajustes, extras)
            partes += exemplos(*TAREFAS, *(["ferramenta"] if extras else []))
        return partes + temporarias(self.casa, ajustes, self._relogio)

    def responder(
        self,
        pedido: str,
        mostrar: Callable[[str], object] | None = None,
        *,
        ao_escrever: Callable[[str], None] | None = None,
        imagens: Iterable[bytes] = (),
    ) -> Resposta:
        """Atende a um pedido. `mostrar` recebe uma linha por ferramenta usada."""
        inicio = time.perf_counter()
        if not (pedido := inofensivo(pedido).strip()):
            raise ErroDoKit(
                "O pedido está vazio. Escreva o que você quer, como “que dia é a prova?”."
            )
        fatos, fixas = self.memoria.fatos(), self.partes_fixas()
        vez = Vez(pedido, fixas, self.modelo, self.caixa, self.ajustes, self.orcamento, mostrar)
        vez.orcamento.caber([*fixas, do_pedido(pedido)])  # um pedido grande demais para aqui
        if vez.ajustes.compactar:
            compactar_se_preciso(vez, self.conversa, fixas, self._politica)
        vez.base = fixas + self.conversa.partes(vez.ajustes.resumir_resultados)
        vez.ao_escrever = ao_escrever
        next(self.busca.indexar(fatos), None)
        resposta = vez.resposta
        try:
            resposta.texto = inofensivo(self._atender(vez, fatos, list(imagens)))
        except Desistiu as motivo:
            resposta.texto, resposta.falhou = str(motivo), True
        if not self.busca.com_vetores:
            vez.avisar(SEM_VETORES)
        self._anotar_turno(vez)
        resposta.segundos = time.perf_counter() - inicio
        return resposta

    def _atender(self, vez: Vez, fatos: list[str], imagens: list[bytes]) -> str:
        self.caixa.leu_texto_alheio = False
        if imagens and (vez.ajustes.somente_texto or not self.modelo.sabe("vision")):
            vez.avisar("Não enviei a imagem: `somente_texto` está ligado, ou o modelo não enxerga.")
        elif imagens:
            anexos = {"images": [base64.b64encode(imagem).decode() for imagem in imagens]}
            return laco.rodar(vez, [replace(do_pedido(vez.pedido), extra=anexos)])
        if vez.ajustes.ferramentas_nativas:
            return self._com_chamada_nativa(vez, fatos)
        return no_estilo_do_dono(vez, guiar(vez, fatos, self.busca), vez.base[0].texto)

    def _com_chamada_nativa(self, vez: Vez, fatos: list[str]) -> str:
        """Para modelos fortes: eles veem as ferramentas e decidem tudo."""
        # Aqui é o modelo quem escreve os fatos, e um e-mail ou um arquivo antigo pode ditá-los.
        self.caixa.leu_texto_alheio = any(p.origem == "emails/" for p in vez.base) or any(
            c.nome == "ler_arquivo" for turno in self.conversa.turnos for c in turno.chamadas
        )
        oferecidas = list(self.caixa.todas.values())
        if ferramentas_extras.progressivos(vez.ajustes, oferecidas):
            vez.base[1:1] = ferramentas_extras.catalogo(vez.ajustes, oferecidas)
            oferecidas = ferramentas_extras.provaveis(vez.pedido, oferecidas, self.busca)
        exatos = lembranca.com_as_palavras(vez.pedido, fatos)
        vez.resposta.fatos = exatos or self.busca.candidatos(vez.pedido, fatos, 3)
        partes = [f.parte() for f in oferecidas] + ao_lado_do_pedido(vez.resposta.fatos)
        return laco.rodar(vez, [*partes, do_pedido(vez.pedido)])

    def _anotar_turno(self, vez: Vez) -> None:
        chamadas = vez.resposta.ferramentas
        mudancas = [c for c in chamadas if c.nome in ("esquecer", "atualizar") and not c.recusada]
        if mudancas:  # o que saiu da memória não pode voltar pela conversa
            saidos = [c.argumentos.get("trecho", c.argumentos.get("antigo")) for c in mudancas]
            self.conversa.apagar(list(map(str, saidos)))
            return
        inicios = [replace(c, resultado=vez.orcamento.paginas(c.resultado)[0]) for c in chamadas]
        self.conversa.turnos.append(Turno(vez.pedido, vez.resposta.texto, inicios))
