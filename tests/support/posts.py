"""Wording a match's updates as posts, with no network."""

from dataclasses import replace

from bot.model.people import Platform
from bot.text.bluesky import matches as match_posts
from bot.text.bluesky.names import NameStyle

LONGEST_HANDLE = ".".join(["h" * 62] * 4) + "x"


def loud_style(match, handle):
    """Give everyone this handle, and mention them all."""
    refs = [each.person.uid for each in match.players] + list(match.uids)
    return NameStyle(dict.fromkeys(refs, handle), refs)


def posts_of(updates, handle):
    posts = []
    for update in updates:
        place = replace(update.match.place, platform=Platform.BLUESKY)
        match = replace(update.match, place=place, record_url="https://example.test")

        def word(naming, match=match, update=update):
            return match_posts.match_post(replace(update, match=match), naming, 86_400, True)

        posts.append(loud_style(match, handle).fit(word))
    return posts
