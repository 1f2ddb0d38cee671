"""Os gráficos. Cada função devolve uma imagem pronta, com fundo branco e um texto alternativo."""

import base64
import io
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from kit.avaliacao.casos import Caso
from kit.avaliacao.estatistica import Placar, decimal
from kit.avaliacao.formatos import TECNICAS, Contagem
from kit.avaliacao.medicao import NOMES_DOS_TIPOS, Medicao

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
            if isinstance(e.caso, Caso)
            and e.caso.tipo in ("direta", "entre_muitos")
            and not e.caso.antes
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


def _com_segundos(
    series: dict[str, dict[str, Placar]], segundos: list[float], legenda: str, altura: float
) -> Figure:
    figura = nova_figura(altura)
    acertos, tempos = figura.subplots(1, 2, sharey=True, width_ratios=[3, 1])
    _barras(acertos, series)
    barras = tempos.barh(range(len(segundos)), segundos, 0.5, color="#777777")
    tempos.bar_label(barras, [f"{decimal(s)} s" for s in segundos], padding=3, fontsize=8)
    tempos.set(xlim=(0, 1.5 * max([*segundos, 1])), xlabel=legenda)
    return figura


def subida(degraus: list[Medicao]) -> Grafico:
    placares = {textwrap.fill(medicao.agente, 24): medicao.placar for medicao in degraus}
    figura = _com_segundos({"": placares}, [m.segundos for m in degraus], "espera mediana", 3.8)
    return pronto(figura, "A escada: acertos e espera em cada degrau", _fonte(*degraus))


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
    figura = _com_segundos(series, segundos, "média por pedido", 4.6)
    return pronto(
        figura,
        "Cinco jeitos de pedir a mesma coisa",
        f"{fonte}. Os traços são intervalos de Wilson de 95%.",
    )
