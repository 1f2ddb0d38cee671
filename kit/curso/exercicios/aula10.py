"""Aula 10: uma ferramenta sua, e a meta alcançada."""

from pathlib import Path

from kit.avaliacao.casos import TIPOS
from kit.avaliacao.medicao import Medicao, comparar
from kit.avaliacao.medidor import medir
from kit.base.texto import MB, ler_texto
from kit.curso import meu_agente, objetivo, projeto
from kit.curso.exercicios import AindaNao, com_modelo, exigir, sem_quebrar
from kit.paineis.desenho import juntar


def e1(casa: Path) -> str:
    ferramentas = {extra.nome: extra for extra in meu_agente.carregar(casa).extras}
    exigir(ferramentas, "O seu agente.py ainda não tem nenhuma função sua na lista `extras`.")
    for nome, ferramenta in ferramentas.items():
        exigir(
            ferramenta.funcao.__doc__,
            f"Escreva uma docstring em {nome}: é por ela que o agente a escolhe.",
        )
    casos = projeto.casos(casa)
    exigir(
        len(casos) >= 2,
        'Escreva em meus_casos.toml dois casos do tipo "geral" que precisem da ferramenta.',
    )
    medicao = sem_quebrar(medir(casa / "agente.py", casos, casa=casa))
    relato = "\n".join(
        "\n".join([e.caso.pedido, *e.final.linhas, e.final.resposta]) for e in medicao.execucoes
    )
    certos = [e for e in medicao.execucoes if medicao.vereditos[e.caso.id].certo]
    usou = any(f"] {nome} " in str(e.final.linhas) for e in certos for nome in ferramentas)
    exigir(usou, f"Em nenhum caso o agente usou a ferramenta e acertou.\n{relato}")
    return f"{relato}\n{medicao}"


def e2(casa: Path, medicao: Medicao | None, antes: Medicao | None = None) -> str:
    if medicao is None:
        raise AindaNao("Falta medir o seu agente. Ponha `medir_agora = True`.")
    meta, placar = objetivo.meta(casa), com_modelo(medicao).placar
    if antes is None:
        exigir(len(medicao.por_tipo) == len(TIPOS), "Meça pelo menos um caso de cada tipo.")
    else:
        _era_um_desafio(casa, com_modelo(antes), medicao, meta)
    exigir(
        placar.taxa >= meta, f"{medicao}\nA meta é {meta:.0%}. Causas dos erros: {medicao.causas}."
    )
    relatorio = casa / "relatorio.html"
    atual = relatorio.exists() and juntar(medicao.placar) in ler_texto(relatorio, 64 * MB)
    exigir(atual, "A meta foi alcançada. Falta exportar o relatorio.html desta medição.")
    return f"{medicao}\nA meta era {meta:.0%}, e o relatório está em relatorio.html."


def _era_um_desafio(casa: Path, antes: Medicao, depois: Medicao, meta: float) -> None:
    exigir(comparar(antes, depois).em_comum >= 4, "Meça os dois agentes em quatro casos, ou mais.")
    exigir(
        antes.placar.taxa < meta,
        f"O agente que veio com o curso já alcança a meta de {meta:.0%}: {antes.placar}. "
        "Escreva casos que ele não resolve sem a sua ferramenta, ou suba a meta.",
    )
    for titulo, escrito in objetivo.do_projeto(casa).items():
        exigir(len(escrito.split()) >= 10, f"Em projeto.md, escreva embaixo de “{titulo}”.")
