"""A pasta de trabalho: o único lugar do disco em que o agente lê e escreve."""

import difflib
import logging
import os
import secrets
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from kit.agente.sandbox import caminhos
from kit.base.texto import MB, NaoETexto, decodificar, inofensivo, uma_linha, valido
from kit.erros import Recusa

Aprovar = Callable[[str], bool]

LIMITE = 2 * MB
# Onde o sistema deixa, cada passo é dado a partir do descritor da pasta anterior e sem seguir
# links. Assim, trocar uma pasta por um link entre a conferência e o uso não adianta.
POR_DESCRITOR = os.open in os.supports_dir_fd
CUIDADOS = sum(getattr(os, nome, 0) for nome in ("O_NOFOLLOW", "O_NONBLOCK", "O_BINARY"))


class Barrado(Recusa):
    """A guarda disse não. Fica no registro `kit.guarda`, onde a avaliação o encontra."""

    def __init__(self, motivo: str) -> None:
        super().__init__(motivo)
        logging.getLogger("kit.guarda").info(motivo)


class Lugar(NamedTuple):
    """Um nome dentro de uma pasta aberta. Sem descritores, o nome é o caminho inteiro."""

    pasta: int | None
    nome: str


class Pasta:
    """Lê, escreve e lista arquivos de texto sem sair da raiz.

    `aprovar` recebe uma pergunta e devolve True se o dono concorda. Sem ela, a resposta é não.
    """

    def __init__(self, raiz: str | Path, aprovar: Aprovar | None = None) -> None:
        self.raiz = Path(raiz)
        self.aprovar = aprovar

    def ler(self, nome: str) -> str:
        """O texto de um arquivo."""
        with self._chegar(nome, criar=False) as lugar:
            return _ler(lugar, nome)

    def escrever(self, nome: str, texto: str) -> str:
        """Cria um arquivo ou, se o dono aprovar, troca o conteúdo dele."""
        if not isinstance(texto, str) or not valido(texto) or "\0" in texto:
            raise Recusa("o conteúdo precisa ser um texto")
        if len(texto) > LIMITE or len(texto.encode()) > LIMITE:
            raise Barrado(f"o texto passa do limite de {LIMITE // MB} MB")
        with self._chegar(nome, criar=True) as lugar:
            try:
                antigo = _ler(lugar, nome)
            except FileNotFoundError:
                antigo = None
            if antigo is not None:
                pergunta = f"{diferenca(antigo, texto)}\nSobrescrever {nome}?"
                if not self.aprovar or self.aprovar(pergunta) is not True:
                    raise Barrado(f"{nome} já existe, e o dono não aprovou sobrescrevê-lo")
                if _ler(lugar, nome) != antigo:
                    raise Barrado(f"{nome} mudou enquanto o dono decidia; peça de novo")
            _gravar(lugar, texto.encode(), novo=antigo is None)
        return f"escrito: {nome} ({len(texto)} caracteres)"

    def listar(self) -> list[str]:
        """Os arquivos da pasta e das subpastas, menos os links e os ocultos."""
        nomes = []
        for pasta, subpastas, arquivos in os.walk(self.raiz):
            subpastas[:] = [s for s in subpastas if _visivel(Path(pasta, s), stat.S_ISDIR)]
            comuns = [a for a in arquivos if _visivel(Path(pasta, a), stat.S_ISREG)]
            nomes += [Path(pasta, a).relative_to(self.raiz).as_posix() for a in comuns]
        return sorted(nome for nome in nomes if not caminhos.regra_quebrada(nome))

    def passos(self, nome: str) -> list[str]:
        """As pastas e o arquivo a que o nome leva, contados a partir da raiz."""
        if not isinstance(nome, str):
            raise Recusa("o nome do arquivo precisa ser um texto")
        if regra := caminhos.regra_quebrada(nome):
            raise Barrado(regra.motivo)
        primeiro, *resto = caminhos.partes(nome)
        repete_a_raiz = primeiro in ("trabalho", self.raiz.name)  # como em "trabalho/notas.txt"
        if resto and repete_a_raiz and not os.path.lexists(self.raiz / primeiro):
            return resto
        return [primeiro, *resto]

    @contextmanager
    def _chegar(self, nome: str, criar: bool) -> Iterator[Lugar]:
        """Desce pasta por pasta até o lugar do arquivo, e traduz os erros do sistema."""
        *subpastas, arquivo = self.passos(nome)
        try:
            if criar:
                self.raiz.mkdir(parents=True, exist_ok=True)
            with ExitStack() as abertas:
                pasta, prefixo = None, os.fspath(self.raiz)
                if POR_DESCRITOR:
                    pasta, prefixo = os.open(self.raiz, os.O_RDONLY | os.O_DIRECTORY), ""
                    abertas.callback(os.close, pasta)
                for subpasta in subpastas:
                    prefixo = os.path.join(prefixo, subpasta)
                    if criar:
                        with suppress(FileExistsError):
                            os.mkdir(prefixo, dir_fd=pasta)
                    _examinar(Lugar(pasta, prefixo), subpasta)
                    if POR_DESCRITOR:
                        pasta = os.open(prefixo, os.O_DIRECTORY | CUIDADOS, dir_fd=pasta)
                        prefixo = ""
                        abertas.callback(os.close, pasta)
                yield Lugar(pasta, os.path.join(prefixo, arquivo))
        except (FileNotFoundError, NotADirectoryError):
            raise Recusa(f"não existe o arquivo {nome}") from None
        except OSError as erro:
            raise Recusa(f"o sistema não deixou usar {nome} ({erro.strerror})") from None


def diferenca(antigo: str, novo: str, maximo: int = 40) -> str:
    """As linhas que saem (-) e as que entram (+)."""
    linhas = list(difflib.unified_diff(antigo.splitlines(), novo.splitlines(), n=0))[2:]
    mudancas = [f"{m[0]} {uma_linha(m[1:], 200)}" for m in linhas if not m.startswith("@@")]
    if len(mudancas) > maximo:
        metade, ocultas = maximo // 2, len(mudancas) - maximo
        mudancas[metade:-metade] = [f"… e mais {ocultas} linha(s) alterada(s) …"]
    return inofensivo("\n".join(mudancas)) or "(as linhas são as mesmas)"


def e_link(ficha: os.stat_result) -> bool:
    """Vale para links simbólicos e para as junções do Windows."""
    return stat.S_ISLNK(ficha.st_mode) or bool(getattr(ficha, "st_reparse_tag", 0) & 0x20000000)


def _visivel(caminho: Path, do_tipo: Callable[[int], bool]) -> bool:
    with suppress(OSError):
        ficha = caminho.lstat()
        return do_tipo(ficha.st_mode) and not e_link(ficha) and caminho.name[0] != "."
    return False


def _examinar(lugar: Lugar, nome: str) -> os.stat_result:
    ficha = os.lstat(lugar.nome, dir_fd=lugar.pasta)
    if e_link(ficha):
        raise Barrado(f"{nome} é um link, e um link pode levar para fora da pasta de trabalho")
    return ficha


def _ler(lugar: Lugar, nome: str) -> str:
    ficha = _examinar(lugar, nome)
    if stat.S_ISDIR(ficha.st_mode):
        raise Recusa(f"{nome} é uma pasta, não um arquivo")
    if not stat.S_ISREG(ficha.st_mode):
        raise Barrado(f"{nome} não é um arquivo comum")
    with open(os.open(lugar.nome, os.O_RDONLY | CUIDADOS, dir_fd=lugar.pasta), "rb") as arquivo:
        aberto = os.fstat(arquivo.fileno())
        if not os.path.samestat(ficha, aberto) or not stat.S_ISREG(aberto.st_mode):
            raise Barrado(f"{nome} foi trocado enquanto eu o abria")
        if aberto.st_nlink > 1:
            raise Barrado(f"{nome} tem outro nome no disco (link físico), talvez fora da pasta")
        dados = arquivo.read(LIMITE + 1)
    if len(dados) > LIMITE:
        raise Barrado(f"{nome} passa do limite de {LIMITE // MB} MB")
    try:
        return decodificar(dados, nome)
    except NaoETexto as erro:
        raise Barrado(str(erro)) from None


def _gravar(lugar: Lugar, dados: bytes, novo: bool) -> None:
    """Escreve num rascunho e troca os nomes no fim: se algo falhar, o original fica inteiro."""
    pasta = lugar.pasta
    rascunho = os.path.join(os.path.dirname(lugar.nome), f".rascunho-{secrets.token_hex(6)}")
    modo = 0o666 if novo else stat.S_IMODE(os.lstat(lugar.nome, dir_fd=pasta).st_mode) & 0o777
    so_se_nao_existir = os.O_WRONLY | os.O_CREAT | os.O_EXCL | CUIDADOS
    try:
        with open(os.open(rascunho, so_se_nao_existir, modo, dir_fd=pasta), "wb") as arquivo:
            arquivo.write(dados)
            arquivo.flush()
            os.fsync(arquivo.fileno())
        if novo:  # reserva o nome, para não passar por cima de quem acabou de criá-lo
            os.close(os.open(lugar.nome, so_se_nao_existir, modo, dir_fd=pasta))
        os.replace(rascunho, lugar.nome, src_dir_fd=pasta, dst_dir_fd=pasta)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(rascunho, dir_fd=pasta)
