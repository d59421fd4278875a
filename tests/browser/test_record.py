from datetime import date

from tests.support.long_record import ITEMS, fill_past

# The narrower of A4 and Letter, less the page's margins, in CSS pixels.
PAPER_WIDTH = 703
SPILLING = """() => [...document.querySelectorAll("html, .band, .band td, .band th")]
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => box.textContent.slice(0, 40))"""


def test_twenty_items_fit_a_phone_and_a_sheet_of_paper(site, tab, ada):
    task = ada.task("Open up", "every day at 7am", checklist=[*ITEMS[:-1], "Unbroken" * 12])
    with site.database() as session:
        fill_past(session, int(task.rpartition("/")[2]), date(2037, 2, 15), 13)
    tab.set_viewport_size({"width": 360, "height": 740})
    tab.go(f"{task}/record?from=2037-02-26&to=2037-02-28")
    assert tab.too_wide() == []
    assert tab.accessibility_faults() == []

    tab.emulate_media(media="print")
    tab.set_viewport_size({"width": PAPER_WIDTH, "height": 960})
    assert tab.evaluate(SPILLING) == []
    assert tab.locator("thead th:visible").count() == 20 + 1 + 4
    assert tab.locator("thead .on-paper:visible").count() == 4
    assert tab.locator("button:visible, nav:visible").count() == 0
