"""O que o núcleo precisa ter à mão para atender a um pedido."""

from typing import Protocol

from kit.agente.ajustes import Ajustes
from kit.agente.contexto.montagem import Parte
from kit.agente.ferramentas import Ferramenta
from kit.agente.rastro import Chamada, Turno
from kit.modelo.trocas import Json, Troca


class Vez(Protocol):
    """Um pedido em atendimento. Quem empresta estas peças é o `kit.Agente`."""

    pedido: str
    ajustes: Ajustes
    anterior: Turno  # o último turno da conversa; no começo dela, um vazio
    chamadas: list[Chamada]  # as ferramentas já usadas neste pedido
    instrucoes: list[Parte]  # o começo de todo prompt; como não muda, só é lido uma vez

    def contexto(self) -> list[Parte]:
        """As instruções, as notas e a conversa até aqui."""

    def enviar(self, partes: list[Parte], campos: Json) -> Troca:
        """Uma ida ao modelo, cujo resultado só o código lê."""

    def falar(self, partes: list[Parte], campos: Json) -> Troca:
        """Uma ida ao modelo, cujo texto vai para o dono."""

    def texto_final(self, troca: Troca) -> str:
        """O texto, se ele pode ser mostrado. Um vazio, ou uma chamada crua, é uma falha."""

    def parecidos(self, texto: str, quantos: int) -> list[str]:
        """Os fatos da memória que mais se parecem com o texto."""

    def versoes(self, fato: str) -> list[str]:
        """O fato e, se houve, o que ele substituiu, que pode dizer melhor de quem se trata."""

    def fiel(self, fato: str) -> str:
        """O fato, sem o que o dono não disse, e sem a pergunta que o modelo às vezes copia."""

    def lembrete(self) -> list[Parte]:
        """A parte do pedido que falta, ou um aviso de que é hora de parar."""

    def anexar(self) -> None:
        """Lê os arquivos que o pedido cita, como quem abre os anexos de um e-mail."""

    def ferramentas(self, tipo: str) -> list[Ferramenta]:
        """As que cabem agora numa mensagem deste tipo."""

    def da_memoria(self, nome: str) -> Ferramenta:
        """`lembrar`, `esquecer` ou `desfazer`."""

    def usar(self, ferramenta: Ferramenta, argumentos: Json) -> Chamada:
        """Confere os argumentos, roda a ferramenta e a anota em `chamadas`."""
