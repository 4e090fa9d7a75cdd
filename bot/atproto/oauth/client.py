"""A grant from its sign-in to its end."""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, Literal

from yarl import URL

from bot.atproto.fetch import Answer, Fetcher
from bot.atproto.oauth import answers
from bot.atproto.oauth.answers import IssuedTokens, OutageFetcher, PushedRequest, success
from bot.atproto.oauth.discovery import AuthServer, ResolvedAccount, find_account, find_server, tidy
from bot.atproto.oauth.errors import Fault, RevokedError, SignInError, UnreachableError
from bot.atproto.oauth.grants import NO_HANDLE, OAuthSession, PendingSignIn, Tokens
from bot.atproto.oauth.registration import Registration, covers, is_confidential, scope_for
from bot.atproto.oauth.signing import ClientKey, DpopClient, new_key, s256
from bot.atproto.repos import Repos
from bot.config import BlueskySettings
from bot.model.ports import Clock

_CALLBACK_FAULTS = {
    "access_denied": Fault.DENIED,
    "server_error": Fault.UNREACHABLE,
    "temporarily_unavailable": Fault.UNREACHABLE,
}


class OAuthClient:
    def __init__(
        self,
        fetcher: Fetcher,
        bluesky_settings: BlueskySettings,
        public_url: str,
        collections: Sequence[str],
        clock: Clock,
        key: ClientKey,
    ) -> None:
        """`collections` are all that `begin` may ever ask for."""
        self._fetcher = OutageFetcher(fetcher)
        self._dpop = DpopClient(self._fetcher)
        self._settings = bluesky_settings
        self.registration = Registration(public_url, collections, key.public_jwk())
        self._key = key
        self._clock = clock

    async def begin(
        self, account: str, collections: Sequence[str], state: str
    ) -> tuple[str, PendingSignIn]:
        """Return where to send the browser, and what `finish` will need."""
        if undeclared := set(collections) - self.registration.collections:
            raise ValueError(f"the client does not declare {sorted(undeclared)}")
        with _signing_in():
            owner, server = await self._locate(tidy(account))
            pending = PendingSignIn(
                did=owner.did,
                issuer=server.issuer,
                client_id=self.registration.client_id,
                dpop_key=new_key(),
                collections=tuple(collections),
                redirect_uri=self.registration.redirect_uri,
                state=state,
                verifier=secrets.token_urlsafe(48),
            )
            answer = await self._post(
                server.pushed_authorization_request_endpoint,
                pending,
                response_type="code",
                redirect_uri=pending.redirect_uri,
                scope=scope_for(collections),
                state=state,
                code_challenge=s256(pending.verifier),
                code_challenge_method="S256",
                # Or a server lets a confidential client that it knows through without a word.
                prompt="consent",
                login_hint=owner.did if owner.handle == NO_HANDLE else owner.handle,
            )
        if not (pushed := success(answer, PushedRequest)):
            raise SignInError(Fault.REFUSED)
        query = {"client_id": pending.client_id, "request_uri": pushed.request_uri}
        return str(URL(server.authorization_endpoint).update_query(query)), pending

    async def finish(self, pending: PendingSignIn, query: Mapping[str, str]) -> Tokens:
        """Call it once for a callback: a server that sees a code twice ends the grant."""
        code = _code_in(query, pending)
        with _signing_in():
            owner, server = await self._locate(pending.did)
            if server.issuer != pending.issuer:
                raise SignInError(Fault.WRONG_ISSUER)
            answer = await self._post(
                server.token_endpoint,
                pending,
                grant_type="authorization_code",
                code=code,
                code_verifier=pending.verifier,
                redirect_uri=pending.redirect_uri,
            )
        if not (issued := success(answer, IssuedTokens)):
            raise SignInError(Fault.REFUSED)
        tokens = self._tokens(pending, owner, server, issued)
        if issued.sub != pending.did:
            await self._discard(tokens)
            raise SignInError(Fault.WRONG_ACCOUNT)
        if not covers(issued.scope, pending.collections):
            await self._discard(tokens)
            raise SignInError(Fault.TOO_LITTLE_SCOPE)
        return tokens

    async def refresh(self, tokens: Tokens) -> Tokens:
        """Keep the result, and never refresh the same tokens twice: that ends the grant."""
        if not tokens.refresh_token:
            raise RevokedError("the grant cannot be renewed")
        # This comes first, so that no look-up can fail once the refresh token is spent.
        try:
            owner, server = await self._locate(tokens.did, tokens.handle)
        except SignInError:
            raise UnreachableError("the account's sign-in server cannot be found") from None
        if server.issuer != tokens.issuer:
            await self._discard(tokens)
            raise RevokedError("the account has moved to another server")
        answer = await self._post(
            server.token_endpoint,
            tokens,
            grant_type="refresh_token",
            refresh_token=tokens.refresh_token,
        )
        if not (issued := success(answer, IssuedTokens)):
            if answers.error_of(answer) == "invalid_grant":
                raise RevokedError("the grant has run out or been revoked")
            # The grant may well be alive, as when the server could not fetch our metadata.
            raise UnreachableError("the account's server did not renew the grant")
        issued.refresh_token = issued.refresh_token or tokens.refresh_token
        renewed = self._tokens(tokens, owner, server, issued)
        if issued.sub != tokens.did or not covers(issued.scope, ()):
            await self._discard(renewed)
            raise RevokedError("the server renewed a different grant")
        return renewed

    async def revoke(self, tokens: Tokens) -> None:
        """End the grant, if it is still alive. Only an outage is an error."""
        if tokens.revocation_endpoint:
            token = tokens.refresh_token or tokens.access_token
            await self._post(tokens.revocation_endpoint, tokens, token=token)

    async def put_record(
        self,
        tokens: Tokens,
        collection: str,
        key: str,
        record: Mapping[str, Any],
        *,
        swap: str | Literal[False] | None = False,
    ) -> str:
        """Return the record's CID. `swap` is the CID that must be there, or None if none may be.

        Putting what is already there succeeds whatever `swap` says, so a write is safe to repeat.
        """
        body: dict[str, Any] = {
            "repo": tokens.did,
            "collection": collection,
            "rkey": key,
            "record": dict(record),
        }
        if swap is not False:
            body["swapRecord"] = swap
        url = f"{tokens.pds}/xrpc/com.atproto.repo.putRecord"
        answer = await self._dpop.post(
            url, tokens.dpop_key, lambda: {"json": body}, tokens.access_token
        )
        return answers.written_cid(answer)

    async def _locate(
        self, name: str, known_handle: str = NO_HANDLE
    ) -> tuple[ResolvedAccount, AuthServer]:
        # Repos remembers for ever, and an account can move.
        owner = await find_account(Repos(self._fetcher, self._settings), name, known_handle)
        return owner, await find_server(self._fetcher, owner.pds)

    async def _post(self, url: str, session: OAuthSession, **form: str) -> Answer:
        def body() -> dict[str, Any]:
            proof = self._key.credentials(session) if is_confidential(session.client_id) else {}
            return {"data": {**form, "client_id": session.client_id, **proof}}

        return await self._dpop.post(url, session.dpop_key, body)

    async def _discard(self, tokens: Tokens) -> None:
        """An outage does not matter here, since the tokens are useless once their key is lost."""
        with suppress(UnreachableError):
            await self.revoke(tokens)

    def _tokens(
        self,
        session: OAuthSession,
        owner: ResolvedAccount,
        server: AuthServer,
        issued: IssuedTokens,
    ) -> Tokens:
        return Tokens(
            did=session.did,
            issuer=session.issuer,
            client_id=session.client_id,
            dpop_key=session.dpop_key,
            handle=owner.handle,
            pds=owner.pds,
            revocation_endpoint=server.revocation_endpoint,
            scope=issued.scope,
            expires_at=self._clock() + issued.lifetime,
            access_token=issued.access_token,
            refresh_token=issued.refresh_token,
        )


def _code_in(query: Mapping[str, str], pending: PendingSignIn) -> str:
    state = query.get("state", "").encode(errors="replace")
    if not secrets.compare_digest(state, pending.state.encode()):
        raise SignInError(Fault.REFUSED)
    if query.get("iss") != pending.issuer:
        raise SignInError(Fault.WRONG_ISSUER)
    if "error" in query or not query.get("code"):
        raise SignInError(_CALLBACK_FAULTS.get(query.get("error", ""), Fault.REFUSED))
    return query["code"]


@contextmanager
def _signing_in() -> Iterator[None]:
    try:
        yield
    except UnreachableError as error:
        raise SignInError(Fault.UNREACHABLE) from error
