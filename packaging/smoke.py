#!/usr/bin/env python3
"""Checks that a built `bettler` plays, draws and migrates, in an empty folder on any system."""

import argparse
import json
import os
import queue
import shutil
import sqlite3
import struct
import subprocess
import tempfile
import time
import zlib
from contextlib import closing, suppress
from pathlib import Path

from visitor import Visitor

ROOT = Path(__file__).resolve().parent.parent
MIGRATIONS = ROOT / "migrations" / "sql"
FIXTURES = ROOT / "bot" / "host" / "fixtures"
TIMEOUT_SECONDS = 120
SETTINGS = ("BETTLER_", "DATABASE_", "DISCORD_", "MATRIX_", "RUST_LOG")
ENVIRONMENT = {name: it for name, it in os.environ.items() if not name.startswith(SETTINGS)}
# Whoever leads may not skip, and a play that is not legal is refused, so these finish any round.
MOVES = "\n".join([*"23456789", "10", *"jqka", "skip"] * 60) + "\n"


def require(holds: object, fault: str) -> None:
    if not holds:
        raise SystemExit(f"error: {fault}")


def complete(binary: Path, folder: Path, arguments: str, typed: str = "") -> str:
    ended = subprocess.run(
        [binary, *arguments.split()],
        cwd=folder,
        env=ENVIRONMENT,
        input=typed,
        capture_output=True,
        encoding="utf-8",
        timeout=TIMEOUT_SECONDS,
    )
    require(ended.returncode == 0, f"`bettler {arguments}` failed: {ended.stdout}{ended.stderr}")
    return ended.stdout


def plays(binary: Path, folder: Path) -> str:
    for _ in range(2):
        shown = complete(binary, folder, "play --seed 7 --option rounds=1 --record games", MOVES)
        require("Round 1 of 1 is over" in shown, f"the match did not end: {shown[-2000:]}")
    first, second = map(json.loads, (folder / "games").read_text("utf-8").splitlines())
    same = all(first[part] == second[part] for part in ("deals", "moves"))
    require(same, "one seed gave two matches")
    checked = complete(binary, folder, "replay games").count("The fairness proof was checked")
    require(checked == 2, "the records have no fairness proof")
    return f"a seeded match of {len(first['moves'])} moves, twice alike, whose record replays"


def host(binary: Path, folder: Path) -> bytes:
    """Runs the bot for one visitor, and returns the upload with the first picture."""
    with Visitor() as visitor, (folder / "log").open("wb") as log:
        discord = f"token = 'smoke.test.token'\napi_url = '{visitor.url}'\n"
        (folder / "config.toml").write_text(f"data_dir = '.'\n[discord]\n{discord}")
        command = [str(binary), "run", "--config", "config.toml"]
        bot = subprocess.Popen(command, cwd=folder, env=ENVIRONMENT, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + TIMEOUT_SECONDS
            while bot.poll() is None and time.monotonic() < deadline:
                with suppress(queue.Empty):
                    return visitor.pictures.get(timeout=1)
            said = (folder / "log").read_text("utf-8")
            raise SystemExit(f"error: the bot sent no picture. Its log:\n{said}")
        finally:
            bot.kill()
            bot.wait()


def draws(png: bytes) -> str:
    chunks: dict[bytes, bytes] = {}
    at = 8
    while b"IEND" not in chunks:
        length, kind = struct.unpack_from(">I4s", png, at)
        body, (checksum,) = png[at + 8 :][:length], struct.unpack_from(">I", png, at + 8 + length)
        require(zlib.crc32(kind + body) == checksum, f"the PNG's {kind!r} chunk is damaged")
        chunks[kind] = chunks.get(kind, b"") + body
        at += length + 12
    width, height, depth, colour = struct.unpack_from(">IIBB", chunks[b"IHDR"])
    row = 1 + (width * depth * {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}[colour] + 7) // 8
    rows = zlib.decompress(chunks[b"IDAT"])
    require(len(rows) == row * height and max(rows[::row]) <= 4, "the PNG's rows do not decode")
    distinct = len({rows[start : start + row] for start in range(0, len(rows), row)})
    require(width >= 360 and distinct > height // 4, "the picture is as good as blank")
    return f"a PNG of {width} by {height}"


def games_in_play(file: Path) -> list[str]:
    with closing(sqlite3.connect(file)) as database:
        return [it for (it,) in database.execute("SELECT game FROM tables WHERE state = 'ongoing'")]


def migrated(file: Path, games: int) -> str:
    wanted = sorted(int(it.name.split("_")[0]) for it in MIGRATIONS.glob("*.sql"))
    with closing(sqlite3.connect(file)) as database:
        done = database.execute("SELECT version FROM _sqlx_migrations WHERE success ORDER BY 1")
        require(wanted and [it for (it,) in done] == wanted, f"not the migrations {wanted}")
    found = games_in_play(file)
    require(len(found) == games, f"{games} games should be in play, not {found}")
    return f"to schema {wanted[-1]}, with {games} in play"


def check(binary: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="bettler-smoke-") as temporary:
        folder = Path(temporary)
        print("  plays:", plays(binary, folder))
        print("  draws:", draws(host(binary, folder)))
        print("  migrates: a new database", migrated(folder / "bettler.db", 1))
        for release in sorted(filter(Path.is_dir, FIXTURES.iterdir())):
            file = folder / release.name / "bettler.db"
            file.parent.mkdir()
            shutil.copy(release / "sqlite.db", file)
            games = len(games_in_play(file)) + 1
            draws(host(binary, file.parent))
            print(f"  migrates: the database of {release.name}", migrated(file, games))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    check(parser.parse_args().binary.resolve())
