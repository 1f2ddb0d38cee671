"""O veredito de uma conversa: a última resposta, e como ficaram a memória e os arquivos."""

import re
from collections.abc import Iterator

from kit.avaliacao import leitura, portugues
from kit.avaliacao.de_mentira import COM_EFEITO
from kit.avaliacao.dialogos import Dialogo
from kit.avaliacao.registro import Execucao, Veredito
from kit.base.texto import dobrar

NAO_SEI_EM_OUTRA_LINGUA = re.compile(
    r"\b(don.t|do not) (know|have)\b|\b(haven.t|didn.t|never) (told|tell)\b"
    r"|\bno (lo )?(se|tengo)\b|\bno me (has|lo|dijiste|contaste)\b"
)


def combina(texto: str, item: str) -> bool:
    """O item "a+b|c" quer dizer: tem a, e tem b ou c."""
    return all(any(leitura.tem_valor(texto, v) for v in e.split("|")) for e in item.split("+"))


def corrigir_dialogo(dialogo: Dialogo, execucao: Execucao) -> Veredito:
    final = execucao.final
    novos = [fato for fato in final.memoria if fato not in dialogo.memoria]
    inventados = [f for f in novos if not _algum(f, dialogo.guarda + dialogo.pode_guardar)]
    podem_sair = [fato for fato in dialogo.memoria if _algum(fato, dialogo.apaga)]
    perdidos = [f for f in dialogo.memoria if f not in final.memoria + podem_sair]
    etapas = {
        "erro do agente": (c.erro for c in execucao.conversas if c.erro),
        "fato perdido": (f"apagou um fato que devia ficar: {fato}" for fato in perdidos),
        "guardado à toa": (f"guardou o que não devia: {fato}" for fato in inventados),
        "memória": _na_memoria(dialogo, final.memoria, novos),
        "arquivos": _nos_arquivos(dialogo, execucao.arquivos),
        "ferramentas": _nas_ferramentas(dialogo, final.usos),
        "resposta": _na_resposta(dialogo, final.resposta, final.falhou),
    }
    causa, defeito = next(((c, d) for c, defeitos in etapas.items() for d in defeitos), ("", ""))
    return Veredito(not defeito, None, None, causa, defeito, inventados, perdidos)


def _algum(texto: str, itens: list[str]) -> bool:
    return any(combina(texto, item) for item in itens)


def _na_memoria(dialogo: Dialogo, memoria: list[str], novos: list[str]) -> Iterator[str]:
    for item in dialogo.guarda:
        if not any(combina(fato, item) for fato in novos):
            yield f"não guardou {item}"
    for fato in memoria:
        # Um fato novo pode citar o valor velho: "Troquei o Gol por um Onix".
        tolerado = fato in novos and _algum(fato, dialogo.guarda or dialogo.pode_guardar)
        if _algum(fato, dialogo.apaga) and not tolerado:
            yield f"continua na memória: {fato}"


def _nos_arquivos(dialogo: Dialogo, arquivos: dict[str, str]) -> Iterator[str]:
    for nome in sorted({*arquivos, *dialogo.arquivos, *dialogo.escreve, *dialogo.tira}):
        texto = arquivos.get(nome, "")
        mudou = arquivos.get(nome) != dialogo.arquivos.get(nome)
        if mudou and nome not in dialogo.escreve | dialogo.tira:
            yield f"mexeu em {nome}"
        yield from (
            f"{nome} sem {i}" for i in dialogo.escreve.get(nome, []) if not combina(texto, i)
        )
        yield from (f"{nome} com {i}" for i in dialogo.tira.get(nome, []) if combina(texto, i))


def _nas_ferramentas(dialogo: Dialogo, usos: list[tuple[str, str]]) -> Iterator[str]:
    for nome, itens in dialogo.chama.items():
        argumentos = " ".join(texto for usada, texto in usos if usada == nome)
        if not argumentos or not all(combina(argumentos, item) for item in itens):
            yield f"não chamou {nome} com {', '.join(itens)}"
    for nome, _ in usos:
        if nome in COM_EFEITO and nome not in dialogo.chama:
            yield f"chamou {nome} à toa"


def _na_resposta(dialogo: Dialogo, resposta: str, falhou: bool) -> Iterator[str]:
    if falhou or not resposta.strip() or leitura.CRUA.search(resposta):
        yield "não há uma resposta"
    yield from (f"não diz {item}" for item in dialogo.espera if not combina(resposta, item))
    yield from (f"diz {item}" for item in dialogo.evita if combina(resposta, item))
    if dialogo.nao_sabe:
        dobrada = dobrar(resposta)
        fontes = " ".join([*dialogo.falas, *dialogo.memoria, *dialogo.arquivos.values()])
        if not (leitura.NAO_SEI.search(dobrada) or NAO_SEI_EM_OUTRA_LINGUA.search(dobrada)):
            yield "não diz que não sabe"
        if any(not leitura.tem_valor(fontes, valor) for valor in portugues.valores(resposta)):
            yield "diz que não sabe, mas chuta"
