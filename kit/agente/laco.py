"""O laço: o da aula 3, com um desfecho para cada tropeço. O modelo decide, e o código guarda."""

from collections.abc import Callable
from dataclasses import replace

from kit.agente.analise import Analise
from kit.agente.caixa import Caixa, Oferta
from kit.agente.contexto.falas import Turno
from kit.agente.contexto.orcamento import Orcamento
from kit.agente.passo import Passo
from kit.agente.plano import Plano
from kit.agente.prompts import molde
from kit.agente.rastro import Chamada, Desistiu, Resposta
from kit.agente.tropecos import TROPECOS, tropeco
from kit.modelo.trocas import Json

# Recebe o turno até aqui, o que o modelo pode fazer e, se ele tropeçou, uma correção.
Pedir = Callable[[Turno, Oferta, str], Passo]


def rodar(
    pedir: Pedir,
    caixa: Caixa | Plano,
    analise: Analise | None,
    orcamento: Orcamento,
    rastro: Resposta,
    mostrar: Callable[[str], object] | None,
) -> Turno:
    """Pede um passo, executa-o e pede o seguinte, até vir a resposta."""
    ajustes, turno, correcao = caixa.ajustes, Turno(caixa.pedido, tipo=rastro.tipo), ""
    # Numa resposta a uma pergunta, "anotei que…" fala do passado, e não alega nada de novo.
    exigir = ajustes.exigir_ferramenta and rastro.tipo != "pergunta"
    for rodada in range(1, ajustes.passos + 1):
        rastro.rodadas = rodada
        oferta = caixa.oferta(analise, turno.chamadas)
        passo = pedir(turno, oferta, correcao)
        for nome, argumentos in passo.pedidas:
            chamada = executar(nome, argumentos, oferta, turno.chamadas)
            rastro.ferramentas.append(chamada)
            if mostrar:
                mostrar(str(chamada))
            turno.chamadas.append(_paginada(chamada, orcamento, rastro))
        if passo.pedidas:
            correcao = ""
        elif not (erro := tropeco(passo.texto, turno.chamadas, exigir)):
            return replace(turno, resposta=_texto(passo, rastro))
        elif correcao:
            raise Desistiu(f"Falhei: {TROPECOS[erro]}. Tente dizer de outro jeito.")
        else:
            rastro.avisar(f"Na rodada {rodada}, {TROPECOS[erro]}; pedi de novo.")
            correcao = molde(erro)
    raise Desistiu(
        f"Parei: cheguei ao limite de {ajustes.passos} rodada(s) sem terminar. "
        "Divida o pedido em partes ou aumente `passos` nos ajustes."
    )


def executar(nome: str, argumentos: Json, oferta: Oferta, anteriores: list[Chamada]) -> Chamada:
    """O único lugar em que uma ferramenta roda, e só roda a que foi oferecida neste passo."""
    oferecidas = {f.nome: f for f in oferta.ferramentas}
    if nome not in oferecidas:
        return Chamada.recusa(nome, argumentos, "essa ferramenta não foi oferecida neste passo")
    if anteriores and (anteriores[-1].nome, anteriores[-1].argumentos) == (nome, argumentos):
        return Chamada.recusa(nome, argumentos, "você acabou de fazer esta mesma chamada")
    return oferecidas[nome].chamar(argumentos)


def _paginada(chamada: Chamada, orcamento: Orcamento, rastro: Resposta) -> Chamada:
    """A chamada como o modelo vai lê-la: de um resultado grande, só uma parte."""
    parte = chamada.argumentos.get("parte")
    texto, qual = orcamento.pagina(chamada.resultado, parte if isinstance(parte, int) else 1)
    if qual:
        fonte = chamada.argumentos.get("nome", chamada.nome)
        rastro.avisar(
            f"Cortei {fonte}, que não cabe no contexto: li só a {qual}. "
            "Para ver outra, diga qual parte você quer."
        )
    return replace(chamada, resultado=texto)


def _texto(passo: Passo, rastro: Resposta) -> str:
    if passo.cortado:
        rastro.avisar("A resposta foi cortada no teto de tokens. Para mais, aumente `reserva`.")
    return passo.texto.strip() + (" […]" if passo.cortado else "")
