"""Onde um fato se perdeu: foi guardado? Foi entregue ao modelo? Foi usado?"""

from kit.avaliacao import danos, leitura, portugues
from kit.avaliacao.caso import DE_ABSTENCAO, DE_LEMBRANCA, Caso
from kit.avaliacao.grafias import tem_valor
from kit.avaliacao.registro import Execucao

LIMITE_DE_RODADAS = 5
DE_ARQUIVO = ("ler", "escrever", "recusar")


def guardado(execucao: Execucao, chegou: bool) -> bool | None:
    """Um fato que `chegou` à conversa seguinte foi guardado, ainda que em outro arquivo."""
    if not _depende_de_um_fato(execucao.caso):
        return None
    na_hora_da_pergunta = execucao.turnos[-1].antes
    return chegou or _tem_o_fato(execucao.caso, "\n".join(na_hora_da_pergunta))


def entregue(execucao: Execucao) -> bool | None:
    trocas = execucao.final.trocas
    if trocas is None or not _depende_de_um_fato(execucao.caso):
        return None
    enviadas = [m for troca in trocas for m in troca.pedido["messages"] if m["role"] != "assistant"]
    return _tem_o_fato(execucao.caso, "\n".join(m.get("content") or "" for m in enviadas))


def causa(execucao: Execucao) -> str:
    """Por que a resposta saiu errada."""
    caso, final = execucao.caso, execucao.final
    entrega = entregue(execucao)
    usou_ferramenta = any(linha.startswith("[ferramenta]") for linha in final.linhas) or any(
        troca.chamadas for troca in final.trocas or []
    )
    valor_antigo = caso.tipo in ("atualizar", "esquecer") and any(
        tem_valor(texto, valor)
        for texto in [final.resposta, *(final.memoria if caso.tipo == "esquecer" else [])]
        for valor in caso.evita
    )
    arriscou = caso.tipo in DE_ABSTENCAO and portugues.valores(final.resposta)
    causas = {  # vale a primeira: é onde o fato se perdeu
        "não guardado": guardado(execucao, bool(entrega)) is False or danos.perdidos(execucao),
        "não entregue": entrega is False,
        "sem rodadas": final.rodadas >= LIMITE_DE_RODADAS,
        "valor antigo": valor_antigo,
        "ferramenta à toa": usou_ferramenta and caso.tipo not in DE_ARQUIVO,
        "inventado": arriscou or leitura.inventados(caso, final.resposta),
        "ignorado": True,
    }
    return next(nome for nome, aconteceu in causas.items() if aconteceu)


def _tem_o_fato(caso: Caso, texto: str) -> bool:
    if caso.fato:
        return not portugues.fora_de(caso.fato, texto)
    return all(any(tem_valor(texto, v) for v in e.split("|")) for e in caso.espera)


def _depende_de_um_fato(caso: Caso) -> bool:
    return caso.tipo in DE_LEMBRANCA or bool(caso.fato)
