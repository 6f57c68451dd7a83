import os

import pytest
from playwright.sync_api import expect, sync_playwright

from support.bare_page import BarePages
from support.chromium import HOW_TO_GET, find_browser, launch

expect.set_options(timeout=15_000)


@pytest.fixture(scope="package")
def browser():
    if find_browser() is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(HOW_TO_GET)
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def new_page(browser):
    """Opens pages. A script error on one of rollcast's own fails the test.

    Things slide and tumble only with `motion`, since drawing every frame without a graphics card is slow.
    """
    contexts, errors = [], []

    def open_page(url=None, width=1280, height=1000, motion=False, **options):
        permissions = ["clipboard-read", "clipboard-write"]
        options = {"reduced_motion": "no-preference" if motion else "reduce", **options}
        context = browser.new_context(viewport={"width": width, "height": height}, permissions=permissions, **options)
        contexts.append(context)
        page = context.new_page()
        if url:
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not [error for error in errors if "on purpose" not in error]


@pytest.fixture(scope="session")
def bare_pages():
    return BarePages()


@pytest.fixture
def show(new_page, bare_pages):
    """Shows a widget on a bare page, which is much quicker than JupyterLab."""

    def show_widget(widget, **options):
        page = new_page(bare_pages.url_of(widget), **options)
        expect(page.locator(".rc-body > *").first).to_be_attached()
        return page

    return show_widget


@pytest.fixture
def new_phone(new_page):
    return lambda url, **options: new_page(url, 360, 700, has_touch=True, is_mobile=True, **options)
