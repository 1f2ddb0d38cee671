"""Aula 6: comparar o placar com a meta, e escrever casos seus."""

from collections.abc import Callable
from pathlib import Path

from kit.avaliacao.casos import ler_casos
from kit.avaliacao.estatistica import Placar
from kit.avaliacao.medidor import medir
from kit.avaliacao.relato import tabela
from kit.curso import objetivo
from kit.curso.exercicios import com_modelo, exigir

SITUACOES = [
    (Placar(95, 100), 0.8, "sim"),
    (Placar(3, 50), 0.8, "não"),
    (Placar(5, 6), 0.8, "incerto"),
    (Placar(7, 10), 0.8, "incerto"),
    (Placar(7, 10), 0.3, "sim"),
]


def e1(casa: Path, atingiu: Callable[[Placar, float], object]) -> str:
    for placar, meta, certa in SITUACOES:
        dada = atingiu(placar, meta)
        exigir(
            dada == certa,
            f"Com {placar} e meta de {meta:.0%}, a resposta é {certa!r}, e veio {dada!r}.",
        )
    meta = objetivo.meta(casa)
    medicao = com_modelo(medir(casa / "agente.py", casa=casa))
    return f"{medicao}\nAtingiu a meta de {meta:.0%}? {atingiu(medicao.placar, meta)}"


def e2(casa: Path) -> str:
    casos = [
        caso for caso in ler_casos(casa / "meus_casos.toml") if caso.troca and caso.id != "exemplo"
    ]
    exigir(
        len(casos) >= 2,
        f"Além do exemplo, meus_casos.toml tem {len(casos)} caso(s) com `troca`. Escreva 2.",
    )
    for caso in casos:
        exigir(
            len(caso.memoria) > 3,
            f"No caso {caso.id}, a memória precisa de mais três fatos, além do certo.",
        )
        exigir(
            caso.troca not in caso.valores,
            f"No caso {caso.id}, `troca` precisa ser um valor diferente.",
        )
    medicao = com_modelo(medir(casa / "agente.py", casos, controles=True, casa=casa))
    return f"Os seus casos valem. O seu agente, neles:\n{tabela(medicao.nos_controles)}"
