"""O que a gramática de um pedido já diz, sem gastar uma ida ao modelo."""

import re
import unicodedata

from kit.agente.portugues import LISTAS, ORDENS, conteudo, ordena, tem, valores, verbo_do_dono
from kit.agente.texto import dobrar, palavras, uma_linha

NEGADA = r"\b(?:nao|nunca|pare? de|deix[ea] de)\b(?: \w+){0,4}? $"
GENTILEZA = r"\b(?:pode|poderia|podia|consegue|da (?:pra|para)|tem como) (?:\w+ ){0,2}$"
PEDE_PARA_DIZER = (
    r"\bme (?:diz|diga|fal[ae])\b|^(?:diga|informe|esqueci)\b|\b(?:voce|vc) (?:sabe|lembra)\b"
    r"|\b(?:quer\w+|gostaria de|preciso) saber\b"
    r"|\blembr(?:a|e|ar) (?:\w+ )?(?:qua\w+|quem|onde|como|que (?:dia|horas?))\b"
    r"|(?:^|\bme )lembra d?[oa]s?\b"
)
ENFEITE = (
    r"por favor|pfv?|ok|t[aá](?: bom)?|viu|hein|beleza|blz|certo|combinado|obrigad[oa]|valeu"
    r"|ah|olha|oi|ol[aá]|ei|ali[aá]s|a prop[oó]sito|bom dia|boa tarde|boa noite"
)
ORDEM = rf"(?:{ORDENS['guardar']}|{ORDENS['esquecer']}|\b(?:corri[gj]\w*|atualiz\w+|verdade))"


def manda_esquecer(pedido: str) -> bool:
    """Como em "esqueça…" e "não precisa mais lembrar…", mas não em "não esqueça…"."""
    return _ordem(pedido) == "esquecer"


def manda_guardar(pedido: str) -> bool:
    """Como em "lembre que…", "anota aí" e "não esqueça…", mas não em "você lembra qual…?"."""
    return _ordem(pedido) == "guardar" and bool(conteudo(fato_ditado(pedido)))


def _ordem(pedido: str) -> str | None:
    texto = dobrar(pedido)
    verbos = [(m, o) for o in ("guardar", "esquecer") if (m := re.search(ORDENS[o], texto))]
    if not verbos:
        return None
    verbo, ordem = min(verbos, key=lambda achado: achado[0].start())
    antes, depois = re.split(r"[,.:;!]", texto[: verbo.start()])[-1], texto[verbo.end() :]
    # O que vem depois de "lembre que" é o fato, e pode ter qualquer palavra.
    dita = re.match(r"(-se)?( \w+){0,3}?( (que|q) (?!dia|hora)|:)", depois)
    ordem_inteira = texto[: verbo.end()] + "?" * ("?" in depois) if dita else texto
    if e_pergunta(ordem_inteira) and not re.search(GENTILEZA, antes) and not _so_confirma(texto):
        return None
    if re.search(r"\b(meu|minha)s? \w", antes):  # "minha tia guarda a chave" conta um fato
        return (
            "guardar" if ordem == "guardar" and re.fullmatch(r" (d?isso|ai)\W*", depois) else None
        )
    if re.search(NEGADA, antes):
        return "guardar" if ordem == "esquecer" else "esquecer"
    return ordem


def _so_confirma(texto: str) -> bool:
    """O ponto de interrogação é de um "tá?" ou de um "pode anotar?" no fim da frase."""
    return bool(
        re.search(rf"[,.] *(?:{ENFEITE}|(?:pode )?(?:anot|guard)\w*(?: \w+)?) *\?+$", texto)
    )


def e_pergunta(pedido: str) -> bool:
    """Com ou sem ponto de interrogação."""
    texto = dobrar(pedido).strip()
    sem_verbo = r"([oa] )?(\w+ d[oa] )?(meu|minha)s? \w+( d\w+ \w+)?"  # "nome da minha tia"
    return bool(
        ("?" in texto and not _so_confirma(texto))
        or any(map(_abre_com_interrogativa, re.split(r"[,.:;!] ", texto)))
        or re.search(r"\b(qual|quais|quant[oa]s)\b|\b(onde|quem|quando|que)\W*$", texto)
        or re.search(PEDE_PARA_DIZER, texto)
        or re.fullmatch(sem_verbo, texto)
    )


def _abre_com_interrogativa(oracao: str) -> bool:
    if re.match(r"(eu )?(como(?<=eu como)|(quero|queria|preciso|gostaria)( de)? que)\b", oracao):
        return False  # "eu como peixe", "quero que você…"
    resto = [palavra for palavra in palavras(oracao) if palavra not in LISTAS["preambulo"]]
    return bool(resto) and resto[0] in LISTAS["interrogativas"]


def fala_do_dono(pedido: str) -> bool:
    """Está na primeira pessoa, com pronome ("meu barco") ou só pelo verbo ("onde estudei")."""
    ditas = palavras(re.sub(r"\b(?:para|pra) mim\b", "", pedido))
    texto = " ".join(ditas)
    if tem("primeira_pessoa", texto) or re.search(r"\bqu\w+ (\w+ )?me (?!diz|fal|cont)", texto):
        return True
    abrem = ("", "onde", "quando", "agora", "nao", "tambem", "me")
    pares = zip(["", *ditas], ditas, strict=False)
    return "nao como" in texto or any(verbo_do_dono(p) for antes, p in pares if antes in abrem)


def conta_um_fato(pedido: str) -> bool:
    """É uma afirmação duradoura sobre o dono? "Sou canhoto" é; "estou com fome", não."""
    fato = fato_ditado(pedido)
    if e_pergunta(pedido) or pede_conselho(fato) or _da_uma_ordem(fato):
        return False
    if not fala_do_dono(fato) or not conteudo(fato) or len(palavras(fato)) < 2:
        return False
    if ordena("correcao", pedido) or (valores(fato) and not tem("cumprimentos", fato)):
        return True
    no_passado = re.match(r"(eu )?(nao )?\w+(ei|di|ti|vi)\b", dobrar(fato))
    return not (no_passado or tem("passageiras", fato) or tem("cumprimentos", fato))


def pede_conselho(pedido: str) -> bool:
    """Em "como eu faço pão?" há um "eu", mas a resposta não está na memória."""
    texto = re.sub(r"\bnao (posso|devo|como)\b", "", dobrar(pedido))
    como_fazer = r"\bcomo (e que |que )?(eu \w+o|faco|consigo|\w+[aei]r)\b|\bpor que\b"
    return tem("conselho", texto) or bool(re.search(como_fazer, texto) and e_pergunta(pedido))


def _da_uma_ordem(pedido: str) -> bool:
    """O pedido "escreva um poema sobre meu barco" fala do dono, mas não conta nada sobre ele."""
    texto = re.sub(r"^(por favor|agora|entao),? ", "", dobrar(pedido))
    verbo = r"(?!hoje|sempre|ainda|minha|nossa|toda)\w{3,}[ae] (uma?|[oa]s?|\d+|sobre|meu|minha)"
    return bool(re.match(rf"(me (?!chame)\w+[ae]|(eu )?(quero|queria|preciso)|{verbo})\b", texto))


def anuncia_mudanca(pedido: str) -> bool:
    """Um "agora moro em…" troca um fato; um "também tenho…" acrescenta outro."""
    muda = ordena("mudanca", pedido) or ordena("correcao", pedido)
    return muda and not ordena("acrescimo", pedido)


def fato_ditado(pedido: str) -> str:
    """O pedido sem o "lembre que" do começo nem o "tá?" do fim. Só palavras do dono."""
    texto = uma_linha(unicodedata.normalize("NFC", pedido))
    separador = r"(?:\b(?:que|q)\b|[:,.](?=\s)|\s[-–—])"
    for abertura in (
        rf"[^:]{{0,50}}?{ORDEM}(?:(?!\bque\b)[^:\d]){{0,40}}:(?!\d)",  # anote isto, por favor:
        rf".{{0,50}}?{ORDEM}(?:-se)?(?:,? [^\W\d]+){{0,4}}?\s*{separador}",  # lembre-se de que
        rf".{{0,30}}?{ORDEM}(?:-se)?(?: (?:a[ií]|d?isso|de|aqui|(?:pra|para) mim))*",  # anota aí
    ):
        achado = re.match(abertura, texto, re.IGNORECASE)
        if achado and not _conta_algo(achado[0]) and conteudo(texto[achado.end() :]):
            texto = texto[achado.end() :]
            break
    oracoes = re.split(r"(?<=[,.!;])\s+", texto.strip())
    for ponta in (-1, 0):
        while len(oracoes) > 1 and _e_enfeite(oracoes[ponta]):
            del oracoes[ponta]
    return re.sub(r"^e ", "", " ".join(oracoes).strip(" ,.;:!?"))


def _conta_algo(trecho: str) -> bool:
    return bool(valores(trecho) or re.search(r"\b(meu|minha)s? (?!mem)", dobrar(trecho)))


def _e_enfeite(oracao: str) -> bool:
    if re.fullmatch(rf"(?:{ENFEITE})\W*", oracao, re.IGNORECASE):
        return True
    curta = len(palavras(oracao)) <= 6 and not _conta_algo(oracao)
    return curta and bool(re.search(ORDEM, dobrar(oracao)))
