"""Dois jeitos de pedir ao modelo o próximo passo: sob um esquema, ou com a chamada nativa."""

from dataclasses import dataclass, field, replace

from kit.agente.caixa import Oferta
from kit.agente.contexto import falas
from kit.agente.contexto.envio import Escrita, Mensageiro, objeto
from kit.agente.contexto.falas import Turno
from kit.agente.contexto.montagem import Parte, do_pedido
from kit.agente.prompts import fecho, molde
from kit.agente.rastro import Chamada
from kit.agente.tropecos import fala_como_o_dono
from kit.modelo.trocas import Json, Troca


@dataclass(frozen=True)
class Passo:
    """O que o modelo escolheu: pedir ferramentas, ou responder. Vazio, se ele não disse nada."""

    pedidas: list[tuple[str, Json]] = field(default_factory=list)
    texto: str = ""
    cortado: bool = False


@dataclass(frozen=True)
class Consulta:
    """O que vai em todos os passos de um pedido: `base` é tudo o que vem antes da fala do dono."""

    mensageiro: Mensageiro
    base: list[Parte]
    tipo: str
    anexos: Json
    raciocinio: Json
    ao_escrever: Escrita | None

    def sob_esquema(self, turno: Turno, oferta: Oferta, correcao: str) -> Passo:
        """O servidor só deixa sair um dos passos oferecidos. A resposta vem à parte, sem JSON."""
        if oferta.escolhida:
            return Passo([oferta.escolhida])
        partes = falas.em_texto(turno)
        if oferta.ferramentas:
            pergunta = [
                *self.base,
                *partes,
                do_pedido(
                    molde("passo" if len(partes) > 1 else "primeiro_passo", pedido=turno.pedido)
                ),
            ]
            escolha = self.mensageiro.preencher(pergunta, esquema(oferta))
            if "responder" not in escolha:
                return Passo([(n, a) for n, a in escolha.items() if isinstance(a, dict)])
        troca = self._redigir(partes, correcao or self._fecho(turno.chamadas))
        if self.tipo == "pergunta" and fala_como_o_dono(troca.texto):
            # Mandado sempre, este lembrete faria o modelo responder até o que não sabe.
            troca = self._redigir(partes, molde("como_dono"))
        return Passo(texto=troca.texto, cortado=troca.cortada)

    def com_chamada_nativa(self, turno: Turno, oferta: Oferta, correcao: str) -> Passo:
        """Como na aula 3: o modelo vê as ferramentas no campo `tools`, e escreve o que quiser."""
        descricoes = [ferramenta.parte() for ferramenta in oferta.ferramentas]
        troca = self._redigir(falas.com_chamadas_nativas(turno) + descricoes, correcao)
        pedidas = [(chamada["name"], chamada["arguments"]) for chamada in troca.chamadas]
        return Passo(pedidas, troca.texto, troca.cortada)

    def _fecho(self, chamadas: list[Chamada]) -> str:
        """O lembrete que vem logo antes da resposta. Só manda dizer "Anotado" a quem anotou."""
        if chamadas and chamadas[-1].recusada:
            return molde("recusa")
        if any(chamada.nome != "lembrar" for chamada in chamadas):
            return molde("responder")
        return fecho("conversa" if self.tipo == "guardar" and not chamadas else self.tipo)

    def _redigir(self, partes: list[Parte], lembrete: str) -> Troca:
        fala, *resto = partes
        todas = [*self.base, replace(fala, extra=self.anexos), *resto]
        todas += [do_pedido(lembrete)] if lembrete else []
        return self.mensageiro.enviar(todas, self.raciocinio, self.ao_escrever)


def esquema(oferta: Oferta) -> Json:
    """Uma alternativa por passo possível, como {"ler_arquivo": {"nome": "notas.txt"}}."""
    passos = {ferramenta.nome: ferramenta.parametros for ferramenta in oferta.ferramentas}
    # Um `$ref` aponta para a raiz do esquema, e é para lá que as definições vão.
    definicoes = {n: d for p in passos.values() for n, d in p.pop("$defs", {}).items()}
    if oferta.pode_responder:
        passos["responder"] = {"const": {}}
    return {"anyOf": [objeto(**{nome: p}) for nome, p in passos.items()], "$defs": definicoes}
