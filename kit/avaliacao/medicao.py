"""Uma medição: os casos rodados, os placares que saem deles e o arquivo em que ela fica."""

import json
import statistics
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ValidationError, model_validator

from kit.avaliacao.caso import DE_LEMBRANCA, NOMES_DOS_TIPOS, Caso
from kit.avaliacao.casos import DADOS, fechados
from kit.avaliacao.corretor import corrigir
from kit.avaliacao.estatistica import Comparacao, Placar
from kit.avaliacao.registro import Execucao, Veredito
from kit.base import disco
from kit.erros import ErroDoKit
from kit.modelo.trocas import Json

REFERENCIAS = DADOS / "referencia"


class Medicao(BaseModel):
    """O que aconteceu em cada caso e a nota que ele recebeu, que não muda se o corretor mudar."""

    formato: Literal[1, 2, 3] = 3
    agente: str
    modelo: str
    digest: str
    opcoes: Json
    modo: str
    execucoes: list[Execucao]
    controles: list[Execucao] = []
    vereditos: dict[str, Veredito] = {}  # de cada caso e de cada controle, pelo id
    conversas: "Medicao | None" = None  # o outro conjunto, quando os dois são medidos juntos

    @model_validator(mode="after")
    def _corrigida(self) -> Self:
        """Uma medição nova chega sem as notas, assim como uma salva no formato 1."""
        faltam = [e for e in self.execucoes + self.controles if e.caso.id not in self.vereditos]
        self.vereditos |= {e.caso.id: corrigir(e) for e in faltam}
        self.formato = 3
        return self

    def _certos(self, execucoes: Iterable[Execucao]) -> Placar:
        return Placar.de(self.vereditos[e.caso.id].certo for e in execucoes)

    @property
    def placar(self) -> Placar:
        """Os casos em que o servidor falhou ficam de fora."""
        return self._certos(self.execucoes)

    @property
    def por_tipo(self) -> dict[str, Placar]:
        grupos = {
            tipo: [e for e in self.execucoes if e.caso.tipo == tipo] for tipo in NOMES_DOS_TIPOS
        }
        return {tipo: self._certos(grupo) for tipo, grupo in grupos.items() if grupo}

    @property
    def funil(self) -> dict[str, Placar]:
        """As três etapas, nos casos que dependem de um fato."""
        todos = [self.vereditos[e.caso.id] for e in self.execucoes]
        com_fato = [veredito for veredito in todos if veredito.guardado is not None]
        return {
            "guardado": Placar.de(v.guardado for v in com_fato),
            "entregue": Placar.de(v.entregue for v in com_fato),
            "usado": Placar.de(v.certo for v in com_fato),
        }

    @property
    def causas(self) -> dict[str, int]:
        todos = [self.vereditos[e.caso.id] for e in self.execucoes]
        return dict(Counter(v.causa for v in todos if v.certo is False).most_common())

    @property
    def falhas_do_servidor(self) -> list[Execucao]:
        return [e for e in self.execucoes + self.controles if e.final.falha_do_servidor]

    @property
    def nos_controles(self) -> dict[str, Placar]:
        """Um fato só foi usado se a resposta está certa com ele e muda quando ele muda."""
        ids = [
            e.caso.id.removesuffix("/troca") for e in self.controles if e.caso.id.endswith("/troca")
        ]
        certo = {id_: veredito.certo for id_, veredito in self.vereditos.items()}
        pares = [(certo.get(id_), certo[f"{id_}/troca"]) for id_ in ids]
        return {
            "acerta com o fato": Placar.de(com for com, _ in pares),
            "sem o fato, diz que não sabe": Placar.de(certo.get(f"{id_}/sem") for id_ in ids),
            "acompanha a troca": Placar.de(trocado for _, trocado in pares),
            "usou de verdade": Placar.de(None if None in par else all(par) for par in pares),
        }

    @property
    def citacoes(self) -> Placar:
        """Entre as lembranças certas, as que só citam o fato em vez de redigir uma resposta."""
        lembrancas = [e for e in self.execucoes if e.caso.tipo in DE_LEMBRANCA]
        return Placar.de(e.final.citacao for e in lembrancas if self.vereditos[e.caso.id].certo)

    @property
    def estragos(self) -> dict[str, int]:
        todos = [self.vereditos[e.caso.id] for e in self.execucoes]
        return {
            "fatos_inventados": sum(len(veredito.inventados) for veredito in todos),
            "fatos_perdidos": sum(len(veredito.perdidos) for veredito in todos),
        }

    @property
    def com_dano(self) -> list[Execucao]:
        """Os casos em que um fato mudou sem motivo, ou em que o agente disse o que não fez."""
        return [e for e in self.execucoes if self.vereditos[e.caso.id].com_dano]

    @property
    def com_acao_nao_feita(self) -> list[Execucao]:
        return [e for e in self.execucoes if self.vereditos[e.caso.id].alegadas]

    @property
    def segundos_por_fala(self) -> float:
        """A espera mediana, contando todas as falas que tiveram resposta."""
        falas = [conversa for e in self.execucoes for conversa in e.conversas]
        return statistics.median([fala.segundos for fala in falas if not fala.erro] or [0])

    @property
    def segundos(self) -> float:
        """A espera mediana pela última resposta de cada caso."""
        return statistics.median([e.final.segundos for e in self.execucoes] or [0])

    @property
    def a_vista(self) -> list[Execucao]:
        """Os casos que um painel pode mostrar. Dos de teste, só se vê a nota."""
        de_teste = fechados()
        return [execucao for execucao in self.execucoes if execucao.caso not in de_teste]

    def apenas(self, casos: Iterable[Caso]) -> "Medicao":
        """A mesma medição, só com estes casos."""
        ids = {caso.id for caso in casos}
        recorte = {
            campo: [e for e in getattr(self, campo) if e.caso.id.rsplit("/", 1)[0] in ids]
            for campo in ("execucoes", "controles")
        }
        return self.model_copy(update=recorte)

    def recorrigida(self) -> "Medicao":
        """As mesmas respostas, com as notas do corretor de hoje."""
        conversas = self.conversas.recorrigida() if self.conversas else None
        return Medicao(**dict(self) | {"vereditos": {}, "conversas": conversas})

    def salvar(self, arquivo: str | Path) -> None:
        with disco.travado(Path(arquivo)):
            disco.gravar(Path(arquivo), um_por_linha(self.model_dump(mode="json")) + "\n")

    @classmethod
    def abrir(cls, arquivo: str | Path) -> Self:
        try:
            return cls.model_validate(disco.ler_json(Path(arquivo), padrao=None))
        except ValidationError:
            raise ErroDoKit(
                f"{arquivo} não é uma medição salva. Crie uma com `curso medir --salvar ARQUIVO`."
            ) from None

    def __repr__(self) -> str:
        falhas = len(self.falhas_do_servidor)
        motivo = "caso(s) não gravado(s)" if self.modo == "gravado" else "falha(s) do servidor"
        a_parte = f"; {falhas} {motivo}, fora da conta" if falhas else ""
        return f"{self.agente}: {self.placar} · {self.modelo or 'sem modelo'}, {self.modo}{a_parte}"

    __str__ = __repr__


def um_por_linha(objeto: Json) -> str:
    """Um JSON com um caso por linha, para que se possa ler a diferença entre duas medições."""

    def valor(campo: object) -> str:
        if isinstance(campo, list) and campo:
            return "[\n" + ",\n".join(json.dumps(i, ensure_ascii=False) for i in campo) + "\n]"
        if isinstance(campo, dict) and any(isinstance(item, dict) for item in campo.values()):
            return um_por_linha(campo)
        return json.dumps(campo, ensure_ascii=False)

    return "{\n" + ",\n".join(f"{json.dumps(n)}: {valor(c)}" for n, c in objeto.items()) + "\n}"


def referencia(nome: str) -> Medicao:
    """Uma das medições que acompanham o curso. O campo `modelo` diz em qual foi feita."""
    nome = "aula4" if nome == "degrau-0" else nome  # a escada parte da linha de base
    return Medicao.abrir(REFERENCIAS / f"{nome}.json")


def comparar(antes: Medicao, depois: Medicao) -> Comparacao:
    """Compara caso a caso. Só entram os casos idênticos que as duas conseguiram julgar."""
    casos_de_antes = [e.caso for e in antes.execucoes]
    pares = {
        e.caso.id: (antes.vereditos[e.caso.id].certo, depois.vereditos[e.caso.id].certo)
        for e in depois.execucoes
        if e.caso in casos_de_antes
    }
    return Comparacao(
        consertados=[id_ for id_, par in pares.items() if par == (False, True)],
        quebrados=[id_ for id_, par in pares.items() if par == (True, False)],
        em_comum=sum(None not in par for par in pares.values()),
    )
