"""Lê num pedido quais arquivos ele cita, qual deve ser escrito e com que texto."""

import re
from dataclasses import dataclass
from pathlib import PurePosixPath

from kit.agente.portugues import LISTAS, ORDENS, conteudo, ordena
from kit.agente.texto import contem, dobrar

EXTENSAO = r"\.(?:txt|md|csv|tsv|json|log|py|toml|ya?ml|html?|xml|ini|eml|pdf|docx?|xlsx?|png|jpe?g|bin|dat|zip)"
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
    rf"(?:^|[,.;] |\b(?:e|depois|seguida|favor|pode|poderia|consegue|agora|vc|voce|ai|me) )"
    rf"(?P<verbo>{ORDENS['escrever']})"
)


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
    depois = [c for c in citados if c[1] >= (verbo.start("verbo") if verbo else 0)] or citados
    novos = [c for c in depois if c[0].removeprefix("trabalho/") not in existentes]
    apontados = [
        c for c in depois if re.search(r"\b(em|no|para|pra|pro) (\w+ ){0,3}$", ordem[: c[1]])
    ]
    destino, inicio, fim = (novos if len(novos) == 1 else apontados or depois)[0]
    fontes = list(dict.fromkeys(nome for nome, _, _ in citados if nome != destino))
    acrescentar = ordena("acrescentar", ordem)
    resto = ordem
    for _, i, f in reversed(citados):
        resto = resto[:i] + resto[f:]
    assunto = [
        p
        for p in conteudo(resto)
        if dobrar(p) not in LISTAS["de_copia"] and not ordena("escrever", p)
    ]
    if fontes:
        return Plano(fontes, destino, tarefa=pedido if assunto else "", acrescentar=acrescentar)
    if ditado is None:
        antes = re.sub(
            r"\b(?:(?:em|no|num|para|pra)\b.{0,25}|(?:um |o )?(?:novo )?arquivo.{0,12})$",
            "",
            ordem[verbo.end() if verbo else 0 : inicio],
        )
        trecho = (
            antes
            if conteudo(antes)
            else re.sub(r"^\W*(?:(?:e \w+|com|que|por|para|nele) )*", "", ordem[fim:])
        )
        ditado = trecho.strip(" ,.?")
        if re.match(r"(um|uma|\d+|dois|duas|três|algum\w*)\b", ditado):  # "um poema": é para criar
            return Plano([], destino, tarefa=f"Escreva {ditado}.", acrescentar=acrescentar)
    return Plano([], destino, ditado, acrescentar=acrescentar)


def _dobrar_no_lugar(texto: str) -> str:
    """Como `dobrar`, mas cada letra fica na sua posição."""
    return "".join(dobrar(letra)[:1] or " " for letra in texto)


def _separar_ditado(pedido: str) -> tuple[str, str | None]:
    """O texto entre aspas, ou depois de dois-pontos, é para ser escrito como está."""
    anuncio = r":\s+|\b(?:(?:com|por) (?:o texto|o conte[uú]do|a frase)(?! d[eo]\b)|dizendo|contendo|escrito):?\s+"
    marca = re.search(anuncio, pedido)
    for aspas in re.finditer(ENTRE_ASPAS, pedido):
        antes_da_marca = not marca or aspas.start() <= marca.end()
        if antes_da_marca and not CAMINHO.fullmatch(aspas[0]):
            return pedido[: aspas.start()] + pedido[aspas.end() :], aspas[0][1:-1]
    if marca and CAMINHO.search(pedido[: marca.start()]):
        return pedido[: marca.start()], pedido[marca.end() :]
    return pedido, None


def _citados(pedido: str, existentes: list[str]) -> list[tuple[str, int, int]]:
    """Cada arquivo citado, com o começo e o fim da citação."""
    dobrado = _dobrar_no_lugar(pedido)
    achados: list[tuple[str, int, int]] = []

    def juntar(nome: str, inicio: int, fim: int) -> None:
        if all(fim <= i or inicio >= f for _, i, f in achados):
            achados.append((nome, inicio, fim))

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
        achados = [(nome, len(pedido), len(pedido)) for nome in nomes[:1]]
    return sorted(achados, key=lambda achado: achado[1])
