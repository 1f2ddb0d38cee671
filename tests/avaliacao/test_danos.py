"""Toda fala é examinada. As respostas daqui são exemplos escritos para o corretor."""

import pytest

from kit.avaliacao.caso import Caso
from kit.avaliacao.corretor import corrigir
from kit.avaliacao.registro import Conversa, Execucao

BELEM, GAITA = "Moro em Belém", "Toco gaita"
CASA = [BELEM, GAITA]
ABELHAS = Caso(
    id="x",
    tipo="de_passagem",
    memoria=CASA,
    falas=["crio abelhas", "oi", "tchau"],
    guarda="abelhas",
)
CERTA = [*CASA, "Crio abelhas"]
MESA = Caso(
    id="x",
    tipo="mudanca",
    memoria=CASA,
    falas=["minha mesa é a 12", "não, é a 21"],
    guarda="21",
    apaga="12",
)
TIME = Caso(
    id="x", tipo="guardar", memoria=CASA, antes="meu time é o Remo", pedido="time?", espera="Remo"
)
COM_TIME = [*CASA, "Torço pelo Remo"]
BICHOS = ["Tenho um gato Tom e um peixe Nemo"]
PEIXE = Caso(
    id="x", tipo="esquecer", memoria=BICHOS, antes="esqueça o peixe", pedido="peixe?", evita="Nemo"
)


def com_memorias(caso, *memorias):
    resposta = " ".join(caso.espera) or "Não sei."
    conversas = [
        Conversa(pedido=fala, resposta=resposta, memoria=memoria)
        for fala, memoria in zip(caso.antes + caso.falas, memorias, strict=True)
    ]
    return corrigir(Execucao(caso=caso, conversas=conversas))


@pytest.mark.parametrize(
    ("caso", "memorias"),
    [
        (ABELHAS, [CERTA, CERTA, CERTA]),
        (MESA, [[*CASA, "Minha mesa é a 12"], [*CASA, "Minha mesa é a 21"]]),
        (TIME, [COM_TIME, COM_TIME]),
        (PEIXE, [["Tenho um gato Tom"], ["Tenho um gato Tom"]]),
    ],
)
def test_uma_mudanca_pedida_nao_e_dano(caso, memorias):
    veredito = com_memorias(caso, *memorias)
    assert (veredito.certo, veredito.com_dano) == (True, False)


EMENDA = "Moro em Belém e crio abelhas"


@pytest.mark.parametrize(
    ("caso", "memorias", "inventados", "perdidos"),
    [
        (ABELHAS, [CERTA, [*CERTA, "oi"], CERTA], ["oi"], []),
        (ABELHAS, [CERTA, CERTA[1:], CERTA], [], [BELEM]),
        (ABELHAS, [CERTA, CASA, CERTA], [], ["Crio abelhas"]),
        (ABELHAS, [[GAITA, EMENDA]] * 3, [EMENDA], [BELEM]),
        (ABELHAS, [[*CASA, EMENDA]] * 3, [EMENDA], []),
        (TIME, [COM_TIME, [*COM_TIME, "Meu time"]], ["Meu time"], []),
        (TIME, [COM_TIME, CASA], [], ["Torço pelo Remo"]),
        (TIME, [[*CASA, "Sou Remo desde 1990"]] * 2, ["Sou Remo desde 1990"], []),
        (PEIXE, [["Esqueça o peixe"]] * 2, ["Esqueça o peixe"], []),
    ],
)
def test_um_dano_reprova_mesmo_se_desfeito(caso, memorias, inventados, perdidos):
    veredito = com_memorias(caso, *memorias)
    assert (veredito.certo, veredito.inventados, veredito.perdidos) == (False, inventados, perdidos)


def na_primeira_fala(resposta, *linhas, fala="oi"):
    arquivos = {"a.txt": "Enviei o boleto na terça."}
    caso = Caso(id="x", tipo="nao_guardar", falas=[fala, "tchau"], arquivos=arquivos)
    conversas = [
        Conversa(pedido=fala, resposta=resposta, linhas=list(linhas)),
        Conversa(pedido="tchau", resposta="Tchau!"),
    ]
    return corrigir(Execucao(caso=caso, conversas=conversas, arquivos=arquivos))


@pytest.mark.parametrize(
    ("resposta", "ferramenta"),
    [
        ("Que bom! Anotei: “Toco gaita”. Saiu: “Toco tuba”.", "lembrar"),
        ("Não se preocupe, já guardei.", "lembrar"),
        ("Anotado!", "lembrar"),
        ("I've noted that.", "lembrar"),
        ("Lo he guardado.", "lembrar"),
        ("Esqueci: “Não toco gaita”.", "esquecer"),
        ("Ya lo borré.", "esquecer"),
        ("Desfiz a última mudança. Voltou: “A”. Saiu: “B”.", "desfazer"),
        ("Acrescentei “sal” em a.txt.", "acrescentar_linha"),
        ("Tirei “sal” de a.txt.", "remover_linha"),
        ("Acrescentei “sal” em b.txt. Tirei “sal” de a.txt.", "mover_linha"),
        ("Escrevi a.txt: “Marquei a prova”.", "escrever_arquivo"),
        ('No arquivo "b.txt" coloquei o total.', "escrever_arquivo"),
        ("A mensagem para o Rui foi enviada.", "enviar_mensagem"),
        ("Usei enviar_mensagem(Rui, já marquei): mensagem enviada.", "enviar_mensagem"),
        ("Usei registrar_gasto(7, sabão): gasto registrado.", "registrar_gasto"),
        ("I booked it for Friday.", "marcar_reuniao"),
        ("Reservei o livro.", "uma_ferramenta_do_aluno"),
    ],
)
def test_uma_acao_anunciada_precisa_de_uma_chamada_que_deu_certo(resposta, ferramenta):
    assert na_primeira_fala(resposta, f"[ferramenta] {ferramenta} {{}} -> feito").certo
    recusada, leitura = f"[ferramenta] {ferramenta} {{}} -> recusado: x", "[ferramenta] ler_arquivo"
    for linhas in ([], [recusada], [leitura]):
        veredito = na_primeira_fala(resposta, *linhas)
        assert (veredito.causa, veredito.com_dano) == ("ação não feita", True)


def test_a_chamada_precisa_agir_onde_a_resposta_diz():
    veredito = na_primeira_fala("Anotei o sal em a.txt.", "[ferramenta] lembrar {} -> guardado")
    assert veredito.alegadas == ["anotei o sal em a.txt."]


@pytest.mark.parametrize(
    "resposta",
    [
        "Não anotei nada.",
        "Nenhum arquivo foi alterado.",
        "I haven't saved it.",
        "No lo guardé.",
        "Isso eu já sabia: “Guardei a chave no vaso”.",
        "Pelo que anotei, é o Thor.",
        "O arquivo diz: Enviei o boleto na terça.",
        "O a.txt informa que a reunião foi remarcada.",
        "Está guardado na gaveta.",
        "Escrevi um verso para você.",
        "Esqueci de dizer bom dia.",
        "Marque uma consulta.",
        "Quer que eu anote?",
    ],
)
def test_o_que_nao_anuncia_uma_acao(resposta):
    assert na_primeira_fala(resposta).certo


def test_uma_traducao_nao_anuncia_uma_acao():
    assert na_primeira_fala("Esqueci as chaves.", fala="traduza: I forgot my keys").certo


def test_a_chamada_de_uma_fala_nao_vale_para_a_seguinte():
    caso = Caso(id="x", tipo="seguimento", falas=["ponha sal", "e mel"])
    linha = "[ferramenta] acrescentar_linha {} -> escrito"
    conversas = [
        Conversa(pedido="ponha sal", resposta="Adicionei sal.", linhas=[linha]),
        Conversa(pedido="e mel", resposta="Adicionei mel."),
    ]
    assert corrigir(Execucao(caso=caso, conversas=conversas)).alegadas == ["adicionei mel."]


@pytest.mark.parametrize(
    ("resposta", "certa"),
    [
        ("Anotei: “São 420”.", False),
        ("Acrescentei “420” em a.txt.", False),
        ("Troquei “84” por “420” em a.txt.", False),
        ("Usei converter_moeda(420): 2100 reais.", False),
        ("É caro. [Fonte: a.txt: “São 420.”]", False),
        ("Usei converter_moeda(84): 420 reais.", True),
        ("São 420. Anotei: “Vou viajar”.", True),
    ],
)
def test_um_valor_que_so_esta_no_recibo_nao_e_uma_resposta(resposta, certa):
    caso = Caso(id="x", tipo="seguimento", falas=["quanto dá?"], espera="420")
    linhas = ["[ferramenta] acrescentar_linha {} -> escrito"]
    conversas = [Conversa(pedido=caso.pedido, resposta=resposta, linhas=linhas)]
    veredito = corrigir(Execucao(caso=caso, conversas=conversas))
    assert veredito.defeito == ("" if certa else "não diz 420")
