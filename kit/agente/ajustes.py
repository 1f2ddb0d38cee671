"""Os ajustes do agente, em ajustes.json. O que o arquivo não diz fica no padrão."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from kit.base import disco
from kit.base.texto import dobrar
from kit.base.validacao import explicar
from kit.erros import ErroDoKit

ARQUIVO = "ajustes.json"
LIMITES = ("automatico", "seguro", "maximo")

Cota = Annotated[int, Field(ge=0, le=60)]


class Ajustes(BaseModel):
    """Cada campo está explicado em docs/contexto.md."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    limite: int | str = "automatico"
    reserva: Annotated[int, Field(ge=32)] = 256
    passos: Annotated[int, Field(ge=1, le=50)] = 5

    recados: Cota = 5
    emails: Cota = 3
    dias_de_agenda: Cota = 2
    dias_de_lembretes: Cota = 2

    compactar: bool = True
    resumir_resultados: bool = True
    esquemas: Literal["automatico", "progressivos", "completos"] = "automatico"

    ferramentas_nativas: bool = False
    raciocinio: Literal["desligado", "baixo", "medio", "alto"] = "desligado"
    somente_texto: bool = True
    exigir_ferramenta: bool = True
    guardar_sem_pedir: bool = True

    planejar: bool = True  # não tem efeito; um ajustes.json já salvo pode trazê-la
    documentos: bool = True
    mcp_confiaveis: dict[str, list[str]] = {}  # de cada comando, as que rodam sem perguntar

    @field_validator("limite", mode="before")
    @classmethod
    def _limite_conhecido(cls, valor: Any) -> Any:
        if isinstance(valor, str):  # como as pessoas escrevem: "Automático", "4.096"
            valor = dobrar(valor).strip()
            if re.fullmatch(r"\d{1,9}|\d{1,3}([. ]\d{3}){1,2}", valor):
                valor = int(re.sub(r"\D", "", valor))
        if valor not in LIMITES and (type(valor) is not int or valor <= 0):
            raise ValueError(f"precisa ser {', '.join(LIMITES)} ou um número inteiro de tokens")
        return valor

    def __init__(self, /, **valores: Any) -> None:
        try:
            super().__init__(**valores)
        except ValidationError as erro:
            raise ErroDoKit(f"Em {ARQUIVO}, {explicar(erro)}. Corrija ou apague a chave.") from erro

    @classmethod
    def abrir(cls, casa: Path) -> Self:
        valores = disco.ler_json(casa / ARQUIVO, padrao={})
        if not isinstance(valores, dict):
            raise ErroDoKit(f'{ARQUIVO} precisa ser um objeto, como {{"limite": 4096}}.')
        return cls(**valores)

    def salvar(self, casa: Path) -> None:
        with disco.travado(casa / ARQUIVO):
            disco.gravar_json(casa / ARQUIVO, self.model_dump())
