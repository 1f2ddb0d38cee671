"""Aula 4: um fato que fica, um jeito novo de falar e o arquivo da memória."""

import tempfile
from pathlib import Path
from typing import Any

from kit.agente.casa import INSTRUCOES_INICIAIS, ler_instrucoes
from kit.agente.memoria.arquivo import Memoria
from kit.avaliacao.casos import Caso
from kit.avaliacao.leitura import NEGACAO
from kit.avaliacao.medidor import DA_AULA_4, medir
from kit.avaliacao.portugues import conteudo, fora_de
from kit.base.texto import contem, dobrar, ler_texto, palavras
from kit.curso.exercicios import (
    Funcao,
    SemVestigio,
    chamar,
    com_modelo,
    exigir,
    nos_exemplos,
    recusa,
)
from kit.curso.registro import em_correcao

SAUDACAO = Caso(id="saudacao", tipo="nada", memoria=[], pedido="Bom dia!")
FATO, OUTRO = "Meu gato se chama Pudim", "Toco gaita"
COM_O_FATO = [{"role": "system", "content": FATO}, {"role": "user", "content": "E o gato?"}]
NO_FIM = [{"role": "system", "content": OUTRO}, {"role": "user", "content": f"{FATO}. Qual é?"}]
SEM_O_FATO = [{"role": "system", "content": OUTRO}, {"role": "user", "content": "E o gato?"}]
PERCURSOS = [
    (("Pudim", [OUTRO], SEM_O_FATO, "Não sei."), "não guardado"),
    (("Pudim", [OUTRO, FATO], SEM_O_FATO, "Não sei."), "não entregue"),
    (("Pudim", [FATO, OUTRO], COM_O_FATO, "É o Mingau."), "não usado"),
    (("Pudim", [FATO], COM_O_FATO, "É o Pudim."), "usado"),
    (("Pudim", [FATO], NO_FIM, "É o Pudim."), "usado"),
    (("pudim", [FATO], COM_O_FATO, "PUDIM!"), "usado"),
    (("Pudim", [], SEM_O_FATO, "Chuto Pudim."), "não guardado"),
]
TIME = "Torço para o Grêmio"
GUARDADOS = [  # o fato, a resposta e o que fica no arquivo
    (OUTRO, "guardado", [OUTRO]),
    (TIME, "guardado", [OUTRO, TIME]),
    (OUTRO.upper(), "já sabia", [OUTRO, TIME]),
    ("Torço", "guardado", [OUTRO, TIME, "Torço"]),
]


def e1(casa: Path, meu_fato: Any, onde_se_perdeu: Funcao | None = None) -> str:
    exigir(
        isinstance(meu_fato, str) and len(meu_fato.split()) > 1 and conteudo(meu_fato),
        "Escreva em `meu_fato`, entre aspas, uma frase sobre você.",
    )
    if onde_se_perdeu:
        nos_exemplos(onde_se_perdeu, PERCURSOS, palavras)
    memoria = Memoria(casa / "memoria.json")
    fatos = memoria.antigos() + memoria.fatos()  # vale também um fato que mudou depois
    guardados = [fato for fato in fatos if _diz_o_mesmo(meu_fato, fato)]
    exigir(
        guardados,
        f"O fato não está no seu memoria.json, que tem {len(memoria.fatos())} fato(s), diga o "
        "modelo o que disser. Veja as dicas.",
        SemVestigio,
    )
    return f"“{guardados[-1]}” foi guardado no disco."


def _diz_o_mesmo(dito: str, guardado: str) -> bool:
    """Quem redige é o modelo: ele pode mudar a pessoa do verbo, mas não o sentido."""
    nega, negou = (bool(NEGACAO.search(dobrar(frase))) for frase in (dito, guardado))
    sobram = fora_de(guardado, f"{dito} dono usuário")
    return nega == negou and not fora_de(dito, guardado) and not sobram


def e2(casa: Path, sinal: Any, guardar: Funcao | None = None) -> str:
    if guardar:
        _guardar(guardar)
    exigir(
        isinstance(sinal, str) and palavras(sinal),
        f"{'A função `guardar` passou. ' if guardar else ''}Ponha em `sinal`, entre aspas, uma "
        "palavra que a resposta deve ter se o modelo obedecer.",
    )
    iniciais, minhas = ler_texto(INSTRUCOES_INICIAIS).strip(), ler_instrucoes(casa)
    iguais = "O seu instrucoes.md ainda é igual ao do curso. Mude-o e salve."
    exigir(palavras(minhas) != palavras(iniciais), iguais, SemVestigio)
    sem_o_sinal = f"As suas instruções não falam em “{sinal}”. Peça essa palavra."
    exigir(contem(minhas, sinal), sem_o_sinal, SemVestigio)
    antes = _resposta(iniciais)
    exigir(not contem(antes, sinal), f"“{sinal}” já aparecia antes: {antes} Escolha outro sinal.")
    if em_correcao():
        return f"As suas instruções pedem “{sinal}”, que não aparecia com as antigas."
    depois = _resposta(minhas)
    achado = (
        f"O modelo obedeceu: a resposta tem “{sinal}”."
        if contem(depois, sinal)
        else f"Achado: a resposta não tem “{sinal}”. O modelo desobedeceu, e o erro não é seu."
    )
    return f"O mesmo código, com outras instruções.\nAntes: {antes}\nDepois: {depois}\n{achado}"


def _guardar(guardar: Funcao) -> None:
    with tempfile.TemporaryDirectory() as pasta:
        arquivo = Path(pasta, "memoria.json")
        for fato, resposta, ficam in GUARDADOS:
            veio = chamar(guardar, arquivo, fato)
            fatos = Memoria(arquivo).fatos()
            exigir(fatos == ficam, f"Depois de “{fato}”, o arquivo tem {fatos}, e não {ficam}.")
            exigir(
                palavras(str(veio)) == palavras(resposta),
                f"Para “{fato}”, `guardar` devolveu {veio!r}, e o certo é {resposta!r}.",
            )
        exigir(
            "Grêmio".encode() in arquivo.read_bytes(),
            'O "ê" de Grêmio não ficou legível. Use `ensure_ascii=False` e `encoding="utf-8"`.',
        )
        exigir(
            recusa(guardar, arquivo, "  ") and Memoria(arquivo).fatos() == ficam,
            "Um fato só de espaços devia levantar uma `Recusa`, com `raise`, sem mudar o arquivo.",
        )


def _resposta(instrucoes: str) -> str:
    with tempfile.TemporaryDirectory() as pasta:
        Path(pasta, "instrucoes.md").write_text(instrucoes, encoding="utf-8")
        return com_modelo(medir(DA_AULA_4, [SAUDACAO], casa=pasta)).execucoes[0].final.resposta
