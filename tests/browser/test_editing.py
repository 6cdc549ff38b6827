"""A board is edited and saved in the browser, and its file gives the same figures."""

from playwright.sync_api import expect

import kidsgames as kg


def settled(page):
    expect(page.locator(".kg-figures")).to_have_attribute("aria-busy", "false", timeout=60_000)
    return page.locator(".kg-figures").inner_text()


def save(page, name):
    page.get_by_label("File", exact=True).last.fill(name)
    page.get_by_role("button", name="Save", exact=True).click()


def test_a_park_with_exact_figures(page, lab):
    (lab.course / "park.toml").write_text("precious")
    lab.run_cells(page, "import kidsgames as kg\nkg.edit_board(kg.Looping('tiny'))")
    page.locator("[data-square='5']").click()
    expect(page.get_by_role("group", name="Square 5")).to_be_visible()
    page.get_by_label("Balloon", exact=True).select_option("any")
    expect(page.locator(".kg-board svg")).to_contain_text("?")
    page.get_by_role("button", name="Add a square after it").click()
    expect(page.locator("[data-square='8']")).to_be_visible()
    page.get_by_label("yellow back10").fill("1")
    page.keyboard.press("Enter")
    save(page, "park.toml")
    expect(page.get_by_text("park.toml exists already.")).to_be_visible()
    assert (lab.course / "park.toml").read_text() == "precious"
    page.get_by_role("button", name="Replace it").click()
    expect(page.get_by_text("Saved as park.toml.")).to_be_visible()

    game, shown = kg.Looping(lab.course / "park.toml", first=0), settled(page)
    assert (game.board.exit, game.board.balloons[5], len(game.board.decks[0])) == (8, "any", 3)
    assert f"{float(kg.turns(game, 'hoarder').mean):.3f} (exact)" in shown
    assert f"Seat 0 wins: {float(kg.win_chances(game, 'hoarder')[0]):.2%} (exact)" in shown


def test_a_circuit_with_simulated_figures(page, lab):
    lab.run_cells(page, "import kidsgames as kg\nkg.edit_board(kg.Autofit('small'))")
    page.locator("[data-square='14']").click()
    expect(page.get_by_role("group", name="Square 14")).to_be_visible()
    page.get_by_role("button", name="Add a side road from here").click()
    expect(page.locator("[data-square='B3']")).to_be_visible()
    save(page, "circuit")
    expect(page.get_by_text("Saved as circuit.toml.")).to_be_visible()
    run = kg.simulate(kg.Autofit(lab.course / "circuit.toml"), "simple", games=4_000, seed=1)
    assert f"Mean turns: {run.mean:.2f} ± " in settled(page)
    assert "Each ± is a 95% margin." in settled(page)
