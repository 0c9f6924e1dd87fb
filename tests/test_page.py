"""The HTML page, in a real browser."""

import os
import re
import shutil

import geopandas
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
import shapely
from looking import MEASUREMENTS, THREE, glyph_centers, with_column
from playwright.sync_api import expect, sync_playwright
from synthetic import kinds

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


def tip(page):
    return {"": page.inner_text("#tip > b"), **dict(cells(page, "#tip"))}


def pinned(page):
    return [line[0].lstrip("\xd7") for line in cells(page, "#pins tbody")]


def middle(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def on_screen(page, plot, points):
    """From pixels of the matplotlib figure to those of the page."""
    unit, left, top = page.evaluate(
        """() => { const {a, e, f} = document.querySelector(".sheet > svg").getScreenCTM();
                   return [a, e, f]; }"""
    )
    points = (np.conj(points) + 1j * plot.figure.bbox.height) * 72 / plot.figure.dpi
    return [[each.real, each.imag] for each in points * unit + complex(left, top)]


def names_at(page, places):
    return page.evaluate(
        """places => places.map(([clientX, clientY]) => {
             const event = new PointerEvent("pointermove", {clientX, clientY});
             document.getElementById("view").dispatchEvent(event);
             return document.querySelector("#tip:not([hidden]) > b")?.textContent; })""",
        places,
    )


def click_row(page, row):
    page.mouse.click(*middle(page, f"#row-{row}"))


def lit(page):
    return page.locator(".row:not(.dim)").evaluate_all("rows => rows.map(row => row.ariaLabel)")


def is_within(page, selector, frame=None):
    box = page.locator(selector).first.bounding_box()
    frame = frame or {"x": 0, "y": 0, **page.viewport_size}
    return all(
        frame[start] <= box[start] and box[start] + box[size] <= frame[start] + frame[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def zoom_at(page, place, steps=2):
    page.mouse.move(*place)
    page.mouse.wheel(0, -400 * steps)
    page.wait_for_selector(".zoomed")


def test_hovering_shows_the_rows_real_values(visit, draw_apart, cars):
    page = visit(draw_apart(cars, THREE, x="disp", y="qsec", color="cyl"))
    page.mouse.move(*middle(page, "#row-5"))
    assert list(tip(page).values()) == ["Valiant", "18.1", "105", "3.46", "225", "20.22", "6"]
    page.mouse.move(2, 2)
    expect(page.locator("#tip")).to_be_hidden()


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"layout": "pca"},
        {"layout": "similar"},
        {"group": "region", "sort": "murder"},
        {"layout": "discriminant", "color": gp.LDA("region")},
        {"x": "longitude", "y": "latitude", "size": "income"},
        {"layout": "pca", "dodge": True},
    ],
    ids=lambda options: "+".join(map(str, options.values()))[:20],
)
def test_every_centre_names_its_row(visit, states, options):
    plot = states.glyph.stars(list(states)[4:], **options)
    page = visit(plot)
    assert names_at(page, on_screen(page, plot, glyph_centers(plot))) == list(states.index)


@pytest.mark.parametrize(
    "options",
    [{"by": ["cyl", "gear"]}, {"by": gp.Bins(4), "x": "disp", "y": "qsec"}],
    ids=["table", "bins"],
)
def test_every_summarys_centre_gives_its_count(visit, cars, options):
    plot = cars.glyph.stars(THREE, **options)
    page = visit(plot)
    centers = glyph_centers(plot)
    for center, count in zip(*np.unique(centers, return_counts=True), strict=True):
        names_at(page, on_screen(page, plot, np.array([center])))
        assert tip(page)["rows"] == str(count)


def test_every_centre_on_a_map_names_its_row(visit, states):
    shapes = shapely.buffer(shapely.points(states[["longitude", "latitude"]]), 0.4)
    land = geopandas.GeoDataFrame(states[["income", "murder", "frost"]], geometry=shapes)
    plot = gp.stars(land, layout="map")
    page = visit(plot)
    assert names_at(page, on_screen(page, plot, glyph_centers(plot))) == list(states.index)


def test_a_clear_stretch_of_a_spiders_line_names_its_row(visit, cars):
    plot = cars.head(30).glyph.spider()
    page = visit(plot)
    tips = glyph_centers(plot)[0] + plot.artist.tips()
    points = (0.63 * tips + 0.37 * np.roll(tips, -1, axis=1)).ravel()
    owners = cars.index[:30].repeat(tips.shape[1])
    is_clear = np.array([len(plot.artist.glyphs_at(each)) <= 2 for each in points])
    is_clear &= (np.abs(points[:, None] - points) < 1).sum(axis=1) == 1
    assert is_clear.sum() > 15
    assert names_at(page, on_screen(page, plot, points[is_clear])) == list(owners[is_clear])


def test_a_spiders_highlight_leaves_its_gap(visit):
    page = visit(gp.spider(with_column([np.nan, 5, 3], d=[1, 2, 3])))
    page.focus("#reset")
    page.keyboard.press("Tab")
    assert tip(page)["a"] == "missing"
    box = page.locator("#overlay .pointed").bounding_box()
    hub = page.evaluate("JSON.parse(data.textContent)[0].centers[0][0]")
    scale, left = page.evaluate("(({a, e}) => [a, e])(view.querySelector('svg').getScreenCTM())")
    assert box["x"] + box["width"] < hub * scale + left + 6


def test_faded_glyphs_leave_the_pointer_to_the_lit_one(visit, states):
    page = visit(states.glyph.stars(list(states)[4:], layout="pca"))
    page.fill("#search", "iowa")
    x, y = middle(page, "#row-14")
    assert set(names_at(page, [[x + dx, y + dy] for dx in (-9, 9) for dy in (-9, 9)])) == {"Iowa"}
    page.mouse.click(x, y)
    assert pinned(page) == ["Iowa"]


@pytest.mark.parametrize("size", [(1280, 720), (390, 720)])
def test_a_long_tooltip_keeps_its_values_and_its_prediction(visit, size):
    table = pd.DataFrame(np.random.default_rng(0).random((90, 60))).add_prefix("measurement ")
    table = table.assign(kind=list("abc") * 30, half=[1, 2] * 45).add_prefix("x" * 42, axis=0)
    page = visit(gp.stars(table, color=gp.KNN("kind"), group="half", label=False))
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    page.mouse.move(*middle(page, "#row-1"))
    assert is_within(page, "#tip")
    assert is_within(page, "#tip td", page.locator("#tip").bounding_box())
    assert (tip(page)["half"], tip(page)["true kind"]) == ("2", "b")
    assert ("measurement 59" in tip(page)) == (size[0] > 1000)


def test_every_panel_responds_and_a_legend_isolates_its_own_class(visit, penguins):
    axes = plt.figure(figsize=(14, 5)).subplots(1, 3)
    birds = penguins[::12]
    plot = birds.glyph.stars(MEASUREMENTS, color="species", ax=axes[0])
    birds.query("species != 'Adelie'").glyph.faces(MEASUREMENTS, color="species", ax=axes[1])
    birds.glyph.pies(MEASUREMENTS, color="island", ax=axes[2]).artist.set_rasterized(True)
    page = visit(plot)
    page.mouse.move(*middle(page, "#row-29"))
    assert tip(page)["species"] == "Gentoo"
    page.locator(".class", has_text="Gentoo").last.click()
    gentoos = [str(row) for row in birds.index[birds.species == "Gentoo"]]
    assert sorted(lit(page)) == sorted([*gentoos, *gentoos, *map(str, birds.index)])
    assert axes[2].collections[0].get_rasterized()


def test_every_page_is_there_and_a_search_turns_to_it(visit, cars):
    page = visit(cars.glyph.stars(THREE, per_page=12))
    page.click("#next")
    page.mouse.move(*middle(page, "#row-12"))
    assert tip(page)[""] == cars.index[12]
    page.fill("#search", "volvo")
    assert page.inner_text("#page-number") == "3 of 3"
    assert visit(cars.glyph.stars(THREE, per_page=12, page=3)).locator(".row").count() == 8


def test_zoom_keeps_the_guides_brings_labels_and_ticks_true_values(visit, penguins):
    birds = penguins.dropna().add_prefix("bird ", axis=0)
    plot = birds.glyph.stars(MEASUREMENTS, x=MEASUREMENTS[0], y=MEASUREMENTS[3], color="species")
    page = visit(plot)
    guides = page.locator("text", has_text=re.compile("^(Gentoo|bill_depth_mm|body_mass_g)$"))
    before = [each.bounding_box() for each in guides.all()]
    zoom_at(page, middle(page, "#row-0"))
    assert [each.bounding_box() for each in guides.all()] == before
    texts = page.locator("#overlay text").evaluate_all(
        "all => all.map(t => [t.textContent, +t.getAttribute('x'), t.getAttribute('text-anchor')])"
    )
    assert sum(text.startswith("bird") for text, _, _ in texts) > 3
    ticks = [(x, float(text)) for text, x, anchor in texts if anchor == "middle" and text < "a"]
    assert np.interp(middle(page, "#row-0")[0], *zip(*ticks, strict=True)) == pytest.approx(
        39.1, abs=0.02
    )


def test_zoom_pan_and_reset(visit, cars):
    page = visit(cars.glyph.faces())
    glyph = page.locator("#row-12")
    start = glyph.bounding_box()
    zoom_at(page, middle(page, "#row-12"), 1)
    zoomed = glyph.bounding_box()
    assert zoomed["width"] / start["width"] == pytest.approx(np.e, rel=0.02)
    x, y = middle(page, "#row-12")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y, steps=3)
    page.mouse.up()
    assert glyph.bounding_box()["x"] == pytest.approx(zoomed["x"] - 60, abs=1)
    expect(page.locator("#drawer")).to_be_hidden()
    page.click("#reset")
    assert glyph.bounding_box() == pytest.approx(start, abs=0.5)


def test_a_search_steps_through_its_matches_best_first_and_shows_each(visit, states):
    page = visit(states.rename({"Ohio": "São Paulo"}).glyph.stars(list(states)[4:]))
    zoom_at(page, middle(page, "#row-49"))
    page.fill("#search", "kansas")
    assert page.inner_text("#status") == "2 of 50"
    assert is_within(page, "#row-15")
    for name, row in (("Kansas", 15), ("Arkansas", 3), ("Kansas", 15)):
        page.keyboard.press("Enter")
        assert tip(page)[""] == name
        x, y = middle(page, f"#row-{row}")
        box = page.locator("#tip").bounding_box()
        assert is_within(page, f"#row-{row}")
        assert not (0 < x - box["x"] < box["width"] and 0 < y - box["y"] < box["height"])
    page.fill("#search", "sao")
    assert lit(page) == ["São Paulo"]


def test_a_match_among_thousands_is_ringed(visit):
    page = visit(gp.stars(np.random.default_rng(0).random((2000, 3))))
    page.fill("#search", "1234")
    assert page.locator(".found").bounding_box()["width"] > 25
    assert middle(page, ".found") == pytest.approx(middle(page, "#row-1234"), abs=1)


def test_pins_move_nothing_keep_their_names_and_clear_at_once(visit, cars):
    page = visit(cars.glyph.faces())
    place = middle(page, "#row-5")
    page.mouse.dblclick(*place)
    assert middle(page, "#row-5") == place
    click_row(page, 0)
    assert pinned(page) == ["Valiant", "Mazda RX4"]
    assert [line[1] for line in cells(page, "#pins")] == ["mpg (smile)", "18.1", "21"]
    page.set_viewport_size({"width": 400, "height": 700})
    page.evaluate("pins.scrollLeft = 500")
    assert is_within(page, "#pins tbody th")
    page.get_by_label("Unpin Valiant").click()
    assert pinned(page) == ["Mazda RX4"]
    page.click("#clear")
    expect(page.locator("#drawer")).to_be_hidden()


def test_copied_labels_stay_text(visit):
    table = with_column([1, 2]).assign(c=[-0.5, -1.5])
    page = visit(gp.stars(table.set_axis(["=1+1", "two\nlines"]), key=False))
    click_row(page, 0)
    click_row(page, 1)
    page.evaluate("addEventListener('copy', e => window.copied = e.clipboardData.getData('text'))")
    page.click("#copy")
    assert page.evaluate("copied") == '\ta\tb\tc\n\'=1+1\t1\t0.5\t-0.5\n"two\nlines"\t2\t1.5\t-1.5'


def test_the_keyboard_reaches_points_and_pins(visit, cars):
    page = visit(cars.glyph.stars(THREE, ncols=8))
    page.focus("#reset")
    for key, row in [("Tab", 0), ("ArrowRight", 1), ("ArrowDown", 9)]:
        page.keyboard.press(key)
        assert tip(page)[""] == cars.index[row]
    page.keyboard.press("Enter")
    assert pinned(page) == [cars.index[9]]


def test_the_arrows_reach_every_row_and_keep_it_in_view(visit, cars):
    page = visit(cars.glyph.stars(layout="pca"))
    zoom_at(page, middle(page, "#row-18"))
    page.focus("#reset")
    page.keyboard.press("Tab")
    assert is_within(page, "#row-0")
    seen = set()
    for key in ["ArrowLeft"] * 31 + ["ArrowRight"] * 31:
        page.keyboard.press(key)
        seen.add(page.inner_text("#tip > b"))
    assert seen == set(cars.index)


def test_a_legend_entry_isolates_its_class_by_click_or_space(visit, cars):
    page = visit(cars.glyph.faces(THREE, color="cyl"))
    entry = page.locator(".class", has_text="4")
    entry.click()
    assert sorted(lit(page)) == sorted(cars.index[cars.cyl == 4])
    expect(page.locator("#row-0 path").first).to_have_css("opacity", "0.13")
    entry.press("Space")
    assert len(lit(page)) == 32


def test_a_grid_is_sorted_within_its_blocks_and_labels_follow(visit, cars):
    cars.loc["Valiant", "wt"] = np.nan
    page = visit(cars.glyph.stars(THREE, group="am"))
    page.select_option("#sort", label="wt")
    page.click("#reverse")
    places = [middle(page, f"#row-{row}") for row in range(32)]
    order = sorted(range(32), key=lambda row: (round(places[row][1] / 9), places[row][0]))
    wanted = cars.sort_values(["am", "wt"], ascending=[True, False], kind="stable").index
    assert list(cars.index[order]) == list(wanted)
    assert names_at(page, places) == list(cars.index)
    x, y = middle(page, 'text:text-is("Valiant")')
    assert x == pytest.approx(places[5][0], abs=2)
    assert 0 < y - places[5][1] < 80


def test_a_phone_taps_and_pinches(browser, tmp_path, cars):
    cars.glyph.stars(per_page=20).save(tmp_path / "plot.html")
    page = browser.new_page(viewport={"width": 390, "height": 720}, has_touch=True, is_mobile=True)
    page.goto((tmp_path / "plot.html").as_uri())
    assert all(is_within(page, f"#{name}") for name in ("search", "sort", "next", "reset"))
    x, y = middle(page, "#row-7")
    page.touchscreen.tap(x, y)
    assert tip(page)["mpg"] == "24.4"
    assert is_within(page, "#tip")
    before = page.locator("#row-7").bounding_box()["width"]
    fingers = page.context.new_cdp_session(page)
    for kind, gap in (("touchStart", 20), ("touchMove", 40), ("touchMove", 60)):
        points = [{"x": x, "y": y + side * gap, "id": i} for i, side in enumerate((-1, 1))]
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert page.locator("#row-7").bounding_box()["width"] == pytest.approx(3 * before, rel=0.05)
    page.close()


def test_a_dark_style_makes_a_dark_page(visit, cars):
    with plt.style.context("dark_background"):
        plot = cars.glyph.stars(THREE)
    page = visit(plot)
    click_row(page, 0)
    expect(page.locator("body")).to_have_css("background-color", "rgb(0, 0, 0)")
    expect(page.locator("#overlay .pinned")).to_have_css("stroke", "rgb(255, 255, 255)")


def test_a_million_rows_make_a_small_page_of_summaries(visit):
    table = pd.DataFrame(np.arange(3_000_000).reshape(3, -1).T % 1000, columns=list("abc"))
    plot = gp.stars(table, by=pd.Series(np.arange(1_000_000) // 250_000, name="part"), key=False)
    assert len(plot.interactive().page) < 200_000
    page = visit(plot)
    page.mouse.move(*middle(page, "#row-2"))
    assert (tip(page)["rows"], tip(page)["a"]) == ("250,000", "499.5 (249.75 to 749.25)")


def test_markup_in_a_table_stays_text(visit):
    names = [
        "</script><script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "<!-- $svg &amp;",
    ]
    table = with_column([1, 2, 3], kind=names).rename(columns={"a": names[1]}).set_axis(names)
    page = visit(gp.stars(table, color="kind", title=names[0], key=False))
    for row, name in enumerate(names):
        click_row(page, row)
        assert tip(page)[""] == name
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


def test_sorting_an_overview_leaves_the_outliers_by_their_words(visit):
    table = kinds([3000, 2000, 1000], width=3, tails=False)[0]
    table.loc[5, "v1"], table.loc[9, "v1"] = 900, -50
    plot = table.glyph.bars()
    page = visit(plot)
    spots = on_screen(page, plot, plot.artist.centers())
    assert names_at(page, spots) == ["Cluster 1", "Cluster 2", "Cluster 3", "Row 5", "Row 9"]
    page.select_option("#sort", label="v1")
    assert names_at(page, spots)[2:] == ["Cluster 2", "Row 5", "Row 9"]
