"""Mede as cinco técnicas de formato nos mesmos pedidos de agenda."""

import hashlib
import json
import tomllib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from pathlib import Path

from kit.agente.agenda.datas import resolver
from kit.avaliacao import medidor
from kit.avaliacao.casos import DADOS
from kit.avaliacao.medicao import REFERENCIAS
from kit.base import disco
from kit.base.texto import contem, decimal
from kit.erros import Recusa
from kit.formato.pedidos import Acao, Consultar, Desmarcar, Marcar, interpretar
from kit.formato.tecnicas import Conversador, Saida
from kit.modelo import ambiente
from kit.modelo.cliente import Modelo, modelos_instalados, nome_curto
from kit.modelo.espera import com_progresso
from kit.modelo.trocas import Json

TECNICAS = {
    "palavras_chave": "palavras-chave",
    "prompt": "pedir no prompt",
    "prefixo": "prefixo",
    "modo_json": "modo JSON",
    "esquema": "esquema",
}
AGORA = datetime(2027, 3, 9, 8)


@dataclass(frozen=True)
class Contagem:
    json_valido: int
    esquema_valido: int
    acao_certa: int
    novas_tentativas: int
    segundos: float
    total: int


@dataclass(frozen=True, repr=False)
class Comparativo:
    """Uma linha por técnica e por pedido, com o que o modelo escreveu."""

    modelo: str
    digest: str
    modo: str
    linhas: list[Json]

    @property
    def contagens(self) -> dict[str, Contagem]:
        campos = [campo for campo in Contagem.__annotations__ if campo != "total"]
        grupos = {t: [linha for linha in self.linhas if linha["tecnica"] == t] for t in TECNICAS}
        return {
            tecnica: Contagem(
                **{c: round(sum(x[c] for x in grupo), 1) for c in campos}, total=len(grupo)
            )
            for tecnica, grupo in grupos.items()
            if grupo
        }

    @property
    def fonte(self) -> str:
        return f"{self.modelo} ({self.modo})"

    def em_json(self) -> Json:
        return {"tecnicas": {t: asdict(c) for t, c in self.contagens.items()}, **asdict(self)}

    def __repr__(self) -> str:
        linhas = [
            f"{TECNICAS[t]:<16}{c.json_valido:>6}{c.esquema_valido:>9}{c.acao_certa:>12}"
            f"{c.total:>7}{c.novas_tentativas:>12}{decimal(c.segundos):>10}"
            for t, c in self.contagens.items()
        ]
        cabecalho = f"{'':<16}  JSON  esquema  ação certa  total  repetições  segundos"
        return "\n".join([cabecalho, *linhas, self.fonte])


def pedidos(completo: bool = False) -> list[Json]:
    todos: list[Json] = tomllib.loads((DADOS / "agenda.toml").read_text(encoding="utf-8"))[
        "pedidos"
    ]
    return todos if completo else todos[:10]


def acao_certa(acao: Acao | None, esperado: Json) -> bool:
    """A função e os valores que importam. O título é livre."""
    escolhida = acao.root if acao else None
    if isinstance(escolhida, Consultar):
        return contem(escolhida.parametros.nome, esperado.get("nome", ""))
    if isinstance(escolhida, Desmarcar):
        return bool(escolhida.parametros.id == esperado.get("id"))
    if isinstance(escolhida, Marcar):
        with suppress(Recusa, KeyError):
            mesma_data = resolver(escolhida.parametros.data, AGORA) == resolver(
                esperado["data"], AGORA
            )
            return mesma_data and sorted(escolhida.parametros.convidados) == sorted(
                esperado["convidados"]
            )
        return False
    return escolhida is not None and esperado.keys() == {"texto"}


def julgar(tecnica: str, saida: Saida[Acao], esperado: Json) -> Json:
    json_valido = False
    with suppress(ValueError):
        json.loads(saida.texto)
        json_valido = True
    return {
        "tecnica": tecnica,
        "modelo": saida.trocas[-1].resposta.get("model", ""),
        "pedido": esperado["texto"],
        "gerado": [troca.texto for troca in saida.trocas],
        "json_valido": json_valido,
        "esquema_valido": saida.valor is not None,
        "acao_certa": acao_certa(saida.valor, esperado),
        "novas_tentativas": len(saida.trocas) - 1,
        "segundos": round(saida.segundos, 2),
    }


def medir_formatos(
    casos: list[Json] | None = None,
    casa: str | Path = ".",
    *,
    tecnicas: Iterable[str] = TECNICAS,
    jeito: Callable[[Conversador, str, str], Saida[Acao]] = interpretar,
    modelo: Modelo | None = None,
) -> Comparativo:
    """Uma técnica de cada vez, para aproveitar o cache do servidor. Retoma de onde parou."""
    modelo = modelo or Modelo()
    digest = modelos_instalados().get(nome_curto(modelo.nome), "")
    condicoes = medidor.impressao_do_kit() + f"{modelo.nome} {digest} {ambiente.modo()}".encode()
    arquivo = Path(
        casa, "resultados", f"formatos-{hashlib.sha256(condicoes).hexdigest()[:16]}.json"
    )
    feitas = disco.ler_json(arquivo, padrao={})
    pares = [(tecnica, caso) for tecnica in tecnicas for caso in casos or pedidos()]
    tarefas = {json.dumps([jeito.__name__, *par]): par for par in pares}
    for chave in com_progresso([chave for chave in tarefas if chave not in feitas]):
        tecnica, caso = tarefas[chave]
        feitas[chave] = julgar(tecnica, jeito(modelo, caso["texto"], tecnica), caso)
        with disco.travado(arquivo):
            disco.gravar_json(arquivo, feitas)
    nome = " e ".join(sorted({feitas[chave]["modelo"] for chave in tarefas}))
    return Comparativo(nome, digest, ambiente.modo(), [feitas[chave] for chave in tarefas])


def comparativo_de_referencia(condicao: str = "com-exemplos") -> Comparativo:
    """Uma das medições de `curso bancada formatos` que acompanham o curso."""
    dados = disco.ler_json(REFERENCIAS / f"formatos-{condicao}.json", padrao={})
    return Comparativo(dados["modelo"], dados["digest"], dados["modo"], dados["linhas"])
