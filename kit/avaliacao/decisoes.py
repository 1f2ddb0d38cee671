"""Cada decisão pequena do agente, medida sozinha em exemplos rotulados.

Um exemplo custa uns segundos, e uma conversa, um minuto: é aqui que se comparam duas redações
de uma pergunta, e que se escolhe um limiar.
"""

import json
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from kit.agente.agente import Agente
from kit.agente.nucleo import esquecer, guardar, redigir
from kit.agente.nucleo.perguntas import COM_LOGPROBS, NAO, chance_de_comecar
from kit.agente.nucleo.roteador import Roteador
from kit.agente.rastro import mais_provavel
from kit.agente.rotas.pesos import EXEMPLOS, pesos_treinados
from kit.avaliacao.casos import DADOS
from kit.avaliacao.estatistica import Placar
from kit.avaliacao.medidor import impressao_do_kit
from kit.base import disco
from kit.base.texto import decimal, ler_texto
from kit.modelo.espera import com_progresso

# Os tipos que levam ao mesmo caminho: confundir dois deles não muda a memória nem os arquivos.
CAMINHOS = {
    **dict.fromkeys(["pergunta", "geral", "conselho", "conversa"], "responder"),
    **dict.fromkeys(["guardar", "misto"], "guardar"),
    **{tipo: tipo for tipo in ["esquecer", "desfazer", "consulta", "tarefa"]},
}


def exemplos_rotulados(decisao: str) -> list[list[str]]:
    """Em cada um, o rótulo e depois os textos."""
    return _tabela(DADOS / "decisoes" / f"{decisao}.tsv")


def exemplos_de_treino() -> list[list[str]]:
    """Os do roteador: em cada um, o tipo e a mensagem."""
    return _tabela(EXEMPLOS)


def notas_de_referencia(decisao: str) -> list[tuple[str, float]]:
    """O rótulo de cada exemplo, e a nota que o modelo de referência lhe deu."""
    salvo = disco.ler_json(DADOS / "referencia" / f"decisao-{decisao}.json", padrao={})
    return list(
        zip([rotulo for rotulo, *_ in exemplos_rotulados(decisao)], salvo["notas"], strict=True)
    )


def _tabela(arquivo: Path) -> list[list[str]]:
    linhas = ler_texto(arquivo).splitlines()
    return [linha.split("\t") for linha in linhas if not linha.startswith("#")]


def auc(dos_sins: list[float], dos_naos: list[float]) -> float:
    """A chance de um "sim" sorteado ter nota maior que um "não" sorteado. O acaso dá 0,5."""
    pontos = sum((sim > nao) + (sim == nao) / 2 for sim in dos_sins for nao in dos_naos)
    return pontos / (len(dos_sins) * len(dos_naos))


def _vale_guardar(agente: Agente, mensagem: str) -> float:
    return guardar.chance_de_valer(agente.abrir(mensagem))


def _desmente(agente: Agente, antigo: str, mensagem: str) -> float:
    """O fato novo é a mensagem, que o modelo costuma anotar quase com as mesmas palavras."""
    novo = mensagem[0].upper() + mensagem[1:].rstrip(".!")
    return guardar.chance_de_desmentir(agente.abrir(mensagem), antigo, novo)


def _e_este(agente: Agente, fato: str, pedido: str) -> float:
    vez = agente.abrir(pedido)
    return esquecer.chance_de_ser_este(vez, fato, esquecer.qual_o_assunto(vez))


def _nao_sabe(agente: Agente, pergunta: str, notas: str) -> float:
    disco.gravar_json(agente.memoria.caminho, notas.split(" | "))
    vez = agente.abrir(pergunta)
    vez.tipo = "pergunta"
    so_o_comeco = {**COM_LOGPROBS, "options": {"num_predict": 1}}
    troca = vez.enviar(redigir.o_que_o_modelo_le(vez), so_o_comeco)
    return chance_de_comecar(troca, NAO)


# De cada decisão: a nota de um exemplo, o limiar, e o rótulo de quem deve passar dele.
DECISOES: dict[str, tuple[Callable[..., float], float, str]] = {
    "guardar": (_vale_guardar, guardar.VALE_GUARDAR, "sim"),
    "trocar": (_desmente, guardar.DESMENTE, "sim"),
    "esquecer": (_e_este, esquecer.E_ESTE, "sim"),
    "notas": (_nao_sabe, redigir.SABE, "não"),
}


def rotas(agente: Agente) -> Iterator[str]:
    def sem_vetores(mensagem: str) -> dict[str, float]:
        return Roteador(*pesos_treinados(False)).chances(mensagem)

    for nome, chances in [("com vetores", agente.chances), ("sem vetores", sem_vetores)]:
        pares = [
            (tipo, mais_provavel(chances(texto))) for tipo, texto in exemplos_rotulados("rota")
        ]
        tipos = Placar.de(certo == dado for certo, dado in pares)
        caminhos = Placar.de(CAMINHOS[certo] == CAMINHOS[dado] for certo, dado in pares)
        yield f"rota, {nome}: o tipo, {tipos}; o caminho, {caminhos}"


def notas_de(decisao: str, agente: Agente, arquivo: Path) -> list[float]:
    """A nota de cada exemplo. Interrompida, a medição continua de onde parou."""
    condicoes = f"{agente.modelo.nome} {impressao_do_kit().hex()}"
    salvo = disco.ler_json(arquivo, padrao={})
    notas: list[float] = salvo["notas"] if salvo.get("condicoes") == condicoes else []
    for _, *textos in com_progresso(exemplos_rotulados(decisao)[len(notas) :]):
        notas.append(round(DECISOES[decisao][0](agente, *textos), 4))
        disco.gravar(arquivo, json.dumps({"notas": notas, "condicoes": condicoes}))
    return notas


def resumo(decisao: str, notas: list[float]) -> str:
    _, limiar, alvo = DECISOES[decisao]
    pares = list(zip(exemplos_rotulados(decisao), notas, strict=True))
    devem = [nota for (rotulo, *_), nota in pares if rotulo == alvo]
    nao_devem = [nota for (rotulo, *_), nota in pares if rotulo != alvo]
    return (
        f"{decisao}: AUC {decimal(auc(devem, nao_devem), 2)}; passam de {decimal(limiar, 3)} "
        f"{sum(nota > limiar for nota in devem)} dos {len(devem)} que devem, "
        f"e {sum(nota > limiar for nota in nao_devem)} dos {len(nao_devem)} que não devem"
    )


def decisoes(destino: Path) -> Iterator[str]:
    """As cinco decisões pequenas do agente, cada uma em mais de cem exemplos rotulados."""
    with tempfile.TemporaryDirectory() as casa:
        agente = Agente(casa)
        yield from rotas(agente)
        for decisao in DECISOES:
            yield resumo(decisao, notas_de(decisao, agente, destino / f"decisao-{decisao}.json"))
