"""Uma mensagem, oração por oração. Quem diz o que é cada uma é o roteador."""

import re
from collections.abc import Callable

from kit.agente.rastro import Chamada, Chances
from kit.base.texto import palavras, sem_invencoes

Rotear = Callable[[str], Chances]
PROVAVEL = 0.7
ENTRE_ORACOES = re.compile(r"([.,;?!] | e (?![oa]s? )| and | y )")
CURTA = 4  # palavras


def separar(pedido: str, rotear: Rotear) -> list[str]:
    """Um pedaço curto que não é uma ordem, como o item de uma lista, fica com o anterior."""
    primeira, *resto = ENTRE_ORACOES.split(pedido.strip(" ."))
    oracoes = [primeira]
    for pausa, pedaco in zip(resto[::2], resto[1::2], strict=True):
        if len(pedaco.split()) <= CURTA and not _e_ordem(rotear(pedaco)):
            oracoes[-1] += pausa + pedaco
        else:
            oracoes.append(pedaco)
    return oracoes


def conta_um_fato(oracoes: list[str], rotear: Rotear) -> bool:
    return len(oracoes) > 1 and any(rotear(oracao)["guardar"] > PROVAVEL for oracao in oracoes)


def sem_o_inventado(fato: str, dito: str) -> str:
    """Fica cada parte que tem uma palavra do dono, e nenhum nome ou número que ele não disse."""
    fieis: list[str] = []
    for parte in fato.split(" e "):
        alheia = _radicais(parte) and not _radicais(parte) & _radicais(dito)
        if not alheia and sem_invencoes(" e ".join([*fieis, parte]), dito):
            fieis.append(parte)
    fiel = " e ".join(fieis)
    novas, ditas = _radicais(fiel) - _radicais(dito), _radicais(fiel) & _radicais(dito)
    return fiel if len(novas) <= len(ditas) + 1 else ""  # mais que isso já é outra história


def sem_a_pergunta(fato: str, rotear: Rotear) -> str:
    """De "Remo aos sábados, que remo eu compro?", fica o que vem antes da vírgula."""
    for pausa in re.finditer(r"[.,;] ", fato):
        antes, depois = fato[: pausa.start()], rotear(fato[pausa.end() :])
        if depois["pergunta"] + depois["geral"] + depois["conselho"] > 0.5:
            return "" if rotear(antes)["conversa"] > PROVAVEL else antes
    return fato


def pendentes(todas: list[str], chamadas: list[Chamada], rotear: Rotear) -> list[str]:
    """As ordens do pedido que não têm nenhuma palavra só delas num passo.

    Um modelo pequeno pula uma parte, e para achando que acabou. Isto só serve para lembrá-lo, e
    para avisar o dono: quem escolhe cada passo continua sendo o modelo.
    """
    feito = _radicais(" ".join(f"{c.escrita} {c.resultado}" for c in chamadas))
    faltam = []
    for oracao in todas:
        das_outras = _radicais(" ".join(outra for outra in todas if outra != oracao))
        so_dela = _radicais(oracao) - das_outras
        so_dela = {nome for nome in so_dela if "." in nome} or so_dela  # um arquivo decide
        if so_dela and not so_dela & feito and _e_ordem(rotear(oracao)):
            faltam.append(oracao)
    return faltam if len(todas) > 1 else []


def _e_ordem(chances: Chances) -> bool:
    return max(chances["tarefa"] + chances["geral"], chances["guardar"]) > PROVAVEL


def _radicais(texto: str) -> set[str]:
    """O começo de cada palavra que não é miúda: basta para "envie" combinar com "enviada"."""
    comecos = {palavra[:4] for palavra in palavras(texto) if len(palavra) > 3 or palavra.isdigit()}
    return comecos | set(re.findall(r"\w+\.\w+", texto))  # e os nomes de arquivo, inteiros
