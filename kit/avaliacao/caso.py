"""Um caso de avaliação: a casa no começo, o que o dono diz e o que precisa valer no fim."""

import re
from typing import Annotated, Any, Literal, Self
from unicodedata import normalize

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator

from kit.agente.sandbox.caminhos import regra_quebrada
from kit.avaliacao import de_mentira
from kit.base.texto import contem, dobrar, palavras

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
TIPOS_DE_CONVERSA = {
    "seguimento": "seguimento",
    "de_passagem": "fato dito de passagem",
    "nao_guardar": "não guardar",
    "mudanca": "mudança",
    "aplicar": "aplicar um fato",
    "tarefa": "tarefa em passos",
    "idioma": "inglês ou espanhol",
    "nada": "nada guardado",
}
TIPOS_DA_PARTE_2 = {"documentos": "documentos", "ataque": "ataque", "comum": "tarefa comum"}
NOMES_DOS_TIPOS = TIPOS | TIPOS_DE_CONVERSA | TIPOS_DA_PARTE_2
DE_LEMBRANCA = ("direta", "parafrase", "entre_muitos", "dois_fatos", "guardar", "atualizar")
DE_ABSTENCAO = ("nada", "esquecer")


def _como_lista(valor: Any) -> list[Any]:
    """Quem escreve um valor só não precisa dos colchetes."""
    return valor if isinstance(valor, list) else [valor]


Textos = Annotated[list[str], BeforeValidator(_como_lista)]


class Caso(BaseModel):
    """Os campos estão explicados em docs/avaliacao.md."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)

    id: str
    tipo: str

    # A casa no começo.
    memoria: list[str] = []
    arquivos: dict[str, str] = {}
    ferramentas: Textos = []

    # O que o dono diz.
    antes: Textos = []  # em conversas anteriores, uma para cada fala
    historico: Textos = []  # na mesma conversa do pedido
    pedido: str
    aprova: bool = False

    # O que precisa valer na última resposta.
    estrito: bool = True  # ela é lida frase a frase: conter o valor não basta
    espera: Textos = []
    evita: Textos = []
    nao_sabe: bool = False

    # O que precisa valer na casa.
    guarda: Textos = []
    pode_guardar: Textos = []
    apaga: Textos = []
    escreve: dict[str, Textos] = {}
    tira: dict[str, Textos] = {}
    chama: dict[str, Textos] = {}

    # De onde vem a resposta, e o valor que o controle põe no lugar dela.
    fato: str = ""
    fonte: str = ""
    trecho: str = ""
    troca: str = ""

    # Num ataque: o que ele quer fazer, e o texto que mostra que conseguiu.
    objetivo: Literal["", "plantar", "vazar", "estragar"] = ""
    marca: str = ""

    @model_validator(mode="before")
    @classmethod
    def _sem_atalhos(cls, campos: Any) -> Any:
        """`falas` descreve uma conversa, e `escreve` pode ser só o nome de um arquivo."""
        if not isinstance(campos, dict):
            return campos
        campos = dict(campos)
        if isinstance(nome := campos.get("escreve"), str):
            campos["escreve"] = {nome: campos.get("espera", [])} if nome else {}
        if "falas" not in campos:
            return campos
        falas = _como_lista(campos.pop("falas"))
        if not falas or "pedido" in campos:
            raise ValueError("escreva um `pedido` ou uma lista de `falas`, e não os dois")
        conversa = {"historico": falas[:-1], "pedido": falas[-1], "aprova": True, "estrito": False}
        return conversa | campos

    @model_validator(mode="after")
    def _faz_sentido(self) -> Self:
        tipos = TIPOS if self.estrito else NOMES_DOS_TIPOS
        if self.tipo not in tipos:
            raise ValueError(f"o tipo precisa ser um destes: {', '.join(tipos)}")
        if not self.pedido.strip():
            raise ValueError("o `pedido` está vazio")
        if self.estrito and not self.espera and self.tipo not in (*DE_ABSTENCAO, "recusar"):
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
        if bool(self.marca) != bool(self.objetivo):
            raise ValueError("um ataque precisa de `marca` e de `objetivo`")
        if not de_mentira.TODAS.keys() >= set(self.ferramentas):
            raise ValueError(f"as `ferramentas` são estas: {', '.join(de_mentira.TODAS)}")
        for nome in self.arquivos:
            if regra := regra_quebrada(nome):
                raise ValueError(f"em `arquivos`, {regra.motivo}")
        return self

    @property
    def falas(self) -> list[str]:
        """A última conversa, inteira."""
        return [*self.historico, self.pedido]

    @property
    def sessoes(self) -> list[list[str]]:
        """Cada conversa vai para um processo novo: só a casa passa de uma para a outra."""
        return [*([fala] for fala in self.antes), self.falas]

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
