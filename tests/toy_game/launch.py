"""The command line, as it would be with `toy/` in `engine/` and its name on the list of games.

Each line of input is a folder and a command to run there, as JSON. The result is a line of JSON.
"""

import gc
import json
import os
import sys
from pathlib import Path

from puzzlemill import engine
from puzzlemill.engine import registry

gc.set_threshold(50_000)  # as in the command itself
engine.__path__.append(str(Path(__file__).parent))
registry.GAME_NAMES += ("toy",)

from tests.cli import run  # noqa: E402

for line in sys.stdin:
    folder, command = json.loads(line)
    os.chdir(folder)
    print(json.dumps(run(*command.split())), flush=True)
gc.freeze()  # likewise
