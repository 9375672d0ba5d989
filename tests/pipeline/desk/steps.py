"""What the desk's tests do again and again."""

from filelock import FileLock
from playwright.sync_api import expect
from starlette.testclient import TestClient

from tests.browser import click
from tests.editors_folder import day


def client_of(app):
    return TestClient(app, "http://127.0.0.1:8001")


def seen(entry):
    return {"date": str(entry.date), "slot": entry.slot, "board": entry.board}


def another_command_saving(office):
    """While this is held, every job waits just before it saves."""
    return FileLock(office.workspace.editor / ".lock")


def chip(page, offset, slot):
    return page.locator(f'[data-place="{day(offset)} {slot}"]')


def choose(page, offset, slot):
    click(chip(page, offset, slot))


def expect_chosen(page, offset, slot):
    expect(chip(page, offset, slot)).to_have_attribute("aria-pressed", "true")


def expect_said(page, text):
    expect(page.locator("#announcer p").last).to_contain_text(text)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
