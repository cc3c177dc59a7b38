"""Double presses, reloads, second tabs and slow replies, in headless Chromium."""

import pytest
from playwright.sync_api import expect

import exactcov as ec


def part(page, name):
    return page.locator(f"[data-part={name}]")


def check(page, name, text, verdict):
    field = part(page, name).locator("[name=text]")
    field.fill(text)
    field.press("Enter")
    expect(part(page, name).get_by_role("status")).to_contain_text(verdict)


def cells(page):
    return [cell.input_value() for cell in part(page, "full").locator(".grid input").all()]


def hold_first(page, pattern):
    """Keep the first such request waiting, and return the function that lets it go."""
    held = []
    page.route(pattern, lambda route: route.continue_() if held else held.append(route))

    def release():
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()

    return release


@pytest.fixture
def mastered(page, practice):
    for index in range(3):
        problem = practice.find_problem(f"steady-example.1.{index}")
        page.request.get("/")
        for each in problem.parts:
            typed = {"part": each.name, "text": each.answer}
            page.request.post(f"/problem/{problem.id}/answer", data=typed)


def test_a_repeated_request_is_charged_once(client, example):
    for action, body in [("hint", {}), ("answer", {"text": "3"})] * 3:
        reply = client.post(f"{example}/{action}", json={"part": "ratio"} | body).json()
    assert reply["parts"]["ratio"]["worth"].startswith("Worth 40%")


@pytest.mark.parametrize("how", ["double click", "Enter twice", "Enter held"])
def test_one_hint_is_taken_by(page, example, how):
    page.goto(example)
    ratio = part(page, "ratio")
    hint = ratio.get_by_role("button", name="Hint")
    expect(hint).to_have_accessible_description(
        "Worth 100% now; 50% after a wrong answer, or 80% after a hint."
    )
    if how == "Enter twice":
        hint.press("Enter")
        page.keyboard.press("Enter")
    elif how == "Enter held":
        hint.focus()
        page.keyboard.down("Enter")
        expect(ratio.locator(".hints li")).to_have_count(1)
        expect(hint).to_be_enabled()
        page.keyboard.down("Enter"), page.keyboard.up("Enter")
    else:
        hint.click()
        expect(ratio.locator(".hints li")).to_have_count(1)
        expect(hint).to_be_enabled()
        page.mouse.down(click_count=2), page.mouse.up(click_count=2)
    check(page, "ratio", "256/81", "Correct.")
    expect(ratio.locator(".worth")).to_contain_text("Earned 80%")
    hint.click()
    expect(ratio.locator(".hints li")).to_have_count(2)


def test_none_is_an_answer_only_when_it_is_ticked(page):
    page.goto(f"/problem/{ec.generate('what-a-constraint-fixes', seed=1).id}")
    form = page.locator("form.part").first
    first, none = form.get_by_role("checkbox").first, form.get_by_label("None of these")
    form.get_by_role("button", name="Check").click()
    expect(form.get_by_role("status")).to_contain_text("Nothing is ticked")
    first.press("Enter")
    page.reload()
    expect(first).to_be_checked()
    expect(form.locator(".worth")).to_contain_text("Worth 100%")
    none.check()
    expect(first).not_to_be_checked()
    form.get_by_role("button", name="Check").dblclick()
    expect(form.get_by_role("status")).to_contain_text("(none) is not right")
    page.reload()
    expect(none).to_be_checked()
    expect(form.locator(".worth")).to_contain_text("Worth 50%")


def test_a_solution_that_lowers_mastery_waits_for_a_yes(page, example, mastered):
    page.goto(example)
    expect(page.locator("#cost")).to_contain_text("from 88% to 44%")
    page.get_by_role("button", name="Show the solution").dblclick(delay=60)
    expect(page.get_by_role("dialog")).to_contain_text("from 88% to 44%")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.locator("#mastery")).to_contain_text("88%")
    page.get_by_role("button", name="Show the solution").click()
    page.get_by_role("button", name="Show it anyway").click()
    expect(page.locator("#solution")).to_be_focused()
    expect(page.locator("#summary")).to_contain_text("44%")


def test_whatever_was_typed_survives_a_reload_and_can_be_found_again(page, example, mastered):
    page.goto(example)
    with page.expect_response("**/begin"):
        part(page, "ratio").locator("[name=text]").fill("(4/3)^")
    part(page, "full").get_by_role("button", name="Use a grid").click()
    page.get_by_label("Row 1, column 2").first.fill("1,5")
    page.get_by_text("Check my own working").click()
    page.locator("#working textarea").fill("d = det(S)\nd = 191")
    page.get_by_role("button", name="Check each line").click()
    page.goto("/problem/steady-example.1.4")
    page.request.post("/problem/steady-example.1.4/solution", data={})
    page.goto("/")
    page.get_by_role("link", name="Continue").click()
    expect(part(page, "ratio").locator("[name=text]")).to_have_value("(4/3)^")
    expect(page.get_by_label("Row 1, column 2").first).to_be_visible()
    assert cells(page) == ["", "1,5", "", ""]
    expect(page.locator("#working textarea")).to_have_value("d = det(S)\nd = 191")
    expect(page.locator("#working .verdict")).to_contain_text("Line 2")
    page.locator("#working textarea").press("2")
    expect(page.locator("#working .result")).to_be_empty()


def test_the_grid_opens_with_the_answer_and_never_erases_it(page, example):
    page.goto(example)
    full = part(page, "full")
    switch, field = full.locator("[name=grid]"), full.locator("[name=text]")
    check(page, "full", "[2 1; 2/2 √4]", "Correct.")
    page.reload()
    switch.press("Enter")
    expect(field).to_be_hidden()
    assert cells(page) == ["2", "1", "2/2", "sqrt(4)"]
    expect(full.get_by_role("status")).to_contain_text("Correct.")
    switch.press("Enter")
    field.fill("S/n")
    switch.press("Enter")
    expect(full.get_by_text("The grid cannot show")).to_be_visible()
    assert cells(page) == [""] * 4
    switch.press("Enter")
    expect(field).to_have_value("S/n")


def test_a_table_pasted_into_a_cell_is_read_whole(page, example):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(example)
    page.evaluate("navigator.clipboard.writeText('2\\t1\\n1\\t2\\n')")
    part(page, "full").locator("[name=grid]").click()
    page.keyboard.press("ControlOrMeta+v")
    page.keyboard.press("Enter")
    expect(part(page, "full").get_by_role("status")).to_contain_text("Correct.")


def test_a_verdict_goes_when_an_earlier_answer_changes(page, example):
    page.goto(example)
    verdict = part(page, "ratio").get_by_role("status")
    check(page, "full", "[[2,1],[1,1]]", "Incorrect.")
    check(page, "ratio", "4^4", "Right method.")
    part(page, "full").locator("[name=text]").fill("[[2,1],[1,")
    expect(verdict.get_by_text("Right method.")).to_be_hidden()
    check(page, "full", "[[2,1],[1,2]]", "Correct.")
    expect(verdict).to_contain_text("changed an earlier answer")
    page.reload()
    expect(verdict).to_contain_text("changed an earlier answer")
    check(page, "ratio", "4^4", "Incorrect.")
    expect(part(page, "ratio").locator(".worth")).to_contain_text("Earned 100%")


def test_a_second_answer_sent_during_the_first_is_marked(page, example):
    page.goto(example)
    release, field = hold_first(page, "**/answer"), part(page, "ratio").locator("[name=text]")
    for text in ("3", "256/81"):
        field.fill(text)
        field.press("Enter")
    release()
    expect(part(page, "ratio").get_by_role("status")).to_contain_text("Correct.")
    expect(part(page, "ratio").locator(".worth")).to_contain_text("Earned 50%")


def test_a_page_catches_up_with_another_tab(page, example):
    page.goto(example)
    page.request.post(f"{example}/answer", data={"part": "ratio", "text": "3"})
    page.request.post(f"{example}/hint", data={"part": "ratio"})
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(part(page, "ratio").locator(".worth")).to_contain_text("Worth 40%")
    expect(part(page, "ratio").locator("[name=text]")).to_have_value("3")
    expect(part(page, "ratio").locator(".hints li")).to_have_count(1)


def test_the_calculator_keeps_its_groups_and_drops_a_result_with_its_input(page):
    page.goto("/calculator")
    steps = page.locator("#compare .steps")
    page.get_by_role("button", name="Remove the last").click()
    page.get_by_label("Size").fill("8")
    page.get_by_label("Scatter matrix").fill("16 8\n8 16")
    page.get_by_label("Restricted model").select_option("EEI")
    page.get_by_role("button", name="Compare").click()
    expect(steps).to_contain_text("25681")
    page.get_by_role("link", name="Notes").click()
    page.go_back()
    expect(steps).to_contain_text("25681")
    expect(page.get_by_label("Size")).to_have_value("8")  # and there is only one
    page.get_by_role("button", name="Add a group").click()
    expect(steps).to_be_empty()
    page.get_by_label("Size").last.fill("12")
    page.get_by_role("button", name="Remove the last").click()
    page.get_by_role("button", name="Add a group").click()
    page.reload()
    expect(page.get_by_label("Size").nth(1)).to_have_value("12")
    expect(page.get_by_label("Scatter matrix").nth(1)).to_have_value("")


def test_the_calculator_answers_the_last_press(page):
    page.goto("/calculator")
    release = hold_first(page, "**/decompose")
    for matrix in ("diag(49, 1)", "diag(121, 1)"):
        page.get_by_role("textbox", name="Matrix", exact=True).fill(matrix)
        page.get_by_role("button", name="Decompose").press("Enter")
    release()
    expect(page.locator("#decompose .steps")).to_contain_text("121")
    expect(page.locator("#decompose .steps")).not_to_contain_text("49")
