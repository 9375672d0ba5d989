"""WebKit and Firefox through Selenium, since Playwright's own builds of them are not packaged."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

PATIENCE = 60
"""Seconds. A first request may compile a game's kernels."""
_PROGRAMS = {"webkit": ("WebKitWebDriver", "Xvfb"), "firefox": ("geckodriver", "firefox-esr")}
ENTER, ESCAPE = "\ue007", "\ue00c"
ENGINES = tuple(_PROGRAMS)


@contextmanager
def driving(engine):
    """A `Tab` in a new browser. Skips the test if the browser is not installed."""
    paths = [_program(name) for name in _PROGRAMS[engine]]
    with ExitStack() as stack:
        driver = (_webkit if engine == "webkit" else _firefox)(stack, *paths)
        stack.callback(driver.quit)
        driver.set_page_load_timeout(PATIENCE)
        driver.set_window_size(500, 900)
        yield Tab(driver)


def _program(name):
    if path := shutil.which(name) or shutil.which(name.removesuffix("-esr")):
        return path
    is_required = os.environ.get("PUZZLEMILL_REQUIRE_BROWSER") == "1"
    return (pytest.fail if is_required else pytest.skip)(f"{name} is not on PATH")


def _firefox(_stack, geckodriver, firefox):
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = firefox
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # so it reaches only the test's server
    options.set_preference("network.proxy.type", 0)
    return webdriver.Firefox(options, webdriver.FirefoxService(geckodriver))


def _webkit(stack, webdriver_path, xvfb):
    from selenium import webdriver

    # Xvfb picks a free display, and prints its number once it is ready.
    command = [xvfb, "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp"]
    screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    stack.callback(screen.terminate)
    settings = {
        "DISPLAY": f":{int(screen.stdout.readline())}",
        "GDK_BACKEND": "x11",
        "NO_AT_BRIDGE": "1",
        "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # there is no graphics card
    }
    service = webdriver.WebKitGTKService(webdriver_path, env=os.environ | settings)
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


class Tab:
    """Every step waits for the page to be ready for it, and none waits for a time."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get("about:blank")
        self.driver.get(url)
        self.run("""
            const faults = (window.faults = []);
            for (const type of ["error", "unhandledrejection"])
              addEventListener(type, ({message, reason}) => faults.push(`${message ?? reason}`));
            // Moving targets are missed, and the page's clock moves only when a test moves it.
            document.adoptedStyleSheets = [new CSSStyleSheet()];
            document.adoptedStyleSheets[0].replaceSync(
              "* { animation-duration: 0s !important; transition: none !important }");
            window.stoppedAt = performance.now();
            performance.now = () => window.stoppedAt;""")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def pass_time(self, seconds):
        self.run("window.stoppedAt += 1000 * arguments[0]", seconds)

    def until(self, condition, what):
        from selenium.common import (
            ElementClickInterceptedException,
            ElementNotInteractableException,
            StaleElementReferenceException,
            TimeoutException,
        )
        from selenium.webdriver.support.wait import WebDriverWait

        not_yet = (
            ElementClickInterceptedException,
            ElementNotInteractableException,
            StaleElementReferenceException,
        )
        try:
            return WebDriverWait(self.driver, PATIENCE, 0.05, not_yet).until(lambda _: condition())
        except TimeoutException:
            seen = self.run("return [document.body.innerText, window.faults]")
            pytest.fail(f"Gave up waiting for {what}. The page has: {seen}")

    def all(self, selector, text=""):
        """The visible elements that hold the text, once there is one."""
        script = """return [...document.querySelectorAll(arguments[0])].filter((each) =>
            each.getClientRects().length && getComputedStyle(each).visibility === "visible" &&
            each.textContent.toLowerCase().includes(arguments[1].toLowerCase()))"""
        return self.until(lambda: self.run(script, selector, text), f"{selector} {text}")

    def click(self, selector, text="", place=0):
        self.until(
            lambda: self.all(selector, text)[place].click() or True, f"a click on {selector}"
        )

    def press(self, name):
        """Click the last button with just this text."""

        def named():
            buttons = self.all("button", name)
            return [each for each in buttons if each.get_property("textContent").strip() == name]

        self.until(lambda: any(each.click() or True for each in named()[-1:]), f"the {name} button")

    def drag(self, elements):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        script = """return [...arguments].map((each) => each.getBoundingClientRect())
            .map(({x, y, width, height}) => [x + width / 2, y + height / 2].map(Math.round))"""
        # A board is fitted to the screen in the frame after it appears.
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(() => arguments[0]()))"
        )
        first, *rest = self.run(script, *elements)
        actions = ActionBuilder(self.driver, duration=0)
        actions.pointer_action.move_to_location(*first).pointer_down()
        for point in rest:
            actions.pointer_action.move_to_location(*point)
        actions.pointer_action.pointer_up()
        actions.perform()

    def type(self, text):
        from selenium.webdriver import ActionChains

        ActionChains(self.driver).send_keys(text).perform()
