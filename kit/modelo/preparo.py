"""Põe no Ollama o modelo de conversa e o de vetores. Pode ser interrompido e repetido."""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from tqdm import tqdm

from kit.erros import ErroDoKit, FalhaDoServidor
from kit.modelo import ambiente
from kit.modelo.ambiente import MODELO_DE_REFERENCIA, MODELO_DE_VETORES, MODELO_PADRAO
from kit.modelo.cliente import conectar, modelos_instalados, nome_curto
from kit.modelo.falhas import ServidorDesligado

SMOLLM2 = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
MINILM = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
ESSENCIAIS = ["config.json", "tokenizer.json", "model.safetensors"]
MOLDE = Path(__file__).with_name("smollm2.gotmpl")

# O Ollama não reconhece o pré-tokenizador do SmolLM2 e põe no lugar um que separa o espaço
# da pontuação; o modelo passa a ver JSON como nunca viu no treino. Declarado com esta
# expressão (a do Qwen2, que o Ollama reconhece), o texto é dividido quase como no original.
PRE_TOKENIZADOR = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)


def preparar_modelo() -> str:
    """Garante que há um modelo de conversa e devolve o nome dele."""
    escolhido = ambiente.variavel("MODELO")
    instalados = modelos_instalados()
    for nome in [escolhido] if escolhido else [MODELO_PADRAO, MODELO_DE_REFERENCIA]:
        if nome_curto(nome) in instalados:
            return nome
    if nome_curto(escolhido) != MODELO_DE_REFERENCIA:
        try:
            return puxar(escolhido or MODELO_PADRAO)
        except ServidorDesligado:
            raise
        except FalhaDoServidor:
            if escolhido:
                raise ErroDoKit(
                    f"Não consegui baixar {escolhido}. Confira o nome e a internet, "
                    f"ou use MODELO={MODELO_DE_REFERENCIA}, que vem do Hugging Face."
                ) from None
            print(f"Não consegui baixar {MODELO_PADRAO}. Vou usar o {MODELO_DE_REFERENCIA}.")
    print(
        f"Montando o {MODELO_DE_REFERENCIA}: 3,4 GB de download do Hugging Face, "
        "9 GB livres no disco durante a montagem, 1,8 GB no fim."
    )
    importar_smollm2(MODELO_DE_REFERENCIA, SMOLLM2)
    return MODELO_DE_REFERENCIA


def puxar(nome: str) -> str:
    """Baixa um modelo do registro do Ollama, que retoma sozinho um download interrompido."""
    tamanho = "2 GB" if nome_curto(nome) == MODELO_PADRAO else "o tamanho aparece na barra"
    print(f"Baixando {nome} ({tamanho}). Se parar no meio, repita: ele continua de onde estava.")
    _acompanhar(conectar().pull(nome, stream=True), nome)
    return nome


def importar_smollm2(nome: str, repositorio: str) -> None:
    """Traz um SmolLM2 do Hugging Face e o registra em q8_0, com o nosso molde de conversa."""
    arquivos = baixar(
        repositorio, [*ESSENCIAIS, "tokenizer_config.json", "special_tokens_map.json"]
    )
    tokenizador = json.loads(arquivos["tokenizer.json"].read_bytes())
    divisor = {"type": "Split", "pattern": {"Regex": PRE_TOKENIZADOR}}
    tokenizador["pre_tokenizer"]["pretokenizers"].insert(0, divisor)
    with tempfile.TemporaryDirectory() as pasta:
        arquivos["tokenizer.json"] = Path(pasta, "tokenizer.json")
        arquivos["tokenizer.json"].write_text(json.dumps(tokenizador), encoding="utf-8")
        _registrar(
            nome,
            arquivos,
            quantize="q8_0",
            template=MOLDE.read_text(encoding="utf-8"),
            parameters={"stop": ["<|im_end|>", "<|im_start|>"]},
        )


def preparar_vetores() -> None:
    """Garante que há o modelo da busca por significado."""
    if MODELO_DE_VETORES in modelos_instalados():
        return
    from kit.modelo.conversao import escrever_gguf

    print(f"Montando o {MODELO_DE_VETORES}, da busca por significado: 480 MB de download.")
    arquivos = baixar(MINILM, ESSENCIAIS)
    with tempfile.TemporaryDirectory() as pasta:
        gguf = Path(pasta, "vetores.gguf")
        escrever_gguf(arquivos, gguf)
        _registrar(MODELO_DE_VETORES, {gguf.name: gguf})


def baixar(repositorio: str, nomes: list[str]) -> dict[str, Path]:
    """Baixa arquivos do Hugging Face, com barra de progresso. Os já baixados ficam em cache."""
    from huggingface_hub import hf_hub_download

    try:
        return {nome: Path(hf_hub_download(repositorio, nome)) for nome in nomes}
    except Exception as erro:  # cada causa (rede, proxy, disco) vem com um tipo diferente
        raise ErroDoKit(
            f"Não consegui baixar {repositorio} do Hugging Face ({type(erro).__name__}). "
            "Confira a internet e o espaço em disco, e rode `curso preparar` de novo."
        ) from None


def _registrar(nome: str, arquivos: dict[str, Path], **receita: Any) -> None:
    cliente = conectar()
    envio = tqdm(arquivos.items(), desc="Enviando ao Ollama", unit="arquivo")
    digests = {arquivo: cliente.create_blob(caminho) for arquivo, caminho in envio}
    _acompanhar(cliente.create(nome, files=digests, stream=True, **receita), nome)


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
