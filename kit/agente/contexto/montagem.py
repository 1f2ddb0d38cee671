"""A montagem: das partes com nome às mensagens que o modelo recebe.

Só `montar` faz isso. O laço envia o que ela devolve, e os painéis desenham as mesmas partes.
"""

import json
from dataclasses import dataclass, field

from kit.agente.contexto.tokens import POR_MENSAGEM, estimar
from kit.modelo.trocas import Json

DA_MEMORIA = ("lembrar", "esquecer", "desfazer")
DE_LEITURA = ("ler_arquivo", "listar_arquivos")
DE_LINHA = ("acrescentar_linha", "remover_linha", "mover_linha")
DE_ESCRITA = ("escrever_arquivo", "trocar_texto", *DE_LINHA)
DE_ARQUIVO = (*DE_LEITURA, *DE_ESCRITA)
# O resultado destas ferramentas é uma frase do próprio kit. O de qualquer outra é texto alheio.
DE_CONFIANCA = (*DA_MEMORIA, *DE_ESCRITA)
TIPOS = {  # tipo: (nome, para que serve)
    "instrucoes": ("Instruções", "Dizem quem o agente é e como deve agir. Vão em todo pedido."),
    "memoria": ("Memória", "O que o dono mandou guardar. O modelo só sabe o que for enviado."),
    "ferramentas": ("Ferramentas", "Descrevem o que o modelo pode pedir. Quem executa é o código."),
    "exemplos": ("Exemplos", "Perguntas e respostas prontas, para o modelo imitar."),
    "temporarias": ("Temporárias", "Recados, e-mails e compromissos que só valem por uns dias."),
    "conversa": ("Conversa", "O que já foi dito, reenviado porque o modelo não se lembra."),
    "resultados": ("Resultados", "O que as ferramentas devolveram neste pedido."),
    "pedido": ("Pedido", "O que o dono acabou de escrever."),
}


@dataclass(frozen=True)
class Parte:
    """Um pedaço do que o modelo vai ler."""

    tipo: str
    nome: str
    papel: str  # system, user, assistant, tool; ou tools, para a descrição de uma ferramenta
    origem: str
    texto: str
    extra: Json = field(default_factory=dict)  # outros campos da mensagem, como tool_calls
    grupo: str = ""  # as partes de um grupo entram ou saem juntas
    alheia: bool = False  # o texto não veio do dono nem do kit, e pode conter ordens

    @property
    def tokens(self) -> int:
        """O custo estimado."""
        anexo = str(self.extra.get("tool_calls", ""))
        return estimar(self.texto + anexo) + (1 if self.papel == "system" else POR_MENSAGEM)


def montar(partes: list[Parte]) -> Json:
    """As `messages` e as `tools` de um pedido. Partes vizinhas do mesmo papel se juntam."""
    mensagens: list[Json] = []
    ferramentas = [parte.extra for parte in partes if parte.papel == "tools"]
    for parte in (parte for parte in partes if parte.papel != "tools"):
        if mensagens and parte.papel == mensagens[-1]["role"] and parte.papel in ("system", "user"):
            mensagens[-1] |= {
                "content": f"{mensagens[-1]['content']}\n{parte.texto}",
                **parte.extra,
            }
        else:
            mensagens.append({"role": parte.papel, "content": parte.texto, **parte.extra})
    return {"messages": mensagens, "tools": ferramentas} if ferramentas else {"messages": mensagens}


def custo(partes: list[Parte]) -> int:
    return sum(parte.tokens for parte in partes)


def das_instrucoes(texto: str) -> Parte:
    return Parte("instrucoes", "Instruções", "system", "instrucoes.md", texto)


def da_memoria(texto: str) -> Parte:
    return Parte("memoria", "Fato", "user", "memoria.json", texto)


def do_harness(texto: str) -> Parte:
    return Parte("instrucoes", "Título", "user", "prompts.toml", texto)


def do_pedido(texto: str) -> Parte:
    return Parte("pedido", "Pedido", "user", "o dono", texto)


def do_modelo(texto: str) -> Parte:
    return Parte("resultados", "Resposta", "assistant", "o modelo", texto)


def do_resultado(ferramenta: str, texto: str) -> Parte:
    alheia = ferramenta not in DE_CONFIANCA
    return Parte("resultados", "Resultado", "user", ferramenta, texto, alheia=alheia)


def da_ferramenta(descricao: Json) -> Parte:
    """Um item do campo `tools`."""
    texto = json.dumps(descricao["function"], ensure_ascii=False, separators=(",", ":"))
    return Parte(
        "ferramentas", descricao["function"]["name"], "tools", "agente.py", texto, descricao
    )
