"""A caixa de ferramentas: o que o modelo pode fazer em cada passo, conforme o tipo da mensagem."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from kit.agente.ajustes import Ajustes
from kit.agente.analise import SO_PROSA, Analise
from kit.agente.ferramentas import Ferramenta
from kit.agente.memoria.ferramentas import DaMemoria
from kit.agente.rastro import Chamada
from kit.agente.sandbox.ferramentas import DaPasta
from kit.base.texto import contem, valores
from kit.modelo.trocas import Json

DE_LEITURA = ("ler_arquivo", "listar_arquivos")


@dataclass(frozen=True)
class Oferta:
    """As ferramentas de um passo. `escolhida` é a chamada que a própria análise já ditou."""

    ferramentas: list[Ferramenta] = field(default_factory=list)
    pode_responder: bool = True
    escolhida: tuple[str, Json] | None = None
    existem: list[str] = field(default_factory=list)  # dos arquivos que o dono citou
    faltam: list[str] = field(default_factory=list)  # os citados em que nenhum passo tocou
    trecho: str = ""  # num plano, o pedaço do pedido de que este passo cuida


@dataclass(frozen=True)
class Caixa:
    """As ferramentas de um pedido. `extras` são as do aluno."""

    pedido: str
    da_memoria: DaMemoria
    da_pasta: DaPasta
    extras: list[Ferramenta]
    ajustes: Ajustes
    anteriores: list[Chamada]  # as chamadas do turno anterior, que este pode estar continuando

    def oferta(self, analise: Analise | None, chamadas: list[Chamada]) -> Oferta:
        """O que cabe fazer depois destas chamadas. O que acabou de falhar não volta."""
        lembrar = Ferramenta(self.da_memoria.lembrar)
        if analise is None:  # na chamada nativa não há análise, e tudo é oferecido
            fatos = self.da_memoria.a_vista()
            ferramentas = [lembrar, *self._esquecer(fatos), *self.arquivos([]), *self.extras]
        elif not chamadas and self._vale_guardar(analise):
            if analise.tipo != "guardar":  # um fato dito de passagem não toma o lugar de outro
                lembrar = Ferramenta(replace(self.da_memoria, mostrados=[]).lembrar)
            return Oferta([lembrar], escolhida=("lembrar", {"fato": analise.fato}))
        elif analise.tipo == "esquecer":
            fatos = self.da_memoria.a_vista()
            ferramentas = self._esquecer(self._do_mesmo_nome(fatos) if chamadas else fatos)
            if not chamadas and (self.em_arquivos or self.da_pasta.citados()):  # "tira esse"
                ferramentas += [f for f in self.arquivos([]) if f.nome == "remover_linha"]
        else:
            return self._para_tarefas(analise.tipo, chamadas)
        return Oferta(_sem_a_que_falhou(ferramentas, chamadas))

    @property
    def em_arquivos(self) -> bool:
        return any(hasattr(DaPasta, chamada.nome) for chamada in self.anteriores)

    def _para_tarefas(self, tipo: str, chamadas: list[Chamada]) -> Oferta:
        """Quem anuncia uma tarefa começa por ela, e não a encerra sem usar os arquivos citados."""
        citados = self.da_pasta.citados()
        existem = [nome for nome in citados if self.da_pasta.existe(nome)]
        usados = [chamada.argumentos.get("nome") for chamada in chamadas]
        por_ler = [nome for nome in existem if nome not in usados]
        leitura = [Ferramenta(self.da_pasta.ler_arquivo, nome=por_ler)] if por_ler else []
        do_aluno = [extra.nome for extra in self.extras]
        if tipo not in ["arquivo", *do_aluno]:  # não é uma tarefa
            continua = any(chamada.nome in do_aluno for chamada in self.anteriores)
            extras = [] if tipo in SO_PROSA and not continua else self.extras
            return Oferta(_sem_a_que_falhou(leitura + extras, chamadas))

        if not any(chamada.recusada for chamada in chamadas):
            if leitura and len(citados) > 1:  # sem ler um, o modelo inventa o que vai no outro
                return Oferta(leitura, pode_responder=False)
            if chamadas and (faltam := [nome for nome in citados if nome not in usados]):
                return Oferta(self.arquivos(chamadas, faltam), pode_responder=False, faltam=faltam)
        cabem = tipo == "arquivo" or citados or self.em_arquivos
        ferramentas = (self.arquivos(chamadas) if cabem else []) + self.extras
        pode_responder = bool(chamadas) or not self.ajustes.exigir_ferramenta
        return Oferta(_sem_a_que_falhou(ferramentas, chamadas), pode_responder, existem=existem)

    def _vale_guardar(self, analise: Analise) -> bool:
        if not analise.fato or analise.natureza == "fantasia":
            return False
        if self.ajustes.guardar_sem_pedir:
            return analise.tipo == "guardar" or analise.natureza == "biografia"
        return analise.tipo == "guardar" and self.da_memoria.o_dono_pediu()

    def _do_mesmo_nome(self, fatos: list[str]) -> list[str]:
        """Oferecido um segundo fato, o modelo o apaga. Só vão os que têm um nome do pedido."""
        nomes = valores(". ".join([self.pedido, *self.da_memoria.mostrados]))
        ditos = [nome for nome in nomes if contem(self.pedido, nome)]
        return [fato for fato in fatos if any(contem(fato, nome) for nome in ditos)]

    def _esquecer(self, fatos: list[str]) -> list[Ferramenta]:
        return [Ferramenta(self.da_memoria.esquecer, fato=fatos)] if fatos else []

    def arquivos(self, chamadas: list[Chamada], so_estes: Sequence[str] = ()) -> list[Ferramenta]:
        """Um modelo pequeno relê e reescreve sem parar: o que já foi feito sai da oferta."""
        pasta = self.da_pasta
        # Depois do primeiro passo, ele iria mexer num arquivo de que ninguém falou.
        citados = pasta.citados() if chamadas else []
        nomes = list(so_estes) or citados or pasta.nomes()
        feitas = {(c.nome, c.argumentos.get("nome")) for c in chamadas}
        por_ler = [nome for nome in nomes if ("ler_arquivo", nome) not in feitas]
        por_mudar = [nome for nome in nomes if ("escrever_arquivo", nome) not in feitas]
        por_crescer = [nome for nome in por_mudar if ("acrescentar_linha", nome) not in feitas]
        com_nome: list[tuple[Callable[..., str], list[str]]] = [
            (pasta.ler_arquivo, por_ler),
            (pasta.acrescentar_linha, por_crescer),
            (pasta.remover_linha, por_mudar),
        ]
        ferramentas = [Ferramenta(f, nome=escolhas) for f, escolhas in com_nome if escolhas]
        if so_estes:
            return [*ferramentas, Ferramenta(pasta.escrever_arquivo, nome=list(so_estes))]
        livres: list[Callable[..., str]] = [pasta.listar_arquivos, pasta.escrever_arquivo]
        usadas = dict(feitas)
        if "acrescentar_linha" in usadas and not por_crescer:
            livres.remove(pasta.escrever_arquivo)
        return [Ferramenta(f) for f in livres if f.__name__ not in usadas] + ferramentas


def _sem_a_que_falhou(ferramentas: list[Ferramenta], chamadas: list[Chamada]) -> list[Ferramenta]:
    falhou = [chamada.nome for chamada in chamadas[-1:] if chamada.recusada]
    return [ferramenta for ferramenta in ferramentas if ferramenta.nome not in falhou]
