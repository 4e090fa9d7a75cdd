"""A match's page as the server sends it, before any script has run."""

import json
import re
from html import unescape
from urllib.parse import unquote

from bot.games.glazes import GLAZES
from bot.model.public import PublicResult
from bot.pictures.palette import accent, ink
from bot.web.match_page import analysis_of, card_of, match_page
from bot.web.render import STATIC
from bot.web.single_file import single_file
from tests.support.records import KEY, edited, play_sevenup, played_record

RECORD = played_record(3, target=20)
SITE = "https://dice.test"


def page_of(record=RECORD, bot="dice.test", analysis=None, **more):
    result = PublicResult(record["matchId"], record, **more)
    return match_page(result, keys=[KEY.did], base_url=SITE, bot_handle=bot, analysis=analysis)


def posts(html):
    return [unquote(text) for text in re.findall(r'bsky.app/intent/compose\?text=([^"]*)', html)]


def test_a_long_match_is_under_100_kb_with_all_that_it_loads():
    record = played_record(5, target=100, bank_at=4)
    html = page_of(record, analysis=analysis_of(record))
    files = [STATIC / name for name in re.findall(r'(?:href|src)="/static/([^"]+)', html)]
    for file in files:
        for name in re.findall(r'from "(\.[^"]+)"', file.read_text()):
            if (imported := (file.parent / name).resolve()) not in files:
                files.append(imported)
    assert STATIC / "checker/signature.js" in files
    assert len(html.encode()) + sum(file.stat().st_size for file in files) < 100_000


def test_a_published_match_is_indexed_and_links_on():
    html, address = page_of(event_id="cup"), f"{SITE}/m/{RECORD['matchId']}"
    assert f'property="og:image" content="{address}.png"' in html
    assert "noindex" not in html
    assert all(f'href="{path}"' in html for path in ("/t/cup", "/p/alice.test", "/p/bob.test"))
    play, share = posts(html)
    assert play == "@dice.test daisy"
    assert share.endswith(address)


def test_an_unpublished_match_keeps_its_token_in_every_address():
    html = page_of(token="ab" * 16, bot=None)
    assert '<meta name="robots" content="noindex">' in html
    addresses = re.findall(r'/m/[^" ]+', html) + posts(html)
    assert len(posts(html)) == 1
    assert all(address.endswith(f"k={'ab' * 16}") for address in addresses if "%" not in address)
    assert "/p/" not in html


def test_it_reads_without_a_script_and_claims_no_verdict():
    html = unescape(page_of(analysis=analysis_of(RECORD)))
    assert f"<h1>{RECORD['players'][RECORD['winner'] - 1]['handle']} wins</h1>" in html
    assert html.count("<li>") == len(RECORD["turns"])
    assert "<polyline" in html
    assert "costliest" in html
    assert "data-ok" not in html


def test_unlinked_players_go_by_their_glaze_even_if_they_share_it():
    record = play_sevenup().record()
    for player in record["players"]:
        player |= {"handle": "handle.invalid", "diceStyle": "jade"}
    assert "<h1>Jade 1 and Jade 2</h1>" in page_of(record)
    assert "Jade 2" in card_of(record).alt


def test_no_text_in_a_record_can_end_its_element():
    record = edited(RECORD, "note", "</script><!--<script>\u202e\ud800")
    for html in page_of(record), single_file(record):
        assert json.loads(re.search(r'id="record">([^<]*)</script>', html)[1]) == record
        assert html.count("</script") == 2
        assert "<!--" not in html


def test_the_glazes_are_those_of_the_cards():
    style = (STATIC / "match/match.css").read_text()
    for name, glaze in GLAZES.items():
        colours = f"--face: {glaze.face}; --pips: {glaze.pips}; --ink: {ink(glaze)};"
        assert f".{name} {{ {colours} --line: {accent(glaze)}; }}".lower() in style
