import shutil

import pytest
from playwright.sync_api import sync_playwright


@pytest.mark.skipif(not shutil.which("chromium"), reason="Chromium is not installed")
def test_the_report_draws_offline_and_keeps_markup_as_text(evaluated):
    faults = []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.on("request", lambda request: request.url.startswith("file:") or faults.append(request.url))
        page.on("console", lambda message: faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(evaluated.report.as_uri())
        assert "helped 1, harmed 1" in page.inner_text(".banner")
        assert "Hyla rara" in page.inner_text("main")
        assert page.locator("svg circle").count() == 2

        page.click("a:has-text('Bufo calidus')")
        page.wait_for_load_state()
        assert page.inner_text(".banner") == dict(evaluated.conclusions)["Bufo calidus"]
        assert page.locator("svg.surface").count() == 9
        assert page.locator("[data-chart]").count() == 0
        assert page.locator("figcaption", has_text="rain <b>'mm'</b>").count() == 1
        assert "rain <b>'mm'</b>" in page.inner_text("#importance")
    assert not faults
