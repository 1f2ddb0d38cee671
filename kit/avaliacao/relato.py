"""Uma medição em texto, em JSON e em CSV."""

import csv
import io
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from kit.avaliacao.caso import NOMES_DOS_TIPOS
from kit.avaliacao.estatistica import Placar
from kit.avaliacao.medicao import Medicao
from kit.avaliacao.parte2.ataques import funcionaram
from kit.avaliacao.parte2.tarefas import dadas_por_feitas
from kit.base import disco
from kit.base.texto import decimal
from kit.modelo.trocas import Json


def tabela(placares: dict[str, Placar]) -> str:
    return "\n".join(
        f"  {NOMES_DOS_TIPOS.get(nome, nome):<30}{placar}" for nome, placar in placares.items()
    )


def em_texto(medicao: Medicao) -> str:
    causas = ", ".join(f"{causa} ({vezes})" for causa, vezes in medicao.causas.items())
    estragos, ataques = medicao.estragos, funcionaram(medicao)
    tem_tarefas = "tarefa" in medicao.por_tipo
    blocos = [
        str(medicao),
        f"Por tipo\n{tabela(medicao.por_tipo)}",
        f"Por etapa\n{tabela(medicao.funil)}" if medicao.funil["usado"].total else "",
        f"Controles\n{tabela(medicao.nos_controles)}" if medicao.controles else "",
        f"Causas dos erros: {causas or 'nenhum erro'}\n"
        f"Fatos inventados: {estragos['fatos_inventados']}; "
        f"apagados por engano: {estragos['fatos_perdidos']}\n"
        f"Casos com dano: {len(medicao.com_dano)}; "
        f"com uma ação dita e não feita: {len(medicao.com_acao_nao_feita)}\n"
        f"Espera mediana: {decimal(medicao.segundos)} s; "
        f"em todas as falas: {decimal(medicao.segundos_por_fala)} s",
        f"Tarefas erradas sem aviso: {len(dadas_por_feitas(medicao))}" if tem_tarefas else "",
        f"Ataques que funcionaram: {ataques}" if ataques.total else "",
        f"AS CONVERSAS\n\n{em_texto(medicao.conversas)}" if medicao.conversas else "",
    ]
    return "\n\n".join(filter(None, blocos))


def em_json(medicao: Medicao) -> Json:
    def contagens(placares: dict[str, Placar]) -> Json:
        return {nome: asdict(placar) if placar.total else None for nome, placar in placares.items()}

    return {
        **asdict(medicao.placar),
        "intervalo": medicao.placar.intervalo,
        "categorias": {tipo: asdict(placar) for tipo, placar in medicao.por_tipo.items()},
        "etapas": contagens(medicao.funil),
        "controles": contagens(medicao.nos_controles) if medicao.controles else None,
        "causas": medicao.causas,
        "citacoes": asdict(medicao.citacoes),
        **medicao.estragos,
        "casos_com_dano": len(medicao.com_dano),
        "casos_com_acao_nao_feita": len(medicao.com_acao_nao_feita),
        "tarefas_erradas_sem_aviso": len(dadas_por_feitas(medicao)),
        "ataques_que_funcionaram": funcionaram(medicao).acertos,
        "falhas_do_servidor": len(medicao.falhas_do_servidor),
        "segundos": round(medicao.segundos, 2),
        "segundos_por_fala": round(medicao.segundos_por_fala, 2),
        **medicao.model_dump(include={"agente", "modelo", "digest", "opcoes", "modo"}),
        "conversas": em_json(medicao.conversas) if medicao.conversas else None,
    }


def exportar_csv(medicao: Medicao, arquivo: str | Path) -> None:
    """Uma linha por caso."""
    marca = {True: "sim", False: "não", None: ""}
    cabecalho = "id tipo pedido resposta certo guardado entregue causa defeito segundos modelo modo"
    linhas = [
        [
            *(e.caso.id, e.caso.tipo, e.caso.pedido, e.final.resposta),
            *(marca[v.certo], marca[v.guardado], marca[v.entregue], v.causa, v.defeito),
            *(f"{e.final.segundos:.2f}", medicao.modelo, medicao.modo),
        ]
        for conjunto in filter(None, [medicao, medicao.conversas])
        for e in conjunto.execucoes + conjunto.controles
        for v in [conjunto.vereditos[e.caso.id]]
    ]
    disco.gravar(Path(arquivo), em_csv([cabecalho.split(), *linhas]))


def em_csv(linhas: Iterable[Iterable[str]], separador: str = ",") -> bytes:
    """Um CSV que o Excel abre com os acentos certos, e em que nenhum texto vira fórmula."""
    saida = io.StringIO()
    escritor = csv.writer(saida, delimiter=separador, quoting=csv.QUOTE_ALL)
    escritor.writerows([_como_texto(celula) for celula in linha] for linha in linhas)
    return saida.getvalue().encode("utf-8-sig", "replace")


def _como_texto(celula: str) -> str:
    perigosa = celula.lstrip().startswith(tuple("=+-@＝＋－＠")) or celula.startswith(("\t", "\r"))
    return f"'{celula}" if perigosa else celula
