from datetime import timedelta

import pytest

from bot.atproto.fetch import Answer
from bot.atproto.oauth.client import OAuthClient
from bot.atproto.oauth.errors import Fault, SignInError
from bot.atproto.oauth.grants import NO_HANDLE
from bot.atproto.oauth.signing import ClientKey
from bot.config import BlueskySettings
from tests.support.oauth_server import (
    DID,
    DOCUMENT,
    HANDLE,
    NOTES,
    PAR,
    RESOLVE,
    RESOURCE,
    REVOKE,
    SECRET,
    SERVER,
    TOKEN,
)

OTHER_DID = "did:plc:" + "b" * 24


async def fault_of(attempt):
    with pytest.raises(SignInError) as caught:
        await attempt
    return caught.value.fault


@pytest.mark.parametrize("typed", [" @ Alice.Test\n", "\u202a@alice.test\u202c", DID.upper()])
async def test_an_account_is_found_however_it_is_typed(sign_in, clock, typed):
    tokens = await sign_in(typed)
    assert (tokens.did, tokens.handle) == (DID, HANDLE)
    assert tokens.expires_at == clock() + timedelta(seconds=600)


@pytest.mark.parametrize("typed", ["", "@", "alice", "did:key:z", "\ud800.test", "bob.test"])
async def test_what_names_no_account(sign_in, typed):
    assert await fault_of(sign_in(typed)) is Fault.UNKNOWN_ACCOUNT


async def test_only_declared_collections_can_be_asked_for(client):
    with pytest.raises(ValueError, match="does not declare"):
        await client.begin(HANDLE, ["com.example.other"], "state")


async def test_a_handle_that_does_not_point_back_is_not_believed(server, sign_in):
    server.bodies[RESOLVE]["did"] = OTHER_DID
    assert (await sign_in(DID)).handle == NO_HANDLE
    assert server.posts(PAR)[-1].body["login_hint"] == DID


async def test_secrets_are_not_shown(client, tokens):
    _, pending = await client.begin(HANDLE, [NOTES], SECRET)
    for secret in (SECRET, pending.verifier, pending.dpop_key, tokens.dpop_key):
        assert secret not in f"{pending} {pending!r} {tokens} {tokens!r}"


@pytest.mark.parametrize(
    ("path", "field", "lie"),
    [
        (SERVER, "issuer", lambda url, other: other),
        (SERVER, "issuer", lambda url, other: f"{url}/"),
        (SERVER, "protected_resources", lambda url, other: [other]),
        (RESOURCE, "resource", lambda url, other: other),
        (RESOURCE, "authorization_servers", lambda url, other: [f"{url}/path"]),
        (RESOURCE, "authorization_servers", lambda url, other: [other]),
    ],
)
async def test_a_lying_issuer_is_sent_nothing(server, other_server, sign_in, path, field, lie):
    server.bodies[path][field] = lie(server.url, other_server.url)
    assert await fault_of(sign_in()) is Fault.WRONG_ISSUER
    assert server.heard == other_server.heard == []


async def test_metadata_is_not_followed_elsewhere(server, other_server, sign_in):
    other_server.bodies[SERVER] = server.bodies[SERVER]
    server.answer(SERVER, 302, headers={"Location": other_server.url + SERVER})
    assert await fault_of(sign_in()) is Fault.REFUSED


async def test_the_issuer_may_be_apart_from_the_pds(server, other_server, sign_in, callback):
    server.bodies[RESOURCE]["authorization_servers"] = [other_server.url]
    del other_server.bodies[SERVER]["protected_resources"]
    callback["iss"] = other_server.url
    tokens = await sign_in()
    assert (tokens.pds, tokens.issuer) == (server.url, other_server.url)


@pytest.mark.parametrize(
    "url",
    ["javascript:alert(1)", "/authorize", "https://a@b.test/", "https://a.test\\b", "https://:1"],
)
async def test_a_browser_is_sent_only_to_a_plain_web_address(server, sign_in, url):
    server.bodies[SERVER]["authorization_endpoint"] = url
    assert await fault_of(sign_in()) is Fault.REFUSED


async def test_a_secure_issuer_cannot_send_a_browser_to_plain_http(server, clock):
    class Canned:
        async def request(self, method, url, **options):
            return Answer(200, {}, server.bodies[url.removeprefix(server.url)])

    server.move_in("https://pds.test")
    settings = BlueskySettings(service=server.url, plc=server.url)
    client = OAuthClient(Canned(), settings, "https://dice.example.com", [], clock, ClientKey())
    assert (await client.begin(DID, [], "state"))[0].startswith("https://pds.test/authorize?")
    server.bodies[SERVER]["authorization_endpoint"] = "http://pds.test/authorize"
    assert await fault_of(client.begin(DID, [], "state")) is Fault.REFUSED


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"iss": "https://other.test"}, Fault.WRONG_ISSUER),
        ({"iss": None}, Fault.WRONG_ISSUER),
        ({"iss": None, "error": "access_denied"}, Fault.WRONG_ISSUER),
        ({"state": "ünknown"}, Fault.REFUSED),
        ({"state": None}, Fault.REFUSED),
        ({"code": None}, Fault.REFUSED),
        ({"error": "access_denied"}, Fault.DENIED),
        ({"error": "server_error"}, Fault.UNREACHABLE),
        ({"error": "whatever"}, Fault.REFUSED),
    ],
)
async def test_a_bad_callback_is_not_exchanged(client, server, callback, change, fault):
    _, pending = await client.begin(HANDLE, [NOTES], "state")
    query = {name: value for name, value in (callback | change).items() if value}
    assert await fault_of(client.finish(pending, query)) is fault
    assert server.posts(TOKEN) == []


async def test_an_account_that_moves_meanwhile(client, server, other_server, callback):
    _, pending = await client.begin(HANDLE, [NOTES], "state")
    server.bodies[DOCUMENT] = other_server.bodies[DOCUMENT]
    assert await fault_of(client.finish(pending, callback)) is Fault.WRONG_ISSUER
    assert server.posts(TOKEN) == other_server.heard == []


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"sub": OTHER_DID}, Fault.WRONG_ACCOUNT),
        ({"scope": "atproto"}, Fault.TOO_LITTLE_SCOPE),
        ({"scope": f"repo:{NOTES}"}, Fault.TOO_LITTLE_SCOPE),
        ({"scope": f"atproto repo:{NOTES}s rpc:{NOTES}"}, Fault.TOO_LITTLE_SCOPE),
        ({"scope": f"atproto repo:{NOTES}?action=create"}, Fault.TOO_LITTLE_SCOPE),
    ],
)
async def test_an_unwanted_grant_is_revoked(server, sign_in, change, fault):
    server.bodies[TOKEN] |= change
    assert await fault_of(sign_in()) is fault
    assert [each.body["token"] for each in server.posts(REVOKE)] == [f"{SECRET}-refresh"]
    server.answer(REVOKE, 503)
    assert await fault_of(sign_in()) is fault


@pytest.mark.parametrize(
    "scope",
    [
        "repo:*",
        f"repo?collection=com.example.other&collection={NOTES}",
        f"repo:{NOTES}?action=update repo:{NOTES}?action=create",
    ],
)
async def test_a_scope_may_be_spelled_another_way(server, sign_in, scope):
    server.bodies[TOKEN]["scope"] = f"{scope} atproto"
    await sign_in()


async def test_a_bearer_token_is_refused(server, sign_in):
    server.bodies[TOKEN]["token_type"] = "Bearer"
    assert await fault_of(sign_in()) is Fault.REFUSED


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("path", [RESOLVE, DOCUMENT, RESOURCE, SERVER, PAR, TOKEN])
async def test_an_outage_is_not_taken_for_a_refusal(server, sign_in, path, status):
    server.answer(path, status)
    assert await fault_of(sign_in()) is Fault.UNREACHABLE
