import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def page():
    """A browser page that fails the test on any request beyond the report's files, console error or dialog."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-background-networking"])
        page, faults = browser.new_page(), []
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
        page.on("console", lambda message: message.type != "error" or faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        yield page
        browser.close()
    assert faults == []


def picture(page):
    page.wait_for_function("() => document.querySelector('.map canvas').width > 300")
    return page.evaluate("() => document.querySelector('.map canvas').toDataURL()")


def test_a_coordinator_can_sort_filter_and_explore(scheme, page):
    doubted = {"identificationQualifier": "cf."}
    rows = [
        *scheme.sightings(200),
        scheme.sighting(300, **doubted, locality=MARKUP, references="javascript:alert(1)"),
        scheme.sighting(301, **doubted, scientificName=MARKUP, recordedBy=MARKUP),
        scheme.sighting(302, **doubted, scientificName="Hyla arborea", references="https://example.org/302"),
    ]
    scheme.run(rows[1:])
    scheme.run(rows)
    page.goto((scheme.out / "report/index.html").as_uri())
    expect(page.locator(".banner")).to_contain_text("3 records wait")
    expect(page.locator("#changed")).to_contain_text("new data")
    expect(page.locator("#trend-charts svg")).to_have_count(4)
    expect(page.locator("img, a[href^=javascript]")).to_have_count(0)
    expect(page.locator("#queue a[href^=https]")).to_have_text("records:r302")

    ranks = page.locator("#queue tbody tr:visible td:first-child")
    for order in (["1", "2", "3"], ["3", "2", "1"]):
        page.locator("#queue th").first.click()
        expect(ranks).to_have_text(order)
    page.locator("#queue input").fill("onerror bufo")
    expect(page.locator("#queue tbody tr:visible")).to_contain_text([MARKUP])
    expect(ranks).to_have_count(1)

    fitted = picture(page)
    page.get_by_label("Zoom in").click()
    assert picture(page) != fitted
    page.get_by_label("Fit", exact=True).click()
    assert picture(page) == fitted

    page.locator("#taxon-list").get_by_text("Bufo bufo").click()
    expect(page.locator("#counts div").first).to_have_text("201records")
    expect(page.get_by_role("img", name="Season")).to_be_visible()
    with_accepted = picture(page)
    page.locator("#taxon-legend").get_by_text("Accepted").click()
    assert picture(page) != with_accepted

    page.go_back()
    page.locator("#taxon-list").get_by_text("onerror").click()
    expect(page.locator("#name")).to_contain_text("<img")
    expect(page.locator("img")).to_have_count(0)


def test_the_demo_catches_its_errors_and_every_page_opens(scheme, page):
    table = scheme.command("demo").split("\n\n")[1].splitlines()[1:]
    caught = {line[:22].strip(): [int(count.replace(",", "")) for count in line[22:].split()] for line in table}
    for kind in ("no name", "no place", "swapped place", "at sea", "vague place", "impossible date", "duplicate"):
        assert caught[kind] == [12, 12], kind
    sound, false_alarms = caught["none (false alarms)"]
    assert false_alarms < 0.03 * sound
    assert "holds the demo's simulated records" in scheme.run(scheme.sightings(2), status=2)

    page.goto((scheme.out / "report/index.html").as_uri())
    page.locator("#taxon-list a").first.click()
    expect(page.locator("#charts svg")).to_have_count(3)
    expect(page.locator("#sites")).to_contain_text("absent")


def test_the_demo_spares_real_records(scheme):
    scheme.run(scheme.sightings(2))
    assert "holds real records" in scheme.command("demo", status=2)
