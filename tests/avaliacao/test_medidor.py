import csv
import json

import pytest
from apoio import RAIZ, curso, escrever, fala, guardar, ler

from kit import ErroDoKit
from kit.avaliacao import casos, formatos
from kit.avaliacao.escada import DEGRAUS, agente_do_degrau, escada_de_referencia
from kit.avaliacao.estatistica import mcnemar, wilson
from kit.avaliacao.medicao import Medicao, comparar, referencia
from kit.avaliacao.medidor import medir
from kit.avaliacao.relato import exportar_csv
from kit.modelo.gravacoes import canonico

DIRETAS = casos.amostra({"direta": 2})
AULA_4 = RAIZ / "kit/aula4/agente.py"


def meu(corpo, nome="agente.py"):
    return escrever(nome, f"import kit\ndef responder(pedido, mostrar=print):\n    {corpo}\n")


def test_estatistica():
    assert wilson(5, 6) == pytest.approx((0.4365, 0.9699), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
    assert [mcnemar(0, 0), mcnemar(1, 0), mcnemar(9, 1)] == [1, 1, 22 / 1024]


def test_um_agente_sem_modelo_e_medido_sem_servidor_e_sem_tocar_na_casa(casa):
    guardar("Fato do aluno")
    meu("return kit.Memoria('memoria.json').fatos()[0], 1")
    fim = curso("medir", "--conjunto", "casos", "--json", "--salvar", "m.json")
    objeto = json.loads(fim.stdout)
    assert (fim.returncode, objeto["total"]) == (0, 13)
    assert objeto["categorias"]["direta"] == {"acertos": 1, "total": 1}
    assert objeto["etapas"]["entregue"] is None
    assert Medicao.abrir("m.json").placar.acertos == objeto["acertos"]
    assert json.loads(ler("memoria.json")) == ["Fato do aluno"]


def test_os_controles_desmascaram_quem_decorou():
    decorou = medir(meu("return 'Paçoca', 1"), DIRETAS[:1], controles=True)
    leu = medir(
        meu("return kit.Memoria('memoria.json').fatos()[0], 1"), DIRETAS[:1], controles=True
    )
    assert [m.placar.acertos for m in (decorou, leu)] == [1, 1]
    assert [m.nos_controles["usou de verdade"].acertos for m in (decorou, leu)] == [0, 1]


def test_a_entrega_e_observada_no_transporte(real):
    medicao = medir(AULA_4, DIRETAS[:1])
    assert medicao.funil["entregue"].acertos == 1
    assert (medicao.modelo, len(medicao.digest), medicao.modo) == ("smollm2-pequeno", 64, "vivo")
    assert medicao.opcoes["seed"] == 1
    assert medir(RAIZ / "kit/aula2/agente.py", DIRETAS[:1]).causas == {"não entregue": 1}


def test_retoma_mas_nunca_serve_um_resultado_velho(falso):
    falso.chat(fala("Não sei."))
    agente = escrever("agente.py", ler(AULA_4))

    def pedidos_novos(quais=DIRETAS[:1]):
        antes = len(falso.corpos())
        medir(agente, quais)
        return len(falso.corpos()) - antes

    assert [pedidos_novos(), pedidos_novos(), pedidos_novos(DIRETAS)] == [1, 0, 1]
    for nome in ("agente.py", "instrucoes.md", "vizinho.py"):
        with open(nome, "a", encoding="utf-8") as arquivo:
            arquivo.write("\n# mudou")
        assert pedidos_novos() == 1
    falso.rotas["tags"] = [(200, {"models": [{"name": "smollm3-curso", "digest": "outro"}]})]
    assert pedidos_novos() == 1
    assert pedidos_novos([DIRETAS[0].model_copy(update={"pedido": "e o meu cão?"})]) == 1


def test_falha_do_servidor_fica_fora_da_conta_e_nao_e_guardada(falso):
    falso.chat((500, {"error": "caiu"}), fala("Heloísa"))
    medicao = medir(AULA_4, DIRETAS)
    assert (medicao.placar.acertos, medicao.placar.total) == (1, 1)
    assert "1 falha(s) do servidor" in str(medicao)
    assert medir(AULA_4, DIRETAS).placar.total == 2


@pytest.mark.parametrize(
    ("corpo", "erro"),
    [
        ("import time; time.sleep(600)", "tempo limite"),
        ("1 / 0", "ZeroDivisionError"),
        ("import os; os._exit(3)", "terminou sem responder"),
    ],
)
def test_um_agente_que_quebra_erra_o_caso(corpo, erro):
    medicao = medir(meu(corpo), DIRETAS[:1], limite=4)
    assert erro in medicao.execucoes[0].final.erro
    assert medicao.causas == {"erro do agente": 1}


@pytest.mark.parametrize(
    ("codigo", "cura"), [("x = 1", "falta a função"), ("def (", "SyntaxError")]
)
def test_um_agente_que_nao_carrega_para_a_medicao(codigo, cura):
    fim = curso("medir", "--agente", escrever("a.py", codigo))
    assert (fim.returncode, cura in fim.stderr) == (1, True)


def test_o_caso_diz_a_resposta_do_dono_a_aprovacao():
    aprovar = "lambda p: input(p) == 'sim'"
    corpo = f"return kit.Pasta('trabalho', {aprovar}).escrever('aviso.txt', pedido), 1"
    [troca] = [caso for caso in casos.metade("desenvolvimento") if caso.aprova]
    negada = troca.model_copy(update={"id": "negada", "aprova": False})
    assert [v.certo for v in medir(meu(corpo), [troca, negada]).vereditos.values()] == [True, False]


def test_comparar_e_caso_a_caso():
    antes, depois = (medir(meu(f"return {v!r}, 1"), DIRETAS) for v in ("Paçoca", "Heloísa"))
    mudanca = comparar(antes, depois)
    assert (mudanca.consertados, mudanca.quebrados) == (["direta-d2"], ["direta-d1"])


@pytest.mark.parametrize("texto", ["=1+1", " @SOMA(A1)", "-2", "\t=1"])
def test_no_csv_nenhum_texto_vira_formula(texto):
    medicao = referencia("aula4").apenas(DIRETAS[:1])
    medicao.execucoes[0].final.resposta = texto
    exportar_csv(medicao, "m.csv")
    with open("m.csv", encoding="utf-8-sig", newline="") as arquivo:
        assert next(csv.DictReader(arquivo))["resposta"] == f"'{texto}"


@pytest.mark.parametrize(
    ("de", "para", "mensagem"),
    [
        ('tipo = "direta"', "tipo = “direta”", "linha 13: .*aspas retas"),
        ('"direta"', '"reta"', "caso 1: o tipo precisa ser"),
        ("pedido =", "pergunta =", "`pedido` está faltando"),
        ('memoria = "minha"', 'memoria = "sua"', "'sua' não existe"),
        ('["Abelardo"]', '["Zé"]', "não está em nenhum fato"),
        ("Como se chama o meu professor de xadrez?", " ", "está vazio"),
        ("[[caso]]", "[caso]", "não tem casos"),
        ("memoria =", "memória =", "linha 14: o nome antes do = não pode ter acento"),
        ('"exemplo"', "almoço-1", "linha 12: um texto precisa ficar entre aspas"),
        ('"direta"', '"geral"', "`troca` só vale nos tipos"),
        ("troca =", "espera =", "linha 17: este nome já apareceu"),
    ],
)
def test_um_arquivo_de_casos_errado_diz_onde(de, para, mensagem):
    modelo = ler(RAIZ / "kit/curso/modelos/meus_casos.toml")
    with pytest.raises(ErroDoKit, match=mensagem):
        casos.ler_casos(escrever("c.toml", modelo.replace(de, para)))


@pytest.mark.parametrize(
    ("campo", "fato", "espera"),
    [
        ("memoria", "Torço pelo Grêmio.", "gremio"),
        ("memoria", "Torço pelo Ji-Paraná.", "Ji Paraná"),
        ("antes", "Torço pelo Remo.", "Remo"),
    ],
)
def test_o_controle_troca_o_valor_onde_e_como_ele_estiver(campo, fato, espera):
    campos = {"memoria": [], campo: [fato]}
    caso = casos.Caso(
        id="ç-1", tipo="guardar", pedido="time?", espera=espera, troca="Sport", **campos
    )
    sem, trocado = caso.controles()
    assert (sem.memoria + sem.antes, getattr(trocado, campo)) == ([], ["Torço pelo Sport."])


def test_as_referencias_sao_dos_casos_de_hoje():
    for medicao in [referencia("aula4"), referencia("pronto"), *escada_de_referencia()]:
        assert all(e.caso in casos.metade("desenvolvimento") for e in medicao.execucoes)
        assert medicao.modelo == "smollm3-curso"


@pytest.mark.parametrize("degrau", range(len(DEGRAUS)))
def test_cada_degrau_medido_e_o_codigo_de_hoje(falso, degrau):
    """Se falhar, uma célula da aula 7 mudou: rode `curso bancada escada`."""
    medido = next(e for e in referencia(f"degrau-{degrau}").execucoes if e.caso.tipo == "esquecer")
    trocas = [troca for conversa in medido.conversas for troca in conversa.trocas]
    with agente_do_degrau(degrau) as das_celulas:
        falso.chat(*[(200, troca.resposta) for troca in trocas])
        medir(das_celulas, [medido.caso])
    assert canonico(falso.corpos()) == canonico([troca.pedido for troca in trocas])


def test_medir_formatos(real):
    tecnicas = formatos.medir_formatos(formatos.pedidos()[2:3]).em_json()["tecnicas"]
    assert list(tecnicas) == ["palavras_chave", "prompt", "prefixo", "modo_json", "esquema"]
    assert tecnicas["esquema"]["esquema_valido"] == tecnicas["esquema"]["total"] == 1
    assert (len(formatos.pedidos()), len(formatos.pedidos(completo=True))) == (10, 40)
