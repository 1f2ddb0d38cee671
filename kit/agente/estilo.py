"""Faz valer o que o dono acrescentou às instruções.

Entre uma instrução lá no alto e vários exemplos logo acima, um modelo pequeno segue os
exemplos. Então a resposta sai primeiro certa, e depois é reescrita do jeito do dono.
"""

from kit.agente.casa import INSTRUCOES_INICIAIS
from kit.agente.conferencia import so_mudou_o_jeito
from kit.agente.montagem import do_pedido
from kit.agente.prompts import molde
from kit.agente.texto import ler_texto, uma_linha
from kit.agente.vez import Vez


def no_estilo_do_dono(vez: Vez, texto: str, instrucoes: str) -> str:
    """Só reescreve o que o modelo redigiu. Recusas, confirmações e citações ficam como estão."""
    iniciais = ler_texto(INSTRUCOES_INICIAIS).splitlines()
    regra = uma_linha(
        " ".join(x for x in instrucoes.splitlines() if x.strip() not in iniciais), 400
    )
    redigidos = [
        troca.texto.strip() for troca in vez.resposta.trocas if "format" not in troca.pedido
    ]
    if not regra or not redigidos or not redigidos[-1] or not texto.endswith(redigidos[-1]):
        return texto
    troca = vez.redigir([do_pedido(molde("reescrever", frase=texto, regra=regra))])
    if not troca.cortada and so_mudou_o_jeito(troca.texto, texto, regra):
        return troca.texto.strip()
    vez.avisar("Ao seguir as suas instruções, o modelo mudou o sentido; dei a resposta sem elas.")
    return texto
