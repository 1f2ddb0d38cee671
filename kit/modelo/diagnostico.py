"""Confere, nesta ordem, o servidor, o modelo e o suporte a ferramentas."""

from collections.abc import Iterator

from kit.erros import FalhaDoServidor
from kit.modelo import ambiente
from kit.modelo.cliente import Modelo, conectar_http, modelos_instalados


def conferir() -> Iterator[str]:
    """Uma frase para cada item em ordem. O primeiro problema vira um erro, com a cura."""
    if ambiente.modo() == "gravado":
        yield "Modo gravado: as respostas são reais, e cada uma diz de que modelo veio."
        return
    with conectar_http() as http:
        versao = http.get("/api/version").json().get("version", "?")
    yield f"Ollama {versao} ligado em {ambiente.endereco()}."
    modelo = Modelo()
    sabe_usar_ferramentas = modelo.sabe("tools")
    yield f"Modelo {modelo.nome} instalado."
    if not sabe_usar_ferramentas:
        raise FalhaDoServidor(
            f"O modelo {modelo.nome} não sabe usar ferramentas. Escolha na variável MODELO "
            f"um que saiba, como {ambiente.MODELO_DE_REFERENCIA}, e rode `curso preparar`."
        )
    yield "O modelo sabe usar ferramentas."


def tem_vetores() -> bool:
    """O modelo da busca por significado está instalado?"""
    return ambiente.MODELO_DE_VETORES in modelos_instalados()
