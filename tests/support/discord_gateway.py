"""The loopback Discord's gateway: one shard, with sessions that can be resumed."""

import asyncio
import math
from contextlib import suppress

from aiohttp import WSMsgType, web

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED = 4000, 4004


class Gateway:
    def __init__(self, world, on_change):
        self._world = world
        self._on_change = on_change
        self._sockets = set()
        self._outgoing = None
        self._events = []
        self.identifies = []
        """The payload of each login. The last one's session is the one that gets events."""
        self.resumes = 0
        self.online = []
        """When each connection began and ended."""

    @property
    def url(self):
        return self._world.url.replace("http", "ws", 1) + "/gateway"

    @property
    def is_connected(self):
        return self._outgoing is not None

    @property
    def sequence(self):
        return len(self._events)

    def dispatch(self, name, data):
        """Send an event, or keep it for a resume. A fresh login never hears of it."""
        event = {"op": DISPATCH, "t": name, "s": len(self._events) + 1, "d": data}
        self._events.append(event)
        if self._outgoing is not None:
            self._outgoing.put_nowait(event)

    async def drop(self, *, can_resume=True, code=UNKNOWN_ERROR):
        self._connect(None)
        if not can_resume:
            self._events = []
        for socket in list(self._sockets):
            await socket.close(code=code)

    async def serve(self, request):
        socket, outgoing = web.WebSocketResponse(timeout=1), asyncio.Queue()
        await socket.prepare(request)
        self._sockets.add(socket)
        sender = asyncio.create_task(self._send(socket, outgoing))
        outgoing.put_nowait({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(socket, outgoing, **frame.json())
                    self._on_change()
        finally:
            sender.cancel()
            self._sockets.discard(socket)
            if self._outgoing is outgoing:
                self._connect(None)
            self._on_change()
        return socket

    def _connect(self, outgoing):
        if self.is_connected:
            self.online[-1][1] = self._world.now()
        if outgoing is not None:
            self.online.append([self._world.now(), math.inf])
        self._outgoing = outgoing

    async def _send(self, socket, outgoing):
        with suppress(ConnectionError):
            while True:
                await socket.send_json(await outgoing.get())

    async def _receive(self, socket, outgoing, op, d):
        if op == HEARTBEAT:
            outgoing.put_nowait({"op": HEARTBEAT_ACK})
        elif op in (IDENTIFY, RESUME) and d["token"] != self._world.token:
            await socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self._identify(outgoing, d)
        elif op == RESUME:
            self._resume(outgoing, d)

    @property
    def _session_id(self):
        return f"session-{len(self.identifies)}"

    def _identify(self, outgoing, login):
        world = self._world
        guilds = [guild.json() for guild in world.guilds.values() if guild.has_bot]
        self.identifies.append(login)
        self._connect(outgoing)
        self._events = []
        ready = {
            "v": 10,
            "user": world.bot.json(),
            "guilds": [{"id": guild["id"], "unavailable": True} for guild in guilds],
            "session_id": self._session_id,
            "resume_gateway_url": self.url,
            "shard": login.get("shard", [0, 1]),
            "application": {"id": str(world.bot.id), "flags": 0},
        }
        self.dispatch("READY", ready)
        for guild in guilds:
            self.dispatch("GUILD_CREATE", guild)

    def _resume(self, outgoing, request):
        if request["session_id"] != self._session_id or request["seq"] > len(self._events):
            outgoing.put_nowait({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        self._connect(outgoing)
        for event in self._events[request["seq"] :]:
            outgoing.put_nowait(event)
        self.dispatch("RESUMED", {})
