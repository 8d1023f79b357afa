"""Just enough of Discord, on loopback, for one person to start a match in a DM.

The testkit's stand-in is the strict one, but it takes a second build and a Unix.
"""

import base64
import hashlib
import itertools
import json
import queue
import struct
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

PNG = b"\x89PNG\r\n\x1a\n"
WEBSOCKET_KEY = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11"
DISCORD_EPOCH_MS = 1_420_070_400_000
BOT = {"id": "1", "username": "Bettler", "bot": True, "mfa_enabled": False}
ANN = {"id": "2", "username": "Ann"}
DM = "3"
COUNT = itertools.count()


def message(author: dict[str, Any], content: str) -> dict[str, Any]:
    snowflake = (int(time.time() * 1000) - DISCORD_EPOCH_MS << 22) + next(COUNT)
    return {
        "id": str(snowflake),
        "channel_id": DM,
        "author": author,
        "content": content,
        "timestamp": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "type": 0,
        **dict.fromkeys(["tts", "mention_everyone", "pinned"], False),
        **{name: [] for name in ["mentions", "mention_roles", "attachments", "embeds"]},
    }


class Visitor(ThreadingHTTPServer):
    """`pictures` gets each upload from its PNG signature on."""

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pictures: queue.Queue[bytes] = queue.Queue()
        self.answered = threading.Event()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: Visitor

    def handle(self) -> None:
        # The bot is killed once it has drawn.
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: Any) -> None:
        pass

    def answer(self) -> None:
        if "Sec-WebSocket-Key" in self.headers:
            return self.be_gateway()
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if PNG in sent:
            self.server.pictures.put(sent[sent.index(PNG) :])
        body = json.dumps(self.resource()).encode()
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_PUT = do_POST = do_PATCH = do_DELETE = answer

    def resource(self) -> object:
        if "/commands" in self.path:
            return []
        if "/emojis" in self.path:
            uploaded = {"id": str(next(COUNT) + 4), "name": "suit"}
            return uploaded if self.command == "POST" else {"items": []}
        if "/gateway" in self.path:
            limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
            return {"url": self.gateway_url(), "shards": 1, "session_start_limit": limit}
        if "/messages" in self.path:
            self.server.answered.set()
            return message(BOT, "")
        return {"id": DM} if self.path.endswith("/channels") else BOT

    def gateway_url(self) -> str:
        return self.server.url.replace("http", "ws")

    def be_gateway(self) -> None:
        digest = hashlib.sha1((self.headers["Sec-WebSocket-Key"] + WEBSOCKET_KEY).encode()).digest()
        self.send_response(101)
        self.send_header("Upgrade", "websocket")
        self.send_header("Connection", "Upgrade")
        self.send_header("Sec-WebSocket-Accept", base64.b64encode(digest).decode())
        self.end_headers()
        self.close_connection = True

        self.push({"op": 10, "d": {"heartbeat_interval": 600_000}})
        self.rfile.read(1)
        ready = {"v": 10, "user": BOT, "guilds": [], "session_id": "1", "shard": [0, 1]}
        ready["application"] = {"id": BOT["id"], "flags": 0}
        ready["resume_gateway_url"] = self.gateway_url()
        self.push({"op": 0, "s": 1, "t": "READY", "d": ready})
        self.push({"op": 0, "s": 2, "t": "MESSAGE_CREATE", "d": message(ANN, "bettler create")})
        self.server.answered.wait()
        self.push({"op": 0, "s": 3, "t": "MESSAGE_CREATE", "d": message(ANN, "start")})
        self.rfile.read()

    def push(self, event: dict[str, Any]) -> None:
        text = json.dumps(event).encode()
        length = bytes([len(text)]) if len(text) < 126 else struct.pack(">BH", 126, len(text))
        self.wfile.write(b"\x81" + length + text)
