"""Every kind of value that the release stored is read whole, and its matches play on."""

import itertools
import json

import pytest
from click.testing import CliRunner
from pydantic import SecretStr

from bot.atproto.oauth.grants import PendingSignIn, Tokens
from bot.cli.export import command as export
from bot.model.outbox import Priority
from bot.model.people import Origin, Person, Platform
from bot.parsing.commands import parse
from bot.records.check import check_record
from bot.repo_sync.token_writer import Sealer
from bot.store import open_store
from bot.text.refusals import choices
from tests.support.club import RecordingAdapter, open_club
from tests.support.released import (
    CIPHER,
    FACTS,
    assert_whole,
    clock_of_store,
    copy_of_store,
    cut_to,
    dumped,
    rows,
)

RELEASED_KINDS = {
    *("match-update", "nudge", "standing", "refusal", "glaze", "done", "link-code", "publishing"),
    *("check", "help", "silence", "stats", "leaderboard", "save-news"),
    *("tournament-news", "tournaments", "tournament-changed"),
    *("war-update", "proposal-news", "war-rules", "war-builds", "war-proposals", "war-build"),
    *("war-digest", "publish-record", "post-result", "post-bracket", "retract", "publish-ruleset"),
    *("save-copy", "save-earlier", "save-war", "revoke"),
}


@pytest.fixture
async def store(tmp_path):
    async with open_store(copy_of_store(tmp_path)) as store:
        yield store


def test_a_lost_or_changed_field_is_noticed_and_a_new_one_is_not():
    released = {"a": [{"b": 1}], "c": None}
    assert cut_to(released, {"a": [{"b": 1, "new": 0}], "c": None}) == released
    for today in ({"a": [{"b": 1}]}, {"a": [{"b": 2}], "c": None}, {"a": [], "c": None}):
        assert cut_to(released, today) != released


async def test_every_table_keeps_its_rows(store):
    tables = rows("SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    assert len(tables) == 28
    for (table,) in tables:
        columns = ", ".join(
            name for (name,) in rows("SELECT name FROM pragma_table_info(?)", table)
        )
        query = f"SELECT {columns} FROM {table}"
        migrated = query.replace("gives_way", f"priority = {Priority.FLOOD.value}")
        assert set(rows(migrated, path=store.path)) >= set(rows(query)) != set(), table


async def test_every_kind_of_notice_is_read_whole(store):
    kinds = set()
    for number, platform, lane, notice, draft in rows(
        "SELECT id, platform, lane, notice, draft FROM outbox"
    ):
        waiting = await store.read.outbox.in_lane(Platform(platform), lane, 100)
        (entry,) = [each for each in waiting if each.id == number]
        assert_whole(notice, dumped(entry.notice))
        assert entry.draft == draft
        kinds.add(entry.notice.outcome.kind)
    assert kinds == RELEASED_KINDS
    assert len(kinds) == 33


async def test_every_other_value_is_read_whole(store):
    read = store.read

    async def build(number):
        return (await read.house_rules.builds(1, number))[0]

    async def stats(league, platform, key):
        return await read.standings.get(league, Person(Platform(platform), key, ""))

    async def proposal(number):
        equal = await read.house_rules.equal_to(number)
        return next(each for each in equal if each.number == number)

    readers = {
        "SELECT state, id FROM matches": read.matches.get,
        "SELECT record, match_id FROM records": read.records.get,
        "SELECT state, id FROM tournaments": read.tournaments.get,
        "SELECT state, account_id FROM war_states": read.war_states.get,
        "SELECT state, did FROM grants": read.grants.get,
        "SELECT build, number FROM builds": build,
        "SELECT json_set(proposal, '$.number', number), number FROM proposals": proposal,
        "SELECT stats, league, platform, key FROM stats JOIN accounts ON id = account_id": stats,
    }
    for query, get in readers.items():
        for stored, *key in rows(query):
            assert_whole(stored, dumped(await get(*key)))


async def test_a_sign_in_and_a_link_code_can_still_be_used(store):
    now = clock_of_store()()
    [(stored, sealed, account)] = rows(
        "SELECT ticket, sealed, account_id FROM sign_ins JOIN tickets USING (code_hash)"
    )
    assert_whole(stored, dumped(await store.read.tickets.get("made-up-code", now)))
    async with store.transaction() as tables:
        assert (await tables.tickets.take("made-up-state", now))[1] == sealed
        assert await tables.accounts.redeem_link(FACTS["link code"], now) == account
    assert (await store.read.accounts.contact("did:plc:vic")).is_muted


def test_sealed_secrets_open_whole():
    vault = Sealer(SecretStr(FACTS["settings"]["web"]["token_key"]))
    for shape, query in (
        (PendingSignIn, "SELECT sealed FROM sign_ins"),
        (Tokens, "SELECT json_extract(state, '$.sealed') FROM grants"),
    ):
        for (sealed,) in rows(query):
            assert_whole(CIPHER.decrypt(sealed), dumped(vault.open(sealed, shape)))


async def test_matches_on_both_platforms_are_played_to_their_ends(tmp_path):
    """The seat's match is left to its own test."""
    ids = rows("SELECT id FROM matches WHERE is_live AND NOT instr(state, 'sita.test')")
    assert len(ids) == 6
    async with open_club(copy_of_store(tmp_path), **FACTS["settings"]) as club:
        club.clock.now, events = clock_of_store()(), itertools.count()
        for platform in (Platform.DISCORD, Platform.BLUESKY):
            adapter = RecordingAdapter(club.clock)
            adapter.platform, adapter.up_since = platform, None
            club.house.register(adapter)
        for (match_id,) in ids:
            match = await club.store.read.matches.get(match_id)
            while match.phase.is_live:
                people = [match.invited, *(each.person for each in match.players)]
                person = next(each for each in people if each and match.is_waiting_for(each))
                words = choices(match)[0].replace("roll", "roll out")
                origin = Origin(f"today {next(events)}", person, match.place)
                outcome = (await club.house.handle(origin, parse(words, None))).outcome
                assert outcome.kind != "refusal", outcome
                match = outcome.match
            assert check_record(await club.store.read.records.get(match_id)).ok


@pytest.mark.parametrize("pinned", FACTS["exports"], ids=lambda each: str(each["arguments"]))
def test_export_prints_what_it_did(tmp_path, pinned):
    arguments = ["--db", str(copy_of_store(tmp_path)), *pinned["arguments"]]
    assert json.loads(pinned["printed"].splitlines()[0])["$type"]
    assert CliRunner().invoke(export, arguments).stdout == pinned["printed"]
