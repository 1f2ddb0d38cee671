"""O laço com chamada nativa de ferramentas: o da aula 3, com um desfecho para cada tropeço."""

import re

from kit.agente.caixa import DE_LEITURA
from kit.agente.ferramentas import parece_chamada
from kit.agente.montagem import Parte, par
from kit.agente.prompts import molde
from kit.agente.rastro import Chamada
from kit.agente.texto import dobrar
from kit.agente.vez import Desistiu, Vez
from kit.modelo.trocas import Json, Troca

ALEGA_ACAO = re.compile(
    r"(?<!nao )(?<!nao [oa] )\b(guardei|anotei|salvei|gravei|memorizei|registrei|apaguei|removi"
    r"|escrevi|criei|(des)?marquei|agendei|cancelei|enviei|vou (me )?(lembrar|guardar|anotar))\b"
    r"|(^|[.!,] |(?<!nao )\b(foi|esta) )"
    r"(guardad|anotad|salv|apagad|esquecid|agendad|marcad)[oa]( com sucesso|[.!:]|$)"
)
TROPECOS = {
    "vazia": "o modelo devolveu uma resposta vazia",
    "chamada_em_texto": "o modelo escreveu uma chamada de ferramenta como texto",
    "sem_ferramenta": "o modelo disse que fez algo sem chamar a ferramenta, e nada foi feito",
}


def rodar(vez: Vez, partes: list[Parte]) -> str:
    """Pergunta, executa o que o modelo pedir, devolve os resultados e pergunta de novo."""
    partes, ja_tropecou = list(partes), False
    for rodada in range(vez.resposta.rodadas, vez.ajustes.passos + 1):
        vez.resposta.rodadas = rodada
        troca = vez.redigir(partes, repeat_penalty=1.1)
        if troca.chamadas:
            partes += [parte for chamada in troca.chamadas for parte in _atender(vez, chamada)]
        elif not (tropeco := _tropeco(vez, troca)):
            return _inteira(vez, troca)
        elif ja_tropecou:
            raise Desistiu(f"Falhei: {TROPECOS[tropeco]}. Tente dizer de outro jeito.")
        else:
            ja_tropecou = True
            vez.avisar(f"Na rodada {rodada}, {TROPECOS[tropeco]}; pedi de novo.")
            partes += reversed(par("pedido", "Correção", "o laço", molde(tropeco), troca.texto))
    raise vez.sem_rodadas()


def _atender(vez: Vez, pedida: Json) -> list[Parte]:
    """Executa uma chamada. Ela e o resultado entram juntos na conversa."""
    nome, argumentos = pedida["name"], pedida["arguments"]
    ultima = vez.resposta.ferramentas[-1] if vez.resposta.ferramentas else None
    if ultima and (ultima.nome, ultima.argumentos) == (nome, argumentos):
        resultado = "recusado: você acabou de fazer esta mesma chamada; use o resultado dela"
    else:
        resultado = vez.caixa.executar(nome, argumentos)
    chamada = vez.anotar(Chamada(nome, argumentos, resultado))
    pedido = {"tool_calls": [{"function": {"name": nome, "arguments": argumentos}}]}
    return [
        Parte("resultados", f"Chamada de {nome}", "assistant", "o modelo", "", pedido),
        Parte("resultados", "Resultado", "tool", nome, vez.pagina(chamada), {"tool_name": nome}),
    ]


def _tropeco(vez: Vez, troca: Troca) -> str | None:
    if troca.texto.strip() in ("", '"sim"', '"não"'):  # ou só o eco de um exemplo
        return "vazia"
    if parece_chamada(troca.texto):
        return "chamada_em_texto"
    agiu = any(not c.recusada and c.nome not in DE_LEITURA for c in vez.resposta.ferramentas)
    if vez.ajustes.exigir_ferramenta and not agiu and ALEGA_ACAO.search(dobrar(troca.texto)):
        return "sem_ferramenta"
    return None


def _inteira(vez: Vez, troca: Troca) -> str:
    if troca.cortada:
        vez.avisar("A resposta foi cortada no teto de tokens. Para mais, aumente `reserva`.")
    return troca.texto.strip() + (" […]" if troca.cortada else "")
