"""Opens the review page in a browser, over a link that a test can hold up or cut."""

import threading
from contextlib import contextmanager

import pytest
from werkzeug.serving import make_server

from playgrade.review.app import create_app
from playgrade.review.class_state import ClassState
from review.classes import TOKEN

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed.").expect
expect.set_options(timeout=30_000)
# Playwright's own waiting looks again only after up to half a second, which each pressed key would then cost.
SETTLED = """() => new Promise((settled, failed) => {
    const look = () => document.body.ariaBusy === "false" && settled();
    new MutationObserver(look).observe(document.body, { attributeFilter: ["aria-busy"] });
    setTimeout(() => failed(new Error("the page stayed busy")), 30000);
    look();
})"""


class Link:
    """The link between the page and its server. A slow one is held, so that no test depends on timing."""

    def __init__(self):
        self._open = threading.Event()
        self._open.set()

    def carry(self, app):
        def carried(environ, start_response):
            self._open.wait()
            return app(environ, start_response)

        return carried

    @contextmanager
    def held(self):
        """No request arrives until the block ends, as when the server is suspended."""
        self._open.clear()
        try:
            yield
        finally:
            self._open.set()


@contextmanager
def dead(page, routes="**/api/**"):
    """Requests fail at once, as when the server has stopped."""
    page.route(routes, lambda route: route.abort())
    yield
    page.unroute(routes)


@contextmanager
def showing(page, folder, *, link=None, marker="Noor", **options):
    """Afterwards, the page must have raised nothing and asked for nothing from elsewhere."""
    app = (link or Link()).carry(create_app(ClassState(folder), TOKEN, marker=marker, **options))
    server = make_server("127.0.0.1", 0, app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
    address = f"http://127.0.0.1:{server.port}/{TOKEN}/"
    errors, requests = [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))
    try:
        page.goto(address)
        press(page)
        yield address
    finally:
        server.shutdown()
        server.server_close()
    assert not errors
    assert not [url for url in requests if not url.startswith((address, "data:", "blob:"))]


def settle(page):
    page.evaluate(SETTLED)


def press(page, *keys):
    """Press each key once the page has shown what the one before it did."""
    settle(page)
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def write(page, text, *keys):
    page.keyboard.type(text)
    press(page, *keys)
