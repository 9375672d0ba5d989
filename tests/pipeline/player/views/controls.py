"""What the tests of both games do to a page."""

from tests.browser import click

LAPTOP = {"width": 900, "height": 600}


def press(page, name):
    """Click the button with this name, in the open dialog if there is one."""
    named = f'button:is(:text-is("{name}"), [aria-label="{name}"])'
    click(page.locator(named).filter(visible=True).last)


def having(elements, name):
    """The places of those elements that have a class."""
    script = "(all, name) => all.flatMap((each, i) => each.classList.contains(name) ? [i] : [])"
    return elements.evaluate_all(script, name)
