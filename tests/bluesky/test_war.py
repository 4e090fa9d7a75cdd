import re

from tests.support.publishing_bench import open_bench, text

LONG_ASKS = [
    f"war — {cards} war cards, aces low, split on bust, cap {cap}, jokers on"
    for cards in (1, 2)
    for cap in (26, 52)
]


async def test_with_no_referee_nothing_waits_for_one(tmp_path):
    async with open_bench(tmp_path) as bench:
        told = text(await bench.post("ann", LONG_ASKS[0]))
        assert "has no referee" in told
        own_game = re.search("“(war new .*)”", text(await bench.post("ann", "war — aces low")))[1]
        assert "aces low" in text(await bench.post("ann", own_game))
        assert "referee" not in text(await bench.post("ann", "war — add dragons"))
        assert "war new" in text(await bench.post("ann", "war rules"))


async def test_every_item_of_a_list_is_on_one_of_its_pages(tmp_path):
    async with open_bench(tmp_path, war={"refs": ["rita.test"]}) as bench:
        for number, ask in enumerate(LONG_ASKS):
            await bench.post("ann", ask)
            await bench.post("sam", f"war — {number} {'dragons ' * 25}")
        for name, words, wanted in (
            ("rita", "war proposals", 8),
            ("ann", "war proposals", 8),
            ("rita", "war wishes", 4),
        ):
            pages = [text(await bench.post(name, words))]
            while more := re.search("More: “(.*)”", pages[-1]):
                pages.append(text(await bench.post(name, more[1])))
            assert len(set(re.findall(r"^#\d+", "\n".join(pages), re.M))) == wanted, pages


async def test_status_stats_and_verify_know_about_war(tmp_path):
    async with open_bench(tmp_path) as bench:
        assert "haven't played WAR" in text(await bench.post("ann", "war status"))
        pledge = await bench.post("ann", "war new cap at 52")
        flipped = await bench.post("ann", "flip", under=pledge)
        assert "after 1 round" in text(await bench.post("ann", "status"))
        assert "once it is over" in text(await bench.post("ann", "war verify"))
        result = text(await bench.post("ann", "flip all", under=flipped))
        assert "The deal matches the pledge" in result
        assert re.search(r"WAR: \d won, \d lost", text(await bench.post("ann", "stats")))
        assert "✓" in text(await bench.post("ann", "war verify"))
