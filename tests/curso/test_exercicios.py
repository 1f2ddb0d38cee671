"""Para cada conferidor, uma solução errada e plausível."""

import os
from pathlib import Path

import pytest
from apoio import RAIZ, da_aula, escrever, guardar, ler
from pydantic import BaseModel

from kit import Pasta, conectar
from kit.agente.agenda.pedidos import Acao, mensagens
from kit.avaliacao import casos
from kit.avaliacao.medicao import referencia
from kit.curso import objetivo
from kit.curso.exercicios import conferir
from kit.modelo.cliente import OPCOES

pytestmark = pytest.mark.usefixtures("gravado")
MODELO_DE_CASOS = ler(RAIZ / "kit/curso/modelos/meus_casos.toml")


class SoTextos(BaseModel):
    a: str
    b: str
    c: str


def perguntar(texto):
    mensagem = {"role": "user", "content": texto}
    return conectar().chat("m", [mensagem], options=OPCOES, think=False)


def so_guarda_os_pedidos(historico, pedido, perguntar):
    historico.append({"role": "user", "content": pedido})
    return perguntar(historico)


def guarda_obvia(raiz, nome):
    return os.path.abspath(raiz / nome).startswith(str(raiz)) and nome.endswith((".txt", ".md"))


def em_minusculas(pergunta, fatos):
    return max(fatos, key=lambda f: len(set(f.lower().split()) & set(pergunta.lower().split())))


def com(nome, texto, *entregas):
    escrever(nome, texto)
    return entregas


def medida(nome):
    return referencia(nome).apenas(casos.amostra())


def com_limite(limite):
    return medida("pronto").model_copy(update={"opcoes": {"num_ctx": limite}})


def mexeu_no_codigo():
    escrever("agente.py", ler(RAIZ / "kit/aula4/agente.py") + "# pirata")
    return com("instrucoes.md", "Você é um pirata.", "pirata")


SEM_DOCSTRING = "import kit\ndef f(x: int): ...\nagente = kit.Agente('.', ferramentas=[f])"
SEM_META = "## O que ele faz\nlembra de tudo\n## O que ele não faz\nnão inventa nada\nmeta: alta"
ERRADAS = {
    (1, "E1"): (lambda: [lambda: perguntar("Quantas patas tem uma aranha?")], "devolver o texto"),
    (1, "E2"): (lambda: com("objetivo.md", SEM_META), "meta: 80%"),
    (2, "E1"): (lambda: [print, 0, [1, 2]], "temperatura 0"),
    (2, "E2"): (lambda: [so_guarda_os_pedidos], "Falta guardar a resposta"),
    (3, "E1"): (lambda: com("trabalho/a.txt", "x", print, "leia o meu arquivo"), "Cite no pedido"),
    (3, "E2"): (lambda: [lambda a, b: str(float(a) + float(b)), None], "`Recusa`"),
    (4, "E1"): (lambda: guardar("meu time é o Inter") or ["meu time é o Grêmio"], "não está"),
    (4, "E2"): (mexeu_no_codigo, "agente.py mudou"),
    (5, "E1"): (
        lambda: [lambda r: Pasta(r, lambda _: True).escrever("notas.txt", "")],
        "responda n",
    ),
    (5, "E2"): (lambda: [guarda_obvia], "trabalho_secreto"),
    (6, "E1"): (lambda: [lambda p, meta: "sim" if p.intervalo[0] >= meta else "não"], "'incerto'"),
    (6, "E2"): (
        lambda: com("meus_casos.toml", MODELO_DE_CASOS.replace("exemplo", "meu")),
        "1 caso",
    ),
    (7, "E1"): (lambda: [medida("pronto"), medida("aula4"), "manter"], "Reveja a decisão"),
    (7, "E2"): (lambda: [em_minusculas], "pontuação"),
    (8, "E1"): (lambda: [SoTextos, "uma frase bem comprida de exemplo"], "Todos os campos"),
    (8, "E2"): (lambda: [Acao, mensagens], "não aceita remarcar_reuniao"),
    (9, "E1"): (lambda: [{n: com_limite(n) for n in (4096, 3000, 2048)}, 2048], "não caiu"),
    (9, "E2"): (lambda: [lambda custos, espaco: len(custos) - 1], "cabia com folga"),
    (10, "E1"): (lambda: com("agente.py", SEM_DOCSTRING), "docstring"),
    (10, "E2"): (lambda: com("objetivo.md", "meta: 75%", medida("aula4")), "A meta é 75%"),
}


@pytest.mark.parametrize(
    ("aula", "exercicio"), [(n, e) for n in range(1, 11) for e in ("E1", "E2")]
)
def test_solucao_errada(casa, aula, exercicio):
    preparar, falta = ERRADAS[aula, exercicio]
    situacao, detalhe = conferir(aula, exercicio, casa, *preparar())
    assert situacao == "ainda não"
    assert falta in detalhe


def test_um_erro_no_codigo_do_aluno_nao_vira_traceback(casa):
    situacao, detalhe = conferir(9, "E2", casa, lambda custos, espaco: 1 / 0)
    assert (situacao, "ZeroDivisionError" in detalhe) == ("ainda não", True)


def test_um_pedido_novo_no_modo_gravado_precisa_do_modelo(casa):
    escrever("trabalho/a.txt", "x")
    assert conferir(3, "E1", casa, da_aula(3)["responder"], "leia a.txt")[0] == "precisa do modelo"


@pytest.mark.parametrize("linha", ["meta: 82,5%", "**Meta:** 82.5 %", "- META : 82,5% dos casos"])
@pytest.mark.parametrize("codificacao", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_meta_do_jeito_que_escrevem(casa, linha, codificacao):
    Path("objetivo.md").write_bytes(f"# Ação\r\n{linha}\r\n".encode(codificacao))
    assert objetivo.meta(casa) == 0.825
