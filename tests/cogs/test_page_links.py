from bot.house import PublicViews
from bot.model.page_address import PageAddress
from tests.support.simulated import buttons, open_server, text


async def test_a_results_button_opens_its_unpublished_page(tmp_path):
    web = {"public_url": "dice.test", "port": 8080}
    async with open_server(tmp_path / "bot.db", web=web) as server:
        await server.start(target=10)
        await server.resign(server.alice)
        result = server.marked("Result")[-1]
        assert "Save to my account" not in buttons(result)
        await server.slash(server.alice, "war play")
        await server.click(server.alice, server.marked("Game", server.channel)[-1], "Flip all")
        views = PublicViews(server.house.views, server.settings)
        for message in (result, server.marked("Game", server.channel)[-1]):
            url = buttons(message)["Replay and check"].url
            page = PageAddress.read(url)
            assert await views.result(page.match_id, page.token)
            assert await views.result(page.match_id) is None
            answer = await server.slash(server.alice, "verify", link=url)
            assert text(answer.followups[0] if answer.followups else answer.response)[0] == "✅"


async def test_with_no_site_the_download_has_the_page_and_verify_takes_it_back(server):
    await server.start(target=10)
    await server.resign(server.alice)
    result = server.marked("Result")[-1]
    assert "Replay and check" not in buttons(result)
    answer = await server.click(server.alice, result, "Download record")
    record, page = answer.response.attachments
    assert (record.filename[-5:], page.filename[-5:]) == (".json", ".html")
    answer = await server.slash(server.bob, "verify", file=(page.filename, await page.read()))
    assert text(answer.followups[0] if answer.followups else answer.response)[0] == "✅"
