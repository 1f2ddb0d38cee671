"""De "amanhã ao meio-dia" a uma data. Quem faz a conta é o código: o modelo não sabe que dia é."""

import re
from collections.abc import Callable
from datetime import date, datetime, time, timedelta

from kit.base.numeros import padronizar
from kit.base.texto import contem, dobrar, uma_linha
from kit.erros import Recusa

Relogio = Callable[[], datetime]

DIAS = ["segunda", "terça", "quarta", "quinta", "sexta", "sábado", "domingo"]
MESES = [
    *("janeiro", "fevereiro", "março", "abril", "maio", "junho", "julho"),
    *("agosto", "setembro", "outubro", "novembro", "dezembro"),
]
SIGLAS = [dobrar(mes)[:3] for mes in MESES]
RELATIVOS = {"depois de amanha": 2, "amanha": 1, "hoje": 0, "anteontem": -2, "ontem": -1}


def resolver(quando: str, agora: datetime) -> datetime:
    """A data e a hora de uma expressão. "Sexta" é a próxima sexta, nunca hoje."""
    texto = re.sub(r"(?<=\d)T(?=\d)", " ", quando)  # 2027-03-09T15:00
    texto = re.sub(r"(?i)\b(d?[aà]s \d\d?)\.(?=\d\d\b)", r"\1:", texto)  # às 14.30
    texto = padronizar(texto)
    citado = f"“{uma_linha(quando, 60)}”"
    try:
        dia, hora = _dia(texto, agora.date()), _hora(texto)
        if dia is not None and hora is not None:
            return datetime.combine(dia, time()) + hora
    except (ValueError, OverflowError):
        raise Recusa(f"{citado} não existe no calendário") from None
    raise Recusa(f"em {citado} falta o dia ou a hora; diga os dois, como em “sexta às 14h”")


def _hora(texto: str) -> timedelta | None:
    """Quanto falta, do começo do dia até ela. A meia-noite de hoje é a que ainda vai chegar."""
    if re.search("meia[- ]noite", texto):
        return timedelta(hours=24)
    # Em "de 1h, das 14 às 15h", a hora do começo é a que vem depois de "das".
    jeitos = [r"\bdas (\d+)(?:[h:](\d\d))?", r"\bas (\d+)h(\d\d)", r"\b(\d+)[h:](\d\d)?"]
    achado = next(filter(None, (re.search(jeito, texto) for jeito in jeitos)), None)
    if not achado:
        return None
    hora = time(int(achado[1]), int(achado[2] or 0))
    de_tarde = contem(texto, "tarde") and hora.hour in range(1, 8)
    de_noite = contem(texto, "noite") and hora.hour in range(6, 13)
    return timedelta(hours=hora.hour + 12 * (de_tarde or de_noite), minutes=hora.minute)


def _dia(texto: str, hoje: date) -> date | None:
    if iso := re.search(r"\b(\d{4})-(\d\d)-(\d\d)\b", texto):
        return date(*map(int, iso.groups()))
    meses = "|".join(SIGLAS)
    if escrito := re.search(
        rf"\b(\d+)o?(?:/(\d+)| de ({meses})\w*)(?:(?:/| de )(\d{{4}}|\d\d)\b)?", texto
    ):
        dia, mes = int(escrito[1]), int(escrito[2] or SIGLAS.index(escrito[3]) + 1)
        ano = int(escrito[4] or hoje.year + ((mes, dia) < (hoje.month, hoje.day)))
        return date(ano + 2000 if ano < 100 else ano, mes, dia)
    if do_mes := re.search(r"\bdia (\d+)\b", texto):
        dia = int(do_mes[1])
        neste_mes = dia >= hoje.day and "mes que vem" not in texto
        mes_certo = hoje if neste_mes else hoje.replace(day=28) + timedelta(days=4)
        return mes_certo.replace(day=dia)
    if prazo := re.search(r"\b(?:daqui a|em) (\d+|uma?) (dia|semana)", texto):
        return hoje + timedelta(
            days=(int(prazo[1]) if prazo[1].isdigit() else 1) * (7 if prazo[2] == "semana" else 1)
        )
    for expressao, dias in RELATIVOS.items():
        if re.search(rf"\b{expressao}\b", texto):
            return hoje + timedelta(days=dias)
    for numero, nome in enumerate(DIAS):
        if dobrar(nome) in texto:
            if "semana que vem" in texto or "proxima semana" in texto:
                return hoje + timedelta(days=7 - hoje.weekday() + numero)
            return hoje + timedelta(days=(numero - hoje.weekday() - 1) % 7 + 1)
    return None


def datar(frase: str, agora: datetime) -> str:
    """Põe a data ao lado de um "amanhã", que só vale hoje."""
    for expressao, dias in RELATIVOS.items():
        if contem(frase, expressao) and not contem(frase, "hoje em dia"):
            return f"{frase.rstrip('.')} ({agora + timedelta(days=dias):%d/%m/%Y})"
    return frase


def por_extenso(data: datetime) -> str:
    return f"{DIAS[data.weekday()]}, {data:%d/%m/%Y}, às {data:%Hh%M}"
