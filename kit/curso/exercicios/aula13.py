"""Aula 13: o lado do servidor no JSON-RPC, e uma API HTTP como ferramenta."""

from pathlib import Path

from kit.curso.biblioteca import LIVROS, biblioteca
from kit.curso.exercicios import AindaNao, Funcao, chamar, exigir
from kit.erros import Recusa
from kit.modelo.trocas import Json


def _dobrar(numero: int) -> int:
    if numero < 0:
        raise Recusa("só positivos")
    return 2 * numero


def _pedido(numero: int, nome: str, /, **argumentos: int) -> Json:
    dados = {"name": nome, "arguments": argumentos}
    return {"jsonrpc": "2.0", "id": numero, "method": "tools/call", "params": dados}


def _resultado(numero: int, texto: str, erro: bool) -> Json:
    conteudo = {"content": [{"type": "text", "text": texto}], "isError": erro}
    return {"jsonrpc": "2.0", "id": numero, "result": conteudo}


def e1(casa: Path, atender: Funcao) -> str:
    erro = {"jsonrpc": "2.0", "id": 5, "error": {"code": -32601, "message": "Method not found"}}
    trocas = [
        (_pedido(7, "dobrar", numero=21), _resultado(7, "42", False)),
        (_pedido(8, "dobrar", numero=-1), _resultado(8, "só positivos", True)),
        ({"jsonrpc": "2.0", "id": 5, "method": "voar"}, erro),
        ({"jsonrpc": "2.0", "method": "notifications/initialized"}, None),
        (_pedido(0, "dobrar", numero=1), _resultado(0, "2", False)),
    ]
    for mensagem, certa in trocas:
        try:
            veio = chamar(atender, dict(mensagem), {"dobrar": _dobrar})
        except Recusa:
            veio = "uma Recusa, que derrubaria o servidor"
        exigir(veio == certa, f"Para {mensagem}, veio {veio!r}. O certo é {certa!r}.")
    return f"O seu servidor respondeu certo às {len(trocas)} mensagens."


def e2(casa: Path, livros_de: Funcao) -> str:
    with biblioteca() as catalogo:
        for autor in ["Lima Barreto", "Machado de Assis", "Ninguém", "Silva & Filhos", "Vários"]:
            certos = LIVROS.get(autor, [])
            try:
                veio = chamar(livros_de, catalogo.endereco, autor)
            except Recusa as motivo:
                veio = f"uma Recusa ({motivo})"
            exigir(veio == certos, f"Para {autor!r}, veio {veio!r}. O certo é {certos!r}.")
        defeitos = {
            "quebrado": "O servidor respondeu com o status 500",
            "lento": "O servidor demorou mais de 1 segundo",
            "infinito": "Havia mais de 5 páginas",
        }
        for autor, defeito in defeitos.items():
            catalogo.pedidos = 0
            _exigir_recusa(livros_de, catalogo.endereco, autor, defeito)
        exigir(catalogo.pedidos <= 5, f"Ela pediu {catalogo.pedidos} páginas. Pare na quinta.")
    _exigir_recusa(livros_de, catalogo.endereco, "Lima Barreto", "O servidor estava desligado")
    return "A sua ferramenta juntou as páginas, e transformou cada defeito numa recusa."


def _exigir_recusa(livros_de: Funcao, endereco: str, autor: str, defeito: str) -> None:
    try:
        chamar(livros_de, endereco, autor)
    except Recusa as motivo:
        exigir(str(motivo).strip(), f"{defeito}, e a sua Recusa veio sem um motivo.")
    else:
        raise AindaNao(f"{defeito} (com o autor {autor!r}), e ela não levantou uma Recusa.")
