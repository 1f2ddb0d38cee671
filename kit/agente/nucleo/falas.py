"""Como as notas e os turnos de uma conversa são escritos para o modelo."""

from kit.agente.contexto.montagem import (
    Parte,
    da_memoria,
    do_harness,
    do_modelo,
    do_pedido,
    do_resultado,
)
from kit.agente.prompts import molde
from kit.agente.rastro import Turno


def como_notas(fatos: list[str]) -> list[Parte]:
    """Os fatos vão como uma fala do dono: assim, "meu" continua sendo dele."""
    if not fatos:
        return []
    linhas = [da_memoria(f"- {fato}") for fato in fatos]
    return [do_harness(molde("notas")), *linhas, do_harness("")]


def em_texto(turno: Turno) -> list[Parte]:
    """Os arquivos lidos, o pedido, o que foi feito e a resposta."""
    lidos, feitos = [], []
    for chamada in turno.chamadas:
        if chamada.nome == "ler_arquivo":
            texto = molde("lido", arquivo=chamada.valores, texto=chamada.resultado.strip())
            lidos.append(do_resultado(chamada.nome, texto))
        else:
            texto = molde("feito", chamada=chamada.escrita, resultado=chamada.resultado)
            feitos.append(do_resultado(chamada.nome, texto))
    partes = [*lidos, do_pedido(turno.pedido), *feitos]
    if turno.resposta:
        partes.append(do_modelo(turno.resposta))
    return partes
