"""What the caller keeps between requests. The JSON of each holds its secrets in the clear."""

from pydantic import AwareDatetime, BaseModel, ConfigDict, Field

NO_HANDLE = "handle.invalid"


class OAuthSession(BaseModel):
    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    did: str
    issuer: str
    client_id: str
    """A grant is bound to this, and a loopback client's changes with its port and scope."""
    dpop_key: str = Field(repr=False)


class PendingSignIn(OAuthSession):
    """A sign-in whose browser has not come back yet."""

    collections: tuple[str, ...]
    redirect_uri: str
    state: str = Field(repr=False)
    verifier: str = Field(repr=False)
    browser: str | None = Field(None, repr=False)
    """What the caller knows the browser by that began it."""


class Tokens(OAuthSession):
    handle: str
    """One that points back at the DID, or else `NO_HANDLE`."""
    pds: str
    revocation_endpoint: str | None
    scope: str
    expires_at: AwareDatetime
    """When the access token runs out. A server does not say when the grant will."""
    access_token: str = Field(repr=False)
    refresh_token: str | None = Field(repr=False)
