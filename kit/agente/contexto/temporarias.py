"""Informações que só valem por uns dias. Os ajustes dizem quanto de cada uma vai ao modelo."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from kit.agente.agenda.arquivo import Agenda
from kit.agente.agenda.datas import Relogio, resolver
from kit.agente.ajustes import Ajustes
from kit.agente.contexto.montagem import Parte
from kit.base.texto import MB, ler_texto, uma_linha
from kit.erros import ErroDoKit, Recusa

LETRAS_POR_ITEM = 300


def temporarias(casa: Path, ajustes: Ajustes, relogio: Relogio) -> list[Parte]:
    """Um bloco por fonte, na ordem em que seriam cortados."""
    fontes = {
        ("E-mails de outras pessoas", "emails/"): _emails(casa / "emails", ajustes.emails),
        ("Recados", "recados.txt"): _recados(casa / "recados.txt", ajustes.recados),
        ("Lembretes", "lembretes.txt"): _lembretes(
            casa / "lembretes.txt", ajustes.dias_de_lembretes, relogio
        ),
        ("Agenda", "agenda.json"): _agenda(casa / "agenda.json", ajustes.dias_de_agenda, relogio),
    }
    partes = []
    for (nome, origem), itens in fontes.items():
        if linhas := [uma_linha(item, LETRAS_POR_ITEM) for item in itens]:
            texto = "\n".join([f"{nome}, que você pode usar para responder:", *linhas, ""])
            partes.append(Parte("temporarias", nome, "user", origem, texto, alheia=True))
    return partes


def _linhas(arquivo: Path) -> list[str]:
    return ler_texto(arquivo).splitlines() if arquivo.exists() else []


def _recados(arquivo: Path, quantos: int) -> list[str]:
    return [linha for linha in _linhas(arquivo) if linha.strip()][-quantos:] if quantos else []


def _lembretes(arquivo: Path, dias: int, relogio: Relogio) -> Iterator[str]:
    for numero, linha in enumerate(_linhas(arquivo) if dias else [], start=1):
        if not linha.strip():
            continue
        data, texto = [*re.split(r"[\s:;,]+", linha.strip(), maxsplit=1), ""][:2]
        try:
            if not re.fullmatch(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d{4}", data):
                raise Recusa("sem data")
            dia = resolver(f"{data} 0h", relogio())
        except Recusa:
            raise ErroDoKit(
                f"{arquivo.name}, linha {numero}: comece com uma data, como em "
                "“31/03/2027 pagar o condomínio”."
            ) from None
        if _nos_proximos(dias, dia, relogio):
            yield f"{dia:%d/%m}: {texto}"


def _agenda(arquivo: Path, dias: int, relogio: Relogio) -> list[str]:
    reunioes = Agenda(arquivo, relogio).reunioes() if dias else []
    return [str(r) for r in reunioes if _nos_proximos(dias, r.data, relogio)]


def _nos_proximos(dias: int, data: datetime, relogio: Relogio) -> bool:
    return timedelta(0) <= data.date() - relogio().date() < timedelta(days=dias)


def _emails(pasta: Path, quantos: int) -> list[str]:
    """Os mais recentes, pelo cabeçalho Date. Anexos e HTML ficam de fora."""
    if not quantos or not pasta.is_dir():
        return []
    from email import message_from_bytes, policy

    lidos = []
    for arquivo in sorted(pasta.glob("*.eml")):
        with suppress(OSError, LookupError, ValueError), open(arquivo, "rb") as entrada:
            email = message_from_bytes(entrada.read(MB), policy=policy.default)
            corpo = email.get_body(("plain",))
            data = getattr(email["date"], "datetime", None)
            texto = (
                f"De {email['from']}, “{email['subject']}”: {corpo.get_content() if corpo else ''}"
            )
            lidos.append((data.timestamp() if data else 0, texto))
    return [texto for _, texto in sorted(lidos)[-quantos:]]
