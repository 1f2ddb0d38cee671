"""Números e horários escritos sempre do mesmo jeito: "três da tarde" e "15:00" viram "15h00"."""

import re

from kit.base.texto import dobrar

_ATE_19 = (
    "zero um dois tres quatro cinco seis sete oito nove dez onze doze treze catorze quinze "
    "dezesseis dezessete dezoito dezenove"
)
_DEZENAS = "vinte trinta quarenta cinquenta sessenta setenta oitenta noventa"
_CENTENAS = (
    "cento duzentos trezentos quatrocentos quinhentos seiscentos setecentos oitocentos novecentos"
)
VALORES = (
    {nome: n for n, nome in enumerate(_ATE_19.split())}
    | {nome: 10 * n for n, nome in enumerate(_DEZENAS.split(), start=2)}
    | {nome: 100 * n for n, nome in enumerate(_CENTENAS.split(), start=1)}
    | {"uma": 1, "duas": 2, "quatorze": 14, "cem": 100, "mil": 1000}
)
_NOME = rf"(?:{'|'.join(VALORES)})\b"
POR_EXTENSO = re.compile(rf"\b{_NOME}(?: (?:e )?{_NOME})*")
HORARIO = re.compile(
    r"""\b(?P<as>as\ )?(?P<hora>\d{1,2})
    (?: (?P<sinal>:|\ ?h(?:oras?|rs?|s)?(?![a-z]))
        (?:(?:\ e\ |\ )?(?P<minuto>\d{2}|meia)\b|(?P<colado>\d{2})min)?
      | \ e\ (?P<falado>\d{1,2}|meia)\b )?
    (?:\ ?min(?:utos)?\b)?
    (?P<periodo>\ d[ae]\ (?:manha|tarde|noite|madrugada))?(?!\d)""",
    re.VERBOSE,
)


def padronizar(texto: str) -> str:
    """O texto dobrado, com números em algarismos e horários no formato 15h00."""
    texto = re.sub(r"\bé\b", "eh", texto.lower())  # sem o acento, "é" viraria a conjunção
    texto = re.sub(r"meio[- ]dia", "12h", dobrar(texto))
    texto = re.sub(r"(?<=\d)\.(?=\d{3}\b)", "", texto)
    return HORARIO.sub(_horario, POR_EXTENSO.sub(_algarismos, texto))


def _algarismos(trecho: re.Match[str]) -> str:
    if trecho[0] in ("um", "uma") and not re.match(r" (hora|da )", trecho.string[trecho.end() :]):
        return trecho[0]  # sozinho, quase sempre é o artigo
    numeros: list[int] = []
    for valor in (VALORES[nome] for nome in trecho[0].split() if nome != "e"):
        atual = numeros[-1] if numeros else 0
        casa_livre = 10 ** (len(str(atual)) - len(str(atual).rstrip("0")))
        if atual and valor == 1000:
            numeros[-1] *= 1000
        elif atual >= 20 and valor < casa_livre:  # cinquenta e um; mas não "sete e quarenta"
            numeros[-1] += valor
        else:
            numeros.append(valor)
    return " e ".join(map(str, numeros))


def _horario(trecho: re.Match[str]) -> str:
    minuto = trecho["minuto"] or trecho["colado"] or trecho["falado"]
    marcado = trecho["sinal"] and (trecho["sinal"] != ":" or minuto)
    if not (marcado or trecho["periodo"] or trecho["as"]) or int(trecho["hora"]) > 24:
        return trecho[0]
    hora = int(trecho["hora"])
    if hora < 12 and (trecho["periodo"] or "").endswith(("tarde", "noite")):
        hora += 12
    return f"{trecho['as'] or ''}{hora}h{30 if minuto == 'meia' else int(minuto or 0):02d}"
