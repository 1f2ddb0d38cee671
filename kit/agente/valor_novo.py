"""Numa atualização, acha o valor novo: o "Uno" de "vendi o Fusca e comprei um Uno"."""

import re

from kit.agente.portugues import EXPRESSOES, conteudo, fora_de, ordena, simples, tem, valores
from kit.agente.texto import contem, palavras

ARTIGO = r"(?: [oa]s?| uma?| dia)"
LIGACOES_IGUAIS = ["em|no|na", "para|pra|pro|pelo|pela", "chama|chamo|e"]
# Um número ou um nome próprio, que pode ter várias palavras, com o artigo que houver antes.
VALOR = re.compile(
    r"(?<=[^.!?] )(?P<artigo>(?:o|a|um|uma) )?"
    r"(?P<valor>\d+(?:[h:.,/-]\d+|h)*|[A-ZÀ-Ú]\w+(?: (?:d[aeo]s? )?[A-ZÀ-Ú]\w+)*)\b"
)


def traz_outro_valor(antigo: str, novo: str) -> bool:
    """A frase "meu carro agora está na oficina" não traz outro para "Meu carro é um Fusca"."""
    texto, formas = simples(novo), [set(map(_forma, valores(f))) for f in (antigo, novo)]
    if "horário" in formas[0] or ("número" in formas[0] and "número" not in formas[1]):
        return "horário" in formas[0] & formas[1]
    anuncio = rf"{EXPRESSOES['valor_novo']}|\b(?:{_ligacao(antigo)})"
    if re.search(r"\b(mudei|troquei) de\b", texto) or "número" in formas[0]:
        anuncio += r"|\b(?:em|n[oa]|pa?r[ao]|pel[oa])"
    for achado in re.finditer(rf"(?:{anuncio})(?P<artigo>{ARTIGO})?(?= (\w+))", texto):
        novidades = fora_de(texto[achado.end() :], antigo)
        if not conteudo(achado[2]) or not novidades or ordena("mudanca", novidades[0]):
            continue
        # Um nome só dá lugar a outro. Para quem não usa maiúsculas, a pista é o artigo.
        pede_artigo = any(velho["artigo"] for velho in VALOR.finditer(antigo))
        parece_nome = novo[1:].islower() and (achado["artigo"] or not pede_artigo)
        if formas[0] != {"nome"} or "nome" in formas[1] or parece_nome:
            return True
    return False


def _ligacao(fato: str) -> str:
    """A palavra que vem antes do valor, e as equivalentes: de "Moro em Itu", "em|no|na"."""
    achado = re.search(r"(?<= n[oa] )", fato) or VALOR.search(fato)
    antes = palavras(fato[: achado.start()]) if achado else palavras(fato)[:-1]
    ultima = [p for p in ["e", *antes] if not re.fullmatch(ARTIGO, f" {p}")][-1]
    return next((grupo for grupo in LIGACOES_IGUAIS if ultima in grupo.split("|")), ultima)


def com_outro_valor(antigo: str, novo: str) -> str | None:
    """Com "vendi o Fusca e comprei um Uno", "Meu carro é um Fusca" vira "Meu carro é um Uno"."""
    velhos = list(VALOR.finditer(antigo))
    ditos = [dito for dito in VALOR.finditer(novo) if not contem(antigo, dito["valor"])]
    if len(velhos) != 1 or len(ditos) != 1:
        return None
    [velho], [dito] = velhos, ditos
    forma, antes = _forma(dito["valor"]), simples(novo[: dito.start("valor")])
    # Em "subiu para 90", o número é o valor novo; em "vendi para o Zé", o nome não é.
    anuncio = EXPRESSOES["valor_novo"] + ("" if forma == "nome" else r"|pa?r[ao]")
    anunciado = re.search(rf"({anuncio}),?{ARTIGO}?$", antes)
    if forma != _forma(velho["valor"]) or not anunciado:
        return None
    if tem("tempo", " ".join(fora_de(novo[dito.end() :], antigo))):
        return None  # em "passou para 8 de junho", não foi só o número que mudou
    parte = 0 if velho["artigo"] and dito["artigo"] else "valor"  # "o Ari" pode virar "a Bia"
    return antigo[: velho.start(parte)] + dito[parte] + antigo[velho.end() :]


def _forma(valor: str) -> str:
    return "horário" if re.search(r"\d[h:]", valor) else "número" if valor[0].isdigit() else "nome"


def moldes(fato: str) -> set[tuple[bool, str]]:
    """Como os valores do fato são apresentados: "um Fusca" e "uma Kombi" têm o mesmo molde."""
    com_artigo = [achado for achado in VALOR.finditer(fato) if achado["artigo"]]
    return {(achado["artigo"].startswith("um"), _forma(achado["valor"])) for achado in com_artigo}
