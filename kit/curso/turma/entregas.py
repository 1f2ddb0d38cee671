"""De quem é cada coisa, na pasta ou no zip que o professor baixou."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from kit.base.texto import uma_linha, valido
from kit.curso.turma.pacotes import Cota, extrair, legivel, sobra
from kit.erros import ErroDoKit

# Uma pasta por aluno ou, sem "baixar em pastas", o mesmo começo no nome de cada arquivo.
DO_MOODLE = re.compile(r"(?P<nome>.+?)_(?P<numero>\d+)_assignsubmission_[a-z]+_?(?P<arquivo>.*)")
COM_O_DONO = re.compile(r"(?P<nome>.+?) - (?P<arquivo>.+\.ipynb)", re.IGNORECASE)
DO_PROFESSOR = re.compile(r"provas|gabaritos|.*-devolutivas(\.anterior\d+)?")
PACOTES_QUE_NAO_ABRO = (".rar", ".7z", ".gz", ".tgz", ".tar")


@dataclass
class Entrega:
    nome: str
    numero: str = ""  # o do aluno nesta tarefa do Moodle
    email: str = ""
    itens: dict[Path, str] = field(default_factory=dict)  # cada um, com o nome que o aluno lhe deu
    observacoes: list[str] = field(default_factory=list)


def separar(turma: Path, temporaria: Path) -> tuple[list[Entrega], list[str]]:
    """As entregas, e os nomes dos arquivos que não são de ninguém."""
    entregas: dict[tuple[str, str], Entrega] = {}
    sem_dono = []
    for item in _itens(_abrir(turma, temporaria)):
        nome, numero, arquivo = _dono(item)
        if not nome:
            sem_dono.append(uma_linha(legivel(item.name)))
            continue
        entrega = entregas.setdefault((nome, numero), Entrega(uma_linha(nome), numero))
        entrega.itens[item] = arquivo
        if not valido(item.name):
            entrega.observacoes.append("O nome da pasta não estava em UTF-8; confira os acentos.")
    if not entregas:
        raise ErroDoKit(f"Não achei alunos em {turma}. Ponha lá uma pasta ou um zip de cada um.")
    return list(entregas.values()), sem_dono


def _abrir(turma: Path, temporaria: Path) -> Path:
    """A pasta em que cada item é de um aluno. O Google Drive a embrulha em mais uma."""
    if not turma.exists():
        raise ErroDoKit(f"Não achei {turma}. Indique a pasta ou o zip com as entregas.")
    if turma.is_file():
        extrair(turma, temporaria, Cota(megas=4000, arquivos=100_000))
    pasta = temporaria if turma.is_file() else turma
    if (pasta / "aulas").is_dir():
        raise ErroDoKit(
            f"{turma} é o curso de um aluno só. Ponha-o numa pasta, e indique essa pasta."
        )
    while len(itens := _itens(pasta)) == 1 and _e_um_embrulho(itens[0]):
        pasta = itens[0]
    return pasta


def _e_um_embrulho(item: Path) -> bool:
    if not item.is_dir() or DO_MOODLE.match(item.name) or (item / "aulas").is_dir():
        return False
    donos = {_dono(i)[0] for i in _itens(item) if i.suffix != ".ipynb" or " - " in i.name}
    return len(donos - {"", "trabalho", "experimento"}) > 1


def _itens(pasta: Path) -> list[Path]:
    itens = sorted(i for i in pasta.iterdir() if not sobra(i.name) and not i.is_symlink())
    return [item for item in itens if not DO_PROFESSOR.fullmatch(item.name)]


def _dono(item: Path) -> tuple[str, str, str]:
    """O nome do aluno, o número dele no Moodle e o nome do arquivo."""
    nome = legivel(item.name)
    if achado := DO_MOODLE.fullmatch(nome):
        return achado["nome"], achado["numero"], achado["arquivo"] or nome
    if item.is_dir():
        return nome, "", nome
    if achado := COM_O_DONO.fullmatch(nome):
        return achado["nome"], "", achado["arquivo"]
    e_entrega = item.suffix.lower() in (".zip", ".ipynb", *PACOTES_QUE_NAO_ABRO)
    return Path(nome).stem if e_entrega else "", "", nome
