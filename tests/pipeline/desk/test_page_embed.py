import re

import pytest
from playwright.sync_api import expect

from tests.browser import assert_accessible

pytestmark = pytest.mark.browser


def test_the_desk_gives_a_snippet_for_each_slot(office, page):
    settings = office.read("puzzlemill.toml")
    office.write("puzzlemill.toml", f'{settings}\n[site]\nurl = "https://example.org/a&b"\n')
    page.get_by_role("button", name="Embed").click()
    code = page.get_by_role("textbox", name="HTML to paste")
    expect(code).to_have_value(re.compile(r"org/a&amp;b/index\.html\?embed#/today/grid"))
    page.get_by_role("radio", name="Word Sieve").check()
    expect(code).to_have_value(re.compile("#/today/sieve"))
    assert_accessible(page)
