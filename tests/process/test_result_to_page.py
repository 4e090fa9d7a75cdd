"""From a real result on Discord to its page, in Chromium."""

from playwright.async_api import expect

from tests.support.browser import open_browser
from tests.support.discord_world import walk
from tests.support.ports import reserved_port


async def test_a_results_button_opens_a_page_that_replays_it_and_sees_a_change(host, discord):
    with reserved_port() as port:
        site = f"http://127.0.0.1:{port}"
        await host.start_bot(web__port=port, web__host="127.0.0.1", web__public_url=site)
    players = discord.user("alice"), discord.user("bob")
    opened = await discord.slash(players[0], "daisy challenge", user=players[1], target=100)
    await discord.click(players[1], opened.message, "Accept")
    board = await discord.message_with("Roll")
    for _ in range(3):
        [roller] = [each for each in players if f"<@{each.id}>, your turn" in board.text]
        await discord.click(roller, board, "Roll")
    await discord.resign(players[0], board)
    result = await discord.message_with("Rematch")
    [url] = [it["url"] for it in walk(result.components) if it.get("label") == "Replay and check"]

    async with open_browser() as browser:
        page = await browser.page()
        html = await (await page.goto(url)).text()
        assert await page.get_attribute("#verdict[data-ok]", "data-ok") == "true"
        assert "this site's key signed it" in await page.inner_text("#verdict")
        assert not [it for each in players for it in (each.name, str(each.id)) if it in html]
        await page.wait_for_function("() => document.querySelector('img.card').naturalWidth > 0")

        async with page.expect_download() as download:
            await page.get_by_role("link", name="Download").click()
        assert '"winner": 2' in (await (await download.value).path()).read_text()

        await page.get_by_role("slider").fill("1")
        for _ in range(3):
            await page.get_by_role("button", name="Step").click()
            await expect(page.locator(".told")).to_contain_text("rolls a")
        await expect(page.locator(".tile").last).to_contain_text("winner")

        # A reversed forfeit breaks no rule, so only the signature can show it.
        changed = html.replace('"winner": 2', '"winner": 1')
        await page.route(url, lambda route: route.fulfill(body=changed, content_type="text/html"))
        await page.reload()
        assert await page.get_attribute("#verdict[data-ok]", "data-ok") == "false"
        assert "signature" in await page.inner_text("#verdict")
        assert await page.inner_text("h1") == "No result to rely on"
        await expect(page.locator("img.card")).to_be_hidden()

        copy = host.folder / "match.html"
        status, said = await host.finish(
            "verify", "--html", copy, url, allow_private_hosts=True, bluesky__plc=site
        )
        assert status == 0, said
        await page.goto(copy.as_uri())
        assert await page.get_attribute("#verdict[data-ok]", "data-ok") == "true"
