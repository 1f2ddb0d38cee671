"""Informações que só valem por uns dias. Os ajustes dizem quanto de cada uma vai ao modelo."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta
from pathlib import Path

from kit.agente.agenda.arquivo import Reunioes
from kit.agente.agenda.datas import Relogio, resolver
from kit.agente.ajustes import Ajustes
from kit.agente.contexto.emails import recentes
from kit.agente.contexto.montagem import Parte
from kit.base.texto import ler_texto, uma_linha
from kit.erros import ErroDoKit, Recusa

LETRAS_POR_ITEM = 300
LEMBRETE = re.compile(r"\W*(\d{4}-\d\d-\d\d|\d\d?/\d\d?(?:/\d{4}|/\d\d)?)(?![\d/])[\s:;,–-]*(.*)")

Avisar = Callable[[str], None]


def temporarias(casa: Path, ajustes: Ajustes, relogio: Relogio, avisar: Avisar) -> list[Parte]:
    """Um bloco por fonte, na ordem em que seriam cortados. Uma ilegível custa só um aviso."""
    fontes: dict[tuple[str, str], Callable[[Path], list[str]]] = {
        ("E-mails de outras pessoas", "emails/"): lambda p: recentes(p, ajustes.emails, avisar),
        ("Recados", "recados.txt"): lambda a: _recados(a, ajustes.recados),
        ("Lembretes", "lembretes.txt"): lambda a: _lembretes(
            a, ajustes.dias_de_lembretes, relogio, avisar
        ),
        ("Agenda", "agenda.json"): lambda a: _agenda(a, ajustes.dias_de_agenda, relogio),
    }
    partes = []
    for (nome, origem), ler in fontes.items():
        try:
            itens = ler(casa / origem) if (casa / origem).exists() else []
        except (ErroDoKit, OSError) as erro:
            avisar(f"Segui sem {origem}. {getattr(erro, 'strerror', erro)}")
            continue
        if linhas := [uma_linha(item, LETRAS_POR_ITEM) for item in itens]:
            texto = "\n".join([f"{nome}, que você pode usar para responder:", *linhas, ""])
            partes.append(Parte("temporarias", nome, "user", origem, texto, alheia=True))
    return partes


def _recados(arquivo: Path, quantos: int) -> list[str]:
    linhas = ler_texto(arquivo).splitlines() if quantos else []
    return [linha for linha in linhas if linha.strip()][-quantos:]


def _lembretes(arquivo: Path, dias: int, relogio: Relogio, avisar: Avisar) -> list[str]:
    linhas = enumerate(ler_texto(arquivo).splitlines() if dias else [], start=1)
    escritas = [(numero, linha) for numero, linha in linhas if linha.strip()]
    if escritas and not re.search(r"\d", escritas[0][1]):
        del escritas[0]  # o título
    proximos, sem_data = [], []
    for numero, linha in escritas:
        achado = LEMBRETE.match(linha)
        try:
            dia = resolver(f"{achado[1] if achado else ''} 0h", relogio())
        except Recusa:
            sem_data.append(str(numero))
            continue
        if achado and _nos_proximos(dias, dia, relogio):
            proximos.append(f"{dia:%d/%m}: {achado[2]}")
    if sem_data:
        avisar(
            f"{arquivo.name}, linha {uma_linha(', '.join(sem_data), 40)}: pulei, porque falta "
            "uma data no começo, como em “31/03/2027 pagar o condomínio”."
        )
    return proximos


def _agenda(arquivo: Path, dias: int, relogio: Relogio) -> list[str]:
    reunioes = Reunioes(arquivo, relogio).reunioes() if dias else []
    return [str(r) for r in reunioes if _nos_proximos(dias, r.data, relogio)]


def _nos_proximos(dias: int, data: datetime, relogio: Relogio) -> bool:
    return timedelta(0) <= data.date() - relogio().date() < timedelta(days=dias)
