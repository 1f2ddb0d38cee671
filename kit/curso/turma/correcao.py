"""Corrige uma entrega. O que der errado nela fica na linha desse aluno, e a turma segue."""

import tempfile
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from kit.base import disco
from kit.base.texto import MB, ler_texto, uma_linha
from kit.curso import cadernos
from kit.curso.entregar import FICHA, MEGAS_POR_ALUNO
from kit.curso.turma.entregas import PACOTES_QUE_NAO_ABRO, Entrega
from kit.curso.turma.execucao import PENDENTE, PRONTO, Resultado
from kit.curso.turma.pacotes import Cota, legivel, trazer
from kit.curso.turma.tarefas import Tarefa
from kit.erros import ErroDoKit

MAXIMO_DE_VERSOES = 4
SEM_NOTEBOOK = Resultado("sem notebook", "Não achei o notebook, ou só achei o das soluções.")


@dataclass
class Boletim:
    entrega: Entrega
    resultados: dict[str, Resultado] = field(default_factory=dict)  # por item, como "2.E1"


def corrigir(entrega: Entrega, tarefas: list[Tarefa]) -> Boletim:
    boletim = Boletim(entrega)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporaria:
        pasta = Path(temporaria)
        ausencia = _reunir(entrega, pasta) or SEM_NOTEBOOK
        textos = {arquivo: _texto(arquivo) for arquivo in sorted(pasta.rglob("*.ipynb"))}
        for tarefa in tarefas:
            resultados = _melhor_versao(tarefa, textos, entrega) or [ausencia] * len(tarefa.itens)
            boletim.resultados |= zip(tarefa.itens, resultados, strict=True)
    return boletim


def _reunir(entrega: Entrega, pasta: Path) -> Resultado | None:
    """Junta na pasta tudo o que é do aluno. Se algo ficou de fora, devolve o porquê."""
    cota, problemas = Cota(megas=MEGAS_POR_ALUNO, arquivos=5000), []
    for item, nome in entrega.itens.items():
        try:
            trazer(item, pasta, cota, nome)
        except ErroDoKit as erro:
            problemas.append(str(erro))
        except OSError as erro:
            problemas.append(f"Não consegui copiar tudo de {nome} ({erro.strerror}).")
    for arquivo in pasta.rglob("*"):
        if arquivo.suffix.lower() in PACOTES_QUE_NAO_ABRO:
            problemas.append(f"Só abro .zip, e veio {legivel(arquivo.name)}.")
        if arquivo.name == FICHA:
            with suppress(ErroDoKit, LookupError, TypeError):
                entrega.email = uma_linha(str(disco.ler_json(arquivo, {})["email"]), 254)
    if not entrega.itens:
        return Resultado("não entregou", "Não achei nenhum arquivo seu entre as entregas.")
    entrega.observacoes += problemas
    return Resultado("ilegível", " ".join(problemas)) if problemas else None


def _melhor_versao(tarefa: Tarefa, textos: dict[Path, str], entrega: Entrega) -> list[Resultado]:
    """Quem baixa uma aula duas vezes entrega duas, e não dá para saber em qual trabalhou."""
    versoes = [arquivo for arquivo, texto in textos.items() if tarefa.e_desta(arquivo.name, texto)]
    if not versoes:
        return []
    corrigidas = {arquivo: _conferir(tarefa, arquivo) for arquivo in versoes[-MAXIMO_DE_VERSOES:]}
    melhor = max(corrigidas, key=lambda arquivo: _merito(corrigidas[arquivo][0]))
    resultados, observacao = corrigidas[melhor]
    entrega.observacoes += [observacao] if observacao else []
    if len(versoes) > 1:
        entrega.observacoes.append(
            f"Conferi {len(corrigidas)} de {len(versoes)} versões; valeu {legivel(melhor.name)}."
        )
    return resultados


def _conferir(tarefa: Tarefa, arquivo: Path) -> tuple[list[Resultado], str]:
    try:
        do_aluno = cadernos.ler(arquivo)
    except ErroDoKit as erro:
        return [Resultado("ilegível", str(erro))] * len(tarefa.itens), ""
    casa = arquivo.parents[1] if arquivo.parent.name == "aulas" else arquivo.parent
    try:
        return tarefa.conferir(do_aluno, casa)
    except Exception as erro:  # o código do aluno rodou, e pode ter mexido em qualquer coisa
        motivo = uma_linha(f"A correção parou: {type(erro).__name__}: {erro}", 300)
        return [Resultado("não corrigido", motivo)] * len(tarefa.itens), motivo


def _texto(arquivo: Path) -> str:
    with suppress(ErroDoKit):
        return ler_texto(arquivo, 64 * MB)
    return ""


def _merito(resultados: list[Resultado]) -> list[int]:
    situacoes = [resultado.situacao for resultado in resultados]
    return [situacoes.count(situacao) for situacao in (PRONTO, PENDENTE, "ainda não")]
