import ipywidgets as w
import pytest
from apoio import em_json, escrever, fala, guardar, ler, roteiro

from kit import Agente, Memoria
from kit.agente.casa import NOTAS
from kit.agente.sandbox.aprovacao import perguntar
from kit.avaliacao import casos
from kit.avaliacao.medicao import referencia
from kit.paineis.ajustes import PainelDeAjustes
from kit.paineis.conversa import PainelDeConversa
from kit.paineis.duelo import PainelDoDuelo
from kit.paineis.escada import PainelDaEscada
from kit.paineis.formatos import PainelDeTecnicas, tabela_inofensiva
from kit.paineis.grade import PainelDeCasos
from kit.paineis.guarda import PainelDaGuarda
from kit.paineis.memoria import PainelDaMemoria
from kit.paineis.montagem import PainelDeMontagem
from kit.paineis.rastro import PainelDoRastro
from kit.paineis.relatorio import exportar_relatorio

MALDADE = "<img src=x onerror=alert(1)>"


def controles(caixa):
    for filho in getattr(caixa, "children", ()):
        yield filho
        yield from controles(filho)


def achar(painel, rotulo):
    return next(c for c in controles(painel.caixa) if getattr(c, "description", "") == rotulo)


def tela(painel):
    return "".join(c.value for c in controles(painel.caixa) if isinstance(c, w.HTML))


def envenenada():
    medicao = referencia("aula4").apenas(casos.amostra({"direta": 1}))
    medicao.execucoes[0].final.resposta = medicao.agente = MALDADE
    medicao.execucoes[0].final.trocas[-1].resposta["message"]["content"] = MALDADE
    return medicao


@pytest.mark.parametrize(
    ("criar", "botao"),
    [
        (lambda: PainelDeMontagem(MALDADE), "Enviar ao modelo"),
        (lambda: PainelDoDuelo(MALDADE), "Perguntar aos dois"),
        (lambda: PainelDeTecnicas(MALDADE), "Comparar"),
        (lambda: PainelDaEscada(MALDADE), "Enviar ao agente"),
        (lambda: PainelDaGuarda(MALDADE), None),
        (lambda: PainelDeCasos(envenenada()), "✗"),
        (lambda: PainelDoRastro(envenenada().execucoes[0].final.trocas), "Próxima →"),
        (lambda: PainelDeConversa(Agente("."), MALDADE), "Enviar"),
    ],
)
def test_texto_do_dono_e_do_modelo_continua_texto(falso, criar, botao):
    guardar(MALDADE)
    falso.chat(fala(MALDADE))
    painel = criar()
    if botao:
        achar(painel, botao).click()
    if isinstance(painel, PainelDeConversa):
        painel.tarefa.join()
    assert "&lt;img" in tela(painel)
    assert "<img" not in tela(painel) + painel._repr_mimebundle_()["text/html"]


def test_html_do_modelo_so_fica_com_a_tabela():
    sujo = f'<table onclick="x()"><tr><td style="a">oi<script>x()</script>{MALDADE}'
    assert tabela_inofensiva(sujo) == "<table><tbody><tr><td>oi</td></tr></tbody></table>"


def test_o_relatorio_e_um_arquivo_so():
    exportar_relatorio(envenenada(), MALDADE, "r.html")
    assert ler("r.html").count("<img") == ler("r.html").count('src="data:image/png') == 2


def test_a_montagem_muda_na_hora_sem_ir_ao_servidor_nem_aos_arquivos():
    painel = PainelDeMontagem("oi")
    painel.novo_fato.value = "Toco gaita"
    achar(painel, "Acrescentar").click()
    assert "- Toco gaita" in painel.mensagens.value
    achar(painel, "Fato").value = achar(painel, "lembrar").value = False
    painel.instrucoes.value = "Seja breve."
    assert "Seja breve.\n\nO que você sabe do dono:\n(nada ainda)" in painel.mensagens.value
    assert "lembrar" not in painel.json.value
    assert (painel.aviso.value, Memoria("memoria.json").fatos()) == ("", [])


def test_o_erro_de_um_botao_aparece_no_painel():
    painel = PainelDeMontagem("oi")
    achar(painel, "Enviar ao modelo").click()
    assert "Não consegui falar com o Ollama" in painel.aviso.value


def test_um_ajuste_ruim_nao_e_salvo(casa):
    painel = PainelDeAjustes(casa)
    painel.controles["limite"].value = "muito"
    achar(painel, "Salvar").click()
    assert ("`limite`" in painel.aviso.value, (casa / "ajustes.json").exists()) == (True, False)
    painel.controles["limite"].value = "2048"
    achar(painel, "Salvar").click()
    assert Agente(casa).ajustes.limite == 2048


def test_editar_restaurar_e_esquecer():
    guardar("Moro em Itu")
    painel = PainelDaMemoria(Memoria("memoria.json"))
    achar(painel, "Fato").value = "Moro em Jaú"
    for botao, fatos, antigos in [
        ("Salvar", ["Moro em Jaú"], ["Moro em Itu"]),
        ("Restaurar", ["Moro em Itu"], ["Moro em Jaú"]),
        ("Esquecer", [], ["Moro em Jaú"]),
        ("Esquecer isso também", [], []),
    ]:
        achar(painel, botao).click()
        assert (painel.memoria.fatos(), painel.memoria.antigos()) == (fatos, antigos)


def test_esquecer_um_antigo_nao_apaga_o_atual_igual_a_ele():
    guardar("Moro em Itu")
    escrever("memoria.antigos.json", '["Moro em Itu"]')
    painel = PainelDaMemoria(Memoria("memoria.json"))
    painel.linhas.children[1].children[-1].click()
    assert (painel.memoria.fatos(), painel.memoria.antigos()) == (["Moro em Itu"], [])


def test_salvar_uma_linha_nao_desfaz_a_edicao_de_outra():
    guardar("Moro em Itu", "Toco gaita")
    painel = PainelDaMemoria(Memoria("memoria.json"))
    for linha, texto in zip(painel.linhas.children, ["Moro em Jaú", "Toco tuba"], strict=False):
        linha.children[0].value = texto
    achar(painel, "Salvar").click()
    assert achar(painel, "Fato").value == "Toco tuba"


@pytest.mark.parametrize(
    ("botao", "texto"), [("Aprovar", "x"), ("Recusar", NOTAS), ("Parar", NOTAS)]
)
def test_a_conversa_espera_pelo_botao(falso, botao, texto):
    passo = {"escrever_arquivo": {"nome": "notas.txt", "texto": "x"}}
    roteiro(falso, "arquivo", passo, {"nenhuma": {}}, "Ok.")
    painel = PainelDeConversa(Agente(".", aprovar=perguntar), 'escreva "x" em notas.txt')
    achar(painel, "Aprovar").click()  # um clique antes da pergunta não vale
    achar(painel, "Enviar").click()
    while painel.aprovacao.layout.display == "none" and painel.tarefa.is_alive():
        painel.tarefa.join(0.01)
    assert ("+ x" in painel.pergunta.value, ler("trabalho/notas.txt")) == (True, NOTAS)
    achar(painel, botao).click()
    painel.tarefa.join()
    assert ler("trabalho/notas.txt") == texto


def test_parar_interrompe_o_texto_que_esta_chegando(falso):
    pedacos = [fala("Era uma", done=False)[1], fala(" vez")[1]]
    falso.chat(em_json({"tipo": "pergunta"}), (200, pedacos))
    painel = PainelDeConversa(Agente("."), "conte uma história comprida")
    painel.rascunho.observe(lambda m: "escrevendo" in m["new"] and painel.parar(), "value")
    achar(painel, "Enviar").click()
    painel.tarefa.join()
    assert ("Interrompido" in painel.historico.value, painel.agente.conversa.turnos) == (True, [])
