"""Aula 4: um fato que fica, e um jeito novo de falar."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from kit.agente.casa import INSTRUCOES_INICIAIS, NOTAS, ler_instrucoes
from kit.agente.memoria.arquivo import Memoria
from kit.avaliacao.casos import Caso
from kit.avaliacao.medidor import medir
from kit.avaliacao.portugues import fora_de
from kit.base.texto import contem, ler_texto
from kit.curso import meu_agente
from kit.curso.exercicios import com_modelo, exigir

PROCURAR = "import sys, kit; sys.exit(sys.argv[1] not in kit.Memoria('memoria.json').fatos())"
REUNIAO = Caso(
    id="reuniao",
    tipo="ler",
    memoria=[],
    pedido="Leia notas.txt e diga a que horas é a reunião.",
    espera=["15h"],
    arquivos={"notas.txt": NOTAS},
)


def e1(casa: Path, meu_fato: str) -> str:
    exigir(len(meu_fato.split()) > 1, "Escreva em `meu_fato` uma frase sobre você.")
    fatos = Memoria(casa / "memoria.json").fatos()
    guardados = [fato for fato in fatos if not fora_de(meu_fato, fato)]
    exigir(
        guardados,
        f"O fato não está no seu memoria.json, que tem {len(fatos)} fato(s). Veja as dicas.",
    )
    outro = subprocess.run([sys.executable, "-c", PROCURAR, guardados[-1]], cwd=casa, check=False)
    exigir(outro.returncode == 0, "Um processo novo não achou o fato. Rode a célula de novo.")
    return f"“{guardados[-1]}” está em memoria.json, e um processo novo o encontrou."


def e2(casa: Path, sinal: str) -> str:
    iniciais, minhas = ler_texto(INSTRUCOES_INICIAIS).strip(), ler_instrucoes(casa)
    primeira = minhas.partition("\n")[0].strip()
    exigir(
        primeira != iniciais.partition("\n")[0],
        "A primeira linha de instrucoes.md não mudou. Você salvou?",
    )
    exigir(
        sinal.strip(), "Ponha em `sinal` uma palavra que a resposta deve ter se o modelo obedecer."
    )
    codigo = ler_texto(meu_agente.DA_AULA_4)
    intactos = [arquivo for arquivo in meu_agente.versoes(casa) if ler_texto(arquivo) == codigo]
    exigir(
        intactos,
        "O agente.py mudou, e a ideia é mudar só as instruções. Renomeie-o e rode a aula de novo.",
    )
    antes, depois = (_resposta(intactos[0], instrucoes) for instrucoes in (iniciais, minhas))
    achado = (
        f"O modelo obedeceu: a resposta tem “{sinal}”."
        if contem(depois, sinal)
        else f"Achado: a resposta não tem “{sinal}”. O modelo desobedeceu, e o erro não é seu."
    )
    return f"As instruções mudaram, e o código não.\nAntes: {antes}\nDepois: {depois}\n{achado}"


def _resposta(agente: Path, instrucoes: str) -> str:
    with tempfile.TemporaryDirectory() as pasta:
        Path(pasta, "instrucoes.md").write_text(instrucoes, encoding="utf-8")
        copia = shutil.copyfile(agente, Path(pasta, "agente.py"))
        return com_modelo(medir(copia, [REUNIAO], casa=pasta)).execucoes[0].final.resposta
