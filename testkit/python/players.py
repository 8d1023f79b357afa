"""People on a homeserver, played by matrix-nio and directed in JSON lines.

A line of input is `{"call": 1, "do": "send", "with": {…}}`, naming a method of `Stage`. It is
answered by `{"call": 1, "result": …}` or `{"call": 1, "error": "…"}`, in any order. Between the
answers come `{"player": "DEVICE", "event": {…}}` for whatever a player sees. An event that could
not be decrypted comes again once it can be. A player is named by the id of their device. The
program ends when its input does.
"""

import asyncio
import hashlib
import hmac
import json
import logging
import os
import sys
import traceback
from collections.abc import Coroutine
from dataclasses import dataclass, field
from typing import Any

import aiohttp
import nio
from nio.crypto.attachments import decrypt_attachment
from nio.store import SqliteMemoryStore

import signatures

Json = dict[str, Any]

CLIENT = "/_matrix/client/v3"
SYNC_FILTER = {"room": {"timeline": {"limit": 100}, "ephemeral": {"not_types": ["*"]}}}


def emit(line: Json) -> None:
    try:
        print(json.dumps(line), flush=True)
    except BrokenPipeError:  # The tests have ended.
        os._exit(0)


def checked(response: Any) -> Any:
    if isinstance(response, nio.ErrorResponse):
        raise RuntimeError(str(response))
    return response


@dataclass
class HeldKey:
    """A room key as it was before its first use, in the shape in which nio shares one."""

    room: str
    id: str
    session_key: str
    shared: bool = False
    users_shared_with: set[tuple[str, str]] = field(default_factory=set)
    users_ignored: set[tuple[str, str]] = field(default_factory=set)


class Player:
    """One device, which syncs for as long as `listen` runs."""

    def __init__(self, url: str, user: str, device: str, token: str) -> None:
        config = nio.AsyncClientConfig(
            encryption_enabled=True, store=SqliteMemoryStore, max_timeout_retry_wait_time=0.5
        )
        self.client = nio.AsyncClient(url, user, config=config)
        self.client.restore_login(user, device, token)
        self.accepts_invites = True
        self.invites: set[str] = set()
        self.unreadable: list[tuple[str, Any]] = []
        self.held: list[HeldKey] = []
        self.keys = asyncio.Lock()
        self.synced = asyncio.Condition()

    async def listen(self) -> None:
        try:
            while True:
                response = await self.client.sync(timeout=30_000, sync_filter=SYNC_FILTER)
                if isinstance(response, nio.ErrorResponse):
                    await asyncio.sleep(0.2)
                    continue
                async with self.keys:
                    await self.update_keys()
                await self.take_in(response)
                async with self.synced:
                    self.synced.notify_all()
        except Exception:
            traceback.print_exc()
            os._exit(1)
        finally:
            await self.client.close()

    async def update_keys(self) -> None:
        if self.client.should_upload_keys:
            await self.client.keys_upload()
        if self.client.should_query_keys:
            await self.client.keys_query()

    async def take_in(self, response: Any) -> None:
        waiting, self.unreadable = self.unreadable, []
        for room, event in waiting:
            try:
                self.show(room, self.client.decrypt_event(event))
            except nio.EncryptionError:
                self.unreadable.append((room, event))
        for room, news in [*response.rooms.join.items(), *response.rooms.leave.items()]:
            self.invites.discard(room)
            for event in news.timeline.events:
                self.show(room, event)
                if isinstance(event, nio.MegolmEvent):
                    event.room_id = room
                    self.unreadable.append((room, event))
        for room in response.rooms.leave:
            self.client.rooms.pop(room, None)
        for room, invite in response.rooms.invite.items():
            self.invites.add(room)
            for event in invite.invite_state:
                if getattr(event, "state_key", None) == self.client.user_id:
                    # nio takes the content out of an invite's source.
                    source = {**event.source, "content": event.content}
                    self.tell({**source, "room_id": room, "encrypted": False})
        await self.answer_invites()

    async def answer_invites(self) -> None:
        while self.accepts_invites and self.invites:
            await self.client.join(self.invites.pop())

    def show(self, room: str, event: Any) -> None:
        encrypted = isinstance(event, nio.MegolmEvent) or getattr(event, "decrypted", False)
        self.tell({**event.source, "room_id": room, "encrypted": encrypted})

    def tell(self, event: Json) -> None:
        emit({"player": self.client.device_id, "event": event})

    async def arrive(self, room: str, encrypted: bool) -> None:
        """Waits until the sync has brought the room, so that nothing goes out unencrypted."""
        rooms = self.client.rooms
        async with self.synced:
            await self.synced.wait_for(lambda: room in rooms and rooms[room].encrypted >= encrypted)

    async def send(self, room: str, kind: str, content: Json, withhold: bool) -> str:
        await self.arrive(room, encrypted=withhold)
        async with self.keys:
            await self.update_keys()
            olm = self.client.olm
            if withhold:
                checked(await self.client.joined_members(room))
                olm.create_outbound_group_session(room)
                session = olm.outbound_group_sessions[room]
                self.held.append(HeldKey(room, session.id, session.session_key))
                session.shared = True
            sent = await self.client.room_send(room, kind, content, ignore_unverified_devices=True)
            if withhold:
                olm.outbound_group_sessions.pop(room, None)
        return str(checked(sent).event_id)

    async def share_keys(self) -> None:
        async with self.keys:
            await self.update_keys()
            sessions = self.client.olm.outbound_group_sessions
            while self.held:
                key = self.held.pop(0)
                sessions[key.room] = key
                await self.client.share_group_session(key.room, ignore_unverified_devices=True)
                sessions.pop(key.room, None)


class Stage:
    """What a test can ask for."""

    def __init__(self, url: str, http: Any) -> None:
        self.url = url
        self.http = http
        self.players: dict[str, Player] = {}
        self.listeners: dict[str, asyncio.Task[None]] = {}
        self.signers: dict[str, signatures.Signer] = {}

    async def request(self, token: str | None, method: str, path: str, body: Any) -> Json:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        async with self.http.request(method, self.url + path, json=body, headers=headers) as reply:
            if reply.status != 200:
                raise RuntimeError(f"{method} {path}: {reply.status} {await reply.text()}")
            return dict(await reply.json())

    async def register(self, secret: str, user: str, name: str, password: str, admin: bool) -> Json:
        path = "/_synapse/admin/v1/register"
        nonce = (await self.request(None, "GET", path, None))["nonce"]
        signed = "\0".join([nonce, user, password, "admin" if admin else "notadmin"])
        mac = hmac.new(secret.encode(), signed.encode(), hashlib.sha1).hexdigest()
        body = {"username": user, "displayname": name, "password": password, "admin": admin}
        return await self.request(None, "POST", path, {**body, "nonce": nonce, "mac": mac})

    async def enter(self, player: str, user: str, token: str) -> None:
        self.players[player] = person = Player(self.url, user, player, token)
        checked(await person.client.keys_upload())
        self.listeners[player] = asyncio.create_task(person.listen())

    async def exit(self, player: str) -> None:
        del self.players[player]
        self.listeners.pop(player).cancel()

    async def accept_invites(self, player: str, accepts: bool) -> None:
        self.players[player].accepts_invites = accepts
        await self.players[player].answer_invites()

    async def arrive(self, player: str, room: str, encrypted: bool) -> None:
        await self.players[player].arrive(room, encrypted)

    async def send(self, player: str, room: str, kind: str, content: Json, withhold: bool) -> str:
        return await self.players[player].send(room, kind, content, withhold)

    async def share_keys(self, player: str) -> None:
        await self.players[player].share_keys()

    async def upload(self, token: str, kind: str, data: str) -> str:
        url = f"{self.url}/_matrix/media/v3/upload"
        headers = {"Authorization": f"Bearer {token}", "Content-Type": kind}
        async with self.http.post(url, data=bytes.fromhex(data), headers=headers) as reply:
            reply.raise_for_status()
            return str((await reply.json())["content_uri"])

    async def download(self, token: str, content: Json) -> Json:
        file = content.get("file")
        name = (file or content)["url"].removeprefix("mxc://")
        url = f"{self.url}/_matrix/client/v1/media/download/{name}"
        async with self.http.get(url, headers={"Authorization": f"Bearer {token}"}) as reply:
            reply.raise_for_status()
            stored = plain = await reply.read()
        if file:
            plain = decrypt_attachment(
                stored, file["key"]["k"], file["hashes"]["sha256"], file["iv"]
            )
        return {"hex": plain.hex(), "encrypted": plain != stored}

    async def identity(self, token: str, user: str) -> Json:
        return signatures.identity(user, await self.keys(token, user))

    async def keys(self, token: str, user: str) -> Json:
        wanted: Json = {"device_keys": {user: []}}
        return await self.request(token, "POST", f"{CLIENT}/keys/query", wanted)

    async def new_identity(self, token: str, user: str, auth: Json) -> None:
        self.signers[user] = signer = signatures.Signer(user)
        body = {**signer.published(), "auth": auth}
        await self.request(token, "POST", f"{CLIENT}/keys/device_signing/upload", body)

    async def verify(self, token: str, user: str, device: str) -> None:
        keys = (await self.keys(token, user))["device_keys"][user][device]
        body = {user: {device: self.signers[user].sign_device(keys)}}
        answer = await self.request(token, "POST", f"{CLIENT}/keys/signatures/upload", body)
        if answer.get("failures"):
            raise RuntimeError(str(answer))


async def answer(call: int, work: Coroutine[Any, Any, Any]) -> None:
    try:
        emit({"call": call, "result": await work})
    except Exception as error:
        emit({"call": call, "error": f"{type(error).__name__}: {error}"})


async def main(url: str) -> None:
    logging.getLogger("nio").setLevel(logging.ERROR)
    running: set[asyncio.Task[None]] = set()
    async with aiohttp.ClientSession() as http:
        stage = Stage(url, http)
        while line := await asyncio.to_thread(sys.stdin.readline):
            order = json.loads(line)
            work = getattr(stage, order["do"])(**order["with"])
            task = asyncio.create_task(answer(order["call"], work))
            running.add(task)
            task.add_done_callback(running.discard)
        os._exit(0)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
