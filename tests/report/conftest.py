from pathlib import Path

import pytest


@pytest.fixture
def dashboard(browser, write, curate):
    """Reports on some files, and opens the page. Any request, script error or breach of its policy fails the test."""
    context, trouble = browser.new_context(offline=True), []
    context.set_default_timeout(10_000)

    def open_page(files, address="", width=1200):
        write(files)
        curate("report")
        url, page = Path("reports/index.html").resolve().as_uri(), context.new_page()
        page.on("request", lambda request: request.url.startswith(url) or trouble.append(request.url))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(url + address)
        return page

    open_page.trouble = trouble
    yield open_page
    context.close()
    assert not trouble
