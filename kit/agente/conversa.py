"""O histórico de uma conversa, e a compactação que o mantém dentro do orçamento."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kit.agente.caixa import DE_MEMORIA
from kit.agente.montagem import Parte, par
from kit.agente.portugues import conteudo, valores
from kit.agente.rastro import Chamada
from kit.agente.texto import contem, uma_linha
from kit.agente.tokens import estimar

GATILHO = 0.8  # a compactação começa quando o pedido ocuparia esta fração do espaço
COTA_DO_RESUMO = 0.45  # do espaço que sobra para a conversa
COTA_DOS_RECENTES = 0.25
LETRAS_DE_UM_RESULTADO_ANTIGO = 120

# Recebe o custo de cada turno e o espaço da conversa; diz quantos dos mais velhos resumir.
Politica = Callable[[list[int], int], int]


@dataclass(frozen=True)
class Turno:
    """Um pedido, as ferramentas que ele usou e a resposta. Nunca é partido ao meio."""

    pedido: str
    resposta: str
    chamadas: list[Chamada] = field(default_factory=list)

    def partes(self, numero: int, resumir_resultados: bool = False) -> list[Parte]:
        forma = abreviar if resumir_resultados else str
        resultados = [
            f"\nResultado de {c.nome}: {forma(c.resultado)}"
            for c in self.chamadas
            if c.nome not in DE_MEMORIA  # a resposta já conta o que foi guardado
        ]
        pergunta = self.pedido + "".join(resultados)
        return par("conversa", f"Turno {numero}", "esta conversa", pergunta, self.resposta)


def abreviar(resultado: str) -> str:
    """O resumo de um resultado antigo é o começo dele e o tamanho: não custa uma ida ao modelo."""
    if len(resultado) <= 2 * LETRAS_DE_UM_RESULTADO_ANTIGO:
        return resultado
    comeco = uma_linha(resultado, LETRAS_DE_UM_RESULTADO_ANTIGO)
    return f"{comeco} [resumido; tinha {len(resultado)} caracteres]"


def manter_os_recentes(custos: list[int], espaco: int) -> int:
    """A política padrão: fica o último turno, e mais os que couberem na cota dos recentes."""
    antigos = max(len(custos) - 1, 0)
    while antigos > 0 and sum(custos[antigos - 1 :]) <= COTA_DOS_RECENTES * espaco:
        antigos -= 1
    return antigos


@dataclass
class Conversa:
    """Os resumos do que ficou para trás e os turnos recentes, inteiros."""

    turnos: list[Turno] = field(default_factory=list)
    resumos: list[str] = field(default_factory=list)
    passados: int = 0  # quantos turnos já saíram da lista

    def partes(self, resumir_resultados: bool) -> list[Parte]:
        partes = []
        if self.resumos:
            resumo = "\n".join(["Resumo do que já conversamos:", *self.resumos])
            partes += par("conversa", "Resumo", "a compactação", resumo, "Certo.")
        return partes + [parte for turno in self.por_turno(resumir_resultados) for parte in turno]

    def por_turno(self, resumir_resultados: bool) -> list[list[Parte]]:
        """As partes de cada turno. O resultado do último fica inteiro: pode vir outra pergunta."""
        return [
            turno.partes(self.passados + n, resumir_resultados and n < len(self.turnos))
            for n, turno in enumerate(self.turnos, start=1)
        ]

    def apagar(self, fatos: list[str]) -> None:
        """Tira da conversa tudo o que cita o valor de algum destes fatos."""
        marcas = [marca for fato in fatos for marca in (valores(fato) or conteudo(fato))[-1:]]

        def limpo(texto: str) -> bool:
            return not any(contem(texto, marca) for marca in marcas)

        self.turnos = [turno for turno in self.turnos if limpo(f"{turno.pedido} {turno.resposta}")]
        self.resumos = list(filter(limpo, self.resumos))

    def compactar(self, quantos: int, resumo: str, espaco: int) -> None:
        """Troca os turnos mais velhos pelo resumo deles. Os resumos também têm a sua cota."""
        del self.turnos[:quantos]
        self.passados += quantos
        self.resumos += [resumo] if resumo else []
        while len(self.resumos) > 1 and estimar("\n".join(self.resumos)) > COTA_DO_RESUMO * espaco:
            del self.resumos[0]
