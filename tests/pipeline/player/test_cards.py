import re

from puzzlemill.engine.registry import GAME_NAMES
from puzzlemill.pipeline.player.cards import GameCard, game_cards
from puzzlemill.pipeline.player.pages import STATIC


def test_only_the_engines_games_that_have_a_view_are_offered(tmp_path):
    for name in "hex", "common":
        (tmp_path / name).mkdir()
        (tmp_path / name / "card.json").write_text('{"tagline": "Cross it.", "hue": "jade"}')
    assert game_cards(tmp_path) == [GameCard("hex", "Hexwords", "Cross it.", "jade")]


def test_every_game_is_offered_in_order_and_in_a_hue_that_has_styles():
    cards = game_cards(STATIC / "views")
    hues = re.findall(r'data-hue="(\w+)"', (STATIC / "styles" / "tokens.css").read_text())
    assert tuple(card.name for card in cards) == GAME_NAMES
    assert {card.hue for card in cards} <= set(hues)
