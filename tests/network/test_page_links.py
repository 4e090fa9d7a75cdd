"""A real result post leads to its page, and `verify` follows both, the first release's too."""

import json
import subprocess
import sys
from asyncio import to_thread

import httpx

from bot.web.server import open_web
from tests.support.network_table import match_id, open_network_table
from tests.support.ports import reserved_port
from tests.support.released_source import environment_for, extract_release


async def test_a_result_post_leads_to_its_page_and_its_record(tmp_path, bot, alice, verify):
    with reserved_port() as port:
        web = {"host": "127.0.0.1", "port": port, "public_url": f"http://localhost:{port}"}
        async with (
            open_network_table(tmp_path / "bot.db", bot, web=web) as table,
            open_web(table.house),
            httpx.AsyncClient(trust_env=False) as http,
        ):
            result = await table.play_out(await table.mention(alice, "daisy to 10"), alice)
            (link,) = result.links
            page = (await http.get(link)).raise_for_status().text
            assert 'id="verdict"' in page
            assert match_id(result) in page
            for source in (result.url, link):
                (verdict,) = await to_thread(verify, source, "--trust", bot.handle)
                assert verdict["checks"]["order"] == verdict["checks"]["referee"] == "passed"
            for words in ("verify", f"verify {link}"):
                assert "✓ I refereed this" in (await table.say(alice, result, words)).text

    release = extract_release(tmp_path)
    done = await to_thread(
        subprocess.run,
        [sys.executable, "-m", "bot", "verify", "--json", result.url],
        cwd=release,
        env=environment_for(release),
        capture_output=True,
        check=True,
    )
    assert json.loads(done.stdout)["checks"]["order"] == "passed"
