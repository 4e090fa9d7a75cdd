"""Where other people reach the bot's repo. `bluesky.service` may be a private way in."""

from bot.atproto.fetch import Fetcher, FetchError
from bot.atproto.repos import MissingError, Repos
from bot.atproto.session import BaseSession
from bot.config import Settings
from bot.model.outbox import RetryLaterError


async def find_public_pds(session: BaseSession, settings: Settings) -> str:
    """Return the PDS that the bot's DID document names."""
    try:
        async with Fetcher(settings.allow_private_hosts) as fetcher:
            return (await Repos(fetcher, settings.bluesky).identity(session.did)).pds
    except MissingError:  # This kind of DID has no document to look up.
        return session.pds
    except FetchError:
        # The directory is out of reach, and the PDS keeps a copy.
        repo = await session.query("com.atproto.repo.describeRepo", repo=session.did)
    for service in repo["didDoc"].get("service", ()):
        if service["id"].endswith("#atproto_pds"):
            return str(service["serviceEndpoint"]).rstrip("/")
    raise RetryLaterError(f"the DID document of {session.did} names no PDS")
