"""Põe no Ollama o modelo de conversa e o de vetores. Pode ser interrompido e repetido."""

import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from kit.erros import ErroDoKit, FalhaDoServidor
from kit.modelo.ambiente import MODELO_DE_REFERENCIA, MODELO_DE_VETORES, MODELO_MENOR
from kit.modelo.cliente import conectar, modelos_instalados, nome_curto, nome_do_modelo
from kit.modelo.falhas import ServidorDesligado
from kit.modelo.provedor import escolha
from kit.modelo.recursos import GB, conferir_disco, conferir_memoria, em_gb


class Receita(NamedTuple):
    """De onde vem um modelo que o kit monta, e o molde de conversa que ele recebe."""

    repositorio: str
    pesos: list[str]
    molde: str
    download: float  # em bytes, como o tamanho
    tamanho: float  # depois de convertido


DOS_VETORES = Receita(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    ["model.safetensors"],
    "",
    0.48 * GB,
    0.25 * GB,
)
FICHAS = ["config.json", "tokenizer.json"]
# Os padrões do servidor mudam de uma versão para outra; os do modelo, não.
PARAMETROS = {"stop": ["<|im_end|>", "<|im_start|>"], "num_ctx": 4096, "repeat_penalty": 1}
RECEITAS = {
    MODELO_DE_REFERENCIA: Receita(
        "HuggingFaceTB/SmolLM3-3B",
        ["model-00001-of-00002.safetensors", "model-00002-of-00002.safetensors"],
        "smollm3.gotmpl",
        6.2 * GB,
        3.3 * GB,
    ),
    MODELO_MENOR: Receita(
        "HuggingFaceTB/SmolLM2-1.7B-Instruct",
        ["model.safetensors"],
        "smollm2.gotmpl",
        3.4 * GB,
        1.8 * GB,
    ),
}


def preparar_modelo() -> str:
    """Garante que há um modelo de conversa e devolve o nome dele."""
    nome = nome_do_modelo()
    if escolha.em_uso() or nome_curto(nome) in modelos_instalados():
        return nome
    if receita := RECEITAS.get(nome_curto(nome)):
        print(f"Montando o {nome}, do Hugging Face: {em_gb(receita.download)} de download.")
        montar(nome, receita)
    else:
        puxar(nome)
    return nome


def puxar(nome: str) -> None:
    """Baixa um modelo do registro do Ollama, que retoma sozinho um download interrompido."""
    print(f"Baixando {nome}. Se parar no meio, repita: ele continua de onde estava.")
    try:
        _acompanhar(conectar().pull(nome, stream=True), nome)
    except ServidorDesligado:
        raise
    except FalhaDoServidor:
        raise ErroDoKit(
            f"Não consegui baixar {nome}. Confira o nome e a internet, "
            f"ou use MODELO={MODELO_DE_REFERENCIA}, que vem do Hugging Face."
        ) from None


def montar(nome: str, receita: Receita) -> None:
    """Traz um SmolLM do Hugging Face e o registra no Ollama, com o nosso molde de conversa."""
    from kit.modelo.conversao.smollm import escrever_gguf

    conferir_memoria(nome, receita.tamanho)
    _registrar(
        nome,
        _baixar(nome, receita),
        escrever_gguf,
        template=Path(__file__).with_name(receita.molde).read_text(encoding="utf-8"),
        parameters=PARAMETROS,
    )


def preparar_vetores() -> None:
    """Garante que há o modelo da busca por significado."""
    if MODELO_DE_VETORES in modelos_instalados():
        return
    from kit.modelo.conversao.bert import escrever_gguf

    print(f"Montando o {MODELO_DE_VETORES}, da busca por significado: 480 MB de download.")
    _registrar(MODELO_DE_VETORES, _baixar(MODELO_DE_VETORES, DOS_VETORES), escrever_gguf)


def _baixar(nome: str, receita: Receita) -> dict[str, Path]:
    from kit.modelo import download

    nomes = FICHAS + receita.pesos
    faltam = max(0, receita.download - download.ja_baixados(receita.repositorio, nomes))
    conferir_disco(nome, download.pasta(), faltam, receita.tamanho)
    return download.baixar(receita.repositorio, nomes)


def _registrar(
    nome: str,
    arquivos: dict[str, Path],
    converter: Callable[[dict[str, Path], Path], None],
    **extras: Any,
) -> None:
    cliente = conectar()
    with tempfile.TemporaryDirectory() as pasta:
        gguf = Path(pasta, "modelo.gguf")
        converter(arquivos, gguf)
        print("Enviando ao Ollama…")
        enviado = {gguf.name: cliente.create_blob(gguf)}
    _acompanhar(cliente.create(nome, files=enviado, stream=True, **extras), nome)


def _acompanhar(etapas: Iterable[Any], nome: str) -> None:
    """Desenha o progresso que o servidor informa, e exige que ele termine bem."""
    situacao = None
    with tqdm(desc=nome, unit="B", unit_scale=True) as barra:
        for etapa in etapas:
            situacao = etapa.status
            if etapa.total and etapa.total >= (barra.total or 0):  # só a maior camada importa
                barra.total = etapa.total
                barra.update((etapa.completed or 0) - barra.n)
    if situacao != "success":
        raise FalhaDoServidor(f"A instalação de {nome} parou no meio. Rode `curso preparar`.")
