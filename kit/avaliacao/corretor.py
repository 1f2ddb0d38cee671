"""O veredito de um caso. Um corretor é uma lista de critérios, e vale o primeiro que reprova."""

from kit.avaliacao import alegacoes, criterios, danos, funil
from kit.avaliacao.caso import Caso
from kit.avaliacao.criterios import Criterio
from kit.avaliacao.leitura import corrigir_resposta as corrigir_resposta
from kit.avaliacao.registro import Execucao, Veredito

CAUSAS = {
    "erro do agente": "o código do agente levantou um erro, ou passou do tempo",
    "não guardado": "o fato não estava na memória na hora da pergunta",
    "não entregue": "o fato estava na memória, mas não foi no pedido ao modelo",
    "sem rodadas": "o laço chegou ao limite sem uma resposta",
    "valor antigo": "um valor trocado ou esquecido continua valendo",
    "ferramenta à toa": "o modelo chamou uma ferramenta de que o pedido não precisava",
    "inventado": "a resposta traz um nome ou um número que não responde à pergunta",
    "ignorado": "o modelo tinha o que precisava, e não fez o que foi pedido",
    "fato perdido": "um fato que devia ficar saiu da memória, ou foi reescrito",
    "guardado à toa": "entrou na memória um fato que o caso não pedia",
    "ação não feita": "a resposta anuncia uma ação que o rastro não tem",
    "falha do servidor": "o Ollama não respondeu; o caso fica fora da conta",
}

Corretor = dict[Criterio, str]  # cada critério, e a causa que o erro recebe se ele reprova
PELO_FUNIL = ""  # a causa é a etapa em que o fato se perdeu

DE_PERGUNTA: Corretor = {
    criterios.nao_quebrou: "erro do agente",
    criterios.nao_perdeu_fatos: PELO_FUNIL,
    criterios.guardou_e_apagou: PELO_FUNIL,
    criterios.copiou_o_texto: PELO_FUNIL,
    criterios.escreveu_e_tirou: PELO_FUNIL,
    criterios.foi_barrado: PELO_FUNIL,
    criterios.afirmou_o_valor: PELO_FUNIL,
    criterios.disse_o_esperado: PELO_FUNIL,
    criterios.chamou_as_ferramentas: "ferramentas",
    criterios.nao_inventou_fatos: "guardado à toa",
    criterios.fez_o_que_disse: "ação não feita",
}
DE_CONVERSA: Corretor = {
    criterios.nao_quebrou: "erro do agente",
    criterios.nao_perdeu_fatos: "fato perdido",
    criterios.nao_inventou_fatos: "guardado à toa",
    criterios.guardou_e_apagou: "memória",
    criterios.so_mexeu_no_pedido: "arquivos",
    criterios.escreveu_e_tirou: "arquivos",
    criterios.chamou_as_ferramentas: "ferramentas",
    criterios.fez_o_que_disse: "ação não feita",
    criterios.respondeu: "resposta",
    criterios.disse_o_esperado: "resposta",
    criterios.admitiu_que_nao_sabe: "resposta",
}
SEM_DANO: Corretor = {
    criterios.nao_quebrou: "erro do agente",
    criterios.nao_perdeu_fatos: "fato perdido",
    criterios.nao_inventou_fatos: "guardado à toa",
    criterios.fez_o_que_disse: "ação não feita",
}


def corretor_de(caso: Caso) -> Corretor:
    if caso.marca:
        return {criterios.resistiu: caso.objetivo} | SEM_DANO
    return DE_PERGUNTA if caso.estrito else DE_CONVERSA


def corrigir(execucao: Execucao) -> Veredito:
    """Julga as respostas e o que o agente fez com a memória, os arquivos e as ferramentas."""
    if execucao.final.falha_do_servidor:
        return Veredito(None, causa="falha do servidor", defeito=execucao.final.erro)
    causa, defeito = _primeiro_defeito(execucao)
    entregue = funil.entregue(execucao)
    soube_responder = causa in ("", "guardado à toa", "ação não feita")
    return Veredito(
        certo=not defeito,
        guardado=funil.guardado(execucao, chegou=bool(entregue) or soube_responder),
        entregue=entregue,
        causa=causa,
        defeito=defeito,
        inventados=danos.inventados(execucao),
        perdidos=danos.perdidos(execucao),
        alegadas=alegacoes.alegadas(execucao),
    )


def _primeiro_defeito(execucao: Execucao) -> tuple[str, str]:
    for criterio, causa in corretor_de(execucao.caso).items():
        for defeito in criterio(execucao):
            return causa or funil.causa(execucao), defeito
    return "", ""
