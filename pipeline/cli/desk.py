"""`puzzlemill desk`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from puzzlemill.pipeline.cli.common import DirOption, JobsOption, PortOption, out, say
from puzzlemill.pipeline.runtime.workspace import Workspace

LOOPBACK = "127.0.0.1"


def register(app: typer.Typer) -> None:
    app.command()(desk)


def desk(
    port: PortOption = 8001,
    browser: Annotated[
        bool,
        typer.Option(
            "--open/--no-open", help="Open the desk in your browser, as is usual from a terminal."
        ),
    ] = True,
    jobs: JobsOption = None,
    folder: DirOption = Path(),
) -> None:
    """Review the calendar in a web page that only this machine can reach."""
    import threading
    import webbrowser

    from puzzlemill.pipeline.desk.app import desk_app
    from puzzlemill.pipeline.player.listening import listen, run_until_stopped, url_of

    app = desk_app(Workspace(folder), jobs)
    listener = listen(LOOPBACK, port)
    url = url_of(listener)
    out.print(url, soft_wrap=True)
    say("The desk is at that address. Ctrl-C closes it.")
    if browser and out.is_terminal and _has_a_screen():
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()
    run_until_stopped(app, listener)
    app.state.jobs.close()


def _has_a_screen() -> bool:
    """Without one, `webbrowser` would start a text browser over the server's own terminal."""
    return sys.platform in ("darwin", "win32") or bool(
        {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    )
