"""Um JupyterHub para a turma: cada aluno na sua conta do sistema, e um Ollama para todos."""

import os
import pwd
import subprocess
import sys
from pathlib import Path

PROGRAMAS = Path(sys.executable).parent  # os do ambiente em que o hub e o curso foram instalados


def preparar_a_casa(spawner) -> None:
    """Fecha a pasta do aluno aos outros, e põe nela as aulas que faltam."""
    conta = pwd.getpwnam(spawner.user.name)
    os.chmod(conta.pw_dir, 0o700)
    subprocess.run(
        [PROGRAMAS / "curso", "copiar", "curso", "--sem-solucoes"],
        cwd=conta.pw_dir,
        user=conta.pw_uid,
        group=conta.pw_gid,
        extra_groups=[],
        check=True,
    )


c = get_config()  # noqa: F821
c.JupyterHub.ip = "127.0.0.1"  # para a rede, ponha na frente um proxy com HTTPS
c.PAMAuthenticator.allowed_groups = {"alunos"}
c.Spawner.pre_spawn_hook = preparar_a_casa
c.Spawner.notebook_dir = "~/curso"
c.Spawner.default_url = "/lab/tree/aulas/01_o_que_e_um_agente.ipynb"
c.Spawner.args = ["--ContentsManager.pre_save_hook=kit.curso.cadernos.antes_de_salvar"]
c.Spawner.environment = {
    "PATH": f"{PROGRAMAS}:/usr/bin:/bin",
    "OLLAMA_URL": os.environ.get("OLLAMA_URL", "http://127.0.0.1:11434"),
    "MODELO": os.environ.get("MODELO", "smollm3-curso"),
    "CURSO_ESPERA": "1800",  # os pedidos de todos esperam na mesma fila
}
