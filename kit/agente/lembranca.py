"""Qual fato responde a esta pergunta? E, tão importante quanto: nenhum responde?

A busca sempre devolve alguma coisa, e "Minha tia se chama Ana" é muito parecido com "como
se chama meu tio?". Aqui um candidato precisa ter todas as palavras-chave da pergunta, ou dizer
o mesmo com outras.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from kit.agente import portugues
from kit.agente.busca import Busca, por_palavras
from kit.agente.mudanca import desmente
from kit.agente.portugues import (
    LISTAS,
    ausentes,
    conteudo,
    especificas,
    fora_de,
    iguais,
    radical,
    seres,
    tem,
    valores,
    verbo_do_dono,
)
from kit.agente.texto import dobrar, palavras

# Cossenos entre a pergunta e o fato. Entre um e outro, quem decide é o modelo.
CERTEZA, PARECIDO = 0.6, 0.5
# O cosseno entre duas palavras.
SINONIMO = 0.85

# A palavra depois de "que", menos em "que cor tem o meu…", em que ela é o próprio assunto.
FORMATO = r"\b(?:que|qual|quant[oa]s) (\w+) (?!(?:e|tem) (?:[oa] )?(?:meu|minha))\w"
POSSE = r"\b(meu|minha)s? (\w+)"
COISA_E_VERBO = r"\b(?:que|qual) (\w+)(?: d[eoa] \w+)? (?:que )?eu (?!odeio|detesto)(\w+o)\b"

# Recebe o fato e a pergunta, e diz se um responde à outra.
Julgar = Callable[[str, str], bool]


@dataclass(frozen=True)
class Candidato:
    """Um fato, ou dois ligados por um nome, e as palavras-chave que ele não tem."""

    fatos: tuple[str, ...]
    faltam: list[str]

    @property
    def texto(self) -> str:
        return ". ".join(self.fatos)


def recordar(pergunta: str, fatos: list[str], busca: Busca, julgar: Julgar) -> list[str]:
    """Os fatos que respondem à pergunta, ou a cada uma das perguntas ligadas por "e"."""
    if inteiros := com_as_palavras(pergunta, fatos):
        return inteiros
    achados = [
        fato
        for parte in subperguntas(pergunta)
        for fato in com_as_palavras(parte, fatos) or pelo_sentido(parte, fatos, busca, julgar)
    ]
    return list(dict.fromkeys(achados))


def subperguntas(pergunta: str) -> list[str]:
    """Sem acento, o "e" de "qual e o meu…" é um verbo, e não separa nada."""
    nao_e_verbo = r"(?<!qual)(?<!quem)(?<!como)(?<!onde)(?<!horas)(?<!dia)"
    comecos = r"d?[oa]s?|qu\w+|onde|como|em|eu|meu|minha"
    ligacao = rf"{nao_e_verbo},? e (?:também )?(?=(?:{comecos})\b)|[?.] +"
    partes = [parte for parte in re.split(ligacao, pergunta, flags=re.I) if conteudo(parte)]
    return partes if 1 < len(partes) <= 3 else [pergunta]


def chaves(pergunta: str) -> list[str]:
    """As palavras que o fato precisa ter. Em "que cidade eu moro", "cidade" é só o formato."""
    texto = re.sub(r"\b[oa] (\w+) (onde|em que)", r"que \1", dobrar(pergunta))  # "a rua onde…"
    formato = re.findall(FORMATO, texto)
    if not _posses(pergunta):  # "eu faço doce de que sabor?"
        formato += re.findall(r"\b(?:de|em|com) (?:que|qual) (\w+)\W*$", texto)
    essenciais = [p for p in especificas(pergunta) if dobrar(p) not in formato or portugues.ser(p)]
    return essenciais or especificas(pergunta) or conteudo(pergunta)


def completos(pergunta: str, fatos: list[str]) -> list[Candidato]:
    """Todos os candidatos que têm todas as palavras-chave."""
    candidatos = _candidatos(pergunta, por_palavras(pergunta, fatos, 12), fatos)
    return [c for c in candidatos if not c.faltam and _do_dono(pergunta, c)]


def com_as_palavras(pergunta: str, fatos: list[str]) -> list[str]:
    """O fato que tem todas as palavras-chave. No empate, o mais enxuto e o mais novo."""
    if not (achados := completos(pergunta, fatos)):
        return []

    def sobra(candidato: Candidato) -> tuple[int, int, int]:
        extras = set(fora_de(candidato.texto, pergunta)) - set(valores(candidato.texto))
        return len(candidato.fatos), len(fora_de(pergunta, candidato.texto)), len(extras)

    empatados = [c for c in achados if sobra(c) == min(map(sobra, achados))]
    empatados.sort(key=lambda candidato: fatos.index(candidato.fatos[-1]))
    varios = seres(pergunta) or re.search(r"\b(meus|minhas|quais|alergi\w+)\b", dobrar(pergunta))
    escolhidos = empatados[-3:] if varios else empatados[-1:]  # dois cachorros são dois fatos
    if not varios:
        escolhidos = [_mais_novo(escolhidos[0], achados, fatos)]
    return list(dict.fromkeys(fato for candidato in escolhidos for fato in candidato.fatos))


def _mais_novo(escolhido: Candidato, achados: list[Candidato], fatos: list[str]) -> Candidato:
    """Uma mudança que as regras não reconheceram deixa dois fatos. Vale o último."""
    depois = fatos[fatos.index(escolhido.fatos[-1]) + 1 :]
    rivais = [c for c in achados if c.texto in depois and desmente(c.texto, escolhido.texto)]
    return max(rivais, key=lambda rival: fatos.index(rival.texto), default=escolhido)


def pelo_sentido(pergunta: str, fatos: list[str], busca: Busca, julgar: Julgar) -> list[str]:
    """O fato que diz a mesma coisa com outras palavras."""
    # Quem acerta só parte das palavras-chave costuma falar de outra coisa, com um cosseno alto:
    # "a cor do meu barco" e "meu barco é um…", "quando a aula acaba" e "a aula começa às…".
    candidatos = [
        candidato
        for candidato in _candidatos(pergunta, busca.candidatos(pergunta, fatos, 4), fatos)
        if len(candidato.fatos) == 1
        and "nome" not in conteudo(candidato.texto)  # "me chamo…" se parece com todo "quem…?"
        and (candidato.faltam == chaves(pergunta) or _so_faltam_sinonimos(candidato, busca))
        and _mesma_coisa(pergunta, candidato, busca)
    ]
    textos = [candidato.texto for candidato in candidatos]
    cossenos = zip(busca.semelhanca(textos, [pergunta]), textos, strict=True)
    cosseno, fato = max(cossenos, default=(0, ""))
    # Um fato muito curto sai parecido com muita coisa. Com ele, o cosseno nunca basta.
    certeza = cosseno >= CERTEZA and len(fato.split()) > 3
    duvida = cosseno >= PARECIDO or (_posses(pergunta) and _sujeito(fato))
    return [fato] if certeza or (duvida and julgar(fato, pergunta)) else []


def _so_faltam_sinonimos(candidato: Candidato, busca: Busca) -> bool:
    ditas = [p for p in especificas(candidato.texto) if p not in valores(candidato.texto)]
    return min(busca.semelhanca(candidato.faltam, ditas), default=1) >= SINONIMO


def _mesma_coisa(pergunta: str, candidato: Candidato, busca: Busca) -> bool:
    """Se a pergunta é sobre "meu X" e o fato sobre "meu Y", X e Y precisam ser sinônimos."""
    perguntadas, ditas = _posses(pergunta), _sujeito(candidato.texto)
    if not _do_dono(pergunta, candidato):  # o fato é sobre outra pessoa, ou sobre um bicho
        perguntadas = perguntadas or (candidato.faltam if "quem" in palavras(pergunta) else [])
        return max(busca.semelhanca(perguntadas, ditas), default=0) >= SINONIMO
    if not perguntadas or not ditas or any(iguais(p, d) for p in perguntadas for d in ditas):
        return True
    return max(busca.semelhanca(perguntadas, ditas)) >= SINONIMO


def _posses(frase: str) -> list[str]:
    return [nome for _, nome in re.findall(POSSE, frase.lower())]


def _sujeito(fato: str) -> list[str]:
    """Em "Lavo meu carro com o Tito" há uma posse, mas não é ela que o fato define."""
    return [] if verbo_do_dono([*palavras(fato), ""][0]) else _posses(fato)


def _candidatos(pergunta: str, achados: list[str], fatos: list[str]) -> list[Candidato]:
    grupos: list[tuple[str, ...]] = [(fato,) for fato in achados]
    for fato in [fato for fato in achados if valores(fato)][:3]:
        nomes = [v for v in valores(fato) if not v[0].isdigit() and v not in conteudo(pergunta)]
        ligados = por_palavras(" ".join(nomes), fatos, 4) if nomes else []
        grupos += [(fato, f) for f in ligados if f != fato and set(nomes) & set(conteudo(f))]
    candidatos = [Candidato(grupo, _faltam(pergunta, " ".join(grupo))) for grupo in grupos]
    return [c for c in candidatos if chaves(pergunta) and _pode_responder(pergunta, c)]


def _faltam(pergunta: str, texto: str) -> list[str]:
    faltam = ausentes(chaves(pergunta), texto)
    # Para "que xampu eu uso?" serve "meu xampu é…": se o fato tem a coisa, o verbo é dispensável.
    if achado := re.search(COISA_E_VERBO, pergunta.lower()):
        coisa, verbo = achado.groups()
        if especificas(coisa) and not fora_de(coisa, texto) and faltam == [verbo]:
            return []
    return faltam


def _pode_responder(pergunta: str, candidato: Candidato) -> bool:
    """O fato fala de quem a pergunta fala, e tem o tipo de resposta que ela pede?"""
    ultimo, texto = candidato.fatos[-1], dobrar(pergunta)
    tem_numero = bool(
        re.search(r"\d|\b(dois|duas|tres|quatro|cinco|seis|sete|oito|nove|dez)\b", dobrar(ultimo))
    )
    if any(portugues.ser(p) for p in candidato.faltam) or _outro_genero(pergunta, candidato.texto):
        return False
    if tem("de_tempo", re.sub(r"\b(todo|por) (dia|mes|ano)|(?<=\w )quando (eu|estou)", "", texto)):
        return tem_numero or any(p.removesuffix("s") in LISTAS["tempo"] for p in palavras(ultimo))
    so_horario = all(re.search(r"\d[h:]", valor) for valor in valores(ultimo) or [""])
    if so_horario and ausentes(re.findall(FORMATO, texto), ultimo):
        return False  # "de que porto sai o barco?" não se responde com a hora
    if re.search(r"\b(valor|preco) d", texto):
        return bool(re.search(r"\breais\b|\$|\bvalor|\bpreco|\d,\d", dobrar(ultimo)))
    if re.search(r"\b(onde (?!e\b)|cade\b)", texto):
        return tem("de_lugar", ultimo)
    if re.search(r"\b(quant[oa]s?|idade)\b", texto):
        return tem_numero or bool(
            re.search(r"\b(um|uma|\w+nta|vinte|cem|\w+ntos|mil)\b", dobrar(ultimo))
        )
    if re.search(r"\b(nome|chama|quem)\b", texto):
        return (
            not tem_numero or any(not v[0].isdigit() for v in valores(ultimo)) or "chama" in ultimo
        )
    return True


def _outro_genero(pergunta: str, fato: str) -> bool:
    """Para o radical, "minha sócia" e "meu sócio" são a mesma pessoa."""
    perguntadas, ditas = (
        {(artigo, radical(nome)) for artigo, nome in re.findall(POSSE, frase.lower())}
        for frase in (pergunta, fato)
    )
    em_comum = {nome for _, nome in perguntadas} & {nome for _, nome in ditas}
    return bool(em_comum) and perguntadas.isdisjoint(ditas) and not seres(pergunta) & seres(fato)


def _do_dono(pergunta: str, candidato: Candidato) -> bool:
    """O fato "minha avó mora em Tietê" não diz onde *eu* moro."""
    primeiro = candidato.fatos[0]
    sujeito = (
        seres(" ".join(primeiro.split()[:5])) if not re.search(r"\bcom\b", primeiro) else set()
    )
    pelo_nome = set(valores(primeiro)) & set(conteudo(pergunta))
    pela_posse = set(_posses(primeiro)) & set(_posses(pergunta))  # "…e meu porteiro é o Zé"
    if sujeito and sujeito.isdisjoint(seres(pergunta)) and not pelo_nome and not pela_posse:
        return False
    verbos = re.findall(r"\beu (\w{3,})o\b", dobrar(pergunta))
    ditas = palavras(candidato.texto)
    return not any(f"{verbo}a" in ditas and f"{verbo}o" not in ditas for verbo in verbos)
