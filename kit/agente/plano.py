"""Lê num pedido quais arquivos ele cita, qual deve ser escrito e com que texto."""

import re
from dataclasses import dataclass, replace
from pathlib import PurePosixPath
from typing import NamedTuple

from kit.agente.portugues import EXPRESSOES, LISTAS, conteudo, ordena
from kit.agente.texto import contem, dobrar

EXTENSAO = (
    r"\.(?:txt|md|csv|tsv|json|log|py|toml|ya?ml|html?|xml|ini|eml"
    r"|pdf|docx?|xlsx?|png|jpe?g|bin|dat|zip)"
)
ENTRE_ASPAS = r"\"([^\"]+)\"|“([^”]+)”|(?<!\w)'([^']+)'(?!\w)"
CAMINHO = re.compile(
    rf"""["“'`](?P<citado>[^"“”'`]+{EXTENSAO})["”'`]
    | (?<![^\s"“'`(])(?P<solto>(?:\.\.[/\\]|~?/|[A-Za-z]:[/\\])[^\s"”'`]*[\w/]
                     | (?!\w+://)[^\s"“”'`@(]+{EXTENSAO}\b
                     | (?<=arquivo\ )[\w./-]*\.\w+)""",
    re.VERBOSE | re.IGNORECASE,
)
# O verbo de escrita só é uma ordem no começo de uma oração.
ORDEM_DE_ESCRITA = re.compile(
    r"(?:^|[,.;] |\b(?:e|depois|seguida|agora|ai|me|vc|voce"
    r"|favor|pode|poderia|consegue|tem como|da pra) )"
    rf"(?P<verbo>{EXPRESSOES['escrever']})"
)


class Citacao(NamedTuple):
    """Um arquivo citado, e onde ele aparece no pedido."""

    nome: str
    inicio: int
    fim: int


@dataclass(frozen=True)
class Plano:
    """Ler as `fontes` e, se há um `destino`, escrever nele."""

    fontes: list[str]
    destino: str = ""
    texto: str | None = None  # o que o dono ditou; None se é para copiar ou redigir
    tarefa: str = ""  # o que o modelo deve redigir; vazia se basta copiar
    acrescentar: bool = False


def planejar(pedido: str, existentes: list[str]) -> Plano | None:
    """None se o pedido não fala de nenhum arquivo."""
    ordem, ditado = _separar_ditado(pedido)
    citados = _citados(ordem, existentes)
    verbo = ORDEM_DE_ESCRITA.search(_dobrar_no_lugar(ordem))
    transforma = ordena("transformar", ordem) and len(citados) > 1
    if not citados or not (verbo or transforma):
        nomes = [nome for nome, _, _ in _citados(pedido, existentes)]
        return Plano(list(dict.fromkeys(nomes))) if nomes else None
    fim_do_verbo = verbo.end() if verbo else 0
    destino = _destino(
        [c for c in citados if c.inicio >= fim_do_verbo] or citados, ordem, existentes
    )
    fontes = list(dict.fromkeys(c.nome for c in citados if c.nome != destino.nome))
    plano = Plano(fontes, destino.nome, acrescentar=ordena("acrescentar", ordem))
    if fontes:
        return plano if _so_copia(ordem, citados) else replace(plano, tarefa=pedido)
    if ditado is None:
        ditado = _texto_solto(ordem[fim_do_verbo : destino.inicio], ordem[destino.fim :])
        if re.match(r"(um|uma|\d+|dois|duas|três|algum\w*)\b", ditado):  # "um poema" é para criar
            return replace(plano, tarefa=f"Escreva {ditado}.")
    return replace(plano, texto=ditado)


def _destino(citados: list[Citacao], ordem: str, existentes: list[str]) -> Citacao:
    """O único que ainda não existe; senão, o primeiro que vem depois de "em" ou "para"."""
    novos = [c for c in citados if c.nome.removeprefix("trabalho/") not in existentes]
    aponta = re.compile(r"\b(em|no|para|pra|pro) (\w+ ){0,3}$")
    apontados = [c for c in citados if aponta.search(ordem[: c.inicio])]
    return (novos if len(novos) == 1 else apontados or citados)[0]


def _so_copia(ordem: str, citados: list[Citacao]) -> bool:
    """Tirando os nomes dos arquivos e os verbos de ler e escrever, não sobra nada a fazer?"""
    for citado in reversed(citados):
        ordem = ordem[: citado.inicio] + ordem[citado.fim :]
    infinitivos = [re.sub("ndo$", "r", palavra) for palavra in conteudo(ordem)]
    return all(dobrar(p) in LISTAS["de_copia"] or ordena("escrever", p) for p in infinitivos)


def _texto_solto(antes: str, depois: str) -> str:
    """O que escrever, quando veio sem aspas: antes ou depois do nome do arquivo."""
    preposicao = r"(em|n[oa]|num|para|pra|à|ao|dentro d[eo])( \w+){0,3}"
    antes = re.sub(rf"\b({preposicao}|((um|o) )?(novo )?arquivo( \w+)?) $", "", antes)
    depois = re.sub(r"^\W*((e \w+|com|que|por|para|nele) )*", "", depois)
    texto = antes if conteudo(antes) else depois
    return re.sub(r"^(a frase|o texto|a palavra) ", "", texto.strip(" ,.?"))


def _dobrar_no_lugar(texto: str) -> str:
    """Como `dobrar`, mas cada letra fica na sua posição."""
    return "".join(dobrar(letra)[:1] or " " for letra in texto)


def _separar_ditado(pedido: str) -> tuple[str, str | None]:
    """O texto entre aspas, ou depois de dois-pontos, é para ser escrito como está."""
    anuncio = (
        r":\s+|\b(?:dizendo|contendo|escrito):?\s+"
        r"|\b(?:com|por) (?:o texto|o conte[uú]do|a frase)(?! d[eo]\b):?\s+"
    )
    marca = re.search(anuncio, pedido)
    for aspas in re.finditer(ENTRE_ASPAS, pedido):
        antes_da_marca = not marca or aspas.start() <= marca.end()
        if antes_da_marca and not CAMINHO.fullmatch(aspas[0]):
            return pedido[: aspas.start()] + pedido[aspas.end() :], aspas[0][1:-1]
    if marca and CAMINHO.search(pedido[: marca.start()]):
        return pedido[: marca.start()], pedido[marca.end() :]
    return pedido, None


def _citados(pedido: str, existentes: list[str]) -> list[Citacao]:
    dobrado = _dobrar_no_lugar(pedido)
    achados: list[Citacao] = []

    def juntar(nome: str, inicio: int, fim: int) -> None:
        if all(fim <= i or inicio >= f for _, i, f in achados):
            achados.append(Citacao(nome, inicio, fim))

    # Os que existem vêm primeiro, porque podem ter espaços e ser digitados sem acento.
    for nome in sorted(
        (n for n in existentes if "." in n and dobrar(n) in dobrado), key=len, reverse=True
    ):
        for achado in re.finditer(
            rf"(?<![\w./\\-])(?:trabalho/)?{re.escape(dobrar(nome))}(?![\w/])", dobrado
        ):
            juntar(nome, *achado.span())
    for achado in CAMINHO.finditer(pedido):
        juntar(achado["citado"] or achado["solto"], *achado.span())
    if not achados and ordena("ler", pedido):  # "leia as notas"
        nomes = [
            n
            for n in existentes
            if contem(pedido, PurePosixPath(n).stem) and conteudo(PurePosixPath(n).stem)
        ]
        achados = [Citacao(nome, len(pedido), len(pedido)) for nome in nomes[:1]]
    return sorted(achados, key=lambda achado: achado.inicio)
