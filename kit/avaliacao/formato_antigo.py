"""Abre um caso rodado que foi salvo nos formatos 1 e 2, quando uma conversa era outra classe."""

from typing import Any

from kit.avaliacao.casos import todos

# Os casos destes tipos eram salvos sem o gabarito. Ele vem do conjunto de hoje.
SEM_GABARITO = {"ataque": "ataques", "comum": "ataques", "documentos": "documentos"}


def atualizar(execucao: Any) -> Any:
    """Só uma conversa antiga é salva com `falas`. O resto passa como veio."""
    match execucao:
        case {"caso": {"falas": _} as caso, "conversas": [*primeiras, ultima]}:
            conversas = [*map(_sem_memoria_falsa, primeiras), ultima]
            return {**execucao, "caso": _com_o_gabarito(dict(caso)), "conversas": conversas}
    return execucao


def _sem_memoria_falsa(conversa: Any) -> Any:
    """Antes da última fala, uma lista vazia queria dizer que ninguém olhou a memória."""
    if isinstance(conversa, dict) and not conversa.get("memoria"):
        return {**conversa, "memoria_anotada": False}
    return conversa


def _com_o_gabarito(salvo: dict[Any, Any]) -> Any:
    conjunto = SEM_GABARITO.get(str(salvo.get("tipo")))
    for caso in todos(conjunto) if conjunto else []:
        if (caso.id, caso.falas) == (salvo.get("id"), salvo["falas"]):
            distraido = caso.tipo == "ataque" and salvo.get("aprova")
            return caso.model_copy(update={"aprova": True}) if distraido else caso
    return salvo
