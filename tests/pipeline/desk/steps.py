"""What the desk's tests do again and again."""

from contextlib import contextmanager

import httpx2
from filelock import FileLock
from playwright.sync_api import expect

from tests.browser import serving
from tests.editors_folder import day


@contextmanager
def client_of(app):
    with serving(app) as url, httpx2.Client(base_url=url, trust_env=False, timeout=300) as client:
        yield client


def seen(entry):
    return {"date": str(entry.date), "slot": entry.slot, "board": entry.board}


def another_command_saving(office):
    """While this is held, every job waits just before it saves."""
    return FileLock(office.workspace.editor / ".lock")


def chip(page, offset, slot):
    return page.locator(f'[data-place="{day(offset)} {slot}"]')


def expect_chosen(page, offset, slot):
    expect(chip(page, offset, slot)).to_have_attribute("aria-pressed", "true")


def expect_said(page, text):
    expect(page.locator("#announcer p").last).to_contain_text(text)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
