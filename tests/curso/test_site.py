"""O site de verdade, feito pelo Quarto e aberto no Chromium."""

import shutil
import threading
from functools import cache, partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from apoio import CHROMIUM, SEM_REDE, curso, escrever, ler
from bs4 import BeautifulSoup
from playwright.sync_api import expect, sync_playwright

from kit import iniciar
from kit.curso import cadernos
from kit.curso.indice import AULAS
from kit.curso.site import construcao
from kit.curso.site.slides import slides


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    if not (shutil.which("quarto") or iniciar.achar_conda()):
        pytest.skip("falta o Quarto")
    destino = tmp_path_factory.mktemp("meu site")
    fim = curso("site", destino)
    assert fim.returncode == 0, fim.stderr
    return destino


@cache
def sopa(arquivo):
    return BeautifulSoup(ler(arquivo), "html.parser")


def test_nenhum_link_morto_e_nada_vem_de_fora(site):
    for pasta in ("aulas", "solucoes", "slides"):
        assert len(list(site.glob(f"{pasta}/*.html"))) == len(AULAS)
    for pagina in site.glob("**/*.html"):
        for marca in sopa(pagina).select("[href], [src], [data-src]"):
            url = urlsplit(marca.get("href") or marca.get("src") or marca.get("data-src") or "")
            if url.scheme or url.netloc:
                assert marca.name == "a" or url.scheme == "data", (pagina, url)
                continue
            alvo = (pagina.parent / unquote(url.path)).resolve() if url.path else pagina
            assert alvo.exists(), (pagina, url)
            if url.fragment:
                assert sopa(alvo).find(id=unquote(url.fragment)), (pagina, url)


@pytest.mark.navegador
@pytest.mark.skipif(not CHROMIUM, reason="falta o Chromium")
def test_a_busca_os_paineis_e_os_slides_funcionam_sem_internet(site):
    atendente = partial(SimpleHTTPRequestHandler, directory=site)
    with ThreadingHTTPServer(("127.0.0.1", 0), atendente) as servidor, sync_playwright() as motor:
        threading.Thread(target=servidor.serve_forever, daemon=True).start()
        url, de_fora = f"http://127.0.0.1:{servidor.server_port}", []
        pagina = motor.chromium.launch(executable_path=CHROMIUM, args=SEM_REDE).new_page()
        pagina.route(
            lambda pedida: not pedida.startswith(url),
            lambda rota: de_fora.append(rota.request.url) or rota.abort(),
        )
        pagina.goto(url)
        pagina.locator("#quarto-search input").press_sequentially("Pindaçu")
        expect(pagina.locator(".aa-Panel")).to_contain_text("Modelo e harness", timeout=60_000)
        pagina.goto(f"{url}/aulas/04_instrucoes_e_memoria.html")
        expect(pagina.get_by_text("Este é um retrato do painel").first).to_be_visible()
        pagina.locator("main").get_by_role("link", name="Os slides desta aula").click()
        pagina.wait_for_function("window.Reveal?.isReady()")
        pagina.keyboard.press("ArrowRight")
        expect(pagina.locator("section.present")).to_contain_text("guardar não é usar")
        servidor.shutdown()
    assert de_fora == []


def test_refeito_sem_solucoes_nao_sobra_nenhuma_e_o_que_e_do_professor_fica(monkeypatch):
    def so_copiar(projeto):
        shutil.copytree(projeto, projeto / "_site", ignore=shutil.ignore_patterns("_site"))

    monkeypatch.setattr(construcao.quarto, "renderizar", so_copiar)
    construcao.construir(Path("site"), com_solucoes=True)
    escrever("site/CNAME", "curso.example")
    construcao.construir(Path("site"), com_solucoes=False)
    assert not list(Path("site").glob("solucoes/*")) and Path("site/CNAME").exists()
    assert "solucoes/" not in "".join(map(ler, Path("site").glob("aulas/*.md")))
    assert "já tem outras coisas" in curso("site", "trabalho").stderr


def test_o_slide_leva_a_definicao_e_o_codigo_e_guarda_o_resto_nas_notas():
    texto = "## Tema\n\nUma conversa fiada. Um **termo** é isto.\n\n<details>a dica</details>"
    tela, notas = slides(
        cadernos.novo([cadernos.texto(texto), cadernos.codigo("1 + 1")]), []
    ).split("::: notes")
    assert "Um **termo** é isto." in tela and "1 + 1" in tela
    assert ("fiada" in tela, "fiada" in notas, "dica" in tela + notas) == (False, True, False)
