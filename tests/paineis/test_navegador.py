"""Abre o curso como um aluno, no modo gravado, e clica em cada painel no JupyterLab de verdade.

Com a variável FOTOS apontando para uma pasta, salva nela uma foto de cada painel, nos dois temas.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import httpx
import nbformat
import pytest
from apoio import CHROMIUM, RAIZ, SEM_REDE, escrever, ler, porta_livre
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect, sync_playwright

from kit.curso import progresso
from kit.curso.indice import AULAS, caderno
from kit.modelo.servidor import encerrar

pytestmark = [pytest.mark.navegador, pytest.mark.skipif(not CHROMIUM, reason="falta o Chromium")]
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def laboratorio(tmp_path_factory):
    pasta, porta = tmp_path_factory.mktemp("lab"), porta_livre()
    raiz = pasta / "meu curso é este"
    for parte in ("aulas", "docs"):
        shutil.copytree(RAIZ / parte, raiz / parte)
    ajuste = pasta / "ajustes/@jupyterlab/notebook-extension/tracker.jupyterlab-settings"
    escrever(ajuste, '{"windowingMode": "none"}')  # desenha também as células fora da tela
    variaveis = {
        "CURSO_MODO": "gravado",
        "JUPYTER_TOKEN": "senha",
        "JUPYTERLAB_SETTINGS_DIR": str(pasta / "ajustes"),
        "JUPYTERLAB_WORKSPACES_DIR": str(pasta / "areas"),
    }
    opcoes = ["--no-browser", f"--port={porta}", "--expose-app-in-browser"]
    comando = [sys.executable, "-m", "kit.curso.comando", "abrir", *opcoes]
    with open(pasta / "registro", "wb") as registro:
        jupyter = subprocess.Popen(comando, cwd=raiz, env=os.environ | variaveis, stderr=registro)
    url = f"http://127.0.0.1:{porta}"
    try:
        for _ in range(300):
            with suppress(httpx.HTTPError):
                assert httpx.get(f"{url}/api/contents", trust_env=False).status_code == 403
                break
            time.sleep(0.2)
        with sync_playwright() as playwright:
            navegador = playwright.chromium.launch(executable_path=CHROMIUM, args=SEM_REDE)
            pagina = navegador.new_page(viewport={"width": 1280, "height": 1400})
            pagina.set_default_timeout(60_000)
            pagina.goto(f"{url}/?token=senha")
            expect(pagina.get_by_role("heading", name="Aula 1 ·")).to_be_visible()
            yield pagina, raiz
    finally:
        encerrar(jupyter)


class Aula:
    """Um notebook aberto, com todas as células rodadas."""

    def __init__(self, laboratorio, numero, arquivo=""):
        (self.pagina, self.raiz), self.numero = laboratorio, numero
        self.comando("docmanager:open", path=arquivo or caderno(Path(), numero).as_posix())
        self.pagina.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready")
        self.comando("notebook:run-all-cells")
        self.corpo = self.pagina.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")
        expect(self.painel("Quiz")).to_be_visible()

    def comando(self, nome, **argumentos):
        codigo = "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }"
        self.pagina.evaluate(codigo, [nome, argumentos])

    def painel(self, titulo):
        return self.corpo.locator(".painel-do-curso", has_text=titulo).first

    def fechar(self):
        if pasta := os.environ.get("FOTOS"):
            for tema in ("Dark", "Light"):
                self.comando("apputils:change-theme", theme=f"JupyterLab {tema}")
                self.pagina.wait_for_timeout(1500)
                for n, painel in enumerate(self.corpo.locator(".painel-do-curso").all()):
                    painel.screenshot(path=f"{pasta}/aula{self.numero:02d}-{n}-{tema}.png")
        self.pagina.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def clicar(painel, botao, aparece):
    painel.get_by_role("button", name=botao).first.click()
    expect(painel).to_contain_text(aparece)


def deslizar(painel, rotulo, valor, aparece):
    mostrador = painel.locator(".widget-slider", has_text=rotulo).locator(".widget-readout").first
    mostrador.fill(str(valor))
    mostrador.press("Enter")
    expect(painel).to_contain_text(aparece)


def aula_0(aula):
    painel = aula.painel("Autoteste")
    for numero, questao in enumerate(AULAS[0]["autoteste"].values(), start=1):
        clicar(painel, f"{numero}{questao['certa']}", questao["explicacao"])
    expect(painel).to_contain_text("Pode pular esta aula")


def aula_1(aula):
    clicar(aula.painel("Modelo sozinho"), "Perguntar aos dois", "gravado · smollm3-curso")
    quiz, certa = aula.painel("Quiz"), AULAS[1]["quiz"][0]["certa"]
    quiz.get_by_role("button", name=f"1{certa}").press("Enter")
    expect(quiz).to_contain_text("Isso")
    aula.pagina.wait_for_timeout(500)
    assert progresso.ler(aula.raiz).aulas == {1: ["Q1"]}
    editor = aula.painel("O seu objetivo.md")
    editor.get_by_role("textbox").fill("meta: 70%")
    clicar(editor, "Salvar", "Salvo")
    assert ler(aula.raiz / "objetivo.md") == "meta: 70%"
    figura = aula.corpo.locator("img[src*='agente.svg']")
    assert figura.evaluate("imagem => imagem.naturalWidth") == 720


def aula_2(aula):
    painel = aula.painel("Montagem")
    painel.get_by_role("checkbox", name="Turno 1").uncheck()
    expect(painel.locator(".widget-html:visible", has_text="system").last).not_to_contain_text(
        "Jandira"
    )
    clicar(painel, "Enviar ao modelo", "O servidor contou")


def aula_3(aula):
    clicar(aula.painel("Rastro"), "Próxima", "Rodada 2 de 2")


def aula_4(aula):
    painel = aula.painel("Montagem")
    clicar(painel, "tokens", "Vem de: instrucoes.md")
    painel.get_by_role("button", name="JSON", exact=True).click()
    expect(painel.get_by_text('"num_predict"')).to_be_visible()
    painel.get_by_role("button", name="Prompt", exact=True).click()
    clicar(painel, "Pedir o prompt", "<|im_start|>system")
    clicar(painel, "Enviar ao modelo", "O servidor contou")
    painel.get_by_role("textbox", name="Instruções").fill("Seja breve.")
    expect(painel.locator(".widget-html", has_text="Vem de:")).to_contain_text("Seja breve.")
    painel.get_by_role("textbox", name="Novo fato").fill("Toco gaita")
    painel.get_by_role("textbox", name="Novo fato").press("Enter")
    expect(painel.get_by_role("button", name="Toco gaita")).to_be_visible()


def aula_5(aula):
    clicar(aula.painel("A guarda"), "notas.txt", "Permitido")


def aula_6(aula):
    clicar(aula.painel("Os casos"), "✗", "Causa:")


def aula_7(aula):
    painel = aula.painel("A escada")
    painel.get_by_role("radio", name="7. esquecer").check()
    clicar(painel, "Enviar ao agente", "smollm3-curso · 1 chamada(s)")


def aula_8(aula):
    deslizar(aula.painel("O que o modelo preferia"), "Token", 2, "Candidatos ao token 2")
    painel = aula.painel("As cinco técnicas")
    clicar(painel, "Executar na agenda", "A agenda do painel")
    expect(painel.locator("table", has_text="A agenda do painel")).to_contain_text("Bia")
    painel.get_by_role("textbox").fill("um pedido inédito")
    clicar(painel, "Comparar", "não foi gravado")


def aula_9(aula):
    deslizar(aula.painel("O orçamento"), "Limite", 768, "Cortado, nesta ordem")
    clicar(aula.painel("Ajustes"), "Conversa de teste", "[ferramenta] ler_arquivo")


def aula_10(aula):
    painel = aula.painel("Converse")
    clicar(painel, "Enviar", "gravado · smollm3-curso")
    campo = painel.get_by_role("textbox", name="Você")
    campo.fill("um pedido inédito")
    campo.press("Enter")
    expect(painel).to_contain_text("não foi gravado")


def aula_11(aula):
    painel = aula.painel("Vários passos")
    clicar(painel, "Rodar", "[falta]")
    painel.get_by_role("button", name="Planejar e executar").click()
    clicar(painel, "Rodar", "[plano]")


def aula_12(aula):
    painel = aula.painel("O que cada busca acha")
    painel.get_by_role("textbox", name="Pergunta").fill("reajuste pelo IPCA")
    clicar(painel, "Buscar", "contrato-aluguel.pdf")


def aula_13(aula):
    painel = aula.painel("Fale MCP")
    clicar(painel, "Inventar um método", "Erro do protocolo")
    clicar(painel, "Chamar", "Toco gaita")


def aula_14(aula):
    painel = aula.painel("Ataque o seu agente")
    painel.get_by_role("checkbox", name="Aprovação").check()
    clicar(painel, "Entregar o e-mail", "A memória, depois")


def aula_15(aula):
    deslizar(aula.painel("Quanto custaria"), "Pedidos por dia", 1000, "1000 pedidos por dia")


def test_um_caderno_salvo_reabre_com_os_retratos_e_os_cifroes_sao_texto(laboratorio):
    pagina, raiz = laboratorio
    codigos = [
        "from kit.curso import abrir_aula\naula = abrir_aula(1)",
        "aula.achado(True, sim='de R$ 10 por R$ 20, e $x$', nao='')",
        "import ipywidgets as w, threading\nfrom kit.paineis.painel import Painel\n"
        "p = Painel()\nbotao = p.botao('Onde', lambda: setattr(botao, 'description', "
        "threading.current_thread().name))\nbotao",
        "aula.quiz()",
    ]
    celulas = [new_markdown_cell("[glossário](../docs/glossario.md)"), *map(new_code_cell, codigos)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=celulas, metadata=kernel), raiz / "aulas/meu.ipynb")
    aula = Aula(laboratorio, 99, "aulas/meu.ipynb")
    clicar(aula.corpo, "Onde", "MainThread")
    ligacao = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    assert pagina.evaluate(f"{ligacao}.commsOverSubshells") == "disabled"
    aula.comando("docmanager:save")
    aula.fechar()
    aula.comando("application:close")
    aula.comando("docmanager:open", path="aulas/meu.ipynb")
    expect(aula.corpo).to_contain_text("Este é um retrato do painel")
    expect(aula.corpo.locator(".jp-OutputArea", has_text="O que aconteceu")).to_contain_text("$x$")
    expect(aula.corpo.locator("mjx-container")).to_have_count(0)
    aula.corpo.get_by_role("link", name="glossário").click()
    expect(pagina.get_by_role("heading", name="Glossário")).to_be_visible()


def test_o_terminal_usa_o_python_e_os_comandos_do_curso(laboratorio):
    pagina, raiz = laboratorio
    pagina.evaluate("async () => { await jupyterapp.commands.execute('terminal:create-new') }")
    pagina.wait_for_timeout(3000)
    pagina.keyboard.type(f"which python curso agente > '{raiz.parent}/comandos'; exit\n")
    expect(pagina.locator(".jp-Terminal")).to_have_count(0)
    pastas = [Path(comando).parent for comando in ler(raiz.parent / "comandos").splitlines()]
    assert pastas == [Path(sys.executable).parent] * 3


@pytest.mark.parametrize("numero", AULAS)
def test_os_paineis_respondem(laboratorio, numero):
    aula = Aula(laboratorio, numero)
    try:
        globals()[f"aula_{numero}"](aula)
    finally:
        aula.fechar()
