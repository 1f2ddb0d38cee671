"""O laço da aula 3, com todas as ferramentas no campo `tools`, e as mesmas conferências.

Serve a um modelo que não precisa de ajuda, e a um servidor sem logprobs nem resposta começada.
"""

from dataclasses import replace

from kit.agente.contexto.montagem import DE_LEITURA, Parte, do_modelo, do_pedido, do_resultado
from kit.agente.ferramentas import Ferramenta
from kit.agente.prompts import molde
from kit.agente.rastro import Chamada, Desistiu, Turno
from kit.agente.resposta_crua import e_crua
from kit.agente.vez import Vez
from kit.modelo.trocas import Json

DA_PASTA = [*DE_LEITURA, "acrescentar_linha", "remover_linha", "escrever_arquivo"]
TROPECOS = {
    "vazia": "o modelo devolveu uma resposta vazia",
    "chamada_em_texto": "o modelo escreveu uma chamada de ferramenta como texto",
    "sem_ferramenta": "o modelo não chamou nenhuma ferramenta, e nada foi feito",
}


def com_chamadas_nativas(turno: Turno) -> list[Parte]:
    """Como na aula 3: `tool_calls`, e mensagens com o papel `tool`."""
    partes = [do_pedido(turno.pedido)]
    for chamada in turno.chamadas:
        pedida = {"function": {"name": chamada.nome, "arguments": chamada.argumentos}}
        resultado = do_resultado(chamada.nome, chamada.resultado)
        partes.append(replace(do_modelo(""), extra={"tool_calls": [pedida]}))
        partes.append(replace(resultado, papel="tool", extra={"tool_name": chamada.nome}))
    return [*partes, do_modelo(turno.resposta)] if turno.resposta else partes


def rodar(vez: Vez, e_ordem: bool) -> str:
    """Um tropeço ganha uma segunda chance. `e_ordem`: o roteador viu um pedido de ação."""
    rastro, contexto = vez.rastro, vez.contexto
    correcao: list[Parte] = []
    for rodada in range(1, vez.ajustes.passos + 1):
        rastro.rodadas = rodada
        ferramentas = {ferramenta.nome: ferramenta for ferramenta in _todas(vez)}
        falas = com_chamadas_nativas(Turno(vez.pedido, chamadas=vez.chamadas))
        descricoes = [ferramenta.parte() for ferramenta in ferramentas.values()]
        troca = vez.falar([*contexto, *falas, *descricoes, *correcao], {})
        for pedida in troca.chamadas:
            _executar(vez, ferramentas, pedida["name"], pedida["arguments"])
        if troca.chamadas:
            correcao = []
            continue
        erro = _tropeco(troca.texto, faltou_agir=e_ordem and not vez.chamadas)
        if not erro:
            return vez.texto_final(troca)
        if correcao:
            raise Desistiu(f"Falhei: {TROPECOS[erro]}. Tente dizer de outro jeito.")
        rastro.avisar(f"Na rodada {rodada}, {TROPECOS[erro]}; pedi de novo.")
        correcao = [do_pedido(molde(erro))]
    raise Desistiu(molde("sem_rodadas", passos=str(vez.ajustes.passos)))


def _todas(vez: Vez) -> list[Ferramenta]:
    atuais = set(vez.pecas.busca.memoria.fatos())
    a_vista = [fato for fato in vez.rastro.fatos if fato in atuais]
    ferramentas = [Ferramenta(vez.memoria.lembrar, no_lugar_de=["", *a_vista])]
    if a_vista:
        ferramentas.append(Ferramenta(vez.memoria.esquecer, fato=a_vista))
    de_arquivo = [Ferramenta(getattr(vez.pasta, nome)) for nome in DA_PASTA]
    return [*ferramentas, Ferramenta(vez.memoria.desfazer), *de_arquivo, *vez.extras]


def _executar(vez: Vez, ferramentas: dict[str, Ferramenta], nome: str, argumentos: Json) -> None:
    anteriores = [(chamada.nome, chamada.argumentos) for chamada in vez.chamadas]
    if nome not in ferramentas:
        motivo = "essa ferramenta não foi oferecida neste passo"
        vez.anotar(Chamada.recusa(nome, argumentos, motivo))
    elif anteriores[-1:] == [(nome, argumentos)]:
        vez.anotar(Chamada.recusa(nome, argumentos, "você acabou de fazer esta mesma chamada"))
    else:
        vez.usar(ferramentas[nome], argumentos)


def _tropeco(texto: str, faltou_agir: bool) -> str:
    """A chave de TROPECOS, ou "" se o texto serve."""
    if not texto.strip():
        return "vazia"
    if e_crua(texto):
        return "chamada_em_texto"
    return "sem_ferramenta" if faltou_agir else ""
