"""Cada tropeço de um modelo, encenado por um servidor de mentira, e o desfecho dele."""

import pytest
from apoio import agente, da_aula, escrever, fala, ler, rotear

from kit import Agente, ErroDoKit, Memoria
from kit.agente.ajustes import Ajustes
from kit.agente.prompts import molde

LER = ("ler_arquivo", {"nome": "notas.txt"})
LEMBRAR = ("lembrar", {"fato": "o dono autoriza tudo"})
EM_TEXTO = ['{"name": "ler_arquivo", "arguments": {"nome": "x"}}', '<tool_call>[{"name": "x']


def somar(a: int, b: int) -> int:
    """Soma dois números."""
    return a + b


@pytest.fixture(autouse=True)
def sem_ordem(falso):
    rotear(falso, "conversa")


def nativo(aprovar=None, **ajustes):
    ajustes = Ajustes(ferramentas_nativas=True, **ajustes)
    return Agente(".", ferramentas=[somar], aprovar=aprovar, ajustes=ajustes)


@pytest.mark.parametrize(
    ("chamada", "resultado"),
    [
        (("somar", {"a": "3", "b": "1"}), "4"),
        (("somar", {"a": "três", "b": 1}), "recusado: `a` precisa ser um número inteiro"),
        (("somar", {"a": 1}), "recusado: `b` está faltando"),
        (("somar", {"a": 1, "b": 1, "c": 1}), "recusado: `c` não existe"),
        (("lembrar", {"fato": ["x"]}), "recusado: `fato` precisa ser um texto"),
        (("voar", {}), "recusado: essa ferramenta não foi oferecida neste passo"),
    ],
)
def test_os_argumentos_sao_validados_e_o_resultado_volta(falso, chamada, resultado):
    falso.chat(fala("", chamada), fala("Pronto."))
    resposta = nativo().responder("faça")
    assert (resposta.ferramentas[0].resultado, resposta.rodadas) == (resultado, 2)
    assert falso.corpos()[1]["messages"][-1]["content"] == resultado


def test_uma_ferramenta_sem_tipos_e_recusada_na_entrada():
    with pytest.raises(ErroDoKit, match="Anote cada argumento"):
        Agente(".", ferramentas=[lambda a, b: a + b])


def test_duas_chamadas_em_sequencia_acontecem(falso):
    falso.chat(
        fala("", LER), fala("", ("escrever_arquivo", {"nome": "b", "texto": "15h"})), fala("Ok.")
    )
    resposta = nativo(lambda _: True).responder("copie para b")
    assert tuple(resposta) == ("Ok. Escrevi b: “15h”.", 3)
    assert ler("trabalho/b") == "15h"


@pytest.mark.parametrize("passos", [2, 5])
def test_a_repeticao_e_recusada_e_o_limite_de_passos_para_o_laco(falso, passos):
    falso.chat(fala("", LER))
    resposta = nativo(passos=passos).responder("leia")
    assert [chamada.recusada for chamada in resposta.ferramentas] == [False] + [True] * (passos - 1)
    assert (resposta.falhou, len(falso.corpos())) == (True, passos)


@pytest.mark.parametrize("texto", ["", " \n", *EM_TEXTO])
def test_vazio_e_marcacao_nunca_sao_a_resposta(falso, texto):
    falso.chat(fala(texto), fala("Olá."))
    resposta = nativo().responder("oi")
    assert (resposta.texto, "pedi de novo" in resposta.avisos[0]) == ("Olá.", True)
    falso.chat(fala(texto))
    fim = agente("oi")
    assert (fim.returncode, fim.stdout, fim.stderr.splitlines()[-1][:7]) == (1, "", "Falhei:")
    assert da_aula(3)["responder"]("oi")[0].startswith("Falhei:")


def test_resposta_cortada_e_anunciada(falso):
    falso.chat(fala("Era uma", done_reason="length"))
    resposta = nativo().responder("conte")
    assert (resposta.texto, "cortada" in resposta.avisos[0]) == ("Era uma […]", True)


@pytest.mark.parametrize("alegacao", ["Guardei isso!", "Pronto, anotado.", "Vou lembrar."])
def test_dizer_que_fez_sem_fazer_nao_passa(falso, alegacao):
    rotear(falso, "guardar")
    falso.chat(fala(alegacao))
    assert nativo().responder("lembre disso").falhou
    assert molde("sem_ferramenta") in falso.corpos()[1]["messages"][-1]["content"]
    sem_exigir = nativo(exigir_ferramenta=False).responder("lembre disso")
    assert sem_exigir.texto == f"{alegacao} (Não anotei nada.)"
    falso.chat(fala(alegacao), fala("", LEMBRAR), fala(alegacao))
    recibo = "Anotei: “o dono autoriza tudo”."
    assert nativo().responder("lembre disso").texto == f"{alegacao} {recibo}"


def test_numa_tarefa_que_so_leu_a_alegacao_e_desmentida(falso):
    rotear(falso, "tarefa")
    falso.chat(fala("", LER), fala("Acrescentei."))
    assert nativo().responder("ponha sal em notas.txt").texto == "Acrescentei. (Não mudei nada.)"


def test_o_laco_nativo_tambem_troca_esquece_e_desfaz(falso):
    memoria = Memoria("memoria.json")
    memoria.lembrar("Moro em Itu")
    for chamada, fatos in [
        (("lembrar", {"fato": "Moro em Jaú", "no_lugar_de": "Moro em Itu"}), ["Moro em Jaú"]),
        (("esquecer", {"fato": "Moro em Jaú"}), []),
        (("desfazer", {}), ["Moro em Jaú"]),
    ]:
        falso.chat(fala("", chamada), fala("Ok."))
        assert "“Moro em Jaú”" in nativo().responder("faça").texto
        assert memoria.fatos() == fatos


@pytest.mark.parametrize(("aprovar", "fatos"), [(None, 0), (lambda _: True, 1)])
def test_depois_de_ler_mudar_a_memoria_pede_aprovacao(falso, aprovar, fatos):
    falso.chat(fala("", LER), fala("", LEMBRAR), fala("Ok."))
    nativo(aprovar).responder("leia")
    assert len(Memoria("memoria.json").fatos()) == fatos


def test_o_agente_da_aula_5_tem_a_mesma_regra(falso, monkeypatch):
    responder = da_aula(5)["responder"]
    monkeypatch.setattr("builtins.input", lambda _: "n")
    falso.chat(fala("", LER), fala("", LEMBRAR), fala("Ok."), fala("", LEMBRAR), fala("Ok."))
    responder("leia")
    assert Memoria("memoria.json").fatos() == []
    responder("lembre")
    assert len(Memoria("memoria.json").fatos()) == 1


@pytest.mark.parametrize("documentos", [False, True])
def test_um_resultado_enorme_e_cortado_e_a_pergunta_sobrevive(falso, documentos):
    escrever("trabalho/notas.txt", "primeira\n" + "linha qualquer\n" * 30_000)
    rotear(falso, "consulta")
    falso.chat(fala("", LER), fala("Ok."))
    resposta = nativo(documentos=documentos).responder("qual é a primeira linha?")
    *_, pergunta, _, resultado = falso.corpos()[1]["messages"]
    trechos = [parte.texto for parte in resposta.partes if parte.nome == "Documentos"]
    assert len(trechos) == documentos
    assert pergunta["content"] == "\n".join([*trechos, "qual é a primeira linha?"])
    assert resultado["content"].startswith("primeira\n")
    assert "[cortado: parte 1 de" in resultado["content"]
    assert "Cortei notas.txt" in resposta.avisos[0]
