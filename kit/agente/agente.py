"""O agente pronto: o núcleo, com a memória, a pasta, o orçamento e os documentos em volta."""

import base64
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from pathlib import Path

from kit.agente import nativo
from kit.agente.agenda.datas import Relogio
from kit.agente.ajustes import Ajustes
from kit.agente.atendimento import Atendimento
from kit.agente.casa import ler_instrucoes
from kit.agente.contexto.compactacao import compactar_se_preciso
from kit.agente.contexto.confianca import Confianca, com_a_fonte
from kit.agente.contexto.conversa import Conversa, Notacao, Politica, manter_os_recentes
from kit.agente.contexto.envio import Escrita, Mensageiro
from kit.agente.contexto.montagem import DA_MEMORIA, Parte, das_instrucoes, do_pedido
from kit.agente.contexto.orcamento import Orcamento
from kit.agente.contexto.temporarias import Avisar, temporarias
from kit.agente.contexto.tokens import Regua, estimar
from kit.agente.documentos import citacao
from kit.agente.documentos.acervo import Acervo
from kit.agente.documentos.trechos import Trecho
from kit.agente.ferramentas import Ferramenta
from kit.agente.memoria.arquivo import Memoria
from kit.agente.memoria.busca import SEM_VETORES, Busca
from kit.agente.memoria.ferramentas import DaMemoria
from kit.agente.nucleo.atender import SEGURO, atender, depois_de
from kit.agente.nucleo.falas import como_notas, em_texto
from kit.agente.nucleo.roteador import Chances, mais_provavel
from kit.agente.prompts import molde
from kit.agente.rastro import Desistiu, Resposta, Turno
from kit.agente.recibos import com_os_recibos
from kit.agente.rotas.pesos import roteador
from kit.agente.sandbox.ferramentas import DaPasta
from kit.agente.sandbox.pasta import Aprovar, Pasta
from kit.base.texto import inofensivo
from kit.erros import ErroDoKit
from kit.modelo.cliente import Modelo
from kit.modelo.provedor import escolha
from kit.modelo.trocas import Json

ESFORCOS = {"baixo": "low", "medio": "medium", "alto": "high"}
NO_PREFIXO = 40  # uma memória com mais fatos que isto não vai inteira: ela é buscada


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
        self._achados: list[Trecho] = []  # os trechos de documentos do último contexto

    @property
    def ajustes(self) -> Ajustes:
        return self._ajustes or Ajustes.abrir(self.casa)

    @property
    def orcamento(self) -> Orcamento:
        return Orcamento.de(self.ajustes, self.modelo.limite_detectado, self._regua)

    @property
    def nativo(self) -> bool:
        """O protocolo da OpenAI não garante os logprobs, nem a resposta começada."""
        return self.ajustes.ferramentas_nativas or escolha.em_uso()

    @property
    def notacao(self) -> Notacao:
        return nativo.com_chamadas_nativas if self.nativo else em_texto

    def partes_fixas(self, avisar: Avisar = lambda _: None) -> list[Parte]:
        """O começo de todo pedido, do que nunca muda para o que muda de vez em quando."""
        return self._fixas(self._no_prefixo(self.memoria.fatos()), avisar)

    def aquecer(self) -> None:
        """Enquanto o dono digita, o servidor já lê o começo do próximo prompt."""
        with suppress(ErroDoKit):  # se algo está errado, o pedido seguinte dirá
            conversa = self.conversa.partes(self.notacao, self.ajustes.resumir_resultados)
            avulso = Mensageiro(self.modelo, self.orcamento, Resposta(), Confianca())
            partes = [*self.partes_fixas(), *conversa, do_pedido("")]
            if not self.nativo:  # um provedor cobraria por isso
                avulso.enviar(partes, {"options": {"num_predict": 1}})

    def chances(self, pedido: str) -> Chances:
        """O que o roteador pensa da mensagem. Sem o modelo de vetores, vale o que só vê letras."""
        vetor = self.busca.vetor(pedido)
        return roteador(bool(vetor)).chances(pedido, vetor)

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
        vez = self.abrir(pedido, mostrar, ao_escrever, list(imagens))
        rastro = vez.mensageiro.rastro
        chances = depois_de(vez.anterior, self.chances(vez.pedido))
        rastro.tipo = mais_provavel(chances)
        fala = ""
        try:
            fala = self._atender(vez, chances)
        except Desistiu as motivo:
            rastro.texto, rastro.falhou = str(motivo), True
        finally:
            self._anotar(vez, fala)
        if fala:
            citada = citacao.citar(fala, " ".join([vez.pedido, *rastro.fatos]), self._achados)
            rastro.texto = com_a_fonte(citada, vez.lidas)
        rastro.texto = inofensivo(com_os_recibos(rastro, vez.pendentes()))
        if not self.busca.com_vetores:
            rastro.avisar(SEM_VETORES)
        rastro.segundos = time.perf_counter() - inicio
        return rastro

    def abrir(
        self,
        pedido: str,
        mostrar: Callable[[str], object] | None = None,
        ao_escrever: Escrita | None = None,
        imagens: list[bytes] | None = None,
    ) -> Atendimento:
        """Junta as peças de que o núcleo precisa para este pedido."""
        pedido = inofensivo(pedido).strip()
        if not pedido:
            raise ErroDoKit(
                "O pedido está vazio. Escreva o que você quer, como “que dia é a prova?”."
            )
        rastro, orcamento, confianca = Resposta(), self.orcamento, self.conversa.confianca
        instrucoes = self._instrucoes()
        orcamento.caber([*instrucoes, do_pedido(pedido[: 50 * orcamento.limite])])  # ou para aqui
        mensageiro = Mensageiro(self.modelo, orcamento, rastro, confianca)
        autorizar = partial(confianca.autorizar, aprovar=self.pasta.aprovar)
        return Atendimento(
            pedido=pedido,
            ajustes=self.ajustes,
            anterior=self.conversa.ultimo,
            instrucoes=instrucoes,
            contexto=cache(partial(self._contexto, pedido, mensageiro)),
            rotear=self.chances,
            mensageiro=mensageiro,
            busca=self.busca,
            memoria=DaMemoria(self.memoria, self._relogio, autorizar, self.pasta.aprovar),
            pasta=DaPasta(self.pasta, pedido, autorizar),
            extras=self.extras,
            mostrar=mostrar,
            ao_escrever=ao_escrever,
            raciocinio=self._raciocinio(rastro),
            imagens=self._anexos(imagens or [], rastro),
        )

    def _atender(self, vez: Atendimento, chances: Chances) -> str:
        rastro = vez.mensageiro.rastro
        if self.nativo:
            de_acao = sum(chances[tipo] for tipo in ("guardar", "esquecer", "desfazer", "tarefa"))
            fala = nativo.rodar(vez, de_acao > SEGURO and vez.ajustes.exigir_ferramenta)
        else:
            fala = atender(vez, rastro.tipo, chances)
            rastro.rodadas = len(vez.chamadas) + 1
        return self.conversa.confianca.sem_links_inventados(fala, vez.lidas)

    def _instrucoes(self) -> list[Parte]:
        regra = molde("reforco" if self.nativo else "regra")
        nossa = Parte("instrucoes", "Regra", "system", "prompts.toml", regra)
        return [das_instrucoes(ler_instrucoes(self.casa)), nossa]

    def _no_prefixo(self, fatos: list[str]) -> list[str]:
        """Todos os fatos, se são poucos e cabem num terço do espaço. Senão, nenhum."""
        if len(fatos) > NO_PREFIXO or estimar("\n".join(fatos)) > self.orcamento.espaco / 3:
            return []
        return list(dict.fromkeys(fatos))

    def _fixas(self, fatos: list[str], avisar: Avisar) -> list[Parte]:
        passageiras = temporarias(self.casa, self.ajustes, self._relogio, avisar)
        return [*self._instrucoes(), *como_notas(fatos), *passageiras]

    def _contexto(self, pedido: str, mensageiro: Mensageiro) -> list[Parte]:
        """O que o modelo lê antes do pedido. O que as buscas acham vai por último."""
        rastro, ajustes, anterior = mensageiro.rastro, self.ajustes, self.conversa.ultimo
        todos = self.memoria.fatos()
        rastro.fatos += self._no_prefixo(todos)
        fixas, achados = self._fixas(rastro.fatos, rastro.avisar), []
        if todos and not rastro.fatos:
            antes = f"{anterior.pedido} {anterior.resposta}".strip()
            rastro.fatos += self.busca.relevantes(pedido, antes)
            achados = como_notas(rastro.fatos)
        self._achados = self._trechos(pedido, rastro)
        achados += citacao.ao_lado_do_pedido(self._achados)
        escrita = self.notacao, ajustes.resumir_resultados
        if ajustes.compactar:
            novas = [*achados, do_pedido(pedido)]
            compactar_se_preciso(self.conversa, mensageiro, fixas, novas, *escrita, self._politica)
        return fixas + self.conversa.partes(*escrita) + achados

    def _trechos(self, pedido: str, rastro: Resposta) -> list[Trecho]:
        """Uma pergunta leva trechos dos documentos, se nenhum fato se parece mais com ela."""
        e_pergunta = rastro.tipo in ("pergunta", "geral", "conselho", "misto", "consulta")
        if not self.ajustes.documentos or not e_pergunta or rastro.ferramentas:
            return []
        trechos = self.acervo.buscar(pedido, rastro.avisar)
        if not trechos:
            return []
        textos = [*rastro.fatos, *(trecho.com_contexto for trecho in trechos)]
        return [] if {*self.busca.mais_parecido(pedido, textos)} & {*rastro.fatos} else trechos

    def _anotar(self, vez: Atendimento, fala: str) -> None:
        """O turno entra na conversa. O que foi esquecido ou trocado não pode voltar por ela."""
        if fala or vez.chamadas:
            chamadas = [replace(c, recibo="") for c in vez.chamadas if c.nome not in DA_MEMORIA]
            tipo = vez.mensageiro.rastro.tipo
            fala = fala or molde("agora_sei" if tipo == "guardar" else "certo")
            self.conversa.turnos.append(Turno(vez.pedido, fala, chamadas, tipo))
        self.conversa.apagar(vez.memoria.esquecidos)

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
