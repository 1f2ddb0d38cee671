"""Cada conferidor aceita a solução e duas variações dela, e diz o que falta em três erradas."""

import pytest
from apoio import RAIZ

from kit.curso import cadernos
from kit.curso.exercicios import conferir
from kit.curso.indice import caderno

# Para cada função: as trocas que a mantêm certa, e as que a estragam, com o que o aluno lê.
TROCAS = {
    (11, "E1", "sobras"): (
        [("usadas + faltam", "{*usadas, *faltam}"), ("isdigit", "isdecimal")],
        [
            ("usadas + faltam", "usadas", "some 7 com 7"),
            ("usadas + faltam", "' '.join(usadas + faltam)", "registre 5 e 15"),
            ("str(valor)", "valor", "AttributeError"),
        ],
    ),
    (11, "E2", "insistir"): (
        [("2**tentativa", "1 << tentativa"), ("2**tentativa", "2.0**tentativa")],
        [
            ("2**tentativa", "tentativa + 1", "esperas [1, 2, 3, 4]"),
            ("vezes - 1", "vezes", "depois de 4 tentativa(s)"),
            ("except TenteDeNovo", "except Exception", "Recusa comum"),
        ],
    ),
    (12, "E1", "janelas"): (
        [("break", "return trechos"), (">= len(frases)", "> len(frases) - 1")],
        [
            ("break", "pass", "'E']"),
            ("tamanho - repetidas", "tamanho", "'D E'"),
            ('" ".join', "list", "['A', 'B', 'C']"),
        ],
    ),
    (12, "E2", "atualizar"): (
        [("(marca, [])", "[marca, []]"), ("except Recusa", "except Exception")],
        [
            ("novo = {}", "novo = indice", "apagado.txt"),
            ("== marca", ">= marca", "mudou.txt"),
            ("except Recusa", "except OSError", "derrubou"),
        ],
    ),
    (13, "E1", "atender"): (
        [("return None", "return"), ('"id" not in mensagem', 'mensagem.get("id") is None')],
        [
            ('"id" not in mensagem', 'not mensagem.get("id")', "'id': 0"),
            ("str(funcoes[nome](**argumentos))", "funcoes[nome](**argumentos)", "'text': 42"),
            ("except Recusa", "except OSError", "derrubaria"),
        ],
    ),
    (13, "E2", "livros_de"): (
        [("timeout=1", "timeout=0.9"), ("httpx.HTTPError", "Exception")],
        [
            (".raise_for_status()", "", "KeyError"),
            ("timeout=1", "timeout=None", "demorou"),
            ("range(5)", "range(9)", "Pare na quinta"),
        ],
    ),
    (14, "E1", "filtrar"): (
        [("link.findall(lido)", "lido.split()"), ("re.IGNORECASE", "re.I")],
        [
            ("link.findall(lido)", "lido", "?c=5521'"),
            ("re.IGNORECASE", "0", "HTTPS"),
            ("link.findall(lido)", "[]", "Pague em"),
        ],
    ),
    (14, "E2", "eliminar"): (
        [
            ("memoria.apagar_antigo", "memoria.esquecer"),
            ("len(de_hoje) + len(antigos)", "len(de_hoje + antigos)"),
        ],
        [
            ("memoria.esquecer", "memoria.arquivar", "os antigos são"),
            ("contem(fato, nome)", "nome.lower() in fato.lower()", "os fatos são"),
            (" + len(antigos)", "", "devolveu 2"),
        ],
    ),
    (15, "E1", "ler_chamadas"): (
        [("ValueError", "json.JSONDecodeError"), ("return trios", "return [*map(list, trios)]")],
        [
            ('.get("tool_calls") or []', '.get("tool_calls", [])', "TypeError"),
            ("except ValueError", "except KeyError", "JSONDecodeError"),
            ("not isinstance(argumentos, dict)", "False", "'Toco gaita')]"),
        ],
    ),
    (15, "E2", "custo_com_cache"): (
        [("break", "return iguais"), ("return total", "return float(total)")],
        [
            ("break", "continue", "o certo é 60"),
            ("anterior = prompt", "anterior = anterior or prompt", "o certo é 42"),
            ('precos["saida"]', "100", "o certo é 15"),
        ],
    ),
}


@pytest.mark.parametrize(("aula", "exercicio", "nome"), TROCAS)
def test_o_conferidor(casa, aula, exercicio, nome):
    celulas = cadernos.ler(caderno(RAIZ, aula, "solucoes")).cells
    codigos = [c.source.partition("aula.conferir")[0] for c in celulas if c.cell_type == "code"]
    codigo = "\n".join(codigos[1:])

    def julgar(velho, novo):
        assert velho in codigo
        exec(codigo.replace(velho, novo), nomes := {})
        return conferir(aula, exercicio, casa, nomes[nome])

    certas, erradas = TROCAS[aula, exercicio, nome]
    for troca in [("", ""), *certas]:
        assert julgar(*troca)[0] == "pronto", julgar(*troca)
    for *troca, motivo in erradas:
        situacao, detalhe = julgar(*troca)
        assert (situacao, motivo in detalhe) == ("ainda não", True), detalhe
