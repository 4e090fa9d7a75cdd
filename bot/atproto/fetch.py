"""Requests to addresses that a stranger chose."""

import asyncio
import socket
from collections.abc import Mapping
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any, Protocol, Self

import aiohttp
from yarl import URL

from bot.atproto.foreign_json import read_object
from bot.text.plain import network as words

MAX_BYTES = 4_000_000
SECONDS = 10.0
_MOST_REDIRECTS = 3
_NAT64 = ip_network("64:ff9b::/96")


class FetchError(Exception):
    """The message names the cause, and quotes nothing that the server said."""


class _PrivateAddressError(OSError):
    pass


@dataclass(frozen=True, slots=True)
class Answer:
    status: int
    headers: Mapping[str, str]
    body: dict[str, Any]
    """Empty unless the server sent a JSON object."""


def is_public(host: str) -> bool:
    address = ip_address(host)
    if isinstance(address, IPv6Address):
        # These carry an IPv4 address, which is where they lead.
        translated = ip_address(address.packed[-4:]) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    return address.is_global and not address.is_multicast


def _public_socket(target: aiohttp.AddrInfoType) -> socket.socket:
    """Judge the very address about to be dialled, so DNS cannot change its answer in between."""
    family, kind, protocol, _, address = target
    if not is_public(address[0]):
        raise _PrivateAddressError
    return socket.socket(family, kind, protocol)


class Requester(Protocol):
    async def request(self, method: str, url: str, **options: Any) -> Answer: ...


class Fetcher:
    """An HTTP client that limits time, size and redirects, and dials public addresses only."""

    def __init__(self, allow_private_hosts: bool, seconds: float = SECONDS) -> None:
        self._schemes = {"https", "http"} if allow_private_hosts else {"https"}
        self._seconds = seconds
        self._http = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(
                socket_factory=None if allow_private_hosts else _public_socket
            ),
            cookie_jar=aiohttp.DummyCookieJar(),
            middlewares=[self._refuse_plain_http],
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._http.close()

    async def request(self, method: str, url: str, **options: Any) -> Answer:
        """Only a plain GET is redirected: anything else may carry a credential."""
        host = words.SOME_HOST
        try:
            host = URL(url).raw_host or host
            async with (
                asyncio.timeout(self._seconds),
                self._http.request(
                    method,
                    url,
                    allow_redirects=method == "GET" and "headers" not in options,
                    max_redirects=_MOST_REDIRECTS,
                    **options,
                ) as response,
            ):
                content = bytearray()
                async for chunk in response.content.iter_any():
                    content += chunk
                    if len(content) > MAX_BYTES:
                        raise FetchError(words.TOO_BIG.format(host=host, mb=MAX_BYTES // 1_000_000))
                body = await read_object(bytes(content))
                return Answer(response.status, response.headers, body or {})
        except TimeoutError:
            raise FetchError(words.TOO_SLOW.format(host=host, seconds=self._seconds)) from None
        except aiohttp.TooManyRedirects:
            raise FetchError(words.TOO_MANY_REDIRECTS.format(host=host)) from None
        except (aiohttp.ClientError, ValueError) as error:
            if isinstance(getattr(error, "os_error", None), _PrivateAddressError):
                raise FetchError(words.PRIVATE_HOST.format(host=host)) from None
            raise FetchError(words.UNREACHABLE.format(host=host)) from None

    async def _refuse_plain_http(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        if request.url.scheme not in self._schemes:
            raise FetchError(words.NOT_HTTPS.format(host=request.url.raw_host))
        return await send(request)
