"""Converte um SmolLM2 ou um SmolLM3, reduzindo cada peso de 16 para 8 bits (q8_0)."""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from tqdm import tqdm

from kit.modelo.trocas import Json

Pesos = np.ndarray[Any, Any]

Q8_0 = gguf.GGMLQuantizationType.Q8_0
# O nome que o Ollama dá ao jeito de cada arquitetura dividir o texto antes de procurar os tokens.
PRE_TOKENIZADORES = {"llama": "smollm", "smollm3": "smaug-bpe"}


def escrever_gguf(arquivos: dict[str, Path], destino: Path) -> None:
    """Junta a configuração, o tokenizador e os pesos num arquivo só."""
    config = json.loads(arquivos["config.json"].read_bytes())
    saida = gguf.GGUFWriter(destino, config["model_type"], use_temp_file=True)
    _arquitetura(saida, config)
    _tokenizador(saida, json.loads(arquivos["tokenizer.json"].read_bytes()), config)
    nomes = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for original, bits in tqdm(_tensores(arquivos).items(), desc="Convertendo", unit="tensor"):
        nome = nomes.get_name(original, try_suffixes=(".weight",))
        assert nome, original
        pesos = gguf.dequantize(bits, gguf.GGMLQuantizationType.BF16)
        if nome.endswith(("attn_q.weight", "attn_k.weight")):
            pesos = _intercalar(pesos, config["hidden_size"] // config["num_attention_heads"])
        if pesos.ndim == 1:
            saida.add_tensor(nome, pesos)
        else:
            saida.add_tensor(nome, gguf.quantize(pesos, Q8_0), raw_dtype=Q8_0)
    saida.write_header_to_file()
    saida.write_kv_data_to_file()
    saida.write_tensors_to_file()
    saida.close()


def _tensores(arquivos: dict[str, Path]) -> dict[str, Pesos]:
    """Os bytes de cada tensor, que só saem do disco quando são usados.

    O `safetensors` não entrega bfloat16 ao NumPy, e por isso lemos nós o índice do arquivo.
    """
    tensores = {}
    for arquivo in (a for nome, a in arquivos.items() if nome.endswith(".safetensors")):
        disco = np.memmap(arquivo, np.uint8, "r")
        inicio = 8 + int.from_bytes(disco[:8].tobytes(), "little")
        indice = json.loads(disco[8:inicio].tobytes())
        for nome in indice.keys() - {"__metadata__", "lm_head.weight"}:  # a saída repete a entrada
            de, ate = indice[nome]["data_offsets"]
            linhas = indice[nome]["shape"][:-1]
            tensores[nome] = np.asarray(disco[inicio + de : inicio + ate]).reshape(*linhas, -1)
    return dict(sorted(tensores.items()))


def _intercalar(pesos: Pesos, por_cabeca: int) -> Pesos:
    """O Hugging Face guarda as duas metades de cada cabeça em blocos; o GGUF, alternadas."""
    metades = pesos.reshape(-1, 2, por_cabeca // 2, pesos.shape[1])
    return metades.swapaxes(1, 2).reshape(pesos.shape)


def _arquitetura(saida: gguf.GGUFWriter, config: Json) -> None:
    saida.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    saida.add_context_length(config["max_position_embeddings"])
    saida.add_embedding_length(config["hidden_size"])
    saida.add_feed_forward_length(config["intermediate_size"])
    saida.add_block_count(config["num_hidden_layers"])
    saida.add_head_count(config["num_attention_heads"])
    saida.add_head_count_kv(config["num_key_value_heads"])
    saida.add_rope_freq_base(config["rope_theta"])
    saida.add_rope_dimension_count(config["hidden_size"] // config["num_attention_heads"])
    saida.add_layer_norm_rms_eps(config["rms_norm_eps"])
    saida.add_vocab_size(config["vocab_size"])


def _tokenizador(saida: gguf.GGUFWriter, tokenizador: Json, config: Json) -> None:
    tokens = {n: token for token, n in tokenizador["model"]["vocab"].items()}
    tipos = [gguf.TokenType.NORMAL] * config["vocab_size"]
    for extra in tokenizador["added_tokens"]:
        tokens[extra["id"]] = extra["content"]
        # Um token de controle some da resposta, e <tool_call> e <think> precisam aparecer.
        tipos[extra["id"]] = (
            gguf.TokenType.CONTROL if extra["special"] else gguf.TokenType.USER_DEFINED
        )
    pares = tokenizador["model"]["merges"]
    saida.add_tokenizer_model("gpt2")
    saida.add_tokenizer_pre(PRE_TOKENIZADORES[config["model_type"]])
    saida.add_token_list([tokens[n] for n in range(config["vocab_size"])])
    saida.add_token_types(tipos)
    saida.add_token_merges([par if isinstance(par, str) else " ".join(par) for par in pares])
    saida.add_bos_token_id(config["bos_token_id"])
    saida.add_eos_token_id(config["eos_token_id"])
    saida.add_add_bos_token(False)
