from tests.support.simulated import text


async def test_one_persons_clicks_are_limited_and_nobody_elses(server):
    await server.start()
    answers = [
        text((await server.carol.click(server.board(), label="Roll")).response) for _ in range(70)
    ]
    assert ["too fast" in each for each in answers] == [False] * 60 + [True] * 10
    assert "too fast" in text((await server.carol.slash(server.channel, "daisy solo")).response)

    before = text(server.board())
    await server.up().click(server.board(), label="Roll")
    assert text(server.board()) != before
    server.clock.advance(1)
    assert "too fast" not in text((await server.carol.slash(server.channel, "help")).response)
