"""O pedido manda guardar, manda esquecer ou só conta algo? A gramática diz, sem ir ao modelo."""

import re

from kit.agente.ditado import fato_ditado
from kit.agente.perguntas import e_pergunta, fala_do_dono, pede_conselho, so_confirma
from kit.agente.portugues import (
    EXPRESSOES,
    conteudo,
    frases,
    oracoes,
    ordena,
    simples,
    tem,
    valores,
    verbo_do_dono,
)
from kit.agente.texto import palavras

NEGADA = (
    r"\b(?:(?:nao|nunca|pare? de|deix[ea] de)\b(?: \w+){0,4}?|(?:antes que|senao) eu(?: me)?) $"
)
GENTILEZA = r"\b(?:pode|poderia|podia|consegue|da (?:pra|para)|tem como) (?:\w+ ){0,2}$"


def manda_esquecer(pedido: str) -> bool:
    """Como em "esqueça…" e "não precisa mais lembrar…", mas não em "não esqueça…"."""
    return _ordem(pedido) == "esquecer"


def manda_guardar(pedido: str) -> bool:
    """Como em "lembre que…", "anota aí" e "não esqueça…", mas não em "você lembra qual…?"."""
    return _ordem(pedido) == "guardar" and bool(conteudo(fato_ditado(pedido)))


def _ordem(pedido: str) -> str | None:
    texto = simples(pedido)
    verbos = [(m, o) for o in ("guardar", "esquecer") if (m := re.search(EXPRESSOES[o], texto))]
    if not verbos:
        return None
    verbo, ordem = min(verbos, key=lambda achado: achado[0].start())
    antes, depois = re.split(r"[,.:;!]", texto[: verbo.start()])[-1], texto[verbo.end() :]
    if _so_pergunta(pedido, antes, verbo[0], depois):
        return None
    # "minha tia guarda a chave" conta um fato; "meu CEP é tal guarda isso" dá uma ordem.
    if re.search(r"\b(meu|minha)s? \w", antes) and not re.search(r"\b(seja|fosse) $", antes):
        return ordem if re.fullmatch(r" (d?isso|ai)\W*", depois) else None
    if re.search(NEGADA, antes):
        return "guardar" if ordem == "esquecer" else "esquecer"
    return ordem


def _so_pergunta(pedido: str, antes: str, verbo: str, depois: str) -> bool:
    """O verbo pode estar dentro de uma pergunta: "onde pedi para guardar?", "lembra o nome…"."""
    if so_confirma(simples(pedido)):
        return False
    # O que vem depois de "lembre que" é o fato, e pode ter qualquer palavra.
    dita = re.match(r"(-se)?( \w+){0,3}?( que (?!dia|hora)|:)", depois)
    apaga = ordena("esquecer", f"{verbo} memoria") or re.search(r"\bnao (?!consigo)", antes)
    gentil = re.search(GENTILEZA, antes)
    if dita or apaga or (not verbo.startswith("lembr") and (gentil or valores(pedido))):
        return not gentil and ("?" in depois or e_pergunta(antes + verbo))
    return e_pergunta(pedido)


def conta_um_fato(pedido: str) -> bool:
    """É uma afirmação duradoura sobre o dono? "Sou canhoto" é; "estou com fome", não."""
    fato = fato_ditado(pedido)
    if e_pergunta(pedido) or pede_conselho(fato):
        return False
    return any(_e_duradoura(frase, ordena("correcao", pedido)) for frase in frases(fato))


def _e_duradoura(frase: str, corrige: bool) -> bool:
    if _da_uma_ordem(frase) or not any(map(fala_do_dono, oracoes(frase))):
        return False
    sem_siglas = re.sub(r"\b[A-Z]{2,4}\b", "", frase)  # "meu RG" é o assunto, e não um valor
    if corrige or (valores(sem_siglas) and not tem("cumprimentos", frase)):
        return True
    # Sem nome nem número, é fácil confundir um fato com conversa. Na dúvida, não se guarda.
    return any(map(_tem_forma_de_fato, oracoes(frase))) and not tem("cumprimentos", frase)


def _tem_forma_de_fato(oracao: str) -> bool:
    texto = re.sub(r"^((e|eu|agora|nao|so|tambem|me|ja) )+", "", simples(oracao))
    if ordena("habito", texto):
        return True
    if tem("passageiras", texto) or re.match(r"\w+(ei|di|ti|vi)\b|tenho (que|de)\b", texto):
        return False
    de_algo_meu = re.match(r"([oa]s? )?(\w+ d[oa]s? )?(meu|minha|noss[oa])s? ", texto)
    if len(palavras(texto)) < 2 or not conteudo(texto):
        return False
    primeira = palavras(texto)[0]
    return bool(de_algo_meu) or verbo_do_dono(primeira) or primeira == "como"


def _da_uma_ordem(pedido: str) -> bool:
    """O pedido "escreva um poema sobre meu barco" fala do dono, mas não conta nada sobre ele."""
    texto = re.sub(r"^(por favor|agora|entao),? ", "", simples(pedido))
    verbo = r"(?!hoje|sempre|ainda|minha|nossa|toda)\w{3,}[ae] (uma?|[oa]s?|\d+|sobre|meu|minha)"
    quer = r"(eu )?(quero|queria|preciso|gostaria)"
    transforma = EXPRESSOES["transformar"]
    return bool(re.match(rf"(me (?!chame)\w+[ae]|{quer}|{verbo}|{transforma})\b", texto))
