"""Mede um agente em muitos casos, salvando cada um assim que termina."""

import hashlib
import json
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import ValidationError

from kit.agente.agente import Agente
from kit.agente.casa import INSTRUCOES_INICIAIS, KIT
from kit.avaliacao.casos import Caso, amostra
from kit.avaliacao.execucao import SEGUNDOS_POR_CASO, executar, trazer_documentos
from kit.avaliacao.medicao import Medicao
from kit.avaliacao.registro import Execucao
from kit.base import disco
from kit.erros import ErroDoKit, FalhaDoServidor
from kit.modelo import ambiente
from kit.modelo.cliente import modelos_instalados, nome_curto, nome_do_modelo
from kit.modelo.espera import com_progresso
from kit.modelo.provedor import escolha

DA_AULA_4 = KIT / "aula4" / "agente.py"
AGENTE_PRONTO = KIT / "pronto" / "agente.py"
EXTENSOES = (".py", ".toml", ".gotmpl", ".tsv", ".npz")  # de que um agente depende, no kit


def medir(
    agente: str | Path,
    casos: Sequence[Caso] | None = None,
    *,
    controles: bool = False,
    nome: str = "",
    casa: str | Path = ".",
    limite: float = SEGUNDOS_POR_CASO,
) -> Medicao:
    """Roda os casos (por padrão, um de cada tipo) e aproveita os que já rodaram igualzinho."""
    agente, casa = Path(agente), Path(casa)
    if not agente.is_file():
        raise ErroDoKit(f"Não achei {agente}. Indique um arquivo com a função `responder`.")
    casos = amostra() if casos is None else casos
    extras = [controle for caso in casos for controle in caso.controles()] if controles else []
    arquivos, modelos = _arquivos_do(agente, casa), _modelos()
    condicoes = _condicoes(agente, arquivos, modelos)

    def gaveta(caso: Caso) -> Path:
        chave = hashlib.sha256(condicoes + caso.model_dump_json().encode()).hexdigest()[:24]
        return casa / "resultados" / "casos" / f"{chave}.json"

    todos = [*casos, *extras]
    feitos = {caso.id: feito for caso in todos if (feito := _abrir(gaveta(caso)))}
    # Casos vizinhos com a mesma memória aproveitam o cache do servidor.
    fila = sorted(todos, key=lambda caso: (caso in extras, caso.memoria, len(caso.sessoes)))
    faltam = [caso for caso in fila if caso.id not in feitos]
    with _indice_dos_documentos(faltam) as indice:
        for caso in com_progresso(faltam):
            da_casa = arquivos | indice if caso.tipo == "documentos" else arquivos
            feitos[caso.id] = executar(caso, da_casa, limite)
            _guardar(feitos[caso.id], gaveta(caso))
    return reunir(
        nome or agente.name, [feitos[c.id] for c in casos], [feitos[c.id] for c in extras]
    )


def reunir(agente: str, execucoes: list[Execucao], controles: list[Execucao]) -> Medicao:
    """Junta os casos com o modelo e as opções que de fato foram usados neles."""
    trocas = [t for e in execucoes for c in e.conversas for t in c.trocas or []]
    ultimo = trocas[-1].pedido if trocas else {}
    gravados = sorted({troca.resposta["model"] for troca in trocas if troca.gravada})
    modelo = " e ".join(gravados) or ultimo.get("model", "")
    return Medicao(
        agente=agente,
        modelo=modelo,
        digest=_modelos().get(nome_curto(modelo), "") if modelo else "",
        opcoes=ultimo.get("options", {}),
        modo=ambiente.modo(),
        execucoes=execucoes,
        controles=controles,
    )


@contextmanager
def _indice_dos_documentos(casos: list[Caso]) -> Iterator[dict[str, Path]]:
    """Os documentos são indexados uma vez, e cada caso que os usa recebe uma cópia do índice."""
    if not any(caso.tipo == "documentos" for caso in casos):
        yield {}
        return
    with tempfile.TemporaryDirectory() as casa:
        trazer_documentos(Path(casa, "trabalho"))
        acervo = Agente(casa).acervo
        with suppress(FalhaDoServidor):  # sem os vetores, cada caso conta o que houve
            acervo.indexar(lambda _aviso: None)
        yield {acervo.caminho.name: acervo.caminho}


def _arquivos_do(agente: Path, casa: Path) -> dict[str, Path]:
    """O agente leva as instruções e os ajustes que estão ao lado dele ou, na falta, na casa."""
    arquivos = {"agente.py": agente, "instrucoes.md": INSTRUCOES_INICIAIS}
    for pasta in (casa, agente.parent):
        arquivos |= {
            n: pasta / n for n in ("instrucoes.md", "ajustes.json") if (pasta / n).is_file()
        }
    return arquivos


def _modelos() -> dict[str, str]:
    """Os modelos instalados e, na chave "", o escolhido. Sem servidor, nenhum."""
    if escolha.em_uso():
        escolha.avisar(escolha.endereco())  # os casos rodam em processos que ninguém vê
        return {"": f"{nome_do_modelo()} em {escolha.endereco()}"}
    with suppress(FalhaDoServidor):
        return modelos_instalados() | {"": nome_do_modelo()}
    return {}


def impressao_do_kit() -> bytes:
    """Muda quando muda qualquer arquivo, em qualquer subpasta, de que um agente depende."""
    fontes = [a for camada in ("agente", "modelo", "base") for a in (KIT / camada).rglob("*")]
    return _impressao(sorted(a for a in fontes if a.suffix in EXTENSOES))


def _condicoes(agente: Path, arquivos: dict[str, Path], modelos: dict[str, str]) -> bytes:
    """Muda sempre que muda algo capaz de mudar uma resposta, inclusive um módulo vizinho."""
    pacotes = [marca.parent for marca in agente.parent.glob("*/__init__.py")]
    vizinhos = [*agente.parent.glob("*.py"), *(a for p in pacotes for a in p.rglob("*.py"))]
    servidor = json.dumps([modelos, ambiente.modo()], sort_keys=True).encode()
    return servidor + impressao_do_kit() + _impressao([*arquivos.values(), *sorted(vizinhos)])


def _impressao(arquivos: list[Path]) -> bytes:
    return b"".join(hashlib.sha256(arquivo.read_bytes()).digest() for arquivo in arquivos)


def _guardar(execucao: Execucao, arquivo: Path) -> None:
    """Um caso que terminou em erro não é guardado: da próxima vez, roda de novo."""
    if not any(conversa.erro for conversa in execucao.conversas):
        with disco.travado(arquivo.parent):
            arquivo.parent.mkdir(exist_ok=True)
            disco.gravar(arquivo, execucao.model_dump_json())


def _abrir(arquivo: Path) -> Execucao | None:
    with suppress(OSError, ValidationError):
        return Execucao.model_validate_json(arquivo.read_bytes())
    return None
