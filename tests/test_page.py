"""The HTML page, in a real browser."""

import os
import shutil

import numpy as np
import pytest
from looking import MEASUREMENTS, THREE, with_column
from playwright.sync_api import expect, sync_playwright

import glyphplot as gp

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "No Chromium on PATH to test the page in"
        )
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    page, faults, path = browser.new_page(), [], tmp_path / "plot.html"
    page.set_default_timeout(15_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on("request", lambda r: r.url.startswith(("file:", "data:")) or faults.append(r.url))

    def visit(plot):
        path.write_text(plot, "utf-8") if isinstance(plot, str) else plot.save(path)
        page.goto(path.as_uri())
        return page

    yield visit
    page.close()
    assert not faults


def cells(page, where):
    return [line.locator("th, td").all_inner_texts() for line in page.locator(f"{where} tr").all()]


def test_hovering_shows_the_rows_real_values(visit, draw_apart, cars):
    page = visit(draw_apart(cars, THREE, sort="hp"))
    page.hover("#row-5")
    assert [line[1] for line in cells(page, "#tip")] == ["Valiant", "18.1", "105", "3.46"]
    page.mouse.move(2, 2)
    expect(page.locator("#tip")).to_be_hidden()


def test_hovering_a_spiders_line(visit):
    page = visit(gp.spider(with_column([1, 5, 3])))
    box = page.locator("#row-1").bounding_box()
    tip = page.evaluate(
        """() => { const path = document.querySelector("#row-1 path");
                   const {x, y} = path.getPointAtLength(0).matrixTransform(path.getScreenCTM());
                   return [x, y]; }"""
    )
    assert tip[0] > box["x"] + box["width"] - 10
    page.mouse.move(*tip)
    assert cells(page, "#tip")[1] == ["a", "5"]


def test_the_keyboard_reaches_points_and_pins(visit, cars):
    page = visit(cars.glyph.stars(THREE, ncols=8))
    page.focus("#reset")
    for key, name in [
        ("Tab", cars.index[0]),
        ("ArrowRight", cars.index[1]),
        ("ArrowDown", cars.index[9]),
    ]:
        page.keyboard.press(key)
        assert cells(page, "#tip")[0][1] == name
    page.keyboard.press("Enter")
    expect(page.locator("#pins")).to_contain_text(cars.index[9])


def test_search(visit, cars):
    page = visit(cars.glyph.faces())
    page.fill("#search", "merc")
    assert page.inner_text("#status") == "7 of 32"
    assert page.locator(".row:not(.dim)").count() == 7
    expect(page.locator("#row-0 path").first).to_have_css("opacity", "0.13")


def test_pinned_rows_stand_side_by_side(visit, cars):
    page = visit(cars.glyph.faces(THREE))
    page.click("#row-5")
    page.click("#row-0")
    assert cells(page, "#pins")[1] == ["mpg (smile)", "18.1", "21"]
    page.get_by_label("Unpin Valiant").click()
    assert cells(page, "#pins")[1] == ["mpg (smile)", "21"]


def test_a_legend_entry_isolates_its_class(visit, penguins):
    page = visit(penguins.glyph.faces(MEASUREMENTS, color=gp.LDA("species")))
    entry = page.locator(".class", has_text="Gentoo")
    entry.click()
    assert page.locator(".row:not(.dim)").count() == 123
    entry.click()
    assert page.locator(".row.dim").count() == 0


def test_zoom_pan_and_reset(visit, cars):
    page = visit(cars.glyph.faces())
    glyph = page.locator("#row-12")
    start = glyph.bounding_box()
    glyph.hover()
    page.mouse.wheel(0, -400)
    page.wait_for_selector("#sheet[style]")
    zoomed = glyph.bounding_box()
    assert zoomed["width"] / start["width"] == pytest.approx(np.e, rel=0.02)
    x, y = zoomed["x"] + zoomed["width"] / 2, zoomed["y"] + zoomed["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y, steps=3)
    page.mouse.up()
    assert glyph.bounding_box()["x"] == pytest.approx(zoomed["x"] - 60, abs=1)
    expect(page.locator("#pins")).to_be_hidden()
    page.click("#reset")
    assert glyph.bounding_box() == pytest.approx(start, abs=0.5)


def test_markup_in_a_table_stays_text(visit):
    names = [
        "</script><script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "<!-- $svg &amp;",
    ]
    table = with_column([1, 2, 3], kind=names).rename(columns={"a": names[1]}).set_axis(names)
    page = visit(gp.stars(table, color="kind", title=names[0]))
    for row, name in enumerate(names):
        page.click(f"#row-{row}")
        page.hover(f"#row-{row}")
        assert cells(page, "#tip")[0][1] == name
    assert page.title() == names[0]
    assert page.locator("img").count() == 0


def test_two_in_a_notebook_do_not_interfere(visit, cars):
    frames = [cars.glyph.stars(THREE).interactive()._repr_html_() for _ in range(2)]
    page = visit('<meta charset="utf-8">' + "".join(frames))
    first, second = (page.frame_locator("iframe").nth(i) for i in (0, 1))
    first.locator("#search").fill("merc")
    expect(first.locator(".row.dim")).to_have_count(25)
    expect(second.locator(".row:not(.dim)")).to_have_count(32)


def test_the_page_holds_only_what_the_plot_uses(cars):
    page = cars.assign(note="secret").glyph.stars(THREE, rows=["Valiant"]).interactive().page
    assert "Valiant" in page
    assert not any(text in page for text in ("secret", "Datsun", "qsec"))


def test_too_many_rows_are_refused(tmp_path):
    with pytest.raises(gp.GlyphError, match=r"at most 5,000.*per_page"):
        gp.stars(np.ones((5001, 3)), by=False).save(tmp_path / "plot.html")
    assert not list(tmp_path.iterdir())
