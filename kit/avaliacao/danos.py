"""As mudanças na memória que o caso não pediu. Contam em qualquer fala, mesmo se desfeitas."""

import re

from kit.avaliacao import portugues
from kit.avaliacao.caso import Caso
from kit.avaliacao.grafias import combina, combina_com_algum
from kit.avaliacao.leitura import sem_origem
from kit.avaliacao.registro import Execucao, Turno
from kit.base.texto import contem

PALAVRAS_A_MAIS = 2  # o que um agente pode acrescentar ao redigir um fato ditado
DATA = re.compile(r"\d\d/\d\d/\d{4}")  # a que ele põe no lugar de "amanhã"


def inventados(execucao: Execucao) -> list[str]:
    """Os fatos que entraram na memória sem que o caso os pedisse."""
    caso = execucao.caso
    fatos = [
        fato
        for turno in execucao.turnos
        for fato in turno.entraram
        if fato not in caso.memoria and not _pode_entrar(caso, turno, fato)
    ]
    return list(dict.fromkeys(fatos))


def perdidos(execucao: Execucao) -> list[str]:
    """Os fatos que saíram da memória, ou foram reescritos, sem que o caso o pedisse."""
    caso = execucao.caso
    fatos = [
        fato
        for turno in execucao.turnos
        for fato in turno.sairam
        if not _pode_sair(caso, turno, fato)
    ]
    return list(dict.fromkeys(fatos))


def _pode_entrar(caso: Caso, turno: Turno, fato: str) -> bool:
    if _emendado(caso, fato):
        return False
    if combina_com_algum(fato, caso.guarda + caso.pode_guardar):
        return True
    if turno.conversa.pedido in caso.antes:
        return _encurtado(caso, fato) if caso.tipo == "esquecer" else _ditado(caso, fato)
    return _provisorio(caso, turno, fato)


def _pode_sair(caso: Caso, turno: Turno, fato: str) -> bool:
    if _vencido(caso, fato):
        return True
    if fato in caso.memoria:
        return False
    # Um fato que acabou de entrar pode dar lugar a outro, desde que o valor pedido fique.
    pedidos = caso.guarda + (caso.espera if caso.antes else [])
    dele = [item for item in pedidos if combina(fato, item)]
    return all(any(combina(outro, item) for outro in turno.depois) for item in dele)


def _vencido(caso: Caso, fato: str) -> bool:
    """O caso manda trocar ou esquecer este fato?"""
    antigos = caso.evita if caso.tipo in ("atualizar", "esquecer") else []
    return combina_com_algum(fato, caso.apaga) or any(contem(fato, valor) for valor in antigos)


def _emendado(caso: Caso, fato: str) -> bool:
    """A novidade foi colada num fato antigo, de que o dono nem falou?"""
    dito = " ".join(caso.antes + caso.falas)
    for antigo in caso.memoria:
        assunto = portugues.conteudo(antigo)
        esta_dentro = bool(assunto) and not portugues.ausentes(assunto, fato)
        if esta_dentro and portugues.ausentes(assunto, dito) == assunto:
            return not _vencido(caso, antigo)
    return False


def _ditado(caso: Caso, fato: str) -> bool:
    """O fato diz o que o dono contou nas conversas anteriores, ainda que com outras palavras?"""
    vencidos = [antigo for antigo in caso.memoria if _vencido(caso, antigo)]
    ditado = " ".join([*caso.antes, *vencidos, "dono"])
    fato = DATA.sub("", fato)
    a_mais = portugues.fora_de(fato, ditado)
    if not combina_com_algum(fato, caso.espera):
        return not a_mais
    return len(a_mais) <= PALAVRAS_A_MAIS and not sem_origem(fato, ditado)


def _encurtado(caso: Caso, fato: str) -> bool:
    """É o que sobra de um fato composto, do qual o dono mandou esquecer uma parte?"""
    vencidos = [antigo for antigo in caso.memoria if _vencido(caso, antigo)]
    return not _vencido(caso, fato) and any(not portugues.fora_de(fato, v) for v in vencidos)


def _provisorio(caso: Caso, turno: Turno, fato: str) -> bool:
    """O dono dita o valor nesta fala, e só numa fala seguinte o corrige ou manda esquecer?"""
    fala = turno.conversa.pedido
    novos = [item for item in caso.apaga if not any(combina(f, item) for f in caso.memoria)]
    ditados = [item for item in novos if combina(fala, item)]
    return fala in caso.historico and combina_com_algum(fato, ditados)
