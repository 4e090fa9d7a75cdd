"""What the session and its checks make of each answer, with a scripted PDS."""

import json
from base64 import urlsafe_b64encode
from datetime import UTC, datetime, timedelta

import httpx
import pytest

from bot.atproto.account_problems import Trouble, TroubleError
from bot.atproto.session import XrpcError
from bot.bluesky.doctor import check_bluesky
from bot.bluesky.session import Session
from bot.bluesky.visibility import Visibility
from bot.config import BlueskySettings
from bot.house import PlatformMemory
from bot.model.findings import Health
from bot.model.outbox import RetryLaterError
from bot.model.people import Platform
from bot.store import open_store

DID, LABELER = "did:plc:bot", "did:plc:moderation"
SETTINGS = BlueskySettings(
    handle="bot.test", app_password="secret", service="http://127.0.0.1:9", appview="did:web:view"
)
THREAD = "app.bsky.feed.getPostThread"


def refusal(status, error, message=""):
    return httpx.Response(status, json={"error": error, "message": message})


class Pds:
    def __init__(self):
        self.answers, self.requests, self.labels = {}, [], []
        self.now = datetime(2027, 1, 4, tzinfo=UTC)
        self.transport = httpx.MockTransport(self._answer)

    @property
    def calls(self):
        return [request.url.path.rpartition(".")[2] for request in self.requests]

    def _answer(self, request):
        self.requests.append(request)
        if scripted := self.answers.get(self.calls[-1]):
            return scripted
        claims = urlsafe_b64encode(json.dumps({"exp": 2**33}).encode()).decode().rstrip("=")
        token = f"e30.{claims}.e30"
        body = {"did": DID, "handle": "bot.test", "accessJwt": token, "refreshJwt": token}
        if request.headers.get("atproto-accept-labelers") == LABELER:
            body["labels"] = [{"uri": DID, "src": LABELER} | each for each in self.labels]
        headers = {"atproto-content-labelers": f"{LABELER};redact"}
        return httpx.Response(200, json=body, headers=headers)


@pytest.fixture
def pds():
    return Pds()


@pytest.fixture
async def store(tmp_path):
    async with open_store(tmp_path / "bot.db") as store:
        yield store


@pytest.fixture
async def session(pds, store):
    session = Session(
        SETTINGS, PlatformMemory(store, Platform.BLUESKY), lambda: pds.now, pds.transport
    )
    await session.open()
    pds.requests.clear()
    yield session
    await session.close()


@pytest.fixture
def visibility(pds, store, session):
    return Visibility(session, PlatformMemory(store, Platform.BLUESKY), lambda: pds.now)


async def test_only_calls_for_the_appview_are_proxied(pds, session):
    pds.answers["uploadBlob"] = httpx.Response(200, json={"blob": {}})
    await session.query(THREAD)
    await session.query("com.atproto.repo.getRecord")
    await session.write("com.atproto.repo.putRecord")
    await session.upload(b"png")
    proxies = [request.headers.get("atproto-proxy") for request in pds.requests]
    assert proxies == ["did:web:view#bsky_appview", None, None, None]


@pytest.mark.parametrize(
    ("answer", "meaning"),
    [
        (refusal(401, "BadJwtSignature"), RetryLaterError),
        (refusal(400, "NotFound"), XrpcError),
        (refusal(400, "AccountTakedown"), XrpcError),
        (refusal(400, "InvalidRequest", "could not resolve proxy did"), TroubleError),
        (refusal(400, "InvalidRequest", f"No service configured for {THREAD}"), TroubleError),
        (refusal(401, "AccountTakedown"), TroubleError),
        (httpx.Response(200, text="<html>"), RetryLaterError),
    ],
)
async def test_one_call_s_failure_is_not_a_dead_session(pds, session, answer, meaning):
    pds.answers["getPostThread"] = answer
    with pytest.raises(meaning) as raised:
        await session.query(THREAD)
    assert isinstance(raised.value, TroubleError) is (meaning is TroubleError)
    assert pds.calls == ["getPostThread"]


async def test_a_deep_record_fails_no_page(pds, session):
    content = b'{"posts": [%b, 7]}' % (b"[" * 3000 + b"]" * 3000)
    headers = {"content-type": "application/json"}
    pds.answers["getPosts"] = httpx.Response(200, content=content, headers=headers)
    assert (await session.query("app.bsky.feed.getPosts"))["posts"][1] == 7


@pytest.mark.parametrize(
    ("label", "may_clocks_run"),
    [
        ({"val": "needs-review"}, False),
        ({"val": "!hide"}, False),
        ({"val": "needs-review", "neg": True}, True),
        ({"val": "needs-review", "src": DID}, True),
        ({"val": "rude"}, True),
    ],
)
async def test_only_a_label_that_hides_stops_the_clocks(pds, visibility, label, may_clocks_run):
    pds.labels = [label]
    assert await visibility.check() is may_clocks_run


async def test_the_finding_lasts_a_minute_or_until_it_is_doubted(pds, visibility):
    assert await visibility.check()
    pds.labels = [{"val": "needs-review"}]
    pds.now += timedelta(seconds=59)
    assert await visibility.check()
    pds.now += timedelta(seconds=1)
    assert not await visibility.check()
    pds.labels = []
    visibility.doubt()
    assert await visibility.check()


@pytest.mark.parametrize("status", [401, 404, 501, 502])
async def test_the_appview_is_gone_only_if_notifications_fail_too(pds, visibility, status):
    pds.answers["getProfile"] = refusal(status, "Error")
    assert await visibility.check()
    pds.answers["listNotifications"] = refusal(status, "Error")
    visibility.doubt()
    with pytest.raises(TroubleError) as raised:
        await visibility.check()
    assert raised.value.trouble is Trouble.NO_APPVIEW
    del pds.answers["listNotifications"]
    assert await visibility.check()


async def test_a_failed_look_does_not_clear_a_label(pds, visibility):
    pds.labels = [{"val": "needs-review"}]
    await visibility.check()
    pds.answers["getProfile"] = refusal(502, "Error")
    visibility.doubt()
    assert not await visibility.check()


async def test_a_takedown_spends_one_login_however_long_it_lasts(pds, session):
    pds.answers = {
        "getSession": refusal(400, "ExpiredToken"),
        "refreshSession": refusal(400, "ExpiredToken"),
        "createSession": refusal(401, "AuthenticationRequired"),
        "describeRepo": refusal(400, "RepoTakendown"),
    }
    for _ in range(3):
        pds.now += timedelta(hours=1)
        with pytest.raises(TroubleError, match="taken down"):
            await session.check_account()
    assert pds.calls.count("createSession") == 1
    pds.answers = {}
    assert await session.check_account() == "bot.test"


async def test_doctor_warns_of_an_account_that_the_appview_does_not_know(pds):
    pds.answers["getProfile"] = refusal(400, "InvalidRequest", "Profile not found")
    _, last = [each async for each in check_bluesky(SETTINGS, pds.transport)]
    assert (last.health, "Profile not found" in last.words) == (Health.WARNING, True)
