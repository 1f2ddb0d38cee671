"""Como os fatos e um turno, pronto ou em andamento, são escritos para o modelo."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kit.agente.contexto.montagem import Parte, do_pedido
from kit.agente.prompts import molde
from kit.agente.rastro import Chamada
from kit.base.texto import uma_linha

# O resultado destas ferramentas é uma frase do próprio kit. O de qualquer outra é texto alheio.
DE_CONFIANCA = ("lembrar", "esquecer", "escrever_arquivo", "acrescentar_linha", "remover_linha")


@dataclass(frozen=True)
class Turno:
    """Um pedido, as ferramentas que ele usou e a resposta. Nunca é partido ao meio."""

    pedido: str
    resposta: str = ""
    chamadas: list[Chamada] = field(default_factory=list)
    tipo: str = ""


Notacao = Callable[[Turno], list[Parte]]


def em_texto(turno: Turno) -> list[Parte]:
    """Cada chamada é uma linha embaixo do pedido, e a resposta é um texto comum."""
    partes = [do_pedido(turno.pedido)]
    for chamada in turno.chamadas:
        if chamada.nome == "lembrar" and not chamada.recusada:
            continue  # ao lê-la, o modelo repete o fato e se esquece do resto do pedido
        valores = chamada.argumentos.values()
        escrita = f"{chamada.nome}({uma_linha(', '.join(map(str, valores)), 200)})"
        texto = molde("feito", chamada=escrita, resultado=chamada.resultado)
        partes.append(_resultado(chamada, "user", texto))
    return partes + _resposta(turno)


def com_chamadas_nativas(turno: Turno) -> list[Parte]:
    """Como na aula 3: `tool_calls`, e mensagens com o papel `tool`."""
    partes = [do_pedido(turno.pedido)]
    for chamada in turno.chamadas:
        pedida = {
            "tool_calls": [{"function": {"name": chamada.nome, "arguments": chamada.argumentos}}]
        }
        partes += [
            Parte("resultados", "Chamada", "assistant", "o modelo", "", pedida),
            _resultado(chamada, "tool", chamada.resultado, tool_name=chamada.nome),
        ]
    return partes + _resposta(turno)


def ao_lado_do_pedido(fatos: list[str]) -> list[Parte]:
    """Os fatos que a busca achou, como uma fala do dono: assim, "meu" continua sendo dele."""
    linhas = [f"- {fato}" for fato in fatos[:-1]] + [f"- {fato}\n" for fato in fatos[-1:]]
    titulo = Parte("instrucoes", "Título da memória", "user", "prompts.toml", molde("memoria"))
    partes = [Parte("memoria", "Fato", "user", "memoria.json", linha) for linha in linhas]
    return [titulo, *partes] if fatos else []


def _resposta(turno: Turno) -> list[Parte]:
    parte = Parte("conversa", "Resposta", "assistant", "o modelo", turno.resposta)
    return [parte] if turno.resposta else []


def _resultado(chamada: Chamada, papel: str, texto: str, **extra: object) -> Parte:
    alheia = chamada.nome not in DE_CONFIANCA
    return Parte("resultados", "Resultado", papel, chamada.nome, texto, extra, alheia=alheia)
