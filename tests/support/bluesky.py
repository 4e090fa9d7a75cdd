"""Bluesky's reference network, and people on it. Plain XRPC, sharing no code with the bot."""

import json
import os
import re
import secrets
import subprocess
import time
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import httpx
import regex

POST = "app.bsky.feed.post"
LIKE = "app.bsky.feed.like"
PROFILE = "app.bsky.actor.profile"
DAISY = "cafe.thunderbird.daisy.match"
SEVENUP = "cafe.thunderbird.sevenup.match"
WAR_STATE, RULESET = "net.bisks.war.state", "net.bisks.war.ruleset"
MENTION = "app.bsky.richtext.facet#mention"
LINK = "app.bsky.richtext.facet#link"
PATIENCE = 30

# Node closes a connection that has been idle for 5 s, and a request could meet it closing.
_LIMITS = httpx.Limits(keepalive_expiry=2)
_START = Path(__file__).parents[1] / "network" / "start"


def timestamp(moment=None):
    return (moment or datetime.now(UTC)).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def until(look, patience=PATIENCE):
    """Return what `look` finds, as soon as it finds anything."""
    deadline = time.monotonic() + patience
    while not (found := look()):
        assert time.monotonic() < deadline, f"nothing came in {patience} s"
        time.sleep(0.05)
    return found


def facet(start, end, kind, **feature):
    return {"index": {"byteStart": start, "byteEnd": end}, "features": [{"$type": kind, **feature}]}


@dataclass(frozen=True)
class Record:
    uri: str
    cid: str
    value: dict

    @property
    def ref(self):
        return {"uri": self.uri, "cid": self.cid}

    @property
    def did(self):
        return self.uri.split("/")[2]

    @property
    def collection(self):
        return self.uri.split("/")[3]

    @property
    def key(self):
        return self.uri.split("/")[4]


class Post(Record):
    @property
    def text(self):
        return self.value["text"]

    @property
    def url(self):
        return f"https://bsky.app/profile/{self.did}/post/{self.key}"

    @property
    def root(self):
        return self.value["reply"]["root"] if "reply" in self.value else self.ref

    @property
    def parent_uri(self):
        return self.value["reply"]["parent"]["uri"] if "reply" in self.value else None

    @property
    def mentions(self):
        return [feature["did"] for _, feature in self.spans(MENTION)]

    @property
    def links(self):
        return [feature["uri"] for _, feature in self.spans(LINK)]

    @property
    def cited(self):
        return [feature["uri"] for _, feature in self.spans("local.daisychain.facet#record")]

    @property
    def images(self):
        embed = self.value.get("embed", {})
        return embed.get("media", embed).get("images", [])

    def spans(self, kind):
        """Yield each feature of a kind with the text that it covers."""
        for each in self.value.get("facets", []):
            covered = self.text.encode()[each["index"]["byteStart"] : each["index"]["byteEnd"]]
            yield from ((covered.decode(), f) for f in each["features"] if f["$type"] == kind)


class Network:
    def __init__(self, addresses):
        self.plc, self.pds, self.appview = (addresses[name] for name in ("plc", "pds", "appview"))
        self.appview_did = addresses["appview_did"]
        self._addresses = addresses
        self.http = httpx.Client(timeout=PATIENCE, trust_env=False, limits=_LIMITS)
        self.dids = {}  # by every handle that an account has had

    def call(self, method, body=None, token=None, **params):
        """Call the PDS: a procedure if there is a body, and otherwise a query."""
        response = self.http.request(
            "GET" if body is None else "POST",
            f"{self.pds}/xrpc/{method}",
            params=params,
            json=body or None,
            headers={"Authorization": f"Bearer {token}"} if token else {},
        )
        assert response.is_success, f"{method}: {response.text}"
        return response.json() if "json" in response.headers.get("content-type", "") else response

    def settle(self):
        """Wait until the AppView has indexed every write so far, but for those that are stalled."""
        self._control("settle")

    def stall(self, *accounts):
        """Stop indexing these accounts, or all made here so far. The PDS goes on taking writes."""
        self._control("stall", dids=[each.did for each in accounts] or list(self.dids.values()))

    def resume(self, *accounts):
        self._control("resume", dids=[each.did for each in accounts] or list(self.dids.values()))
        self.settle()

    @contextmanager
    def stalled(self, *accounts):
        self.stall(*accounts)
        try:
            yield
        finally:
            self.resume(*accounts)

    def label(self, account, value):
        """Label an account as the AppView's own moderation service would."""
        self._control("label", uri=account.did, val=value)

    def unlabel(self, account, value):
        self._control("unlabel", uri=account.did, val=value)

    def take_down(self, account, applied=True):
        """Take an account down at its PDS, or with `applied=False` restore it."""
        self._control("takedown", did=account.did, applied=applied)
        self.settle()

    def _control(self, name, dids=(), **params):
        response = self.http.post(f"{self._addresses['control']}/{name}", params=params, json=dids)
        assert response.is_success, f"{name}: {response.text}"

    def account(self, name):
        return Account(self, name)

    def bot(self, name="dice"):
        return Bot(self, name)

    def lexicon_problems(self, folder, records):
        """Return `@atproto/lexicon`'s complaint about each record, or None where it has none."""
        lexicons = [json.loads(file.read_bytes()) for file in Path(folder).glob("*.json")]
        asked = json.dumps({"lexicons": lexicons, "records": records})
        command = self._addresses["validate"]
        return json.loads(subprocess.check_output(command, input=asked, text=True))


class Account:
    """A new account, whose handle is `name` and a few random characters.

    A write returns once the AppView has indexed it, unless it is given `settle=False`.
    """

    def __init__(self, network, name):
        self.network = network
        self.handle = _fresh_handle(name)
        self.password = secrets.token_hex(8)
        made = network.call(
            "com.atproto.server.createAccount",
            {"handle": self.handle, "password": self.password, "email": f"{self.handle}@test.com"},
        )
        self.did, self._token = made["did"], made["accessJwt"]
        network.dids[self.handle] = self.did

    def __str__(self):
        return f"@{self.handle}"

    def call(self, method, body=None, **params):
        return self.network.call(method, body, self._token, **params)

    def write(self, collection, value, key=None, settle=True):
        value = {"$type": collection} | value
        body = {"repo": self.did, "collection": collection, "record": value, "validate": False}
        if key:
            made = self.call("com.atproto.repo.putRecord", body | {"rkey": key})
        else:
            made = self.call("com.atproto.repo.createRecord", body)
        if settle:
            self.network.settle()
        return Record(made["uri"], made["cid"], value)

    def post(self, text, at=None, settle=True, **fields):
        """Post `text`, with a facet on each handle in it, as in `alice.post(f"{bot} daisy")`.

        `at` backdates the post, and `fields` go into the record as they are.
        """
        facets = [
            facet(*found.span(), MENTION, did=did)
            for found in re.finditer(rb"@([a-z0-9.-]+\.test)", text.encode())
            if (did := self.network.dids.get(found[1].decode()))
        ]
        value = {"text": text, "createdAt": timestamp(at), "facets": facets} | fields
        return Post(**vars(self.write(POST, value, settle=settle)))

    def reply(self, parent, text, **options):
        return self.post(text, reply={"root": parent.root, "parent": parent.ref}, **options)

    def delete(self, record):
        where = {"repo": self.did, "collection": record.collection, "rkey": record.key}
        self.call("com.atproto.repo.deleteRecord", where)
        self.network.settle()

    def block(self, other):
        return self.write("app.bsky.graph.block", {"subject": other.did, "createdAt": timestamp()})

    def follow(self, other):
        return self.write("app.bsky.graph.follow", {"subject": other.did, "createdAt": timestamp()})

    def gate(self, root, allow=()):
        """Let nobody else reply in the thread of `root`, but for those whom a rule allows.

        A rule is a whole object, or a name such as "mentionRule" or "followingRule".
        """
        rules = [
            {"$type": f"app.bsky.feed.threadgate#{rule}"} if isinstance(rule, str) else rule
            for rule in allow
        ]
        value = {"post": root.uri, "allow": rules, "createdAt": timestamp()}
        return self.write("app.bsky.feed.threadgate", value, root.key)

    def change_handle(self, name):
        self.handle = _fresh_handle(name)
        self.network.dids[self.handle] = self.did
        self.call("com.atproto.identity.updateHandle", {"handle": self.handle})
        self.network.settle()

    def records(self, collection):
        """List a collection of this repo, oldest key first."""
        found, page = [], {}
        where = {"repo": self.did, "collection": collection, "limit": 100, "reverse": True}
        while not found or len(page["records"]) == 100:
            cursor = {"cursor": page["cursor"]} if page else {}
            page = self.call("com.atproto.repo.listRecords", **where, **cursor)
            if not page["records"]:
                break
            found += [Record(each["uri"], each["cid"], each["value"]) for each in page["records"]]
        return found

    def posts(self):
        return [Post(**vars(record)) for record in self.records(POST)]

    def blob(self, blob):
        return self.call("com.atproto.sync.getBlob", did=self.did, cid=blob["ref"]["$link"]).content


class Bot(Account):
    """An account for the bot to log in to. Reading its posts checks every one of them."""

    def __init__(self, network, name):
        super().__init__(network, name)
        self.app_password = self.new_app_password()

    def new_app_password(self, name="bot"):
        return self.call("com.atproto.server.createAppPassword", {"name": name})["password"]

    def revoke_app_password(self, name="bot"):
        self.call("com.atproto.server.revokeAppPassword", {"name": name})

    def settings(self, **more):
        """Return the `bluesky` settings, with every host on loopback."""
        network = self.network
        hosts = {"service": network.pds, "plc": network.plc, "appview": network.appview_did}
        return {"handle": self.handle, "app_password": self.app_password} | hosts | more

    def posts(self):
        posts = super().posts()
        for post in posts:
            assert_well_formed(post, self.network.dids)
        return posts

    def replies_to(self, post):
        return [each for each in self.posts() if each.parent_uri == post.uri]

    def wait_for_reply(self, post, patience=PATIENCE):
        (reply,) = until(lambda: self.replies_to(post), patience)
        return reply


def assert_well_formed(post, dids):
    assert len(regex.findall(r"\X", post.text)) <= 300, post.text
    assert len(post.text.encode()) <= 3000, post.text
    encoded, last_end = post.text.encode(), 0
    for index in (each["index"] for each in post.value.get("facets", [])):
        start, end = index["byteStart"], index["byteEnd"]
        assert last_end <= start < end <= len(encoded), post.value
        assert not encoded[end : end + 1].isalnum(), post.value
        last_end = end
    for covered, feature in post.spans(MENTION):
        handles = [f"@{handle}" for handle, did in dids.items() if did == feature["did"]]
        start, cut, _ = covered.partition("…")
        assert any(each.startswith(start) if cut else each == start for each in handles), post.value
    for covered, feature in post.spans(LINK):
        assert covered == covered.strip(), post.value
        assert feature["uri"].startswith(("https://", "http://localhost", "at://")), post.value
    assert all(image["alt"] for image in post.images), post.value


def _fresh_handle(name):
    return f"{name}{secrets.token_hex(3)}.test"


@contextmanager
def open_network():
    """Start the network, or join the one whose JSON line is in the file that NETWORK_FILE names."""
    with network_addresses() as line:
        network = Network(json.loads(line))
        with network.http:
            yield network


@contextmanager
def network_addresses():
    if file := os.environ.get("NETWORK_FILE"):
        yield Path(file).read_text(encoding="utf-8")
        return
    with subprocess.Popen([_START], stdout=subprocess.PIPE, text=True) as launcher:
        try:
            line = launcher.stdout.readline()
            assert line, "tests/network/start failed; its errors are above"
            yield line
        finally:
            launcher.terminate()
