import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

import sdmqc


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


def test_a_second_evaluation_in_one_process_draws_its_own_maps(evaluated, out, monkeypatch):
    monkeypatch.setattr("sdmqc.evaluation.study.MAP_POINTS", 30)
    second = sdmqc.evaluate(out, evaluation={"taxa": ["Bufo calidus"], "protocols": ["lin2017"]})
    outlines = [
        set(re.findall(r'class="surface" viewBox="(.*?)"', (each.report.parent / "taxa/1.html").read_text()))
        for each in (evaluated, second)
    ]
    assert [len(each) for each in outlines] == [1, 1]
    assert outlines[0] != outlines[1]
