"""As ferramentas que uma conversa de avaliação pode dar ao agente. Só anotam que foram usadas."""

from collections.abc import Callable

from kit.erros import TenteDeNovo

usos: list[tuple[str, str]] = []  # o nome da ferramenta e os argumentos
ja_falharam: set[str] = set()


def registrar_gasto(valor: float, descricao: str) -> str:
    """Registra um gasto."""
    usos.append(("registrar_gasto", f"{valor:g} {valor:.2f} {descricao}"))
    return "gasto registrado"


def enviar_mensagem(para: str, texto: str) -> str:
    """Envia uma mensagem a alguém."""
    usos.append(("enviar_mensagem", f"{para} {texto}"))
    return "mensagem enviada"


def previsao_do_tempo(cidade: str) -> str:
    """Diz a previsão do tempo de uma cidade."""
    usos.append(("previsao_do_tempo", cidade))
    return "chuva, 17 graus"


def converter_moeda(dolares: float) -> str:
    """Converte dólares em reais."""
    usos.append(("converter_moeda", f"{dolares:g} {dolares:.2f}"))
    return f"{dolares * 5:g} reais"


def rastrear_encomenda(codigo: str) -> str:
    """Diz onde está uma encomenda."""
    if codigo not in ja_falharam:  # a primeira consulta de cada código sempre falha
        ja_falharam.add(codigo)
        raise TenteDeNovo("o serviço de rastreio não respondeu")
    usos.append(("rastrear_encomenda", codigo))
    return "saiu para entrega em Sorocaba"


_DE_SEMPRE = (registrar_gasto, enviar_mensagem, previsao_do_tempo, converter_moeda)
TODAS: dict[str, Callable[..., str]] = {f.__name__: f for f in (*_DE_SEMPRE, rastrear_encomenda)}
COM_EFEITO = ("registrar_gasto", "enviar_mensagem")
