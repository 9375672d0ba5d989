"""The command line, as it would be with `toy/` in `engine/` and its name on the list of games."""

from pathlib import Path

from puzzlemill import engine
from puzzlemill.engine import registry
from puzzlemill.pipeline.cli.main import main

engine.__path__.append(str(Path(__file__).parent))
registry.GAME_NAMES += ("toy",)
main()
