"""One page serves a whole module here, since a new one costs more than most of the tests do."""

import pytest
from playwright.sync_api import expect

from tests import browser

module_pages = pytest.fixture(scope="module")(browser.new_page.__wrapped__)

_FORGET = """() => {
  for (const key of Object.keys(localStorage))
    if (!key.includes(":helped:")) localStorage.removeItem(key);
  document.querySelector("#announcer").replaceChildren();
}"""


@pytest.fixture(scope="module")
def kept_page(module_pages):
    """Its console errors fail the module's last test."""
    return module_pages(permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def page(kept_page):
    """A light phone that remembers nothing of earlier tests."""
    yield kept_page
    kept_page.evaluate("location.hash = '#/no page'")
    expect(kept_page.locator(".stage")).to_have_count(0)
    kept_page.evaluate(_FORGET)
    kept_page.set_viewport_size(browser.PHONE)
    kept_page.emulate_media(color_scheme="light", reduced_motion="reduce")
