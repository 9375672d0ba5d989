"""Prints the JSON Schema of the records that the site sends, for `check` to turn into types."""

import json
from typing import get_args

import msgspec

from puzzlemill.engine.records import Play
from puzzlemill.pipeline.player.cards import GameCard
from puzzlemill.pipeline.player.feed import feed_records
from puzzlemill.pipeline.player.live.protocol import Offer, Reply, Request

records = GameCard, Play, *(record for each in feed_records().values() for record in each)
live = Offer, *get_args(Request), *get_args(Reply)
references, definitions = msgspec.json.schema_components([*records, *live])
schema = json.dumps({"title": "AnyRecord", "anyOf": references, "$defs": definitions})
# json2ts reads a tuple only in the spelling of older JSON Schema drafts.
print(
    schema.replace('"prefixItems"', '"items"').replace('"items": false', '"additionalItems": false')
)
