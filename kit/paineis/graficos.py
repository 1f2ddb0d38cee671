"""Os gráficos. Cada função devolve uma imagem pronta, com fundo branco e um texto alternativo."""

import base64
import io
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import mean
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from kit.avaliacao.caso import NOMES_DOS_TIPOS, Caso
from kit.avaliacao.estatistica import Placar
from kit.avaliacao.formatos import TECNICAS, Comparativo, Contagem
from kit.avaliacao.medicao import Medicao
from kit.base.texto import decimal

CORES = ["#0072B2", "#E69F00", "#009E73"]
HACHURAS = ["", "//", ".."]


@dataclass(frozen=True)
class Grafico:
    descricao: str
    png: bytes = field(repr=False)

    @property
    def base64(self) -> str:
        return base64.b64encode(self.png).decode()

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, str], dict[str, Any]]:
        dados = {"image/png": self.base64, "text/plain": f"Gráfico: {self.descricao}"}
        return dados, {"image/png": {"alt": self.descricao, "width": 720}}


def nova_figura(altura: float) -> Figure:
    return Figure(figsize=(8, altura), dpi=110, layout="constrained", facecolor="white")


def pronto(figura: Figure, titulo: str, fonte: str) -> Grafico:
    figura.suptitle(titulo, x=0.01, ha="left", fontweight="bold")
    figura.supxlabel(fonte, fontsize=8, color="#555555", parse_math=False)
    for eixo in figura.axes:
        eixo.spines[["top", "right"]].set_visible(False)
    png = io.BytesIO()
    figura.savefig(png, format="png", metadata={"Software": None})
    return Grafico(titulo, png.getvalue())


def _fonte(*medicoes: Medicao) -> str:
    modelos = ", ".join(dict.fromkeys(f"{m.modelo or 'sem modelo'} ({m.modo})" for m in medicoes))
    return f"{modelos}. Os traços são intervalos de Wilson de 95%."


def _barras(eixo: Axes, series: dict[str, dict[str, Placar]]) -> None:
    """Barras deitadas, com o intervalo e o "k de n" de cada uma."""
    rotulos = list(dict.fromkeys(rotulo for placares in series.values() for rotulo in placares))
    altura = 0.8 / len(series)
    for n, (nome, placares) in enumerate(series.items()):
        for k, (rotulo, placar) in enumerate(placares.items()):
            y = rotulos.index(rotulo) + (n - (len(series) - 1) / 2) * altura
            legenda = nome.replace("$", r"\$") if k == 0 else None
            eixo.barh(
                y,
                placar.taxa,
                altura * 0.9,
                color=CORES[n % 3],
                hatch=HACHURAS[n % 3],
                edgecolor="white",
                label=legenda,
            )
            if placar.total:
                eixo.plot(placar.intervalo, [y, y], color="black", linewidth=1, marker="|")
            texto = f"{placar.acertos} de {placar.total}" if placar.total else "desconhecido"
            eixo.text(1.03, y, texto, va="center", fontsize=8)
    eixo.set_yticks(range(len(rotulos)), rotulos)
    eixo.set(xlim=(0, 1.2), ylim=(len(rotulos) - 0.4, -0.6), xticks=[0, 0.25, 0.5, 0.75, 1])
    eixo.xaxis.set_major_formatter(PercentFormatter(1))
    if len(series) > 1:
        eixo.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=3, frameon=False, fontsize=9)


def _series(
    medicoes: tuple[Medicao, ...], placares: Callable[[Medicao], dict[str, Placar]]
) -> dict[str, dict[str, Placar]]:
    numerar = len({medicao.agente for medicao in medicoes}) < len(medicoes)
    return {f"{n}. " * numerar + m.agente: placares(m) for n, m in enumerate(medicoes, start=1)}


def funil(*medicoes: Medicao) -> Grafico:
    figura = nova_figura(1.8 + 0.7 * len(medicoes))
    _barras(figura.subplots(), _series(medicoes, lambda medicao: medicao.funil))
    return pronto(figura, "Guardado → entregue → usado", _fonte(*medicoes))


def placares(titulo: str, *medicoes: Medicao) -> Grafico:
    """Uma barra por medição. Se os modelos diferem, o rótulo diz qual é."""
    varios = len({medicao.modelo for medicao in medicoes}) > 1
    barras = {m.agente + f", {m.modelo}" * varios: m.placar for m in medicoes}
    return lado_a_lado(titulo, {"": barras}, *medicoes)


def lado_a_lado(titulo: str, series: dict[str, dict[str, Placar]], *fontes: Medicao) -> Grafico:
    figura = nova_figura(1.4 + 0.3 * sum(map(len, series.values())))
    _barras(figura.subplots(), series)
    return pronto(figura, titulo, _fonte(*fontes))


def por_tipo(*medicoes: Medicao) -> Grafico:
    figura = nova_figura(1.3 + len(medicoes[0].por_tipo) * (0.1 + 0.17 * len(medicoes)))
    series = _series(
        medicoes, lambda m: {NOMES_DOS_TIPOS[tipo]: p for tipo, p in m.por_tipo.items()}
    )
    _barras(figura.subplots(), series)
    return pronto(figura, "Acertos por tipo de caso", _fonte(*medicoes))


def por_tamanho_e_posicao(*medicoes: Medicao) -> Grafico:
    """Só os casos em que se pergunta, sem rodeios, por um fato que já estava na memória."""

    def tamanho(caso: Caso) -> int:
        return int(len(caso.memoria) >= 20)

    def posicao(caso: Caso) -> int:
        return 3 * caso.memoria.index(caso.alvos[0]) // len(caso.memoria)

    def agrupar(
        medicao: Medicao, grupo: Callable[[Caso], int], nomes: list[str]
    ) -> dict[str, Placar]:
        casos = [
            e.caso
            for e in medicao.execucoes
            if e.caso.tipo in ("direta", "entre_muitos") and not e.caso.antes
        ]
        return {
            nome: Placar.de(medicao.vereditos[caso.id].certo for caso in casos if grupo(caso) == n)
            for n, nome in enumerate(nomes)
        }

    figura = nova_figura(2.4 + 0.9 * len(medicoes))
    cima, baixo = figura.subplots(2, 1, height_ratios=[2, 3])
    _barras(
        cima,
        _series(medicoes, lambda m: agrupar(m, tamanho, ["menos de 20 fatos", "20 fatos ou mais"])),
    )
    _barras(
        baixo,
        _series(
            medicoes,
            lambda m: agrupar(m, posicao, ["fato no começo", "fato no meio", "fato no fim"]),
        ),
    )
    return pronto(
        figura, "O uso, pelo tamanho da memória e pela posição do fato", _fonte(*medicoes)
    )


def _com_o_custo(
    series: dict[str, dict[str, Placar]], custos: list[float], legenda: str, altura: float
) -> Figure:
    figura = nova_figura(altura)
    acertos, lado = figura.subplots(1, 2, sharey=True, width_ratios=[3, 1])
    _barras(acertos, series)
    barras = lado.barh(range(len(custos)), custos, 0.5, color="#777777")
    lado.bar_label(barras, [decimal(custo) for custo in custos], padding=3, fontsize=8)
    lado.set(xlim=(0, 1.5 * max([*custos, 1])), xlabel=legenda, xticks=[])
    return figura


def subida(degraus: list[Medicao]) -> Grafico:
    placares = {textwrap.fill(medicao.agente, 28): medicao.placar for medicao in degraus}
    idas = [mean(len(c.trocas or []) for e in m.execucoes for c in e.conversas) for m in degraus]
    figura = _com_o_custo({"": placares}, idas, "idas ao modelo\npor pedido", 4)
    return pronto(figura, "A escada: acertos e custo em cada degrau", _fonte(*degraus))


def formatos(contagens: dict[str, Contagem], fonte: str) -> Grafico:
    medidas = {
        "json_valido": "JSON válido",
        "esquema_valido": "esquema válido",
        "acao_certa": "ação certa",
    }
    series = {
        nome: {TECNICAS[t]: Placar(getattr(c, medida), c.total) for t, c in contagens.items()}
        for medida, nome in medidas.items()
    }
    segundos = [c.segundos / max(c.total, 1) for c in contagens.values()]
    figura = _com_o_custo(series, segundos, "segundos por pedido", 4.6)
    return pronto(
        figura,
        "Cinco jeitos de pedir a mesma coisa",
        f"{fonte}. Os traços são intervalos de Wilson de 95%.",
    )


def condicoes(comparativos: dict[str, Comparativo]) -> Grafico:
    """Um quadro por condição: quantas respostas têm a forma de primeira, no fim, e a ação certa."""
    figura = nova_figura(3.6)
    eixos = figura.subplots(1, len(comparativos), sharey=True)
    tecnicas = list(TECNICAS)[1:]
    medidas: dict[str, Callable[[dict[str, Any]], bool]] = {
        "forma certa de primeira": lambda x: x["esquema_valido"] and not x["novas_tentativas"],
        "forma certa no fim": lambda x: x["esquema_valido"],
        "ação certa": lambda x: x["acao_certa"],
    }
    for eixo, (nome, comparativo) in zip(eixos, comparativos.items(), strict=True):
        for n, (medida, vale) in enumerate(medidas.items()):
            somas = [
                sum(vale(x) for x in comparativo.linhas if x["tecnica"] == t) for t in tecnicas
            ]
            lugares = [lugar + (n - 1) * 0.27 for lugar in range(len(tecnicas))]
            estilo: dict[str, Any] = {"color": CORES[n], "hatch": HACHURAS[n], "edgecolor": "white"}
            barras = eixo.barh(lugares, somas, 0.25, label=medida, **estilo)
            eixo.bar_label(barras, padding=2, fontsize=8)
        total = comparativo.contagens["esquema"].total
        eixo.set(xlim=(0, 1.2 * total), xticks=[0, total], ylim=(len(tecnicas) - 0.5, -0.5))
        eixo.set_title(f"{nome}\n{comparativo.modelo}", fontsize=8)
    eixos[0].set_yticks(range(len(tecnicas)), [TECNICAS[t] for t in tecnicas])
    figura.legend(*eixos[0].get_legend_handles_labels(), loc="outside right center", fontsize=7)
    return pronto(figura, "Onde as técnicas diferem", f"Respostas, em {total} pedidos por técnica.")
