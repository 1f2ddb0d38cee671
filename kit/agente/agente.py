"""O agente pronto: junta as instruções, a memória, a pasta, o orçamento e a conversa."""

import base64
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

from kit.agente import laco
from kit.agente.agenda.datas import Relogio
from kit.agente.agenda.ferramentas import ECOADAS
from kit.agente.ajustes import Ajustes
from kit.agente.analise import analisar
from kit.agente.caixa import Caixa
from kit.agente.casa import ler_instrucoes, regras_novas
from kit.agente.contexto import catalogo, falas
from kit.agente.contexto.compactacao import compactar_se_preciso
from kit.agente.contexto.confianca import com_a_fonte
from kit.agente.contexto.conversa import Conversa, Politica, Turno, manter_os_recentes
from kit.agente.contexto.envio import Escrita, Mensageiro
from kit.agente.contexto.montagem import Parte, das_instrucoes, do_pedido
from kit.agente.contexto.orcamento import Orcamento
from kit.agente.contexto.temporarias import Avisar, temporarias
from kit.agente.contexto.tokens import Regua
from kit.agente.documentos import citacao
from kit.agente.documentos.acervo import Acervo
from kit.agente.documentos.trechos import Trecho
from kit.agente.ferramentas import Ferramenta
from kit.agente.memoria.arquivo import Memoria
from kit.agente.memoria.busca import SEM_VETORES, Busca
from kit.agente.memoria.ferramentas import DaMemoria
from kit.agente.passo import Consulta
from kit.agente.plano import planejar
from kit.agente.prompts import exemplos, molde
from kit.agente.rastro import Chamada, Desistiu, Resposta
from kit.agente.sandbox.ferramentas import DaPasta
from kit.agente.sandbox.pasta import Aprovar, Pasta
from kit.base.texto import inofensivo, uma_linha
from kit.erros import ErroDoKit
from kit.modelo.cliente import Modelo
from kit.modelo.trocas import Json

ESFORCOS = {"baixo": "low", "medio": "medium", "alto": "high"}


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
        self.pasta = Pasta(self.casa / "trabalho", aprovar)
        self.extras = [Ferramenta(funcao) for funcao in ferramentas]
        self.modelo = modelo or Modelo()
        self.busca = Busca(self.memoria, self.modelo)
        # Com uma busca só dele, a falta dos vetores só vira aviso quando há um trecho em jogo.
        self.acervo = Acervo(self.pasta, Busca(self.memoria, self.modelo))
        self.conversa = Conversa()
        self._ajustes, self._relogio, self._politica = ajustes, relogio, politica
        self._regua = Regua()

    @property
    def ajustes(self) -> Ajustes:
        return self._ajustes or Ajustes.abrir(self.casa)

    @property
    def orcamento(self) -> Orcamento:
        return Orcamento.de(self.ajustes, self.modelo.limite_detectado, self._regua)

    @property
    def notacao(self) -> falas.Notacao:
        return falas.com_chamadas_nativas if self.ajustes.ferramentas_nativas else falas.em_texto

    def partes_fixas(self, avisar: Avisar = lambda _: None) -> list[Parte]:
        """O começo de todo pedido, do que nunca muda para o que muda de vez em quando."""
        ajustes, instrucoes = self.ajustes, ler_instrucoes(self.casa)
        nativas = ajustes.ferramentas_nativas
        protocolo = molde("reforco" if nativas else "protocolo")
        partes = [
            das_instrucoes(instrucoes),
            *([] if nativas else exemplos()),
            Parte("instrucoes", "Protocolo", "system", "prompts.toml", protocolo),
        ]
        if not nativas and (regras := regras_novas(instrucoes)):  # ou os exemplos as abafariam
            lembrete = molde("regras", regras=regras)
            partes.append(Parte("instrucoes", "Regras", "system", "instrucoes.md", lembrete))
        if (so_nomes := catalogo.progressivo(ajustes, self.extras)) or not nativas:
            partes += catalogo.catalogo(self.extras, so_nomes)
        return partes + temporarias(self.casa, ajustes, self._relogio, avisar)

    def responder(
        self,
        pedido: str,
        mostrar: Callable[[str], object] | None = None,
        *,
        ao_escrever: Escrita | None = None,
        imagens: Iterable[bytes] = (),
    ) -> Resposta:
        """Atende a um pedido. `mostrar` recebe uma linha por ferramenta usada."""
        inicio = time.perf_counter()
        if not (pedido := inofensivo(pedido).strip()):
            raise ErroDoKit(
                "O pedido está vazio. Escreva o que você quer, como “que dia é a prova?”."
            )
        ajustes = self.ajustes
        anterior = self.conversa.ultimo
        rastro, orcamento = Resposta(), self.orcamento
        orcamento.caber([do_pedido(pedido[: 50 * orcamento.limite])])  # um enorme para aqui
        rastro.fatos = self.busca.relevantes(
            pedido, f"{anterior.pedido} {anterior.resposta}".strip()
        )
        mensageiro = Mensageiro(self.modelo, orcamento, rastro, self.conversa.confianca)
        fatos = falas.ao_lado_do_pedido(rastro.fatos)
        base, extras = self._antes_do_pedido(mensageiro, [*fatos, do_pedido(pedido)], pedido)

        caixa, analise = self._caixa(pedido, extras, mensageiro, base), None
        if not ajustes.ferramentas_nativas:
            nomes, citados = [f.nome for f in extras], caixa.da_pasta.citados()
            analise = analisar(mensageiro, base, pedido, nomes, anterior.tipo, citados)
            rastro.tipo = analise.tipo
        plano = planejar(mensageiro, base, caixa, analise)
        base = plano.base if plano else base
        trechos = [] if plano or caixa.da_pasta.citados() else self._trechos(pedido, rastro)
        fatos += citacao.ao_lado_do_pedido(trechos)
        anexos, raciocinio = self._anexos(list(imagens), rastro), self._raciocinio(rastro)
        consulta = Consulta(mensageiro, base, fatos, rastro.tipo, anexos, raciocinio, ao_escrever)
        pedir = consulta.sob_esquema if analise else consulta.com_chamada_nativa

        try:
            turno = laco.rodar(pedir, plano or caixa, analise, orcamento, rastro, mostrar)
            if plano:
                plano.conferir(turno.chamadas)
            texto = mensageiro.confianca.sem_links_inventados(turno.resposta, rastro.partes)
            citado = citacao.citar(texto, " ".join([pedido, *rastro.fatos]), trechos)
            rastro.texto = inofensivo(com_a_fonte(citado, rastro.partes))
            self._anotar(replace(turno, resposta=texto))
        except Desistiu as motivo:
            rastro.texto, rastro.falhou = str(motivo), True
        finally:  # o que saiu da memória não pode voltar pela conversa
            self.conversa.apagar([c.argumentos["fato"] for c in _esquecidos(rastro.ferramentas)])
        for chamada in rastro.ferramentas:
            if chamada.nome in ECOADAS and not chamada.recusada:
                rastro.texto += f" [{uma_linha(chamada.resultado)}]"
        if not self.busca.com_vetores:
            rastro.avisar(SEM_VETORES)
        rastro.segundos = time.perf_counter() - inicio
        return rastro

    def _antes_do_pedido(
        self, mensageiro: Mensageiro, novas: list[Parte], pedido: str
    ) -> tuple[list[Parte], list[Ferramenta]]:
        """O que o modelo lê antes dos fatos e do pedido, e as ferramentas do aluno que valem."""
        fixas = self.partes_fixas(mensageiro.rastro.avisar)
        ajustes, extras, detalhes = self.ajustes, self.extras, []
        mensageiro.orcamento.caber(fixas + novas)  # um pedido grande demais para aqui
        if catalogo.progressivo(ajustes, extras):
            extras = catalogo.provaveis(pedido, extras, self.busca)
            detalhes = [] if ajustes.ferramentas_nativas else catalogo.catalogo(extras)
        escrita = self.notacao, ajustes.resumir_resultados
        if ajustes.compactar:
            compactar_se_preciso(
                self.conversa, mensageiro, fixas, detalhes + novas, *escrita, self._politica
            )
        return fixas + self.conversa.partes(*escrita) + detalhes, extras

    def _trechos(self, pedido: str, rastro: Resposta) -> list[Trecho]:
        """Uma pergunta leva trechos dos documentos, se nenhum fato se parece mais com ela."""
        if not self.ajustes.documentos or rastro.tipo not in ("pergunta", "recomendação", ""):
            return []
        if not (trechos := self.acervo.buscar(pedido, rastro.avisar)):
            return []
        textos = [*rastro.fatos, *(trecho.com_contexto for trecho in trechos)]
        return [] if {*self.busca.mais_parecido(pedido, textos)} & {*rastro.fatos} else trechos

    def _caixa(
        self, pedido: str, extras: list[Ferramenta], mensageiro: Mensageiro, base: list[Parte]
    ) -> Caixa:
        """As ferramentas deste pedido, com as guardas que elas consultam."""
        rastro, aprovar = mensageiro.rastro, self.pasta.aprovar
        autorizar = partial(mensageiro.confianca.autorizar, aprovar=aprovar)

        def confirmar(pergunta: str, opcoes: list[str]) -> str:
            return mensageiro.perguntar([*base, do_pedido(pergunta)], opcoes)

        da_memoria = DaMemoria(
            self.busca, pedido, rastro.fatos, self._relogio, autorizar, confirmar, aprovar
        )
        da_pasta = DaPasta(self.pasta, pedido, autorizar)
        vigiar = partial(
            mensageiro.confianca.vigiar, pedido=pedido, fatos=rastro.fatos, aprovar=aprovar
        )
        vigiadas, anteriores = [f.sob(vigiar) for f in extras], self.conversa.ultimo.chamadas
        return Caixa(pedido, da_memoria, da_pasta, vigiadas, self.ajustes, anteriores)

    def _anotar(self, turno: Turno) -> None:
        """O turno entra na conversa. De um esquecimento fica só o gesto, sem o fato."""
        if _esquecidos(turno.chamadas):
            gesto = Chamada("esquecer", {"fato": "…"}, "esquecido")
            turno = replace(turno, chamadas=[gesto])
        self.conversa.turnos.append(turno)

    def _raciocinio(self, rastro: Resposta) -> Json:
        if self.ajustes.raciocinio == "desligado":
            return {}
        if not self.modelo.sabe("thinking"):
            rastro.avisar(f"O modelo {self.modelo.nome} não tem raciocínio; segui sem ele.")
            return {}
        return {"think": ESFORCOS[self.ajustes.raciocinio]}

    def _anexos(self, imagens: list[bytes], rastro: Resposta) -> Json:
        if not imagens:
            return {}
        if self.ajustes.somente_texto or not self.modelo.sabe("vision"):
            rastro.avisar("Não enviei a imagem: `somente_texto` está ligado, ou o modelo não vê.")
            return {}
        return {"images": [base64.b64encode(imagem).decode() for imagem in imagens]}


def _esquecidos(chamadas: list[Chamada]) -> list[Chamada]:
    return [
        c for c in chamadas if c.nome == "esquecer" and not c.recusada and "fato" in c.argumentos
    ]
