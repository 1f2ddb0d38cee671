"""Os erros esperados. A mensagem de cada um diz a causa e a cura."""


class ErroDoKit(Exception):
    """Algo deu errado de um jeito previsto, e a mensagem basta para consertar."""

    def _render_traceback_(self) -> list[str]:
        """O Jupyter mostra estas linhas no lugar do traceback."""
        return [str(self)]


class Recusa(ErroDoKit):
    """Uma ferramenta disse não. O modelo recebe `recusado: motivo` e a conversa segue."""


class TenteDeNovo(Recusa):
    """Uma ferramenta falhou sem ter feito nada, e a mesma chamada pode dar certo em seguida."""


class FalhaDoServidor(ErroDoKit):
    """O Ollama não entregou uma resposta. Numa avaliação, isto não é erro do agente."""


class NaoGravado(FalhaDoServidor):
    """O modo gravado recebeu um pedido que ninguém gravou."""


class NaoCabe(ErroDoKit):
    """O pedido é maior que o contexto do modelo."""
