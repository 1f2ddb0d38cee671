"""Reconhece uma pergunta, com ou sem forma de pergunta, e separa o que ela quer saber."""

import re

from kit.agente.portugues import (
    EXPRESSOES,
    LISTAS,
    conteudo,
    especificas,
    oracoes,
    simples,
    tem,
    valores,
    verbo_do_dono,
)
from kit.agente.texto import dobrar, palavras

# Um verbo de pedir, seguido do que se pede: "me passa o…", "preciso do…", "quero saber se…".
PEDE_UM_DADO = re.compile(
    rf"{EXPRESSOES['pedir']}(?: (?:ai|aqui|logo|so|ainda|de novo|p[a]?ra mim))*"
    r" (?=(?:d?[oa]s?|meus?|minhas?|(?:\w+ )?(?:qu\w+|onde|como)|se)\b)"
)
# "nome da minha tia" e "meu armário da academia": só o assunto, sem verbo nenhum.
SEM_VERBO = r"(e )?([oa] )?(\w+ d[oa] )?(meu|minha)s? \w+( (d[eoa]|n[oa]) \w+)?"


def e_pergunta(pedido: str) -> bool:
    """Com ou sem ponto de interrogação."""
    texto = simples(" ".join(oracoes(pedido)))
    return bool(
        ("?" in texto and not so_confirma(texto))
        or any(map(_pergunta_algo, oracoes(pedido)))
        or re.fullmatch(SEM_VERBO, texto.strip(".!"))
    )


def so_confirma(texto: str) -> bool:
    """O ponto de interrogação é de um "tá?" ou de um "pode anotar?" no fim da frase."""
    fim = rf"[,.] *(?:{EXPRESSOES['enfeite']}|(?:pode )?(?:anot|guard)\w*(?: \w+)?) *\?+$"
    return bool(re.search(fim, texto))


def _pergunta_algo(oracao: str) -> bool:
    texto = simples(oracao)
    if valores(oracao) and re.search(r"\b(quem|onde) (?!e )\w.* e\b", texto):
        return False  # "quem rega as plantas é o Tonho" já traz a resposta
    return bool(
        _abre_com_interrogativa(texto)
        or re.search(r"\b(qual|quais|quant[oa]s|cade|que horas?)\b", texto)
        or re.search(r"\b(onde|quem|quando|quanto|que|chama|chama como)( mesmo)?\W*$", texto)
        or re.search(r"\b(quem|onde) (e|fica|esta) ([oa] )?(meu|minha)\b", texto)
        or PEDE_UM_DADO.search(texto)
    )


def _abre_com_interrogativa(texto: str) -> bool:
    if re.match(r"(eu )?(como(?<=eu como)|(quero|queria|preciso|gostaria)( de)? que)\b", texto):
        return False  # "eu como peixe", "quero que você…"
    resto = [palavra for palavra in palavras(texto) if palavra not in LISTAS["preambulo"]]
    exclama = resto[:1] == ["que"] and (len(resto) == 2 or texto.endswith("!"))  # "que calor"
    return bool(resto) and resto[0] in LISTAS["interrogativas"] and not exclama


def o_que_pergunta(pedido: str) -> str:
    """De "tô na farmácia, me diz aí qual é o meu remédio", só "qual é o meu remédio"."""
    trechos: list[str] = []
    assuntos = []
    for oracao in oracoes(pedido):
        incompleta = trechos and not especificas(" ".join(trechos))  # "me diz uma coisa: …"
        if incompleta or oracao.endswith("?") or _pergunta_algo(oracao):
            trechos.append(_sem_rodeios(oracao))
        else:
            assuntos += re.findall(r"\b(?:meu|minha)s? \w+", oracao, re.IGNORECASE)
    pergunta = " ".join(trecho for trecho in trechos if conteudo(trecho) or tem("pronomes", trecho))
    # Em "vou visitar meu tio. Onde ele mora?", o assunto ficou na outra oração.
    if tem("pronomes", pergunta) or not fala_do_dono(pergunta):
        pergunta = " ".join([*assuntos[-1:], pergunta]).strip()
    return pergunta if especificas(pergunta) else " ".join(oracoes(pedido))


def _sem_rodeios(oracao: str) -> str:
    """Começa depois do verbo de pedir, ou na palavra que pergunta, e para no "mesmo"."""
    texto = dobrar(oracao)
    if pede := PEDE_UM_DADO.search(texto):
        inicio = pede.end()
    elif interrogativa := re.search(r"\b(qual|quais|quem|onde) (e|sao|eu)\b.*\b(meu|minha)", texto):
        inicio = interrogativa.start() if not fala_do_dono(texto[: interrogativa.start()]) else 0
    else:
        inicio = 0
    resto = " ".join(oracao.split()[texto[:inicio].count(" ") :])
    resto = resto if conteudo(resto) else oracao
    ate_o_mesmo = re.sub(r" mesmo(?: \w+){1,2}(\W*)$", r" mesmo\1", resto)
    return ate_o_mesmo if especificas(ate_o_mesmo) and fala_do_dono(ate_o_mesmo) else resto


def fala_do_dono(pedido: str) -> bool:
    """Está na primeira pessoa, com pronome ("meu barco") ou só pelo verbo ("onde estudei")."""
    ditas = palavras(re.sub(r"\b(?:para|pra) mim\b", "", simples(pedido)))
    texto = " ".join(ditas)
    if tem("primeira_pessoa", texto) or re.search(EXPRESSOES["do_dono"], texto):
        return True
    abrem = ("", "onde", "quando", "agora", "nao", "tambem", "me", "ontem")
    pares = zip(["", *ditas], ditas, strict=False)
    return any(verbo_do_dono(palavra) for antes, palavra in pares if antes in abrem)


def pede_conselho(pedido: str) -> bool:
    """Em "como eu faço pão?" há um "eu", mas a resposta não está na memória."""
    texto = re.sub(r"\bnao (posso|devo|como)\b|\bpoderia me\b|\bmelhor amig", "", simples(pedido))
    como_fazer = r"\bcomo (e que |que )?(eu \w+o|faco|consigo|\w+[aei]r)\b|\bpor que\b"
    if tem("conselho", texto) or re.search(r"\bajud\w+ (a|com|n[oa])\b", texto):
        return True
    return bool(re.search(como_fazer, texto)) and e_pergunta(pedido)
