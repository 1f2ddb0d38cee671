"""Um servidor MCP num processo nosso. Ele pode morrer, travar ou falar demais; o agente, não."""

import logging
import os
import secrets
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Self

import psutil
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.types import CONNECTION_CLOSED, REQUEST_TIMEOUT, TextContent, Tool

from kit.base.texto import inofensivo, uma_linha
from kit.erros import ErroDoKit, Recusa
from kit.modelo import ambiente
from kit.modelo.trocas import Json

ESPERA = 30.0  # segundos; CURSO_ESPERA, se existe, vale mais
LETRAS_DE_UM_RESULTADO = 100_000
MAXIMO_DE_FERRAMENTAS = 64
ETIQUETA = "CURSO_SERVIDOR_MCP"  # herdada por todo processo que o servidor criar


class Conexao:
    """O SDK é assíncrono. Um portal o roda em outra thread, e nós o chamamos como de costume."""

    def __init__(self, comando: str | list[str]) -> None:
        self.comando = comando if isinstance(comando, str) else shlex.join(comando)
        self.palavras = _separar(comando) if isinstance(comando, str) else comando
        self.espera = ambiente.espera() if ambiente.variavel("CURSO_ESPERA") else ESPERA
        self.ferramentas: list[Tool] = []
        self._abertos, self._etiqueta, self._ligado = ExitStack(), secrets.token_hex(8), False

    def __enter__(self) -> Self:
        logging.getLogger("mcp").setLevel(logging.CRITICAL)  # basta uma mensagem, a nossa
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as erros:
            programa, *argumentos = self.palavras
            variaveis = {ETIQUETA: self._etiqueta, "PYTHONUTF8": "1"}
            receita = StdioServerParameters(command=programa, args=argumentos, env=variaveis)
            cliente = Client(stdio_client(receita, erros), read_timeout_seconds=self.espera)
            try:
                with self._desligando_se_falhar():
                    self._portal = self._abertos.enter_context(start_blocking_portal())
                    ponte = self._portal.wrap_async_context_manager(cliente)
                    self._cliente = self._abertos.enter_context(ponte)
                    self._listar()
            except Recusa as motivo:
                erros.seek(0)
                queixa = uma_linha(erros.read(20_000).strip().rpartition("\n")[2], 160)
                raise ErroDoKit(
                    f"Não liguei `{uma_linha(self.comando, 120)}`: {motivo}"
                    f"{f' ({queixa})' if queixa else ''}. Rode o comando sozinho, para conferi-lo."
                ) from None
        self._ligado = True
        return self

    def __exit__(self, *_: object) -> None:
        self._ligado = False
        with suppress(Exception):
            self._abertos.close()
        for processo in psutil.process_iter():  # os que o servidor deixou para trás
            with suppress(psutil.Error, OSError):
                if processo.environ().get(ETIQUETA) == self._etiqueta:
                    processo.kill()

    def chamar(self, nome: str, argumentos: Json) -> str:
        """O texto do resultado, ou uma `Recusa`."""
        if not self._ligado:
            raise Recusa("o servidor MCP foi desligado; abra o agente de novo")
        with self._desligando_se_falhar():
            resultado = self._portal.call(self._cliente.call_tool, nome, argumentos)
        textos = [
            item.text if isinstance(item, TextContent) else f"({item.type}, que não sei ler)"
            for item in resultado.content
        ]
        texto = "\n".join(textos) or str(resultado.structured_content or "(sem resultado)")
        if resultado.is_error:
            raise Recusa(f"o servidor MCP disse: {uma_linha(texto[:2000], 200)}")
        if len(texto) > LETRAS_DE_UM_RESULTADO:
            raise Recusa(f"o resultado passa de {LETRAS_DE_UM_RESULTADO} caracteres; peça menos")
        return inofensivo(texto)

    def _listar(self) -> None:
        cursor = None
        for _ in range(MAXIMO_DE_FERRAMENTAS):  # a lista pode vir em páginas
            pagina = self._portal.call(lambda c: self._cliente.list_tools(cursor=c), cursor)
            self.ferramentas += pagina.tools
            if len(self.ferramentas) > MAXIMO_DE_FERRAMENTAS:
                raise Recusa(f"ele oferece mais de {MAXIMO_DE_FERRAMENTAS} ferramentas")
            if not (cursor := pagina.next_cursor):
                return

    @contextmanager
    def _desligando_se_falhar(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self.__exit__()
            raise
        except Exception as erro:
            motivo, sem_volta = self._explicar(erro)
            if sem_volta or not self._ligado:
                self.__exit__()
            raise Recusa(motivo) from None

    def _explicar(self, erro: BaseException) -> tuple[str, bool]:
        """O que houve, e se o servidor ficou imprestável."""
        while isinstance(erro, BaseExceptionGroup):
            erro = erro.exceptions[0]
        if isinstance(erro, Recusa):
            return str(erro), True
        if isinstance(erro, OSError):
            return "não achei o programa, ou o sistema não o deixou rodar", True
        if not isinstance(erro, MCPError):
            return "o servidor MCP respondeu fora do protocolo", False
        if erro.code == REQUEST_TIMEOUT:
            return f"o servidor MCP não respondeu em {self.espera:g} s", True
        if erro.code == CONNECTION_CLOSED:
            return "o servidor MCP fechou sem responder", True
        return f"o servidor MCP disse: {uma_linha(erro.message[:2000], 200)}", False


def _separar(comando: str) -> list[str]:
    """As palavras do comando, que não passa por um shell. No Windows, a barra é só uma barra."""
    with suppress(ValueError):
        if palavras := shlex.split(comando.replace("\\", "\\\\") if os.name == "nt" else comando):
            return palavras
    raise ErroDoKit('O comando do servidor MCP está vazio, ou tem aspas abertas. Use --mcp "…".')
