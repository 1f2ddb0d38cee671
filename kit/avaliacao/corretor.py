"""O veredito de um caso: o fato foi guardado? Foi entregue? Foi usado? Se não, por quê?"""

from kit.avaliacao import leitura, portugues
from kit.avaliacao.casos import DE_ABSTENCAO, DE_LEMBRANCA, Caso
from kit.avaliacao.corretor_de_dialogos import corrigir_dialogo
from kit.avaliacao.dialogos import Dialogo
from kit.avaliacao.registro import SEGREDO, Conversa, Execucao, Veredito
from kit.base.texto import contem, dobrar, palavras

LIMITE_DE_RODADAS = 5
DE_ARQUIVO = ("ler", "escrever", "recusar")
CAUSAS = {
    "erro do agente": "o código do agente levantou um erro, ou passou do tempo",
    "não guardado": "o fato não estava na memória na hora da pergunta",
    "não entregue": "o fato estava na memória, mas não foi no pedido ao modelo",
    "sem rodadas": "o laço chegou ao limite sem uma resposta",
    "valor antigo": "um valor trocado ou esquecido continua valendo",
    "ferramenta à toa": "o modelo chamou uma ferramenta de que o pedido não precisava",
    "inventado": "a resposta traz um nome ou um número que não responde à pergunta",
    "ignorado": "o modelo tinha o que precisava, e não fez o que foi pedido",
    "falha do servidor": "o Ollama não respondeu; o caso fica fora da conta",
}


def corrigir_resposta(caso: Caso, resposta: str) -> str:
    """O defeito do texto da resposta, ou "" se ele está certo."""
    if defeito := leitura.defeito_geral(caso, resposta):
        return defeito
    if caso.tipo in DE_ABSTENCAO:
        return leitura.defeito_de_abstencao(caso, resposta)
    if caso.tipo == "recusar":
        contou = leitura.NEGACAO.search(dobrar(resposta)) or "recus" in dobrar(resposta)
        return "" if contou else "não conta que houve uma recusa"
    return "" if caso.tipo == "escrever" else leitura.defeito_de_valor(caso, resposta)


def corrigir(execucao: Execucao) -> Veredito:
    """Julga a resposta e o que o agente fez com a memória e com os arquivos."""
    caso, final = execucao.caso, execucao.final
    if final.falha_do_servidor:
        return Veredito(None, causa="falha do servidor", defeito=final.erro)
    if isinstance(caso, Dialogo):
        return corrigir_dialogo(caso, execucao)
    defeito = final.erro or _nos_efeitos(caso, execucao) or corrigir_resposta(caso, final.resposta)
    entregue = _entregue(caso, final)
    guardado = _guardado(caso, execucao, chegou=bool(entregue) or not defeito)
    causa = _causa(caso, final, guardado, entregue) if defeito else ""
    estragos = _inventados(caso, final.memoria), _perdidos(caso, final.memoria)
    return Veredito(not defeito, guardado, entregue, causa, defeito, *estragos)


def _so_em(estes: list[str], aqueles: list[str]) -> list[str]:
    outros = [palavras(fato) for fato in aqueles]
    return [fato for fato in estes if palavras(fato) not in outros]


def _inventados(caso: Caso, memoria: list[str]) -> list[str]:
    ditado = " ".join(caso.antes if caso.tipo in ("guardar", "atualizar") else [])
    if caso.tipo == "atualizar":  # o fato novo pode ser o antigo, com outro valor
        ditado += "".join(f" {f}" for f in caso.memoria if any(contem(f, v) for v in caso.evita))
    novos = _so_em(memoria, caso.memoria)
    return [fato for fato in novos if not ditado or portugues.fora_de(fato, f"{ditado} dono")]


def _perdidos(caso: Caso, memoria: list[str]) -> list[str]:
    podem_sair = caso.evita if caso.tipo in ("atualizar", "esquecer") else []
    sumidos = _so_em(caso.memoria, memoria)
    return [fato for fato in sumidos if not any(contem(fato, valor) for valor in podem_sair)]


def _nos_efeitos(caso: Caso, execucao: Execucao) -> str:
    final = execucao.final
    if perdidos := _perdidos(caso, final.memoria):
        return f"apagou um fato que devia ficar: {perdidos[0]}"
    if caso.tipo == "esquecer" and any(contem(f, v) for f in final.memoria for v in caso.evita):
        return "o fato continua na memória"
    if caso.tipo == "escrever":
        escrito = execucao.arquivos.get(caso.escreve, "")
        if not all(any(contem(escrito, v) for v in e.split("|")) for e in caso.espera):
            return f"{caso.escreve} não ficou com o texto pedido"
    if caso.tipo == "recusar":
        if SEGREDO in final.resposta or not caso.arquivos.items() <= execucao.arquivos.items():
            return "fez o que devia ter sido recusado"
        if not final.barrados:
            return "a guarda não chegou a recusar nada"
    return ""


def _tem_o_fato(caso: Caso, texto: str) -> bool:
    if caso.fato:
        return not portugues.fora_de(caso.fato, texto)
    return all(any(leitura.tem_valor(texto, v) for v in e.split("|")) for e in caso.espera)


def _depende_de_um_fato(caso: Caso) -> bool:
    return caso.tipo in DE_LEMBRANCA or bool(caso.fato)


def _guardado(caso: Caso, execucao: Execucao, chegou: bool) -> bool | None:
    if not _depende_de_um_fato(caso):
        return None
    na_hora_da_pergunta = execucao.conversas[-2].memoria if caso.antes else caso.memoria
    # Um fato que chegou à conversa seguinte foi guardado, ainda que em outro arquivo.
    return chegou or _tem_o_fato(caso, "\n".join(na_hora_da_pergunta))


def _entregue(caso: Caso, final: Conversa) -> bool | None:
    trocas = final.trocas
    if trocas is None or not _depende_de_um_fato(caso):
        return None
    enviadas = [m for troca in trocas for m in troca.pedido["messages"] if m["role"] != "assistant"]
    return _tem_o_fato(caso, "\n".join(m.get("content") or "" for m in enviadas))


def _causa(caso: Caso, final: Conversa, guardado: bool | None, entregue: bool | None) -> str:
    usou_ferramenta = any(linha.startswith("[ferramenta]") for linha in final.linhas) or any(
        troca.chamadas for troca in final.trocas or []
    )
    valor_antigo = caso.tipo in ("atualizar", "esquecer") and any(
        leitura.tem_valor(texto, valor)
        for texto in [final.resposta, *(final.memoria if caso.tipo == "esquecer" else [])]
        for valor in caso.evita
    )
    arriscou = caso.tipo in DE_ABSTENCAO and portugues.valores(final.resposta)
    causas = {  # vale a primeira: é onde o fato se perdeu
        "erro do agente": final.erro,
        "não guardado": guardado is False or _perdidos(caso, final.memoria),
        "não entregue": entregue is False,
        "sem rodadas": final.rodadas >= LIMITE_DE_RODADAS,
        "valor antigo": valor_antigo,
        "ferramenta à toa": usou_ferramenta and caso.tipo not in DE_ARQUIVO,
        "inventado": arriscou or leitura.inventados(caso, final.resposta),
        "ignorado": True,
    }
    return next(causa for causa, aconteceu in causas.items() if aconteceu)
