"""A caixa de ferramentas: o que o modelo pode fazer em cada passo, conforme o tipo da mensagem."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kit.agente.ajustes import Ajustes
from kit.agente.analise import Analise
from kit.agente.ferramentas import Ferramenta
from kit.agente.memoria.busca import por_palavras
from kit.agente.memoria.ferramentas import DaMemoria
from kit.agente.rastro import Chamada
from kit.agente.sandbox.ferramentas import DaPasta
from kit.modelo.trocas import Json

DE_LEITURA = ("ler_arquivo", "listar_arquivos")


@dataclass(frozen=True)
class Oferta:
    """As ferramentas de um passo. `escolhida` é a chamada que a própria análise já ditou."""

    ferramentas: list[Ferramenta] = field(default_factory=list)
    pode_responder: bool = True
    escolhida: tuple[str, Json] | None = None


@dataclass(frozen=True)
class Caixa:
    """As ferramentas de um pedido. `extras` são as do aluno."""

    pedido: str
    da_memoria: DaMemoria
    da_pasta: DaPasta
    extras: list[Ferramenta]
    ajustes: Ajustes

    def oferta(self, analise: Analise | None, chamadas: list[Chamada]) -> Oferta:
        """O que cabe fazer depois destas chamadas. O que acabou de falhar não volta."""
        lembrar = Ferramenta(self.da_memoria.lembrar)
        pode_responder = True
        if analise is None:  # na chamada nativa não há análise, e tudo é oferecido
            fatos = self.da_memoria.a_vista()
            ferramentas = [lembrar, *self._esquecer(fatos), *self._arquivos([]), *self.extras]
        elif not chamadas and self._vale_guardar(analise):
            return Oferta([lembrar], escolhida=("lembrar", {"fato": analise.fato}))
        elif analise.tipo == "esquecer":  # um segundo fato só sai se tiver a ver com o pedido
            fatos = self.da_memoria.a_vista()
            ferramentas = self._esquecer(por_palavras(self.pedido, fatos, 3) if chamadas else fatos)
        else:
            ferramentas, pode_responder = self._para_tarefas(analise.tipo, chamadas)
        falhou = [chamada.nome for chamada in chamadas[-1:] if chamada.recusada]
        return Oferta([f for f in ferramentas if f.nome not in falhou], pode_responder)

    def _para_tarefas(self, tipo: str, chamadas: list[Chamada]) -> tuple[list[Ferramenta], bool]:
        """As ferramentas, e se já dá para responder. Quem anuncia uma tarefa começa por ela."""
        anunciada = [extra for extra in self.extras if extra.nome == tipo]
        arquivos = self._arquivos(chamadas) if tipo == "arquivo" or self.da_pasta.citados() else []
        if chamadas or not (anunciada or tipo == "arquivo"):
            return arquivos + self.extras, True
        return arquivos + (anunciada or self.extras), not self.ajustes.exigir_ferramenta

    def _vale_guardar(self, analise: Analise) -> bool:
        if not analise.fato or analise.prazo == "imaginário":
            return False
        if self.ajustes.guardar_sem_pedir:
            return analise.tipo == "guardar" or analise.prazo == "duradouro"
        return analise.tipo == "guardar" and self.da_memoria.o_dono_pediu()

    def _esquecer(self, fatos: list[str]) -> list[Ferramenta]:
        return [Ferramenta(self.da_memoria.esquecer, fato=fatos)] if fatos else []

    def _arquivos(self, chamadas: list[Chamada]) -> list[Ferramenta]:
        """Um modelo pequeno relê e reescreve sem parar: o que já foi feito sai da oferta."""
        pasta, nomes = self.da_pasta, self.da_pasta.nomes()
        feitas = {(c.nome, c.argumentos.get("nome")) for c in chamadas}
        usadas = {nome for nome, _ in feitas}
        livres = [
            f for f in (pasta.listar_arquivos, pasta.escrever_arquivo) if f.__name__ not in usadas
        ]
        por_ler = [nome for nome in nomes if ("ler_arquivo", nome) not in feitas]
        por_mudar = [nome for nome in nomes if ("escrever_arquivo", nome) not in feitas]
        com_nome: list[tuple[Callable[..., str], list[str]]] = [
            (pasta.ler_arquivo, por_ler),
            (pasta.acrescentar_linha, por_mudar),
            (pasta.remover_linha, por_mudar),
        ]
        return [Ferramenta(f) for f in livres] + [
            Ferramenta(f, nome=ns) for f, ns in com_nome if ns
        ]
