"""Collects the evidence once the bot has stopped, without opening its store."""

import json

from tests.soak.bluesky_players import NESTED
from tests.soak.evidence import Evidence, Message, Post, Sight, time_of
from tests.support.beacon import promised_by
from tests.support.bluesky import DAISY, LIKE, SEVENUP


async def gather(host, proxy, reaper, on_discord, on_bluesky, moderator, tally, keys, **more):
    """`more` is evidence that needs no collecting."""
    discord, bot, mishaps = host.discord, on_bluesky.bot, list(reaper.mishaps)
    hosts = {"bluesky__service": bot.network.pds, "bluesky__plc": bot.network.plc}

    async def printed(*arguments):
        status, output = await host.finish(*arguments, allow_private_hosts=True, **hosts)
        if status:
            mishaps.append(f"`daisychain {arguments[0]}` ended with status {status}")
        return [json.loads(line) for line in output.splitlines() if line.startswith("{")]

    async def verify(named):
        options = [word for key in keys for word in ("--trust", key)]
        file = host.folder / "to-verify.jsonl"
        file.write_text("\n".join(map(json.dumps, named.values())), encoding="utf-8")
        return dict(zip(named, await printed("verify", "--json", *options, file), strict=False))

    records = await printed("export")
    copies = [each.value for collection in (DAISY, SEVENUP) for each in bot.records(collection)]
    warriors = {"Discord": on_discord.war_player.name, "Bluesky": on_bluesky.war_player.handle}
    war_states = {
        platform: state
        for platform, name in warriors.items()
        for state in await printed("export", "--war", name)
    }
    verdicts = await verify(
        {f"record {each['matchId']}": each for each in records}
        | {f"house copy {each['matchId']}": each for each in copies}
        | {f"WAR state on {platform}": state for platform, state in war_states.items()}
    )
    posts = [
        _post(post, bot)
        for author in (bot, *on_bluesky.people)
        for post in author.posts()
        if NESTED not in post.value
    ]
    tally["Discord: rate limit reached"] = discord.limits.times_reached
    return Evidence(
        messages=[
            _message(each, moderator.taken, discord.guild)
            for each in (*discord.messages.values(), *discord.deleted)
        ],
        absences=on_discord.absences | on_bluesky.absences,
        online=[(began, min(ended, discord.now())) for began, ended in discord.gateway.online],
        presses={match_id: len(moves) for match_id, moves in on_discord.moves.items()},
        posts=sorted(posts, key=lambda post: post.at),
        posts_written=[post.uri for post in proxy.posts.values()],
        records=records,
        house_copies=copies,
        war_states=war_states,
        verdicts=verdicts,
        logs=reaper.logs,
        credentials=[discord.token, bot.app_password, *proxy.tokens, *discord.interactions],
        mishaps=mishaps,
        tally=tally,
        liked=[each.value["subject"]["uri"] for each in bot.records(LIKE)],
        shares=on_bluesky.shares,
        **more,
    )


def _message(message, taken, home):
    guild = message.channel.guild
    versions = [
        Sight(at=each.at, text=each.text, whole=each.text + json.dumps(each.components))
        for each in message.versions
    ]
    ends = [at for at, is_locked in message.channel.locks if is_locked] + [message.deleted_at]
    gone_at = min(filter(None, ends), default=None)
    return Message(
        versions=versions,
        is_standing=not message.is_private and gone_at is None,
        was_taken=message.id in taken,
        gone_at=gone_at,
        server="" if guild in (None, home) else guild.name,
        next_round=promised_by(message),
    )


def _post(post, bot):
    return Post(
        at=time_of(post.value["createdAt"]),
        text=post.text,
        whole=json.dumps(post.value),
        uri=post.uri,
        root=post.root["uri"],
        parent=post.parent_uri,
        is_bots=post.did == bot.did,
        people=post.mentions if post.did == bot.did else [post.did],
    )
