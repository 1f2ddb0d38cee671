"""A lista de alunos, exportada do Moodle: dá o e-mail de cada um, e mostra quem não entregou."""

import csv
import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from kit.base.texto import ler_texto, palavras, uma_linha
from kit.curso.turma.entregas import Entrega
from kit.erros import ErroDoKit

DE_NOME = {"nome", "sobrenome", "name", "surname", "aluno"}
DE_OUTRA_COISA = {"usuario", "user", "grupo", "group", "email", "mail"}


class Aluno(NamedTuple):
    nome: str
    email: str
    numero: str  # só na planilha de notas de uma tarefa


def ler_lista(arquivo: Path) -> list[Aluno]:
    linhas = ler_texto(arquivo).strip().splitlines(keepends=True) or [""]
    try:
        titulos, *tabela = csv.reader(linhas, delimiter=max(",;\t", key=linhas[0].count))
    except csv.Error:
        titulos, tabela = [], []
    colunas = [set(palavras(titulo)) for titulo in titulos]
    nomes = [n for n, c in enumerate(colunas) if c & DE_NOME and not c & DE_OUTRA_COISA]
    emails = [n for n, c in enumerate(colunas) if c & {"email", "mail"}]
    numeros = [n for n, c in enumerate(colunas) if c & {"identificador", "identifier"}]
    if not (nomes and emails and tabela):
        raise ErroDoKit(
            f"{arquivo.name} precisa das colunas Nome e E-mail na primeira linha, e dos alunos "
            "logo abaixo."
        )

    def juntar(linha: list[str], lugares: list[int]) -> str:
        return uma_linha(" ".join(celula for n, celula in enumerate(linha) if n in lugares))

    alunos = [
        Aluno(juntar(a, nomes), juntar(a, emails[:1]), re.sub(r"\D", "", juntar(a, numeros)))
        for a in tabela
    ]
    return [aluno for aluno in dict.fromkeys(alunos) if aluno.nome]


def identificar(entregas: list[Entrega], alunos: list[Aluno]) -> list[Entrega]:
    """Põe nas entregas o e-mail da lista, e devolve uma, vazia, para cada aluno que faltou."""
    for entrega in entregas if alunos else []:
        achados = _candidatos(entrega, alunos)
        entrega.email = achados[0].email if len(achados) == 1 else ""
        if len(achados) != 1:
            entrega.observacoes.append(f"Há {len(achados)} aluno(s) com este nome na lista.")
    donos = Counter(entrega.email.lower() for entrega in entregas if entrega.email)
    for entrega in (e for e in entregas if donos[e.email.lower()] > 1):
        entrega.observacoes.append(f"Outra entrega também é de {entrega.email}. Escolha uma.")
        entrega.email = ""
    return [Entrega(a.nome, a.numero, a.email) for a in alunos if a.email.lower() not in donos]


def _candidatos(entrega: Entrega, alunos: list[Aluno]) -> list[Aluno]:
    """Primeiro o que o Moodle garante; por último, o que o próprio aluno declarou."""
    nome = sorted(palavras(entrega.nome))
    pelo_numero = [a for a in alunos if entrega.numero and a.numero == entrega.numero]
    pelo_nome = [a for a in alunos if sorted(palavras(a.nome)) == nome]
    pelo_email = [a for a in pelo_nome or alunos if a.email.lower() == entrega.email.lower() != ""]
    return pelo_numero or pelo_email or pelo_nome
