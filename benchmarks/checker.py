"""How long the browser's checker takes in Chromium, on a page that has just loaded it."""

import asyncio
import json
from statistics import median

from bot.games.strategy import Level
from bot.games.war.rules import Rules
from bot.records.signature import sign
from bot.records.war.write import write_state
from tests.support.browser import open_browser
from tests.support.changed_records import war_state
from tests.support.checker import serve_checker
from tests.support.records import KEY, play_sevenup, played_record

TIMED_CHECK = """async (text) => {
  const { checkRecord } = await import("/check.js");
  const { readRecords } = await import("/reading.js");
  const start = performance.now();
  const { ok } = await checkRecord(readRecords(text)[0]);
  return [ok, performance.now() - start];
}"""


async def measure():
    records = {
        "Daisy to 50": played_record(),
        "Daisy to 100, perfect bot": played_record(level=Level.PERFECT, target=100),
        "Daisy to 1,000, with rechains": played_record(target=1000, bank_at=60),
        "Seven-Up": play_sevenup().record(),
        "WAR": write_state(war_state(0, Rules())),
    }
    lines = []
    async with open_browser() as browser:
        page = await browser.page()
        await page.route("**/*", serve_checker)
        for name, record in records.items():
            times = []
            for _ in range(5):
                await page.goto("https://daisychain.test/")
                is_ok, took = await page.evaluate(TIMED_CHECK, json.dumps(sign(record, KEY)))
                assert is_ok
                times.append(took)
            lines.append(f"Checking {name}: median {median(times):.0f}, worst {max(times):.0f} ms")
    return lines


def run():
    return asyncio.run(measure())
