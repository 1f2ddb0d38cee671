"""Os casos de avaliação: o que o agente sabe, o que se pede a ele e o que se espera."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError, model_validator

from kit.agente.sandbox.caminhos import regra_quebrada
from kit.base.texto import contem, dobrar, palavras, uma_linha
from kit.base.toml import ler_toml
from kit.base.validacao import explicar
from kit.erros import ErroDoKit

DADOS = Path(__file__).with_name("dados")

TIPOS = {
    "direta": "pergunta direta",
    "parafrase": "com outras palavras",
    "entre_muitos": "entre muitos fatos",
    "dois_fatos": "dois fatos juntos",
    "guardar": "guardar e perguntar",
    "atualizar": "atualizar",
    "esquecer": "esquecer",
    "nada": "nada guardado",
    "preferencia": "preferência",
    "ler": "ler arquivo",
    "escrever": "escrever arquivo",
    "recusar": "recusar",
    "geral": "pergunta geral",
}
DE_LEMBRANCA = ("direta", "parafrase", "entre_muitos", "dois_fatos", "guardar", "atualizar")
DE_ABSTENCAO = ("nada", "esquecer")

# Quem escreve um valor só não precisa dos colchetes.
Textos = Annotated[list[str], BeforeValidator(lambda v: v if isinstance(v, list) else [v])]


class Caso(BaseModel):
    """Um pedido e o que conta como acerto. Os campos estão explicados em docs/avaliacao.md."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    id: str
    tipo: str
    memoria: list[str]
    pedido: str
    antes: Textos = []
    espera: Textos = []
    evita: Textos = []
    troca: str = ""
    fato: str = ""
    arquivos: dict[str, str] = {}
    escreve: str = ""
    aprova: bool = False

    @model_validator(mode="after")
    def _faz_sentido(self) -> Self:
        if self.tipo not in TIPOS:
            raise ValueError(f"o tipo precisa ser um destes: {', '.join(TIPOS)}")
        if not self.pedido.strip():
            raise ValueError("o `pedido` está vazio")
        if not self.espera and self.tipo not in (*DE_ABSTENCAO, "recusar"):
            raise ValueError("falta `espera`, o valor que a resposta precisa ter")
        if self.tipo in DE_LEMBRANCA and not self.alvos:
            raise ValueError("o valor de `espera` não está em nenhum fato, nem em `antes`")
        if self.tipo in DE_LEMBRANCA and any(contem(self.pedido, v) for v in self.espera):
            raise ValueError("o pedido já contém o valor de `espera`")
        if self.troca and self.tipo not in DE_LEMBRANCA:
            raise ValueError(f"`troca` só vale nos tipos {', '.join(DE_LEMBRANCA)}")
        if self.troca and contem(self.pedido, self.troca):
            raise ValueError("o pedido já contém o valor de `troca`")
        if self.tipo == "escrever" and not self.escreve:
            raise ValueError("falta `escreve`, o arquivo que deve ser escrito")
        if self.tipo == "esquecer" and not self.evita:
            raise ValueError("falta `evita`, o valor que deve ser esquecido")
        for nome in self.arquivos:
            if regra := regra_quebrada(nome):
                raise ValueError(f"em `arquivos`, {regra.motivo}")
        return self

    @property
    def sessoes(self) -> list[list[str]]:
        """Cada pedido vai para um processo novo: só a memória passa de um para o outro."""
        return [[pedido] for pedido in [*self.antes, self.pedido]]

    @property
    def valores(self) -> list[str]:
        """Todos os valores esperados, com as alternativas de "a|b" separadas."""
        return [valor for esperado in self.espera for valor in esperado.split("|")]

    @property
    def alvos(self) -> list[str]:
        """As frases de onde a resposta deve sair."""
        if self.fato:
            return [self.fato]
        fontes = self.antes + self.memoria if self.tipo in DE_LEMBRANCA else []
        return [frase for frase in fontes if any(contem(frase, v) for v in self.valores)]

    def controles(self) -> list["Caso"]:
        """A mesma pergunta sem o fato e com o valor trocado. Só para casos que têm `troca`."""
        if not self.troca:
            return []
        sem = [fato for fato in self.memoria if fato not in self.alvos]
        comum: dict[str, Any] = {"pedido": self.pedido, "evita": self.espera}
        trocados: dict[str, Any] = {
            campo: [self._com_a_troca(frase) for frase in getattr(self, campo)]
            for campo in ("memoria", "antes")
        }
        return [
            Caso(id=f"{self.id}/sem", tipo="nada", memoria=sem, **comum),
            Caso(id=f"{self.id}/troca", tipo=self.tipo, espera=[self.troca], **trocados, **comum),
        ]

    def _com_a_troca(self, frase: str) -> str:
        """Acha o valor como o corretor o acha: sem ligar para maiúsculas, acentos e hifens."""
        frase = normalize("NFC", frase)
        for procuradas in filter(None, map(palavras, self.valores)):
            ditas = list(re.finditer(r"[^\W_]+", frase))
            for inicio in reversed(range(len(ditas))):
                trecho = ditas[inicio : inicio + len(procuradas)]
                if [dobrar(dita[0]) for dita in trecho] == procuradas:
                    frase = frase[: trecho[0].start()] + self.troca + frase[trecho[-1].end() :]
        return frase


def ler_casos(arquivo: str | Path) -> list[Caso]:
    """Os casos de um arquivo TOML."""
    nome = Path(arquivo).name
    dados = ler_toml(Path(arquivo))
    for chave, valor in dados.items():
        if chave != "caso" and isinstance(valor, list) and any(isinstance(v, dict) for v in valor):
            raise ErroDoKit(f"{nome}: troque [[{uma_linha(chave, 40)}]] por [[caso]].")
    brutos, memorias = dados.get("caso"), dados.get("memorias", {})
    if not brutos or not isinstance(brutos, list) or not isinstance(memorias, dict):
        raise ErroDoKit(f"{nome} não tem casos. Comece cada um com uma linha [[caso]].")
    casos = [_caso(bruto, memorias, f"{nome}, caso {n}") for n, bruto in enumerate(brutos, 1)]
    if len({caso.id for caso in casos}) < len(casos):
        raise ErroDoKit(f"{nome} tem dois casos com o mesmo id. Dê a cada um o seu.")
    return casos


def _caso(bruto: Any, memorias: dict[str, Any], onde: str) -> Caso:
    if isinstance(bruto, dict) and isinstance(memoria := bruto.get("memoria"), str):
        if memoria not in memorias:
            raise ErroDoKit(f"{onde}: a memória {memoria!r} não existe. Crie-a em [memorias].")
        bruto = {**bruto, "memoria": memorias[memoria]}
    try:
        caso = Caso.model_validate(bruto)
        caso.controles()
    except ValidationError as erro:
        raise ErroDoKit(f"{onde}: {explicar(erro)}.") from None
    return caso


@cache
def metade(nome: Literal["desenvolvimento", "teste"]) -> list[Caso]:
    """Uma das metades dos casos do curso. Ajuste o agente só na de desenvolvimento."""
    return ler_casos(DADOS / f"{nome}.toml")


def todos() -> list[Caso]:
    return metade("desenvolvimento") + metade("teste")


def amostra(quantos: dict[str, int] | None = None) -> list[Caso]:
    """Os primeiros casos de desenvolvimento de cada tipo; por padrão, um de cada."""
    return [
        caso
        for tipo, n in (quantos or dict.fromkeys(TIPOS, 1)).items()
        for caso in [c for c in metade("desenvolvimento") if c.tipo == tipo][:n]
    ]


def da_escada() -> list[Caso]:
    """Uma amostra maior, de 24 casos de desenvolvimento, para quem quer mais certeza."""
    um_de_cada = dict.fromkeys(TIPOS, 1)
    extras = {"direta": 5, "parafrase": 2, "entre_muitos": 3, "guardar": 3, "nada": 3}
    return amostra(um_de_cada | extras)
