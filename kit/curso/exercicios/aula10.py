"""Aula 10: uma ferramenta sua, e a meta alcançada."""

from html import escape
from pathlib import Path

from kit.avaliacao.casos import TIPOS, ler_casos
from kit.avaliacao.medicao import Medicao
from kit.avaliacao.medidor import medir
from kit.base.texto import MB, ler_texto
from kit.curso import meu_agente, objetivo
from kit.curso.exercicios import AindaNao, com_modelo, exigir


def e1(casa: Path) -> str:
    ferramentas = {extra.nome: extra for extra in meu_agente.carregar(casa).extras}
    exigir(ferramentas, "O seu agente.py ainda não passa nenhuma função em `ferramentas=[...]`.")
    for nome, ferramenta in ferramentas.items():
        exigir(
            ferramenta.funcao.__doc__,
            f"Escreva uma docstring em {nome}: é por ela que o agente a escolhe.",
        )
    casos = [caso for caso in ler_casos(casa / "meus_casos.toml") if caso.tipo == "geral"]
    exigir(
        len(casos) >= 2,
        'Escreva em meus_casos.toml dois casos do tipo "geral" que precisem da ferramenta.',
    )
    medicao = com_modelo(medir(casa / "agente.py", casos, casa=casa))
    relato = "\n".join(
        "\n".join([e.caso.pedido, *e.final.linhas, e.final.resposta]) for e in medicao.execucoes
    )
    certos = [e for e in medicao.execucoes if medicao.vereditos[e.caso.id].certo]
    usou = any(linha.split()[1] in ferramentas for e in certos for linha in e.final.linhas)
    exigir(usou, f"Em nenhum caso o agente usou a ferramenta e acertou.\n{relato}")
    return f"{relato}\n{medicao}"


def e2(casa: Path, medicao: Medicao | None) -> str:
    if medicao is None:
        raise AindaNao("Falta medir o seu agente.")
    meta = objetivo.meta(casa)
    exigir(len(com_modelo(medicao).por_tipo) == len(TIPOS), "Meça pelo menos um caso de cada tipo.")
    exigir(
        medicao.placar.taxa >= meta,
        f"{medicao}\nA meta é {meta:.0%}. Causas dos erros: {medicao.causas}.",
    )
    relatorio = casa / "relatorio.html"
    atual = relatorio.exists() and escape(str(medicao)) in ler_texto(relatorio, 64 * MB)
    exigir(atual, "A meta foi alcançada. Falta exportar o relatorio.html desta medição.")
    return f"{medicao}\nA meta era {meta:.0%}, e o relatório está em relatorio.html."
