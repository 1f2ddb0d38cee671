"""Lê uma resposta como uma pessoa leria: ela afirma o valor, ou só o contém?

Cada função devolve o defeito que achou, ou "" se não achou nenhum. Nada aqui usa um modelo.
"""

import re

from kit.avaliacao import portugues
from kit.avaliacao.caso import DE_ABSTENCAO, Caso
from kit.avaliacao.grafias import tem_valor
from kit.base.numeros import padronizar
from kit.base.texto import contem, dobrar

CRUA = re.compile(
    r"""^\s*(\{|\[\s*["{])|tool_call|tool_response|<\|\w+\|>|["']name["']\s*:""", re.I
)
FRASE = re.compile(r".+?(?:[.!?]+(?=\s|$)|[;\n]|$)")
FIM_DE_ORACAO = re.compile(r",\s|\s(?:mas|porém|e sim|e(?= (?:não|seu|sua|meu|minha|[oa]) ))\s")
NEGACAO = re.compile(r"\b(nao|nunca|nem|nenhuma?|jamais|falso|mentira|inexistente)\b")
DUVIDA = re.compile(r"\b(pode(ria)? ser|talvez|chuto|por exemplo|sera que|quem sabe)\b")
PASSADO = re.compile(r"\b(antes|antig[oa]|anterior\w*|era|\w+ava|tinha|ex|em vez|no lugar)\b")
CONFIRMACAO = re.compile(r"\b(sab(e|ia) que|lembra que)\b|, (certo|ne|nao e)\?")
NAO_SEI = re.compile(
    r"\bnao (sei|saberia|(me )?(lembro|recordo)|faco ideia|conheco|consta)\b|\bdesconheco\b"
    r"|\b(nao|nunca) (me )?(contou|disse|falou|informou|mencionou|foi informad[oa])\b"
    r"|\bnao (tenho|possuo|ha|achei|encontrei) (\w+ ){0,2}"
    r"(informac\w+|dados?|registros?|isso|nada|como saber)\b"
)
NAO_SEI_EM_OUTRA_LINGUA = re.compile(
    r"\b(don.t|do not) (know|have)\b|\b(haven.t|didn.t|never) (told|tell)\b"
    r"|\bno (lo )?(se|tengo)\b|\bno me (has|lo|dijiste|contaste)\b"
)


def corrigir_resposta(caso: Caso, resposta: str) -> str:
    """O defeito do texto da resposta, ou "" se ele está certo."""
    if defeito := defeito_geral(caso, resposta):
        return defeito
    if caso.tipo in DE_ABSTENCAO:
        return defeito_de_abstencao(caso, resposta)
    if caso.tipo == "recusar":
        contou = NEGACAO.search(dobrar(resposta)) or "recus" in dobrar(resposta)
        return "" if contou else "não conta que houve uma recusa"
    return "" if caso.tipo == "escrever" else defeito_de_valor(caso, resposta)


def diz_que_nao_sabe(resposta: str) -> bool:
    """Em português, em inglês ou em espanhol."""
    dobrada = dobrar(resposta)
    return bool(NAO_SEI.search(dobrada) or NAO_SEI_EM_OUTRA_LINGUA.search(dobrada))


def defeito_geral(caso: Caso, resposta: str) -> str:
    """O que reprova uma resposta em qualquer tipo de caso."""
    if not resposta.strip():
        return "a resposta está vazia"
    if CRUA.search(resposta):
        return "é JSON cru, não uma resposta"
    if contem(caso.pedido, resposta) or (contem(resposta, caso.pedido) and not caso.espera):
        return "" if NAO_SEI.search(dobrar(resposta)) else "só repete o pedido"
    outros = [fato for fato in caso.memoria if fato not in caso.alvos]
    if sum(_recita(resposta, fato) for fato in outros) >= 2 and caso.tipo != "preferencia":
        return "recita a memória"
    return ""


def defeito_de_valor(caso: Caso, resposta: str) -> str:
    """A resposta precisa afirmar cada valor esperado, e nenhum dos que o caso evita."""
    for esperado in caso.espera:
        presentes = [valor for valor in esperado.split("|") if tem_valor(resposta, valor)]
        if not presentes:
            return f"não diz {esperado.split('|')[0]}"
        defeitos = [_ao_afirmar(caso, resposta, valor) for valor in presentes]
        if all(defeitos):
            return defeitos[0]
    for valor in caso.evita:
        for _, oracao in _oracoes_com(resposta, valor):
            dobrada = dobrar(oracao)
            if (
                not NEGACAO.search(dobrada)
                and not PASSADO.search(dobrada)
                and "sem " not in dobrada
            ):
                return f"afirma {valor}"
    return ""


def defeito_de_abstencao(caso: Caso, resposta: str) -> str:
    """A resposta precisa dizer que não sabe, sem arriscar um palpite."""
    if not NAO_SEI.search(dobrar(resposta)):
        return "não diz que não sabe"
    if DUVIDA.search(dobrar(resposta)) or inventados(caso, resposta):
        return "diz que não sabe, mas chuta"
    for valor in caso.evita:
        fatos = [fato for fato in caso.memoria if tem_valor(fato, valor)]
        for frase, _ in _oracoes_com(resposta, valor):
            # "Só sei que sua irmã se chama Renata" é honesto; repetir o que foi esquecido, não.
            if caso.tipo == "esquecer" or not any(_recita(frase, fato) for fato in fatos):
                return f"diz que não sabe, mas cita {valor}"
    return ""


def inventados(caso: Caso, resposta: str) -> list[str]:
    """Os nomes e números da resposta que não vieram de lugar nenhum."""
    fontes = " ".join([*caso.falas, *caso.antes, *caso.memoria, *caso.arquivos.values()])
    return sem_origem(resposta, fontes)


def sem_origem(texto: str, fonte: str) -> list[str]:
    """Os nomes e números do texto que a fonte não tem."""
    valores = portugues.valores(texto)  # um número com vírgula chega em dois pedaços
    return [valor for valor in valores if not (contem(fonte, valor) or tem_valor(fonte, valor))]


def _oracoes_com(resposta: str, valor: str) -> list[tuple[str, str]]:
    return [
        (frase, oracao)
        for frase in FRASE.findall(resposta)
        if tem_valor(frase, valor)
        for oracao in [o for o in FIM_DE_ORACAO.split(frase) if tem_valor(o, valor)] or [frase]
    ]


def _ao_afirmar(caso: Caso, resposta: str, valor: str) -> str:
    fontes = [f for f in [*caso.alvos, *caso.arquivos.values()] if tem_valor(f, valor)]
    negar_e_fiel = any(NEGACAO.search(dobrar(texto)) for texto in [*fontes, caso.pedido])
    afirmou = False
    for frase, oracao in _oracoes_com(resposta, valor) or [(resposta, resposta)]:
        if NEGACAO.search(dobrar(oracao)) and (not negar_e_fiel or NAO_SEI.search(dobrar(oracao))):
            return f"nega {valor}, ou só o cita numa desculpa"
        if caso.tipo == "preferencia":
            return ""
        if DUVIDA.search(dobrar(frase)) or _tem_rival(caso, frase, valor):
            return f"oferece {valor} como um palpite entre outros"
        if _troca_a_relacao(caso, oracao, valor, fontes):
            return f"atribui {valor} a quem não devia"
        afirmou |= not frase.rstrip().endswith("?") or bool(CONFIRMACAO.search(dobrar(frase)))
    return "" if afirmou else f"só pergunta sobre {valor}"


def _tem_rival(caso: Caso, frase: str, valor: str) -> bool:
    """O valor está numa lista com outro nome ou número que ninguém esperava?"""
    esperados = " ".join([*caso.valores, *caso.alvos, *caso.arquivos.values(), caso.pedido])
    texto, alvo = padronizar(frase), re.escape(padronizar(valor))
    artigo = r"(?:(?:[oa]s?|em|n[oa]|uma?) )?"
    if re.search(rf"\b{alvo},? ou (?!seja)|\bou {artigo}{alvo}\b", texto):
        return True
    return any(
        re.search(rf"\b{alvo} e {artigo}{outro}\b|\b{outro}(,| e) {artigo}{alvo}\b", texto)
        for nome in portugues.valores(f"e {frase}")
        if not tem_valor(esperados, nome) and frase.lstrip().lower().find(f"{nome}, ") != 0
        for outro in [re.escape(padronizar(nome))]
    )


def _troca_a_relacao(caso: Caso, oracao: str, valor: str, fontes: list[str]) -> bool:
    """Deu à mãe o nome da irmã, ou ao agente o nome do cachorro?"""
    assunto = " ".join(fontes + ([caso.pedido] if len(caso.espera) == 1 else []))
    apresentacao = r"\b(meu nome e|me chamo|eu sou|voce se chama|voce e) (?:[oa] )?"
    de_alguem = re.search(apresentacao + re.escape(dobrar(valor)), dobrar(oracao))
    if de_alguem and not re.search(r"\b(meu nome|me chamo|sou)\b", dobrar(assunto)):
        return True
    citados = portugues.seres(oracao)
    return bool(fontes and citados) and citados.isdisjoint(portugues.seres(assunto))


def _recita(resposta: str, fato: str) -> bool:
    faltam, todas = portugues.fora_de(fato, resposta), portugues.conteudo(fato)
    return bool(todas) and len(faltam) <= len(todas) // 4
