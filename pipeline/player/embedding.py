"""The HTML that an editor pastes into their own page, to show a slot's board of the day."""

from html import escape

from puzzlemill.pipeline.editorial.files.settings.site import Site
from puzzlemill.pipeline.editorial.files.settings.slots import Slot
from puzzlemill.pipeline.player.pages import FRONT_PAGE

_EXAMPLE_URL = "https://example.com/puzzles/"
# The frame works without the script, which many publishing systems strip out.
_SNIPPET = """\
<iframe src="{address}" title="{title}"
  allow="clipboard-write; web-share" style="width: 100%; height: 640px; border: 0"></iframe>
<script>
  addEventListener("message", ({{ data, source }}) => {{
    if (data?.source !== "puzzlemill" || data.type !== "resize") return;
    for (const frame of document.querySelectorAll("iframe"))
      if (frame.contentWindow === source) frame.style.height = `${{data.height}}px`;
  }});
</script>
"""


def snippet(site: Site, slot: Slot) -> str:
    address = f"{site.url or _EXAMPLE_URL}{FRONT_PAGE}?embed#/today/{slot.name}"
    return _SNIPPET.format(address=escape(address), title=escape(slot.label))
