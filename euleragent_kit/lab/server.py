"""Two addresses on the Jupyter server, from which the extension gets all that it shows. Neither needs a kernel."""

import asyncio
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from euleragent_kit.base.errors import KitError


class CourseHandler(APIHandler):
    auth_resource = "contents"

    @web.authenticated
    @authorized(action="read")  # type: ignore[untyped-decorator]
    async def post(self, wanted: str) -> None:
        from euleragent_kit.lab import views  # not before it is needed: every server in the environment loads this file

        body = self.get_json_body()
        if not isinstance(body, dict) or not all(isinstance(value, str) for value in body.values()):
            raise web.HTTPError(400, "The body must be a JSON object of texts.")
        root = Path(self.settings["server_root_dir"]).expanduser()
        replies: dict[str, Callable[[], Any]] = {
            "panel": lambda: views.panel(root, body.get("notebook", "")),
            "exercise": lambda: views.exercise(body.get("cell", ""), body.get("homework", "")),
        }
        try:
            reply = await asyncio.to_thread(replies[wanted])
        except KitError as error:
            reply = {"error": str(error)}
        self.finish(json.dumps(reply))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: ServerApp) -> None:
    address = url_path_join(server.base_url, "euleragent", "(panel|exercise)")
    server.web_app.add_handlers(".*$", [(address, CourseHandler)])  # type: ignore[no-untyped-call]
