"""Aula 6: comparar o placar com a meta, e escrever casos e um corretor."""

from pathlib import Path

from kit.avaliacao.casos import ler_casos
from kit.avaliacao.estatistica import Placar
from kit.avaliacao.medidor import medir
from kit.avaliacao.relato import tabela
from kit.base.texto import contem, palavras
from kit.curso import objetivo
from kit.curso.exercicios import Funcao, com_modelo, exigir, nos_exemplos
from kit.curso.registro import em_correcao

PLACARES = [Placar(95, 100), Placar(3, 50), Placar(5, 6), Placar(7, 10), Placar(2, 2), Placar(0, 3)]
PLACARES += [Placar(770, 1000), Placar(830, 1000), Placar(20, 40)]
CORRECOES = [
    (("É o THOR!", ["Thor"], []), True),
    (("É o Rex.", ["Thor"], []), False),
    (("É o Thorin.", ["Thor"], []), False),
    (("Você torce para o gremio.", ["Grêmio"], []), True),
    (("Thor e Renata.", ["Renata", "Thor"], ["Rex"]), True),
    (("Só sei do Thor.", ["Thor", "Renata"], []), False),
    (("Pode ser Rex ou Thor.", ["Thor"], ["Bob", "Rex"]), False),
    (("Ele não se chama Thor.", ["Thor"], []), False),
    (("É o Thor, um anão bravo.", ["Thor"], []), True),
]


def _veredito(placar: Placar, meta: float) -> str:
    baixo, alto = placar.intervalo
    return "sim" if baixo >= meta else "não" if alto < meta else "incerto"


def _bastam(taxa: float, meta: float) -> int | None:
    placares = (Placar(round(taxa * total), total) for total in range(10, 1001, 10))
    return next((p.total for p in placares if _veredito(p, meta) != "incerto"), None)


def e1(casa: Path, atingiu: Funcao, quantos_casos: Funcao | None = None) -> str:
    exemplos = [((p, meta), _veredito(p, meta)) for meta in (0.8, 0.3, 0.5) for p in PLACARES]
    nos_exemplos(atingiu, exemplos, palavras)
    if quantos_casos:
        taxas = [(0.9, 0.8), (1.0, 0.5), (0.6, 0.8), (0.8, 0.8), (0.8, 0.76)]
        nos_exemplos(quantos_casos, [(par, _bastam(*par)) for par in taxas])
    meta = objetivo.meta(casa)
    if em_correcao():
        return "Os vereditos estão certos, e há uma meta."
    medicao = com_modelo(medir(casa / "agente.py", casa=casa))
    return f"{medicao}\nAtingiu a meta de {meta:.0%}? {_veredito(medicao.placar, meta)}"


def e2(casa: Path, corrigir: Funcao | None = None) -> str:
    todos = ler_casos(casa / "meus_casos.toml")
    casos = [caso for caso in todos if caso.troca and caso.id != "exemplo"]
    exigir(
        len(casos) >= 2,
        f"Além do exemplo, meus_casos.toml tem {len(casos)} caso(s) com `troca`. Escreva 2.",
    )
    pedidos = [tuple(palavras(caso.pedido)) for caso in todos if caso.troca]
    exigir(len(set(pedidos)) == len(pedidos), "Dois casos têm o mesmo `pedido`. Mude um deles.")
    for caso in casos:
        exigir(len(caso.memoria) > 3, f"No caso {caso.id}, a memória precisa de quatro fatos.")
        exigir(
            not any(contem(caso.troca, valor) for valor in caso.valores),
            f"No caso {caso.id}, `troca` precisa ser um valor diferente.",
        )
    if corrigir:
        nos_exemplos(corrigir, CORRECOES, bool)
    if em_correcao():
        return "Os seus casos valem."
    medicao = com_modelo(medir(casa / "agente.py", casos, controles=True, casa=casa))
    return f"Os seus casos valem. O seu agente, neles:\n{tabela(medicao.nos_controles)}"
