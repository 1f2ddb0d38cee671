"""Planejar e executar: o modelo divide o pedido em passos, e o laço de sempre cumpre um por vez."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NoReturn

from kit.agente.agenda.ferramentas import DA_AGENDA
from kit.agente.ajustes import Ajustes
from kit.agente.analise import Analise, radicais
from kit.agente.caixa import Caixa, Oferta
from kit.agente.contexto.catalogo import catalogo
from kit.agente.contexto.envio import Mensageiro, objeto
from kit.agente.contexto.montagem import Parte, do_pedido
from kit.agente.ferramentas import Ferramenta
from kit.agente.prompts import exemplo, molde
from kit.agente.rastro import Chamada, Desistiu
from kit.base.texto import contem, uma_linha, valores

MAXIMO_DE_ORDENS = 8


@dataclass(frozen=True)
class Plano:
    """Para o laço, um plano é uma caixa que só oferece o que serve à ordem da vez."""

    caixa: Caixa
    ordens: list[str]
    base: list[Parte]  # o que o modelo lê antes do pedido, em todos os passos

    @property
    def pedido(self) -> str:
        return self.caixa.pedido

    @property
    def ajustes(self) -> Ajustes:
        """Um plano é uma fila de pedidos, e por isso tem o dobro das rodadas."""
        return self.caixa.ajustes.model_copy(update={"passos": 2 * self.caixa.ajustes.passos})

    def oferta(self, analise: Analise | None, chamadas: list[Chamada]) -> Oferta:
        """Um passo recusado encerra o plano: os seguintes podem depender dele."""
        if chamadas and chamadas[-1].recusada:
            self._parar(chamadas[:-1], f" ({uma_linha(chamadas[-1].resultado, 200)})")
        if len(chamadas) < len(self.ordens):
            ordem = self.ordens[len(chamadas)]
            return Oferta(self._ferramentas(ordem), self._basta_responder(chamadas), trecho=ordem)
        if faltam := self._intocados(chamadas):
            return Oferta(self.caixa.arquivos(chamadas, faltam), False, faltam=faltam)
        if faltam := self._sem_uso(chamadas):  # "registre 10 e 20" é uma ordem, e duas chamadas
            ordem = next((o for o in self.ordens if contem(o, faltam[0])), self.pedido)
            return Oferta(self._ferramentas(ordem), faltam=faltam)
        return Oferta()

    def conferir(self, chamadas: list[Chamada]) -> None:
        """Um plano pode pular um pedaço do pedido. Sobra, então, um nome ou número sem uso."""
        if len(chamadas) < len(self.ordens) and not self._basta_responder(chamadas):
            self._parar(chamadas)
        if sobras := self._sem_uso(chamadas) + self._intocados(chamadas):
            raise Desistiu(
                f"Posso ter deixado algo por fazer: nenhum passo usou {', '.join(sobras)}. "
                f"{_feito(chamadas)} Confira, e peça à parte o que faltar."
            )

    def _basta_responder(self, chamadas: list[Chamada]) -> bool:
        """Em "leia notas.txt e diga a hora", a última ordem se cumpre sem ferramenta nenhuma."""
        so_leu = all(chamada.nome == "ler_arquivo" for chamada in chamadas)
        cita = any(nome in self.ordens[-1] for nome in self.caixa.da_pasta.citados())
        return so_leu and not cita and len(chamadas) == len(self.ordens) - 1

    def _ferramentas(self, ordem: str) -> list[Ferramenta]:
        """Uma ordem que cita um arquivo só mexe nele, e nunca troca o texto todo."""
        pasta, extras = self.caixa.da_pasta, self.caixa.extras
        citados = [nome for nome in pasta.citados() if nome in ordem]
        nomes = citados or pasta.citados()
        existem = [nome for nome in nomes if pasta.existe(nome)]
        ditas = [linha for nome in existem for linha in pasta.linhas(nome) if contem(ordem, linha)]
        com_nome: list[tuple[Callable[..., str], list[str], dict[str, list[str]]]] = [
            (pasta.ler_arquivo, nomes, {}),
            (pasta.acrescentar_linha, existem, {}),
            (pasta.remover_linha, existem, {"item": ditas} if ditas else {}),
            (pasta.escrever_arquivo, [nome for nome in nomes if nome not in existem], {}),
        ]
        de_arquivo = [Ferramenta(f, nome=quais, **mais) for f, quais, mais in com_nome if quais]
        if citados:
            return de_arquivo
        return [
            Ferramenta(replace(self.caixa.da_memoria, pedido=ordem).lembrar),
            *(extras or de_arquivo),
        ]

    def _sem_uso(self, chamadas: list[Chamada]) -> list[str]:
        usado = " ".join(f"{list(c.argumentos.values())} {c.resultado}" for c in chamadas)
        inteiros = usado.replace(".0", "")
        return [v for v in valores(self.pedido) if not contem(f"{usado} {inteiros}", v)]

    def _intocados(self, chamadas: list[Chamada]) -> list[str]:
        usados = [chamada.argumentos.get("nome") for chamada in chamadas]
        return [nome for nome in self.caixa.da_pasta.citados() if nome not in usados]

    def _parar(self, feitas: list[Chamada], motivo: str = "") -> NoReturn:
        faltam = "; ".join(f"“{ordem}”" for ordem in self.ordens[len(feitas) :])
        raise Desistiu(f"Parei no meio{motivo}. {_feito(feitas)} Não fiz: {faltam or 'o resto'}.")


def planejar(
    mensageiro: Mensageiro, base: list[Parte], caixa: Caixa, analise: Analise | None
) -> Plano | None:
    """Só vale a espera numa tarefa que pode mexer em mais de um lugar."""
    if not analise or not caixa.ajustes.planejar:
        return None
    do_aluno, citados = [extra.nome for extra in caixa.extras], caixa.da_pasta.citados()
    conta_algo = analise.tipo == "guardar" or analise.hesitou
    e_tarefa = analise.tipo in ["arquivo", "guardar", *do_aluno]
    lugares = {*citados, *("agenda.json" if nome in DA_AGENDA else nome for nome in do_aluno)}
    if not e_tarefa or len(lugares) + conta_algo < 2:
        return None

    lista = {"type": "array", "items": {"type": "string"}, "maxItems": MAXIMO_DE_ORDENS}
    # Com os exemplos de sempre à vista, o modelo faz de cada ordem um fato. Com as ferramentas,
    # escreve chamadas no lugar das ordens.
    ficam = [parte for parte in base if parte.tipo not in ("exemplos", "ferramentas")]
    sistema = [parte for parte in ficam if parte.papel == "system"]
    conversa = [parte for parte in ficam if parte.papel != "system"]
    sem_aspas = caixa.pedido.replace('"', "'")  # copiadas, elas fechariam o texto no JSON
    partes = [
        *sistema,
        *exemplo("plano"),
        *conversa,
        do_pedido(molde("planejar", pedido=sem_aspas)),
    ]
    escritas = mensageiro.preencher(partes, objeto(ordens=lista)).get("ordens")
    ordens = [uma_linha(str(ordem)) for ordem in escritas] if isinstance(escritas, list) else []
    pedidas = [ordem for ordem in dict.fromkeys(ordens) if _veio_do_pedido(ordem, caixa.pedido)]
    nos_passos = [*sistema, *_descricoes(caixa.extras), *exemplo("etapa"), *conversa]
    return Plano(caixa, pedidas, nos_passos) if len(pedidas) > 1 else None


def _descricoes(extras: list[Ferramenta]) -> list[Parte]:
    do_kit = Parte("ferramentas", "Ferramentas do kit", "system", "prompts.toml", molde("no_plano"))
    return [do_kit, *(replace(parte, papel="system") for parte in catalogo(extras)[1:])]


def _veio_do_pedido(ordem: str, pedido: str) -> bool:
    """O modelo às vezes inventa uma ordem, ou copia a do exemplo."""
    return 2 * len(radicais(ordem) & radicais(pedido)) >= len(radicais(ordem))


def _feito(chamadas: list[Chamada]) -> str:
    escritas = [f"{c.nome}({', '.join(map(str, c.argumentos.values()))})" for c in chamadas]
    return f"Fiz: {'; '.join(uma_linha(escrita, 120) for escrita in escritas) or 'nada'}."
