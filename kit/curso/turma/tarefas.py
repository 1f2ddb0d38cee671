"""O que se corrige, uma aula ou uma prova: como achar o notebook, e como julgar cada item."""

import ast
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import Protocol

from kit.base.texto import MB, ler_texto
from kit.curso import cadernos, progresso
from kit.curso.cadernos import Caderno
from kit.curso.copiar import do_curso
from kit.curso.indice import AULAS, EXERCICIOS
from kit.curso.prova.gabarito import Gabarito
from kit.curso.turma.execucao import PENDENTE, PRONTO, Execucao, Executor, Resultado
from kit.erros import ErroDoKit
from kit.modelo.ambiente import MODELO_DE_REFERENCIA


class Tarefa(Protocol):
    @property
    def itens(self) -> list[str]: ...

    def e_desta(self, nome: str, texto: str) -> bool:
        """Um arquivo com este nome e este conteúdo é o notebook desta tarefa?"""

    def conferir(self, do_aluno: Caderno, casa: Path) -> tuple[list[Resultado], str]:
        """Um resultado por item, e uma observação para o professor."""


def _codigos(celulas: list[Caderno]) -> list[str]:
    return [celula.source for celula in celulas if celula.cell_type == "code"]


@dataclass
class DaAula:
    numero: int
    executor: Executor
    confiar_no_salvo: bool = False

    @property
    def itens(self) -> list[str]:
        return [f"{self.numero}.{exercicio}" for exercicio in EXERCICIOS]

    @cached_property
    def original(self) -> Caderno:
        return do_curso(self.numero)

    @cached_property
    def atalhos(self) -> dict[str, str]:
        """Das demonstrações demoradas, ficam só os imports e as definições."""
        uteis = ast.Import | ast.ImportFrom | ast.FunctionDef | ast.ClassDef
        return {
            celula.source: "\n".join(
                ast.unparse(no) for no in ast.parse(celula.source).body if isinstance(no, uteis)
            )
            for celula in self.original.cells
            if re.search(f"{MODELO_DE_REFERENCIA}|image/png", str(celula.get("outputs")))
        }

    def e_desta(self, nome: str, texto: str) -> bool:
        if aberta := re.search(r"abrir_aula\((\d+)(, *solucao)?", texto):
            return int(aberta[1]) == self.numero and not aberta[2]
        return f"{self.numero:02d}_{AULAS[self.numero]['arquivo']}" in nome

    def conferir(self, do_aluno: Caderno, casa: Path) -> tuple[list[Resultado], str]:
        relatos = [relato for _, relato in cadernos.relatos(do_aluno, "exercicio")]
        salvos = [e for e in EXERCICIOS if {"exercicio": e, "situacao": PRONTO} in relatos]
        inteiros = _codigos(do_aluno.cells)
        for codigos in ([self.atalhos.get(codigo, codigo) for codigo in inteiros], inteiros):
            execucao = self.executor.rodar(codigos, casa, partial(self._lembrar, salvos))
            julgados = [self._julgar(exercicio, execucao, codigos) for exercicio in EXERCICIOS]
            if "NameError" not in str(julgados):  # ou o aluno usou algo que o atalho tirou
                break
        resultados = []
        for exercicio, resultado in zip(EXERCICIOS, julgados, strict=True):
            if resultado.situacao == PENDENTE and exercicio in salvos and self.confiar_no_salvo:
                resultado = Resultado(PRONTO, "Vale a conferência que ficou salva no notebook.")
            if (self.numero, exercicio) == (10, "E2") and resultado.situacao in (PRONTO, PENDENTE):
                resultado = _sem_relatorio(casa) or resultado
            resultados.append(resultado)
        return resultados, ""

    def _lembrar(self, salvos: list[str], casa: Path) -> None:
        """Uns exercícios mandam desfazer o que foi feito. Deles, só resta a conferência antiga."""
        try:
            progresso.ler(casa)
        except ErroDoKit:
            (casa / "progresso.json").unlink()
        for exercicio in salvos:
            progresso.marcar(casa, self.numero, exercicio)

    def _julgar(self, exercicio: str, execucao: Execucao, codigos: list[str]) -> Resultado:
        chamada = rf"conferir\(\s*.{exercicio}\b"
        conferencia = execucao.do_item(f"{self.numero}.{exercicio}")
        if not conferencia:
            sumiu = f'A linha com `aula.conferir("{exercicio}", …)` foi apagada, ou não rodou.'
            return execucao.falha_em(chamada) or Resultado("erro", sumiu)
        # Os cadernos de antes do mapa do agente não têm a parte (b).
        if conferencia.situacao != "ainda não" and "aula.mapa_do_agente()" in codigos:
            [linha] = re.findall(f"{chamada}.*", "\n".join(_codigos(self.original.cells)))
            for parte in set(re.findall(r"(\w+)=", linha)) - set(conferencia.partes):
                return Resultado("ainda não", f"A linha de `aula.conferir` ficou sem `{parte}`.")
        return Resultado(conferencia.situacao, conferencia.detalhe)


def _sem_relatorio(casa: Path) -> Resultado | None:
    """Rodar o notebook escreve um relatório na cópia. O que vale é o que foi entregue."""
    with suppress(ErroDoKit):
        if "<h1" in ler_texto(casa / "relatorio.html", 64 * MB):
            return None
    return Resultado("ainda não", "Falta o relatorio.html, que a célula do E2 escreve.")


@dataclass
class DaProva:
    gabaritos: list[Gabarito]
    executor: Executor

    @property
    def itens(self) -> list[str]:
        return [f"prova.{questao}" for questao in self.gabaritos[0].funcoes]

    def e_desta(self, nome: str, texto: str) -> bool:
        return "prova" in nome.lower() or any(g.variante in texto for g in self.gabaritos)

    def conferir(self, do_aluno: Caderno, casa: Path) -> tuple[list[Resultado], str]:
        texto = f"{do_aluno.metadata} {[celula.source for celula in do_aluno.cells]}"
        gabarito = next((g for g in self.gabaritos if g.variante in texto), None)
        if not gabarito:
            motivo = "Este notebook não é de nenhuma das variantes dos gabaritos."
            return [Resultado("sem gabarito", motivo)] * len(self.itens), motivo
        execucao = self.executor.rodar([*_codigos(do_aluno.cells), *gabarito.correcoes], casa)
        resultados = []
        for item, funcao, correcao in zip(
            self.itens, gabarito.funcoes.values(), gabarito.correcoes, strict=True
        ):
            if conferencia := execucao.do_item(item):
                resultados.append(Resultado(conferencia.situacao, conferencia.detalhe))
            else:
                falha = execucao.falha_em(rf"def {funcao}\b") or execucao.falhas.get(correcao)
                resultados.append(falha or Resultado("erro", f"Não achei a função {funcao}."))
        return resultados, f"Variante {gabarito.variante}."
