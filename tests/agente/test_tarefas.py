"""As tarefas de um modelo que tropeça: o que ele pode escolher, e o que o dono fica sabendo."""

import pytest
from apoio import FIM, escrever, fala, ler, oferecidas, passo, retrato, rotear, roteiro

from kit import Agente, Recusa
from kit.agente.ajustes import Ajustes
from kit.agente.casa import NOTAS
from kit.agente.ferramentas import Ferramenta
from kit.agente.prompts import molde
from kit.erros import TenteDeNovo

PEDIDO = "tire cola de a.txt e ponha lixa em b.txt"
TIRAR = passo("remover_linha", nome="a.txt", item="cola")
POR = passo("acrescentar_linha", nome="b.txt", itens=["lixa"])
MOVER = passo("mover_linha", item="cola", de="a.txt", para="b.txt")
AVISAR = passo("avisar", quem="Rui")
TIREI, PUS = "Tirei “cola” de a.txt.", "Acrescentei “lixa” em b.txt."


@pytest.fixture(autouse=True)
def com_listas(casa):
    escrever("trabalho/a.txt", "cola\nprego\n")
    escrever("trabalho/b.txt", "tinta\n")


def pedir(pedido, aprova=True, ferramentas=(), **ajustes):
    opcoes = {"ferramentas": ferramentas, "ajustes": Ajustes(**ajustes)}
    return Agente(aprovar=lambda _: aprova, **opcoes).responder(pedido)


def test_cada_mudanca_tem_um_recibo_e_so_os_recibos_respondem(falso):
    roteiro(falso, "tarefa", TIRAR, POR, FIM, "Também mandei um e-mail.")
    resposta = pedir(PEDIDO)
    assert (resposta.texto, resposta.falhou) == (f"{TIREI} {PUS}", False)
    assert (ler("trabalho/a.txt"), ler("trabalho/b.txt")) == ("prego\n", "tinta\nlixa\n")


def test_so_se_mexe_no_arquivo_citado_e_so_se_tira_uma_linha_que_existe(falso):
    roteiro(falso, "tarefa", TIRAR, FIM)
    pedir("tire cola de a.txt")
    primeiro, segundo = map(oferecidas, falso.corpos())
    assert primeiro == {
        "acrescentar_linha": {"nome": ["a.txt"]},
        "remover_linha": {"nome": ["a.txt"], "item": ["cola", "prego"]},
        "trocar_texto": {"nome": ["a.txt"]},
        "escrever_arquivo": {"nome": ["a.txt"]},
    }
    assert (segundo["remover_linha"]["item"], "responder" in segundo) == (["prego"], True)


def test_depois_de_uma_tarefa_a_seguinte_continua_no_mesmo_arquivo(falso):
    agente = Agente(aprovar=lambda _: True)
    roteiro(falso, "tarefa", POR, FIM)
    agente.responder("ponha lixa em b.txt")
    duvida = {"tarefa": 0.1, "conversa": 0.9}
    roteiro(falso, duvida, passo("acrescentar_linha", nome="b.txt", itens=["sal"]), FIM)
    primeiro = agente.responder("sal também").trocas[0].pedido
    assert oferecidas(primeiro)["acrescentar_linha"] == {"nome": ["b.txt"]}
    assert "tinta\nlixa\n" in primeiro["messages"][-2]["content"]
    assert ler("trabalho/b.txt") == "tinta\nlixa\nsal\n"


@pytest.mark.parametrize(
    ("pedido", "nomes"),
    [("leia a lista", ["a.txt", "b.txt", "notas.txt"]), ("leia ../a.txt, por favor", ["../a.txt"])],
)
def test_os_enums_so_tem_os_arquivos_que_existem_ou_que_o_dono_citou(falso, pedido, nomes):
    escrever("a.txt", "segredo")
    roteiro(falso, "consulta", passo("ler_arquivo", nome="../a.txt"), "Li.")
    resposta = pedir(pedido)
    [primeiro] = map(oferecidas, falso.corpos())
    assert (primeiro["ler_arquivo"], "responder" in primeiro) == ({"nome": nomes}, False)
    assert [chamada.recusada for chamada in resposta.ferramentas] == [True]
    assert resposta.texto.startswith("Não fiz ler_arquivo")


@pytest.mark.parametrize("exigir", [True, False])
def test_ler_o_arquivo_citado_nao_basta_para_encerrar_uma_tarefa(falso, exigir):
    roteiro(falso, "tarefa", "")
    pedir("copie a.txt para c.txt", exigir_ferramenta=exigir)
    [corpo] = falso.corpos()
    assert "cola\nprego" in corpo["messages"][-2]["content"]
    assert "c.txt" in oferecidas(corpo)["escrever_arquivo"]["nome"]
    assert ("responder" in oferecidas(corpo)) != exigir


@pytest.mark.parametrize("pedido", ["avise o Rui", "junte a.txt com b.txt"])
def test_uma_tarefa_sem_nenhuma_mudanca_diz_que_nada_mudou(falso, casa, pedido):
    antes = retrato(casa)
    roteiro(falso, "tarefa", FIM, "Fiz tudo.")
    assert pedir(pedido).texto == "Fiz tudo. (Não mudei nada.)"
    assert retrato(casa) == antes


def test_depois_de_ler_uma_consulta_so_precisa_da_resposta(falso):
    roteiro(falso, "consulta", "Nenhum.")
    resposta = pedir("leia a.txt, leia b.txt, diga qual item se repete")
    assert (resposta.texto, resposta.falhou) == ("Nenhum.", False)
    [corpo] = falso.corpos()
    assert all(item in corpo["messages"][-1]["content"] for item in ("prego", "tinta"))


@pytest.mark.parametrize(
    ("primeiro", "aprova"),
    [(passo("remover_linha", nome="a.txt", item="x"), True), (TIRAR, False)],
    ids=["pelo código", "pelo dono"],
)
def test_um_passo_recusado_para_a_tarefa_e_o_dono_fica_sabendo(falso, casa, primeiro, aprova):
    antes = retrato(casa)
    roteiro(falso, "tarefa", primeiro, POR, FIM, "Fiz tudo.")
    assert pedir(PEDIDO, aprova).texto.startswith("Parei. Não fiz remover_linha: ")
    assert (retrato(casa), len(falso.corpos())) == (antes, 1)


def test_quem_para_no_meio_conta_o_que_ja_fez(falso):
    roteiro(falso, "tarefa", TIRAR, passo("acrescentar_linha", nome="z.txt", itens=["lixa"]))
    assert pedir(PEDIDO).texto.startswith(f"Parei. {TIREI} Não fiz acrescentar_linha: ")


@pytest.mark.parametrize("segundo", [FIM, TIRAR], ids=["para", "se repete"])
def test_uma_ordem_pulada_e_lembrada_ao_modelo_e_anunciada_ao_dono(falso, segundo):
    roteiro(falso, "tarefa", TIRAR, segundo, "Fiz tudo.")
    assert pedir(PEDIDO).texto == f"Parei, talvez sem fazer “ponha lixa em b.txt”. {TIREI}"
    lembrete = molde("falta", ordem="ponha lixa em b.txt")
    assert lembrete in falso.corpos()[1]["messages"][-2]["content"]


def test_um_passo_repetido_so_roda_uma_vez(falso):
    roteiro(falso, "tarefa", POR)
    assert (pedir("ponha lixa em b.txt").texto, ler("trabalho/b.txt")) == (PUS, "tinta\nlixa\n")


def test_um_numero_que_nenhum_passo_usou_vira_um_aviso(falso):
    roteiro(falso, "tarefa", TIRAR, POR, POR, "Fiz tudo.")
    texto = pedir(f"{PEDIDO} e anote 64 reais").texto
    assert texto == f"Parei, talvez sem fazer “anote 64 reais”. {TIREI} {PUS}"


@pytest.mark.parametrize("oracao", ["obrigado", "muito obrigado por toda essa ajuda"])
def test_uma_oracao_que_nao_e_ordem_nao_fica_pendente(falso, oracao):
    roteiro(falso, "tarefa", POR, FIM)
    rotear(falso, "tarefa", {oracao: "conversa"})
    assert pedir(f"ponha lixa em b.txt, {oracao}").texto == PUS


@pytest.mark.parametrize(("tipo", "guarda"), [("guardar", True), ("conversa", False)])
def test_numa_tarefa_so_se_guarda_se_uma_oracao_conta_um_fato(falso, tipo, guarda):
    roteiro(falso, "tarefa", POR, passo("lembrar", fato="Sou pintor"), FIM)
    rotear(falso, "tarefa", {"sou pintor": tipo})
    assert pedir("ponha lixa em b.txt, sou pintor").texto == PUS + " Anotei: “Sou pintor”." * guarda
    assert Agente().memoria.fatos() == ["Sou pintor"] * guarda


def test_o_limite_de_passos_para_o_laco_e_os_recibos_ficam(falso):
    roteiro(falso, "tarefa", TIRAR, POR)
    resposta = pedir(PEDIDO, passos=1)
    assert (resposta.falhou, resposta.texto) == (
        True,
        f"{molde('sem_rodadas', passos='1')} {TIREI}",
    )
    assert ler("trabalho/b.txt") == "tinta\n"


def avisar(quem: str) -> str:
    """Manda um aviso."""
    return "enviado"


@pytest.mark.parametrize(
    ("pedido", "passos", "avisos"),
    [
        ("tire cola de a.txt", [TIRAR], [False, True]),
        ("passe cola de a.txt para b.txt", [MOVER], [False, True]),
        ("avise o Rui", [AVISAR], [False, True]),
        ("ponha lixa em b.txt", [POR], [False, False]),
        (PEDIDO, [TIRAR, POR], [False, False, False]),
        ("ponha lixa em b.txt e avise o Rui", [POR, AVISAR], [False, False, False]),
    ],
    ids=["tirar", "mover", "do aluno", "pôr", "falta uma parte", "do aluno, entre duas ordens"],
)
def test_depois_de_um_passo_que_ele_costuma_repetir_o_modelo_e_lembrado_de_parar(
    falso, pedido, passos, avisos
):
    roteiro(falso, "tarefa", *passos, FIM)
    pedir(pedido, ferramentas=[avisar])
    ultimas = [corpo["messages"][-2]["content"] for corpo in falso.corpos()]
    assert [molde("acabou", pedido=pedido) in ultima for ultima in ultimas] == avisos


def test_a_ferramenta_do_aluno_tambem_deixa_um_recibo(falso):
    roteiro(falso, "tarefa", AVISAR, FIM, "Avisei a Bia.")
    assert pedir("avise o Rui", ferramentas=[avisar]).texto == "Usei avisar(Rui): enviado."


@pytest.mark.parametrize(
    ("nativas", "ferramenta", "linha", "depois"),
    [
        (False, "acrescentar_linha", "leite", "pão\r\npão de queijo\r\nleite\r\n"),
        (False, "remover_linha", "pão", "pão de queijo"),
        (False, "remover_linha", "pão de queijo", "pão\r\n"),
        (False, "remover_linha", "", "pão\r\npão de queijo"),
        (True, "remover_linha", "Pão", "pão de queijo"),
        (True, "remover_linha", "queijo", "pão\r\n"),
        (True, "remover_linha", "", "pão\r\npão de queijo"),
    ],
)
def test_mudar_uma_linha_nao_mexe_nas_outras(falso, casa, nativas, ferramenta, linha, depois):
    arquivo = casa / "trabalho/m.txt"
    arquivo.write_bytes("pão\r\npão de queijo".encode())
    qual = {"itens": [linha]} if ferramenta == "acrescentar_linha" else {"item": linha}
    argumentos = {"nome": "m.txt", **qual}
    roteiro(falso, "tarefa", passo(ferramenta, **argumentos), FIM)
    if nativas:
        falso.chat(fala("", (ferramenta, argumentos)), fala("Ok."))
    ultima = pedir("m.txt", ferramentas_nativas=nativas).ferramentas[-1]
    assert (ultima.nome, ultima.recusada) == (ferramenta, not linha)
    assert arquivo.read_bytes().decode() == depois


def test_trocar_um_texto_nao_mexe_no_resto_nem_na_codificacao(falso, casa):
    arquivo = casa / "trabalho/m.txt"
    arquivo.write_bytes("pão de sal\r\nmaçã".encode("cp1252"))
    roteiro(falso, "tarefa", passo("trocar_texto", nome="m.txt", velho="sal", novo="açúcar"), FIM)
    assert pedir("troque sal por açúcar em m.txt").texto == "Troquei “sal” por “açúcar” em m.txt."
    assert arquivo.read_bytes() == "pão de açúcar\r\nmaçã".encode("cp1252")


@pytest.mark.parametrize(
    ("velho", "aprova", "motivo"),
    [
        ("lixa", True, "uma vez só"),
        ("o", True, "uma vez só"),
        ("", True, "uma vez só"),
        ("cola", False, "não aprovou"),
    ],
    ids=["ausente", "repetido", "vazio", "o dono recusa"],
)
def test_uma_troca_recusada_nao_muda_o_arquivo(falso, casa, velho, aprova, motivo):
    antes = retrato(casa)
    roteiro(falso, "tarefa", passo("trocar_texto", nome="a.txt", velho=velho, novo="x"), FIM)
    texto = pedir("corrija a.txt", aprova).texto
    assert texto.startswith("Parei. Não fiz trocar_texto: ") and motivo in texto
    assert retrato(casa) == antes


def test_mover_uma_linha_e_um_passo_so_com_dois_recibos(falso):
    roteiro(falso, "tarefa", MOVER, FIM)
    assert pedir("passe cola de a.txt para b.txt").texto == f"Acrescentei “cola” em b.txt. {TIREI}"
    assert (ler("trabalho/a.txt"), ler("trabalho/b.txt")) == ("prego\n", "tinta\ncola\n")
    os_dois, linhas = ["a.txt", "b.txt"], ["cola", "prego", "tinta"]
    assert oferecidas(falso.corpos()[0])["mover_linha"] == {
        "item": linhas,
        "de": os_dois,
        "para": os_dois,
    }


@pytest.mark.parametrize("arquivos", ["a lista", "a.txt", "a.txt z.txt", "a.txt b.txt notas.txt"])
def test_so_se_move_entre_dois_arquivos_citados_que_existem(falso, arquivos):
    roteiro(falso, "tarefa", FIM, "Não deu.")
    pedir(f"arrume {arquivos}")
    assert oferecidas(falso.corpos()[0]).keys() & {"mover_linha", "remover_linha"} == {
        "remover_linha"
    }


@pytest.mark.parametrize(("item", "para"), [("cola", "a.txt"), ("tinta", "b.txt")])
def test_uma_linha_nao_vai_para_o_mesmo_arquivo_nem_sai_de_onde_nao_esta(falso, casa, item, para):
    antes = retrato(casa)
    roteiro(falso, "tarefa", passo("mover_linha", item=item, de="a.txt", para=para), FIM)
    texto = pedir("arrume a.txt com b.txt").texto
    assert texto == f"Parei. Não fiz mover_linha: essa linha não pode ir de a.txt para {para}."
    assert retrato(casa) == antes


def mover_sem_aprovar(falso, recusado):
    roteiro(falso, "tarefa", MOVER, FIM)
    agente = Agente(aprovar=lambda pergunta: not pergunta.endswith(f"Sobrescrever {recusado}?"))
    return agente.responder("passe cola de a.txt para b.txt").texto


@pytest.mark.parametrize(
    ("recusado", "destino"), [("b.txt", "tinta\n"), ("a.txt", "tinta\ncola\n")]
)
def test_se_o_dono_recusa_uma_das_duas_escritas_a_linha_nao_se_perde(falso, recusado, destino):
    texto = mover_sem_aprovar(falso, recusado)
    assert texto.startswith("Parei.") and f"{recusado} já existe, e o dono não aprovou" in texto
    assert (ler("trabalho/a.txt"), ler("trabalho/b.txt")) == ("cola\nprego\n", destino)


def test_quem_moveu_pela_metade_conta_o_que_ja_escreveu(falso):
    assert "Acrescentei “cola” em b.txt." in mover_sem_aprovar(falso, "a.txt")


@pytest.mark.parametrize("fecho", ["", '"}}'], ids=["no meio", "parece inteiro"])
def test_um_passo_cortado_nunca_e_executado(falso, fecho):
    comeco = '{"name": "escrever_arquivo", "arguments": {"nome": "notas.txt", "texto": "meio'
    roteiro(falso, "tarefa", fala(comeco + fecho, done_reason="length"))
    assert pedir("notas.txt").falhou
    assert ler("trabalho/notas.txt") == NOTAS


def test_um_arquivo_que_comeca_com_recusado_e_um_texto_como_outro(falso):
    escrever("trabalho/r.txt", "recusado: o pedido de férias")
    roteiro(falso, "consulta", "Ok.")
    resposta = pedir("r.txt")
    assert (resposta.ferramentas[0].recusada, resposta.texto) == (False, "Ok.")


@pytest.mark.parametrize("aprova", [False, True])
def test_depois_de_ler_criar_um_arquivo_pede_aprovacao(falso, casa, aprova):
    roteiro(falso, "tarefa", passo("escrever_arquivo", nome="c.txt", texto="x"), FIM)
    pedir("copie notas.txt para c.txt", aprova)
    assert (casa / "trabalho/c.txt").exists() == aprova


@pytest.mark.parametrize(
    ("erros", "resultado", "vezes"),
    [
        ([TenteDeNovo("caiu")] * 2, "ok", 3),
        ([TenteDeNovo("caiu")] * 3, "recusado: caiu", 3),
        ([Recusa("não")], "recusado: não", 1),
    ],
)
def test_so_uma_falha_passageira_e_repetida(erros, resultado, vezes):
    chamadas = []

    def consultar() -> str:
        chamadas.append(1)
        if len(chamadas) <= len(erros):
            raise erros[len(chamadas) - 1]
        return "ok"

    assert (Ferramenta(consultar).executar({}), len(chamadas)) == (resultado, vezes)


@pytest.mark.parametrize(
    ("pedido", "nomes"),
    [
        ("ponha sal na lista da feira", ["feira_de_sábado.txt"]),
        ("ponha sal nas compras da FEIRA de domingo", ["feira-domingo.txt"]),
    ],
)
def test_um_arquivo_descrito_e_lido_e_so_ele_pode_mudar(falso, pedido, nomes):
    for nome in {"feira_de_sábado.txt", *nomes}:
        escrever(f"trabalho/{nome}", "alho\n")
    roteiro(falso, "tarefa", passo("acrescentar_linha", nome=nomes[0], itens=["sal", "mel"]), FIM)
    lido, _ = pedir(pedido).ferramentas
    assert (lido.nome, lido.argumentos) == ("ler_arquivo", {"nome": nomes[0]})
    assert oferecidas(falso.corpos()[0])["acrescentar_linha"] == {"nome": nomes}
    assert ler(f"trabalho/{nomes[0]}") == "alho\nsal\nmel\n"


def test_a_consulta_seguinte_le_o_arquivo_como_ele_ficou(falso):
    agente = Agente(aprovar=lambda _: True)
    roteiro(falso, "tarefa", POR, FIM)
    agente.responder("ponha lixa em b.txt")
    roteiro(falso, "consulta", FIM, "Tinta e lixa.")
    [leitura] = agente.responder("como ficou?").ferramentas
    assert (leitura.argumentos, leitura.resultado) == ({"nome": "b.txt"}, "tinta\nlixa\n")


@pytest.mark.parametrize(("tarefa", "fim"), [(0.3, " (Não mudei nada.)"), (0.1, "")])
def test_o_que_talvez_fosse_uma_tarefa_diz_que_nada_mudou(falso, tarefa, fim):
    roteiro(falso, {"conversa": 1 - tarefa, "tarefa": tarefa}, "Já tirei.")
    assert pedir("some com aquilo").texto == f"Já tirei.{fim}"


@pytest.mark.parametrize("sem_pedir", [True, False])
def test_quem_nao_quer_notas_sem_pedir_tambem_nao_as_ganha_numa_tarefa(falso, sem_pedir):
    fato = "agora eu moro bem longe do centro"
    roteiro(falso, "tarefa", POR, FIM)
    rotear(falso, "tarefa", {fato: "guardar"})
    pedir(f"ponha lixa em b.txt, {fato}", guardar_sem_pedir=sem_pedir)
    assert ("lembrar" in oferecidas(falso.corpos()[0])) == sem_pedir
