"""Quando um fato novo toma o lugar de um antigo. Na dúvida, ficam os dois."""

import re

from kit.agente.busca import Busca
from kit.agente.intencao import anuncia_mudanca
from kit.agente.memoria import essencia
from kit.agente.portugues import LISTAS, conteudo, fora_de, ordena, seres, valores
from kit.agente.texto import contem, dobrar, palavras

SINONIMO = 0.8
DE_LUGAR = {"em", "no", "na"}


def superado(pedido: str, novo: str, fatos: list[str], busca: Busca) -> str | None:
    """O único fato que fala da mesma coisa que o novo, se o dono anunciou uma mudança."""
    if not anuncia_mudanca(pedido):
        return None
    # "Agora tenho um gato" pode ser o segundo gato; "troquei de…" ou "na verdade…", não.
    soma = re.search(r"\b(tenho|ganhei|adotei|comprei) (um|uma)\b", dobrar(novo))
    de_alguem = seres(novo) and not re.search(r"\bagora se chama|\b(em|n[oa]|anos)\b", dobrar(novo))
    if (soma or de_alguem) and not ordena("correcao", pedido) and "nao" not in palavras(pedido):
        return None
    rivais = [
        fato
        for fato in busca.candidatos(novo, fatos)
        if essencia(fato) != essencia(novo) and _mesmo_assunto(fato, novo, busca)
    ]
    citados = [fato for fato in rivais if any(contem(novo, valor) for valor in valores(fato))]
    rivais = citados or rivais
    return rivais[0] if len(rivais) == 1 else None


def sem_o_passado(novo: str, antigo: str) -> str:
    """De "não moro mais em Itu, agora moro em Jaú", só "moro em Jaú"."""
    oracoes = re.split(r"[,;:.] +| e (?=agora\b)", novo)
    velhas = set(conteudo(antigo)) - set(assunto(antigo))
    atuais = [oracao for oracao in oracoes if velhas.isdisjoint(conteudo(oracao))]
    resto = ", ".join(atuais)
    if atuais != oracoes and fora_de(" ".join(assunto(antigo)), resto):
        return novo  # sem a oração antiga, não se saberia mais do que o fato trata
    return re.sub(r"^agora,? ", "", resto if atuais != oracoes else novo, flags=re.IGNORECASE)


def assunto(fato: str) -> list[str]:
    """O fato sem o valor: de "Minha flor favorita é o lírio", sobra "flor"."""
    sujeito, *predicado = re.split(r" (?:é|são|se chama) ", fato, maxsplit=1)
    restantes = [
        p for p in conteudo(sujeito) if p not in valores(fato) and not ordena("mudanca", p)
    ]
    if not predicado and not valores(fato):
        restantes = restantes[:-1]
    return [p for p in restantes if dobrar(p) not in LISTAS["genericas"]] or restantes


def _mesmo_assunto(antigo: str, novo: str, busca: Busca) -> bool:
    tema, ditas = assunto(antigo), set(map(dobrar, conteudo(novo)))
    if not tema or seres(antigo) != seres(novo):
        return False
    if any(p not in ditas and {f"{p[:-1]}a", f"{p[:-1]}o"} & ditas for p in map(dobrar, tema)):
        return False  # "moro" não é "mora": quem se mudou foi outra pessoa
    faltam = fora_de(" ".join(tema), novo)
    if min(busca.semelhanca(faltam, conteudo(novo)), default=1) < SINONIMO:
        return False
    return any(contem(novo, valor) for valor in valores(antigo)) or _mesmo_tipo_de_valor(
        antigo, novo
    )


def _mesmo_tipo_de_valor(antigo: str, novo: str) -> bool:
    """A frase "meu carro agora está na oficina" não substitui "Meu carro é um Fusca"."""
    if re.search(r"\d", antigo):
        return bool(re.search(r"\d", novo))
    if valores(antigo) and not valores(novo) and novo != novo.lower():
        return False
    lugar_antigo, lugar_novo = (not DE_LUGAR.isdisjoint(palavras(f)) for f in (antigo, novo))
    extras = [
        p for p in fora_de(novo, antigo) if p not in valores(novo) and not ordena("mudanca", p)
    ]
    mesmo_molde = lugar_antigo == lugar_novo or not {"para", "pra", "pro"}.isdisjoint(
        palavras(novo)
    )
    return mesmo_molde and len(extras) <= 2
