"""JupyterHub for the course: one Linux account, and one copy of the lessons, for each learner. See teaching.md."""

import pwd
import subprocess
import sys
from pathlib import Path

from tornado.ioloop import IOLoop

c = get_config()  # noqa: F821  (JupyterHub supplies it)
PROGRAMS = Path(sys.executable).parent

# Only this machine can connect. For a network, put an HTTPS proxy in front.
c.JupyterHub.bind_url = "http://127.0.0.1:8000"

# Learners log in with their Linux passwords, and only members of this group may.
c.JupyterHub.authenticator_class = "pam"
c.PAMAuthenticator.allowed_groups = {"learners"}
c.Authenticator.allow_existing_users = False  # so that leaving the group ends the access


async def copy_course(spawner):
    """As the learner, never as root: they control their home folder. An older copy is upgraded, with its answers."""
    account = pwd.getpwnam(spawner.user.name)

    def copy():
        subprocess.run(
            [PROGRAMS / "euleragent", "learn", Path(account.pw_dir, "course"), "--copy-only"],
            user=account.pw_uid, group=account.pw_gid, extra_groups=[], umask=0o077,
            cwd="/", env={"HOME": account.pw_dir}, timeout=60, check=True,
        )  # fmt: skip

    await IOLoop.current().run_in_executor(None, copy)


c.Spawner.pre_spawn_hook = copy_course
c.Spawner.cmd = [str(PROGRAMS / "jupyterhub-singleuser")]
c.Spawner.environment = {
    "PATH": f"{PROGRAMS}:/usr/local/bin:/usr/bin:/bin",
    "JUPYTER_RUNTIME_DIR": lambda spawner: f"{pwd.getpwnam(spawner.user.name).pw_dir}/.run",  # a socket's path is short
}
c.Spawner.notebook_dir = "~/course"
c.Spawner.default_url = "/lab/tree/notebooks/00_start_here.ipynb"
c.Spawner.http_timeout = 120  # a whole class logs in at once
c.Spawner.args = [
    # Private sockets for kernels: any account on the machine could listen to a TCP port.
    "--KernelManager.transport=ipc",
    # JupyterLab would otherwise ask the internet for news, updates and extensions.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
