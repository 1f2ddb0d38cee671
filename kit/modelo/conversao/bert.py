"""Converte o modelo de vetores, que é um BERT com tokenizador Unigram."""

import base64
import json
from pathlib import Path

import gguf
from safetensors.numpy import load_file

from kit.modelo.trocas import Json


def escrever_gguf(arquivos: dict[str, Path], destino: Path) -> None:
    """Junta a configuração, o tokenizador e os pesos de um BERT num arquivo só."""
    config = json.loads(arquivos["config.json"].read_bytes())
    saida = gguf.GGUFWriter(destino, "bert")
    _arquitetura(saida, config)
    _tokenizador(saida, json.loads(arquivos["tokenizer.json"].read_bytes()), config["vocab_size"])
    nomes = gguf.get_tensor_name_map(gguf.MODEL_ARCH.BERT, config["num_hidden_layers"])
    for original, pesos in sorted(load_file(arquivos["model.safetensors"]).items()):
        if original.startswith("pooler.") or original.endswith("position_ids"):
            continue
        nome = nomes.get_name(original, try_suffixes=(".weight", ".bias"))
        assert nome, original
        grande = pesos.ndim == 2 and not nome.startswith(("position_embd", "token_types"))
        saida.add_tensor(nome, pesos.astype("float16" if grande else "float32"))
    saida.write_header_to_file()
    saida.write_kv_data_to_file()
    saida.write_tensors_to_file()
    saida.close()


def _arquitetura(saida: gguf.GGUFWriter, config: Json) -> None:
    saida.add_file_type(gguf.LlamaFileType.MOSTLY_F16)
    saida.add_context_length(config["max_position_embeddings"])
    saida.add_embedding_length(config["hidden_size"])
    saida.add_feed_forward_length(config["intermediate_size"])
    saida.add_block_count(config["num_hidden_layers"])
    saida.add_head_count(config["num_attention_heads"])
    saida.add_layer_norm_eps(config["layer_norm_eps"])
    saida.add_token_type_count(config["type_vocab_size"])
    saida.add_causal_attention(False)
    saida.add_pooling_type(gguf.PoolingType.MEAN)


def _tokenizador(saida: gguf.GGUFWriter, tokenizador: Json, tamanho: int) -> None:
    vocabulario = tokenizador["model"]["vocab"]
    sobra = tamanho - len(vocabulario)
    tipos = [gguf.TokenType.NORMAL] * len(vocabulario) + [gguf.TokenType.UNUSED] * sobra
    for especial in tokenizador["added_tokens"]:
        tipos[especial["id"]] = gguf.TokenType.CONTROL
    tipos[tokenizador["model"]["unk_id"]] = gguf.TokenType.UNKNOWN
    saida.add_tokenizer_model("t5")
    saida.add_token_list([t for t, _ in vocabulario] + [f"[VAGO{n}]" for n in range(sobra)])
    saida.add_token_scores([nota for _, nota in vocabulario] + [-10_000.0] * sobra)
    saida.add_token_types(tipos)
    saida.add_precompiled_charsmap(
        base64.b64decode(tokenizador["normalizer"]["precompiled_charsmap"])
    )
    saida.add_add_space_prefix(True)
    saida.add_remove_extra_whitespaces(True)
    saida.add_bos_token_id(0)
    saida.add_pad_token_id(1)
    saida.add_eos_token_id(2)
    saida.add_unk_token_id(3)
    saida.add_add_bos_token(True)
    saida.add_add_eos_token(True)
