"""Two friends play a game on their own devices, which the host sets up on a third page."""

from live_class import CourseServer
from players import Game, serious_faults, skip_the_pause
from playwright.sync_api import expect


def test_friends_join_and_play_through_a_reload_and_a_bots_takeover(new_page, tmp_path):
    host, errors = new_page(), []
    pages = [new_page(), new_page(viewport={"width": 390, "height": 740})]
    with CourseServer(tmp_path) as server:
        for page in (host, *pages):
            page.on("pageerror", lambda error: errors.append(error))
        host.goto(f"{server.url}friends-autofit.html")
        host.get_by_role("button", name="Let friends join").click()
        link = host.get_by_role("link", name="Join from this computer too")
        for page in pages:
            page.goto(link.get_attribute("href"))
            page.get_by_role("button", name="Join", exact=True).click()
        expect(host.locator("#players li")).to_have_count(2)
        host.get_by_label("Board", exact=True).select_option("tiny")
        host.get_by_role("button", name="Start the game").click()

        for page in pages:
            expect(page.locator(".kg-player:has(.kg-card)")).to_contain_text("(you)")
        first, second = sorted(pages, key=lambda page: not page.locator(".kg-your-turn").count())
        expect(second.locator(".kg-question")).to_contain_text("Waiting for")
        expect(first.get_by_role("button", name="Undo")).to_have_count(0)
        assert serious_faults(first, "main") == serious_faults(host, "main") == []

        first.reload()
        game = Game(first)
        host.get_by_role("button", name="Let a bot play").nth(1).click()
        expect(second.locator(".table-news")).to_contain_text("A bot is playing for you")
        expect(first.locator(".table-news")).to_contain_text("A bot is playing for")
        while game.settle():
            skip_the_pause(first)
            game.moves.first.click()
        expect(host.locator(".summary")).to_contain_text("We have finished 1 game")

        second.get_by_role("button", name="Take my seat back").click()
        expect(first.locator(".table-news")).to_be_empty()
        game.press("Play again")
        expect(first.locator(".table-news")).to_contain_text("to press Play again")
        Game(second).press("Play again")
        expect(second.locator(".kg-your-turn")).to_be_visible()
    assert errors == []
