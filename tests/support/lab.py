"""Real JupyterLab on loopback, in Chromium. For the browser tests, the keystroke benchmark and screenshots.

with serve(folder) as server, chromium() as browser:
    lab = Lab(browser, server)
    lab.open(["import euleragent_kit as ek", 'ek.workbench("a.yaml")'])  # or the path of a notebook in the folder
    lab.run_all()
    lab.cell(1).screenshot(path="workbench.png")
"""

import json
import os
import re
import secrets
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import nbformat

from euleragent_kit.lab import launch

PATIENCE = 90  # seconds, for a busy machine
OUTSIDE = re.compile(r"^(?!(http|ws)://127\.0\.0\.1:\d+/|blob:|data:)")
SETTINGS = {
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    "apputils-extension/themes": {"adaptive-theme": True},  # follows the browser's light or dark
    "docmanager-extension/plugin": {"autosave": False},
    "notebook-extension/tracker": {"windowingMode": "none"},  # keeps every cell in the page
}
CONFIG = {
    "ServerApp": {"open_browser": False, "allow_root": True, "ip": "127.0.0.1", "port": 0},
    "LabApp": {
        "open_browser": False,
        "expose_app_in_browser": True,
        "news_url": None,
        "extension_manager": "readonly",
        "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    },
    "LanguageServerManager": {"autodetect": False},
}
LEARN = sys.executable, "-m", "euleragent_kit", "learn", "."


class Server(NamedTuple):
    url: str
    token: str
    folder: Path


def until(condition, what="the condition"):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}."
        time.sleep(0.05)
    return result


@contextmanager
def serve(folder, command=None):
    """JupyterLab in `folder`, with the kit's extension, and settings, trust database and runtime files of its own.

    A `command`, such as LEARN, starts it as a user would: it must find the extension itself, and cells are windowed.
    """
    with tempfile.TemporaryDirectory() as scratch:
        home, token = Path(scratch), secrets.token_hex(16)
        for name, values in SETTINGS.items():
            if command and name.startswith("notebook-extension"):
                continue
            file = home / "JUPYTERLAB_SETTINGS_DIR" / "@jupyterlab" / f"{name}.jupyterlab-settings"
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text(json.dumps(values), encoding="utf-8")
        (home / "JUPYTER_CONFIG_DIR").mkdir()
        (home / "JUPYTER_CONFIG_DIR" / "jupyter_server_config.json").write_text(json.dumps(CONFIG), encoding="utf-8")
        names = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
        names += "JUPYTERLAB_SETTINGS_DIR", "JUPYTERLAB_WORKSPACES_DIR"
        environment = os.environ | {name: str(home / name) for name in names} | {"JUPYTER_TOKEN": token}
        if command is None:
            command, environment = [sys.executable, "-m", "jupyterlab"], environment | launch.environment(Path(folder))
        with (home / "log").open("wb") as log:
            process = subprocess.Popen(command, cwd=folder, env=environment, stdout=log, stderr=log)

        def address():
            assert process.poll() is None, (home / "log").read_text(encoding="utf-8")
            files = (home / "JUPYTER_RUNTIME_DIR").glob("jpserver-*.json")
            return next((text for file in files if (text := file.read_text(encoding="utf-8")).endswith("}")), None)

        try:
            yield Server(json.loads(until(address, "JupyterLab to start"))["url"], token, Path(folder))
        finally:
            process.terminate()
            process.wait(PATIENCE)


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000 / 3)
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        try:
            yield browser
        finally:
            browser.close()


class Lab:
    """One browser tab. `faults` collects the kit's console errors, and any request that would leave loopback."""

    def __init__(self, browser, server, dark=False, size=(1280, 800)):
        self.server, self.folder, self.faults = server, server.folder, []
        viewport = dict(zip(("width", "height"), size, strict=True))
        self.context = browser.new_context(viewport=viewport, color_scheme="dark" if dark else "light")
        self.context.set_default_timeout(PATIENCE * 1000)
        self.context.route(OUTSIDE, self._refuse)
        self.page = self.context.new_page()
        self.page.on("console", lambda line: line.type == "error" and self._note(f"{line.text} {line.location['url']}"))
        self.page.on("pageerror", lambda error: self._note(f"{error.message} {error.stack}"))
        self.page.on("websocket", lambda socket: OUTSIDE.match(socket.url) and self.faults.append(socket.url))
        self.page.on("dialog", lambda dialog: dialog.accept() if dialog.type == "beforeunload" else self._alert(dialog))

    def _refuse(self, route):
        self.faults.append(f"A request to {route.request.url}")
        route.abort()

    def _note(self, error):
        if "blob:" in error or "anywidget" in error:  # anywidget loads the kit's scripts from blob: addresses
            self.faults.append(error)

    def _alert(self, dialog):
        self.faults.append(f"A script opened a dialog: {dialog.message}")
        dialog.dismiss()

    def open(self, notebook, name="test.ipynb"):
        """`notebook` is a path in the server's folder, or a list of code cells to save as `name`."""
        if isinstance(notebook, list):
            kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
            cells = [nbformat.v4.new_code_cell(cell) for cell in notebook]
            nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), self.server.folder / name)
            notebook = name
        self.notebook = Path(notebook).as_posix()
        workspace = secrets.token_hex(4)
        self.page.goto(f"{self.server.url}lab/workspaces/{workspace}/tree/{self.notebook}?token={self.server.token}")
        self._wait_for_kernel()

    def enter(self):
        """Go to the server's own address, as the browser that it starts does."""
        self.page.goto(f"{self.server.url}?token={self.server.token}")
        self._wait_for_kernel()

    def reload(self):
        self.open(self.notebook)

    def _wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.connectionStatus == 'connected' && {kernel}.status == 'idle'")
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def command(self, name):
        self.page.evaluate("async (name) => { await jupyterapp.commands.execute(name) }", name)

    def run_all(self):
        self.command("notebook:run-all-cells")

    def run(self, index, source=None):
        """Run one cell, with `source` in place of its text if that is given."""
        script = """([index, source]) => {
            const notebook = jupyterapp.shell.currentWidget.content;
            notebook.deselectAll();
            notebook.activeCellIndex = index;
            if (source !== null) notebook.activeCell.model.sharedModel.setSource(source);
        }"""
        self.page.evaluate(script, [index, source])
        self.command("notebook:run-cell")

    def source(self, index):
        return self.page.evaluate(f"jupyterapp.shell.currentWidget.model.cells.get({index}).sharedModel.getSource()")

    def type_in(self, index):
        """Put the cursor at the end of a cell."""
        self.cell(index).locator(".cm-line").last.click()
        self.page.keyboard.press("ControlOrMeta+End")

    def settle(self):
        """Wait until the notebook has not scrolled or grown for a third of a second."""
        script = """async () => {
            const node = jupyterapp.shell.currentWidget.content.outerNode;
            for (let before, now; (now = `${node.scrollTop} ${node.scrollHeight}`) !== before; before = now) {
                await new Promise((resolve) => setTimeout(resolve, 330));
            }
        }"""
        self.page.evaluate(script)

    def save(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.context.save()")

    def restart(self):
        self.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        self._wait_for_kernel()

    def cell(self, index):
        return self.page.locator(".jp-Notebook .jp-Cell").nth(index)

    def close(self):
        """Stops the kernels too."""
        self.page.close()
        url, headers = f"{self.server.url}api/sessions", {"Authorization": f"token {self.server.token}"}
        for session in self.context.request.get(url, headers=headers).json():
            self.context.request.delete(f"{url}/{session['id']}", headers=headers)
        self.context.close()
