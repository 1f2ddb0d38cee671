"""O fim de toda resposta: o que mudou, e o que não mudou. Quem o escreve é o código."""

from kit.agente.contexto.montagem import DE_LEITURA
from kit.agente.memoria.arquivo import listar
from kit.agente.rastro import Resposta
from kit.base.texto import de_volta_ao_dono

TALVEZ = 0.2  # com esta chance de ser uma tarefa, o modelo pode dizer que a fez


def com_os_recibos(fala: str, resposta: Resposta, pendentes: list[str], de_tarefa: float) -> str:
    """`pendentes` são as partes do pedido que nenhum passo parece ter cumprido."""
    chamadas = resposta.ferramentas
    fala = de_volta_ao_dono(fala, resposta.fatos) if resposta.tipo == "pergunta" else fala
    texto = " ".join(filter(None, [fala, *(chamada.recibo for chamada in chamadas)]))
    if resposta.tipo == "guardar" and not chamadas and not resposta.falhou:
        return f"{texto} (Não anotei nada.)"
    if de_tarefa > TALVEZ and fala and not chamadas and not resposta.falhou:
        return f"{texto} (Não mudei nada.)"
    if resposta.tipo != "tarefa" or resposta.falhou:
        return texto or "Não achei uma nota sobre isso, e não apaguei nada."
    if chamadas and chamadas[-1].recusada:
        return f"Parei. {texto}"
    if all(chamada.nome in DE_LEITURA for chamada in chamadas):
        return f"{texto} (Não mudei nada.)"
    if pendentes:
        return f"Parei, talvez sem fazer {listar(pendentes)}. {texto}"
    return texto
