"""A PLC, a PDS and its authorization server in one, on loopback, whose answers a test can spoil."""

from contextlib import asynccontextmanager
from dataclasses import dataclass

import jwt
from aiohttp import web
from aiohttp.test_utils import TestServer

DID = "did:plc:" + "a" * 24
HANDLE = "alice.test"
NOTES = "com.example.note"
CID = "bafyrei" + "a" * 52
SECRET = "hush"

RESOLVE = "/xrpc/com.atproto.identity.resolveHandle"
DOCUMENT = f"/{DID}"
RESOURCE = "/.well-known/oauth-protected-resource"
SERVER = "/.well-known/oauth-authorization-server"
PAR, TOKEN, REVOKE = "/par", "/token", "/revoke"
PUT = "/xrpc/com.atproto.repo.putRecord"


@dataclass(frozen=True)
class Heard:
    path: str
    body: dict
    proof: dict


class OAuthServer:
    def __init__(self):
        self.nonce = "first"
        self.heard = []
        self._canned = {}

    def move_in(self, url):
        self.url = url
        self.bodies = {
            RESOLVE: {"did": DID},
            DOCUMENT: {
                "id": DID,
                "alsoKnownAs": [f"at://{HANDLE}"],
                "service": [{"id": "#atproto_pds", "serviceEndpoint": url}],
            },
            RESOURCE: {"resource": url, "authorization_servers": [url]},
            SERVER: {
                "issuer": url,
                "authorization_endpoint": f"{url}/authorize",
                "pushed_authorization_request_endpoint": url + PAR,
                "token_endpoint": url + TOKEN,
                "revocation_endpoint": url + REVOKE,
                "protected_resources": [url],
                "scopes_supported": ["atproto"],
                "code_challenge_methods_supported": ["S256"],
                "dpop_signing_alg_values_supported": ["ES256"],
                "authorization_response_iss_parameter_supported": True,
                "client_id_metadata_document_supported": True,
            },
            PAR: {"request_uri": "urn:request"},
            TOKEN: {
                "sub": DID,
                "token_type": "DPoP",
                "access_token": f"{SECRET}-access",
                "refresh_token": f"{SECRET}-refresh",
                "scope": f"atproto repo:{NOTES}",
                "expires_in": 600,
            },
            REVOKE: {},
            PUT: {"cid": CID},
        }

    def answer(self, path, status, body=None, headers=None):
        """From now on answer `path` with this: bytes as they are, and anything else as JSON."""
        self._canned[path] = (status, body, headers)

    def posts(self, path):
        return [each for each in self.heard if each.path == path]

    async def serve(self, request):
        proof = {}
        if request.method == "POST":
            proof = jwt.decode(request.headers["DPoP"], options={"verify_signature": False})
            body = await request.json() if request.path == PUT else dict(await request.post())
            self.heard.append(Heard(request.path, body, proof))
        if request.path in self._canned:
            status, body, headers = self._canned[request.path]
            if isinstance(body, bytes):
                return web.Response(status=status, body=body, headers=headers)
            return web.json_response(body, status=status, headers=headers)
        headers = {"DPoP-Nonce": self.nonce}
        if proof and proof.get("nonce") != self.nonce:
            if request.path == PUT:
                headers["WWW-Authenticate"] = 'DPoP error="use_dpop_nonce"'
                return web.Response(status=401, headers=headers)
            return web.json_response({"error": "use_dpop_nonce"}, status=400, headers=headers)
        return web.json_response(self.bodies[request.path], headers=headers)


@asynccontextmanager
async def open_oauth_server():
    server = OAuthServer()
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", server.serve)
    async with TestServer(app, host="127.0.0.1") as listener:
        server.move_in(f"http://127.0.0.1:{listener.port}")
        server.stop = listener.close
        yield server
