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

NENHUMA = "nenhuma"


@dataclass(frozen=True)
class Passo:
    """O que o modelo escolheu: pedir ferramentas, ou responder. Vazio, se ele não disse nada."""

    pedidas: list[tuple[str, Json]] = field(default_factory=list)
    texto: str = ""
    cortado: bool = False


@dataclass(frozen=True)
class Consulta:
    """O que vai em todos os passos de um pedido: a `base`, os `fatos` e a fala do dono."""

    mensageiro: Mensageiro
    base: list[Parte]
    fatos: list[Parte]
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
            pergunta = _pergunta(turno.pedido, oferta, primeiro=len(partes) == 1)
            escolha = self.mensageiro.preencher(
                [*self.base, *self.fatos, *partes, do_pedido(pergunta)], esquema(oferta)
            )
            nome, argumentos = escolha.get("ferramenta"), escolha.get("argumentos")
            feitas = [(c.nome, c.argumentos) for c in turno.chamadas if not c.recusada]
            if nome != NENHUMA and (nome, argumentos) not in feitas:  # quem se repete já acabou
                inteiro = isinstance(nome, str) and isinstance(argumentos, dict)
                return Passo([(str(nome), dict(argumentos or {}))] if inteiro else [])
        # Numa tradução os fatos vazam, e depois de mudar a memória eles já estão velhos.
        mudou = self.tipo in ("guardar", "esquecer") and turno.chamadas
        fatos = [] if mudou or self.tipo == "tradução" else self.fatos
        troca = self._redigir(fatos, partes, correcao or self._fecho(turno.chamadas))
        if self.tipo == "pergunta" and fala_como_o_dono(troca.texto):
            # Mandado sempre, este lembrete faria o modelo responder até o que não sabe.
            troca = self._redigir(fatos, partes, molde("como_dono"))
        return Passo(texto=troca.texto, cortado=troca.cortada)

    def com_chamada_nativa(self, turno: Turno, oferta: Oferta, correcao: str) -> Passo:
        """Como na aula 3: o modelo vê as ferramentas no campo `tools`, e escreve o que quiser."""
        descricoes = [ferramenta.parte() for ferramenta in oferta.ferramentas]
        troca = self._redigir(self.fatos, falas.com_chamadas_nativas(turno) + descricoes, correcao)
        pedidas = [(chamada["name"], chamada["arguments"]) for chamada in troca.chamadas]
        return Passo(pedidas, troca.texto, troca.cortada)

    def _fecho(self, chamadas: list[Chamada]) -> str:
        """O lembrete que vem logo antes da resposta. Só manda dizer "Anotado" a quem anotou."""
        if chamadas and chamadas[-1].recusada:
            return molde("recusa")
        usadas = {chamada.nome for chamada in chamadas} - {"lembrar", "esquecer"}
        if usadas:
            return molde("contar" if usadas.issubset(falas.DE_CONFIANCA) else "responder")
        if any(parte.alheia for parte in self.fatos):
            return molde("com_documentos")
        so_disse = self.tipo in ("guardar", "esquecer") and not chamadas
        return fecho("conversa" if so_disse else self.tipo)

    def _redigir(self, fatos: list[Parte], partes: list[Parte], lembrete: str) -> Troca:
        fala, *resto = partes
        todas = [*self.base, *fatos, replace(fala, extra=self.anexos), *resto]
        todas += [do_pedido(lembrete)] if lembrete else []
        return self.mensageiro.enviar(todas, self.raciocinio, self.ao_escrever)


def _pergunta(pedido: str, oferta: Oferta, primeiro: bool) -> str:
    if oferta.trecho:
        return molde("etapa", trecho=oferta.trecho)
    if oferta.faltam:
        return molde("falta", pedido=pedido, nomes=" e ".join(oferta.faltam))
    if not primeiro:
        return molde("passo", pedido=pedido)
    avisos = [molde("existe", arquivo=nome) for nome in oferta.existem]  # ou o modelo o recriaria
    avisos += [molde("manter") for f in oferta.ferramentas if f.nome == "esquecer"]
    return " ".join([*avisos, molde("primeiro_passo")])


def esquema(oferta: Oferta) -> Json:
    """Uma alternativa por passo, como {"ferramenta": "ler_arquivo", "argumentos": {…}}.

    O nome vai num valor, e não numa chave: numa chave o modelo espera escrever "ferramenta" ou
    "resposta", e acaba ficando com o nome que por acaso começa parecido.
    """
    parametros = {ferramenta.nome: ferramenta.parametros for ferramenta in oferta.ferramentas}
    # Um `$ref` aponta para a raiz do esquema, e é para lá que as definições vão.
    definicoes = {n: d for p in parametros.values() for n, d in p.pop("$defs", {}).items()}
    passos = [objeto(ferramenta={"const": n}, argumentos=p) for n, p in parametros.items()]
    if oferta.pode_responder:
        passos.append(objeto(ferramenta={"const": NENHUMA}))
    return {"anyOf": passos, "$defs": definicoes}
