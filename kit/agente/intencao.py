"""O que a gramática de um pedido já diz, sem gastar uma ida ao modelo."""

import re
import unicodedata

from kit.agente.portugues import LISTAS, ORDENS, conteudo, ordena, tem, valores, verbo_do_dono
from kit.agente.texto import dobrar, palavras, uma_linha

NEGADA = r"\b(?:nao|nunca|pare? de|deix[ea] de)\b(?: \w+){0,4}? "
GENTILEZA = r"\b(?:pode|poderia|consegue|da (?:pra|para)|tem como|podia) (?:\w+ ){0,2}"
PEDE_PARA_DIZER = (
    r"\b(?:me (?:diz|diga|fal[ae]|lembr[ae] d?[oa]s?)|^diga|^informe|(?:voce|vc) (?:sabe|lembra))\b"
)
SEM_CONTEUDO = (
    r"por favor|pf[v]?|ok|t[aá]( bom)?|viu|hein|beleza|blz|certo|combinado|obrigad[oa]|valeu"
)


def manda_esquecer(pedido: str) -> bool:
    """ "Esqueça…" ou "não precisa mais lembrar…"; mas não "não esqueça…"."""
    return _ordem(pedido) == "esquecer"


def manda_guardar(pedido: str) -> bool:
    """ "Lembre que…", "anota aí", "não esqueça…"; mas não "você lembra qual…?"."""
    return _ordem(pedido) == "guardar" and bool(conteudo(fato_ditado(pedido)))


def _ordem(pedido: str) -> str | None:
    texto = dobrar(pedido)
    achados = [
        (m.start(), o) for o in ("guardar", "esquecer") if (m := re.search(ORDENS[o], texto))
    ]
    if not achados:
        return None
    inicio, ordem = min(achados)
    antes = re.split(r"[,.:;!]", texto[:inicio])[-1]
    if "?" in texto and not re.search(f"{GENTILEZA}$", antes) and not _so_confirma(texto):
        return None
    if re.search(rf"\b(quer\w*|gostaria de|preciso) saber\b|{PEDE_PARA_DIZER}", texto):
        return None
    # Em "minha tia guarda a chave" o verbo conta um fato, e não dá uma ordem.
    sujeito = set(palavras(antes)) - LISTAS["vazias"] - LISTAS["preambulo"]
    if tem("primeira_pessoa", re.sub(r"\b(eu|mim)\b", "", antes)) and sujeito:
        return (
            "guardar" if re.search(r"\b(isso|disso|ai)\W*$", texto) and ordem == "guardar" else None
        )
    if _abre_com_interrogativa(pedido):
        return None
    if re.search(f"{NEGADA}$", antes):
        return "guardar" if ordem == "esquecer" else "esquecer"
    pergunta_embutida = re.match(
        r"lembr\w+ (?:\w+ )?(qua\w+|quem|onde|como|que (dia|hora))", texto[inicio:]
    )
    return None if pergunta_embutida and " que " not in texto[inicio : inicio + 12] else ordem


def _so_confirma(texto: str) -> bool:
    """O ponto de interrogação é de um "tá?" ou de um "pode anotar?" no fim da frase."""
    return bool(re.search(rf"[,.] *(?:{SEM_CONTEUDO}|anota\w*(?: \w+)?) *\?+$", texto.strip()))


def _abre_com_interrogativa(pedido: str) -> bool:
    for oracao in re.split(r"[,.:;!] ", pedido):
        todas = palavras(oracao)
        resto = [p for p in todas if p not in LISTAS["preambulo"]]
        if resto and resto[0] in LISTAS["interrogativas"] and todas[:2] != ["eu", "como"]:
            return True
    return False


def e_pergunta(pedido: str) -> bool:
    """Com ou sem ponto de interrogação."""
    texto = dobrar(pedido)
    return (
        ("?" in texto and not _so_confirma(texto))
        or _abre_com_interrogativa(pedido)
        or bool(
            re.search(
                rf"\b(qual|quais|quant[oa]s)\b|\b(onde|quem|quando|que)\W*$|{PEDE_PARA_DIZER}",
                texto,
            )
        )
        or bool(re.match(r"lembra (?!que|q\b)", texto))
        or bool(
            re.fullmatch(r"([oa] )?(\w+ d[oa] )?(meu|minha)s? \w+( d\w+ \w+)?", texto)
        )  # sem verbo
    )


def fala_do_dono(pedido: str) -> bool:
    """Está na primeira pessoa, com pronome ("meu carro") ou só pelo verbo ("onde nasci")."""
    texto = " ".join(palavras(re.sub(r"\b(?:para|pra) mim\b", "", pedido)))
    verbo_depois_de = r"(?:^|\b(?:onde|quando|agora|nao|tambem|me) )"
    com_pronome = tem("primeira_pessoa", texto) or re.search(
        r"\bqu\w+ (\w+ )?me (?!diz|fal|cont)", texto
    )
    return bool(com_pronome) or any(
        map(verbo_do_dono, re.findall(rf"(?={verbo_depois_de}(\w+))", texto))
    )


def conta_um_fato(pedido: str) -> bool:
    """É uma afirmação duradoura sobre o dono? "Sou canhoto" é; "estou com fome" e "adorei", não."""
    if e_pergunta(pedido) or pede_conselho(pedido) or _da_uma_ordem(pedido):
        return False
    if not fala_do_dono(pedido) or not conteudo(pedido) or len(palavras(pedido)) < 2:
        return False
    if ordena("correcao", pedido) or (valores(pedido) and not tem("cumprimentos", pedido)):
        return True
    no_passado = re.match(r"(eu )?(nao )?\w+(ei|di|ti|vi)\b", dobrar(pedido))
    return not (no_passado or tem("passageiras", pedido) or tem("cumprimentos", pedido))


def pede_conselho(pedido: str) -> bool:
    """ "Como eu faço pão?" tem um "eu", mas a resposta não está na memória."""
    como_fazer = r"\bcomo (?:e que |que )?(?:eu )?(?:faco|fazer|consigo|\w+[aei]r)\b|\bpor que\b"
    return tem("conselho", re.sub(r"n[aã]o (posso|devo)", "", pedido)) or bool(
        re.search(como_fazer, dobrar(pedido))
    )


def _da_uma_ordem(pedido: str) -> bool:
    """ "Escreva um poema sobre meu gato" fala do dono, mas não conta nada sobre ele."""
    texto = re.sub(r"^(por favor|agora|entao),? ", "", dobrar(pedido))
    imperativo = r"me (?!chame)\w+[ae]|(eu )?(quero|queria|preciso)|\w{3,}[ae] (uma?|[oa]s?|\d+|sobre|meu|minha)"
    return bool(
        re.match(rf"(?!hoje|ontem|amanha|sempre|ainda|minha|nossa|tod[oa])({imperativo})\b", texto)
    )


def fato_ditado(pedido: str) -> str:
    """O pedido sem o "lembre que" do começo nem o "tá?" do fim. Só palavras do dono."""
    texto = uma_linha(unicodedata.normalize("NFC", pedido))
    ordem = (
        f"(?:{ORDENS['guardar']}|{ORDENS['esquecer']}|\\bcorri[gj]\\w*|\\batualiz\\w+|\\bverdade)"
    )
    separador = r"(?:\b(?:que|q)\b|[:,](?=\s)|\s[-–—]|\.(?=\s))"
    for abertura in (
        rf"^[^:]{{0,50}}?{ordem}[^:\d]{{0,40}}:(?!\d)",
        rf"^.{{0,50}}?{ordem}(?:,? [^\W\d]+){{0,4}}?\s*{separador}",
        rf"^.{{0,30}}?{ordem}(?: (?:a[ií]|isso|disso|de|aqui|(?:pra|para) mim))*",
    ):
        achado = re.match(abertura, texto, re.IGNORECASE)
        if achado and not _conta_algo(achado[0]) and conteudo(texto[achado.end() :]):
            texto = texto[achado.end() :]
            break
    oracoes = re.split(r"(?<=[,.!;])\s+", texto.strip())
    while len(oracoes) > 1 and _e_enfeite(oracoes[-1], ordem):
        oracoes.pop()
    while len(oracoes) > 1 and _e_enfeite(oracoes[0], ordem):
        oracoes.pop(0)
    return " ".join(oracoes).strip(" ,.;:!?")


def _conta_algo(trecho: str) -> bool:
    return bool(valores(trecho) or re.search(r"\b(meu|minha)s? (?!mem)", dobrar(trecho)))


def _e_enfeite(oracao: str, ordem: str) -> bool:
    if re.fullmatch(rf"(?:{SEM_CONTEUDO}|ah|olha|oi|ali[aá]s|ei)\W*", oracao, re.IGNORECASE):
        return True
    curta = len(palavras(oracao)) <= 6 and not _conta_algo(oracao)
    return curta and bool(re.search(ordem, dobrar(oracao)))


def anuncia_mudanca(pedido: str) -> bool:
    """ "Agora moro em…" troca um fato; "também tenho…" acrescenta outro."""
    return (ordena("mudanca", pedido) or ordena("correcao", pedido)) and not ordena(
        "acrescimo", pedido
    )
