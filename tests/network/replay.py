"""Throws a failed test's dice again.

The house's secrets are seeded, but its dice also come from each match's id, which holds the time,
and from the CID of a post. Both are noted here, and REPLAY puts them back in the same order.
That reaches only this process, so it cannot replay a match with a `seat` or a `run`.
"""

import os

from bot.games.pledge import PostRef, Salt
from bot.house.matches import lifecycle


class Replay:
    def __init__(self, monkeypatch):
        given_ids, _, given_cids = os.environ.get("REPLAY", "").partition("/")
        old_ids, old_cids = (filter(None, each.split(",")) for each in (given_ids, given_cids))
        self._ids, self._cids = [], {}
        make_tid, of_post = lifecycle.make_tid, Salt.of_post

        def match_id(*arguments):
            self._ids.append(next(old_ids, None) or make_tid(*arguments))
            return self._ids[-1]

        def salt(post):
            if post.cid not in self._cids:
                self._cids[post.cid] = next(old_cids, post.cid)
            made = of_post(PostRef(post.uri, self._cids[post.cid]))
            return Salt(made.kind, made.value, post)

        monkeypatch.setattr(lifecycle, "make_tid", match_id)
        monkeypatch.setattr(Salt, "of_post", staticmethod(salt))

    def __str__(self):
        return f"{','.join(self._ids)}/{','.join(self._cids.values())}"
