"""The real pages in headless Chromium."""

import re

import pytest
from playwright.sync_api import expect

import exactcov as ec
from exactcov.problems import ProblemSet
from exactcov.render import document
from exactcov.tutor import StudentSheet, chosen


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def test_a_wrong_answer_a_hint_and_a_right_answer_by_keyboard(page, example):
    page.goto(example)
    ratio = page.locator("[data-part=ratio]")
    verdict = ratio.get_by_role("status")
    page.get_by_label("Answer to part c").focus()
    page.keyboard.type("(3/4)^")
    expect(ratio.locator(".preview")).to_contain_text("Not readable yet")
    press(page, "Enter")
    expect(verdict).to_contain_text("did not count")
    page.keyboard.type("4")
    expect(ratio.locator(".preview msup mfrac")).to_have_text("34")
    press(page, "Enter")
    expect(verdict).to_contain_text("Incorrect. That is upside down")
    press(page, "Tab", "Tab", "Enter")
    expect(ratio.locator(".hints li")).to_have_count(1)
    press(page, "Shift+Tab", "Shift+Tab")
    page.keyboard.type("256/81\n")
    expect(verdict).to_contain_text("✓ Correct.")

    page.reload()
    expect(verdict).to_contain_text("✓ Correct.")
    expect(ratio.locator(".hints li")).to_have_count(1)
    page.get_by_role("button", name="Show the solution").press("Enter")
    expect(page.locator("#solution")).to_be_focused()
    expect(page.locator("#summary")).to_contain_text("Finished, with a score of 13%")
    page.get_by_role("button", name="Another like this").press("Enter")
    expect(page.locator("#solution")).to_be_hidden()
    page.get_by_role("link", name="Progress").press("Enter")
    expect(page.get_by_text("Weak, 7%")).to_be_visible()


def test_a_matrix_in_a_grid_and_ones_own_working(page, example):
    page.goto(example)
    full = page.locator("[data-part=full]")
    full.get_by_role("button", name="Use a grid").click()
    for cell, entry in zip(
        full.locator(".grid input").all(), ["2", "1,0", "2/2", "√4"], strict=True
    ):
        cell.fill(entry)
    press(page, "Enter")
    expect(full.get_by_role("status")).to_contain_text("Correct.")
    page.get_by_text("Check my own working").click()
    page.locator("#working textarea").fill("d = det(S)\n<b>d</b>\nd = 192\nd/64 = 4")
    page.get_by_role("button", name="Check each line").click()
    expect(page.locator("#working .verdict")).to_contain_text("Line 4 is false")
    expect(page.locator("#working .lines")).to_contain_text("<b>d</b>")


def test_a_pasted_print_keeps_its_rows_in_a_one_line_field(page, example):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(example)
    printed = "ans =\n\n   1.0e+03 *\n\n    0.0020    0.0010\n    0.0010    0.0020\n"
    page.evaluate("text => navigator.clipboard.writeText(text)", printed)
    full = page.locator("[data-part=full]")
    full.locator("[name=text]").focus()
    press(page, "ControlOrMeta+v", "Enter")
    expect(full.get_by_role("status")).to_contain_text("Correct.")


def test_a_choice_is_answered_by_ticking(page, practice):
    drawn = (family.draw(1) for family in practice.families)
    problem = next(problem for problem in drawn if problem.parts[0].kind == "choice")
    page.goto(f"/problem/{problem.id}")
    for letter in chosen(problem.parts[0]):
        page.locator(f"form.part >> nth=0 >> [value={letter}]").check()
    page.get_by_role("button", name="Check", exact=True).first.click()
    expect(page.get_by_role("status").first).to_contain_text("Correct.")


def test_the_explorer_follows_its_sliders(page):
    page.goto("/explorer")
    expect(page.locator(".model")).to_have_text("EEV")
    page.locator("#angle2").focus()
    press(page, *["ArrowLeft"] * 3)
    expect(page.locator(".model")).to_have_text("EEI")
    page.locator("#volume2").press("End")
    expect(page.locator(".model")).to_have_text("VEI")
    expect(page.locator("#matrices2 mtable").first).to_have_text("8002")
    assert float(page.locator(".component2 ellipse").get_attribute("rx")) == pytest.approx(
        40 * 8**0.5
    )
    page.reload()
    expect(page.locator(".model")).to_have_text("VEI")


def test_the_calculator_shows_checked_steps_and_names_a_fault(page):
    page.goto("/calculator")
    page.get_by_role("textbox", name="Matrix", exact=True).fill("4\t2\n1\t3")
    page.get_by_role("button", name="Decompose").click()
    expect(page.locator("#decompose").get_by_role("status")).to_contain_text("not symmetric")
    page.get_by_role("button", name="Remove the last").click()
    page.get_by_label("Size").fill("8")
    page.get_by_label("Scatter matrix").fill("16 8\n8 16")
    page.get_by_label("Restricted model").select_option("EEI")
    page.get_by_role("button", name="Compare").click()
    expect(page.locator(".display", has_text="25681").get_by_label("checked")).to_be_visible()
    with page.expect_download() as saving:
        page.get_by_role("button", name="LaTeX").click()
    assert saving.value.suggested_filename == "worked.tex"
    assert r"\frac{256}{81}" in saving.value.path().read_text()


def test_a_wide_formula_shrinks_on_a_phone_and_a_wider_one_scrolls_by_keyboard(page, example):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(example)
    reading = page.locator("[data-part=ratio] .preview .scrolls")
    page.get_by_label("Answer to part c").fill("+".join(["1234"] * 6))
    expect(reading.locator("math")).to_have_attribute("style", re.compile("--fit"))
    assert reading.evaluate("box => box.scrollWidth <= box.clientWidth")
    page.get_by_label("Answer to part c").fill("+".join(["1234"] * 20))
    expect(reading).to_have_attribute("tabindex", "0")
    assert "Scroll sideways" in reading.evaluate("box => getComputedStyle(box, '::after').content")


def test_a_handout_shades_the_edge_of_a_formula_only_if_it_is_cut_off(browser):
    sheet = StudentSheet(None, (ec.generate("proof-of-the-estimate", seed=1),))
    handout = document(ProblemSet(sheets=(sheet,)), ".html", content="solutions")
    with browser.new_context(viewport={"width": 280, "height": 640}) as context:
        page = context.new_page()
        page.set_content(handout.decode())
        page.evaluate("document.fonts.ready")
        page.screenshot()  # which waits for a frame
        boxes = page.locator(".links").evaluate_all(
            "all => all.map(e => [e.scrollWidth > e.clientWidth, getComputedStyle(e).boxShadow])"
        )
    assert {(cut, shade != "none") for cut, shade in boxes} == {(True, True), (False, False)}


def test_a_grid_of_three_columns_fits_a_phone(page, practice):
    page.set_viewport_size({"width": 320, "height": 640})
    family = next(family for family in practice.families if family.name == "decompose-3x3")
    page.goto(f"/problem/{family.draw(1).id}")
    part = page.locator("[data-part=shape]")
    part.get_by_role("button", name="Use a grid").click()
    cell, card = part.locator(".grid input").last.bounding_box(), part.bounding_box()
    assert cell["x"] + cell["width"] < card["x"] + card["width"] <= 320


def test_pages_fit_a_phone_and_brackets_stretch(page, example):
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme="dark")
    for address in ["/", "/notes", "/progress", "/explorer?angle2=15", "/calculator", example]:
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, address
    assert page.evaluate("document.fonts.load('1em \"Exactcov Math\"').then(f => f.length)") == 1
    bracket, table = (page.locator(f".statement {it}").first for it in ('mo:text("[")', "mtable"))
    assert bracket.bounding_box()["height"] > 0.8 * table.bounding_box()["height"]


def test_a_handout_draws_every_formula_with_the_font_inside_it(browser):
    problems = tuple(family.draw("font") for family in ec.families())
    handout = document(
        ProblemSet(sheets=(StudentSheet(None, problems),)), ".html", content="solutions"
    )
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(handout.decode())
        page.evaluate("document.fonts.ready")
        # One token of each spelling is enough.
        page.locator("mi, mn, mo, mtext").evaluate_all(
            "all => new Map(all.map(e => [e.outerHTML, e])).forEach(e => e.classList.add('asked'))"
        )
        tools = context.new_cdp_session(page)
        tools.send("DOM.enable"), tools.send("CSS.enable")
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        tokens = tools.send("DOM.querySelectorAll", {"nodeId": root, "selector": ".asked"})
        fonts = [
            font
            for token in tokens["nodeIds"]
            for font in tools.send("CSS.getPlatformFontsForNode", {"nodeId": token})["fonts"]
        ]
        bracket = page.locator("mo:has(+ mtable)").first.bounding_box()["height"]
        table = page.locator("mo + mtable").first.bounding_box()["height"]
    assert len(fonts) > 50 and all(font["isCustomFont"] for font in fonts)
    assert bracket > 0.85 * table
