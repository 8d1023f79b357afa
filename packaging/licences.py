#!/usr/bin/env python3
"""Writes the licences of all that is built into `bettler`, its font's too, to one file."""

import argparse
import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
NOTICE = re.compile(r"(un)?licen[cs]e|copying|copyright|notice|ofl", re.I)
HEADING = """\
Bettler contains the following software, whose source is published under these names and versions
on crates.io. It also contains the font Noto Sans Bold, Copyright 2012 Google Inc., whose licence
is listed under notosans.
"""


def output(*command: str) -> str:
    ended = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, encoding="utf-8")
    return ended.stdout


def host_system() -> str:
    return output("rustc", "--print", "host-tuple").strip()


def notices() -> str:
    """For the system that this runs on. A text that several crates share stands once."""
    tree = "cargo tree --locked --package bettler --edges normal,no-proc-macro --prefix none"
    linked = {tuple(line.split()[:2]) for line in output(*tree.split()).splitlines()}
    metadata = f"cargo metadata --locked --format-version 1 --filter-platform {host_system()}"
    crates, users = [], defaultdict(list)
    for crate in json.loads(output(*metadata.split()))["packages"]:
        if crate["source"] is None or (crate["name"], f"v{crate['version']}") not in linked:
            continue
        name, folder = f"{crate['name']} {crate['version']}", Path(crate["manifest_path"]).parent
        crates.append(f"{name}: {crate['license'] or 'see its text below'}")
        for file in sorted(folder.rglob("*")):
            if NOTICE.match(file.name) and file.suffix != ".rs" and file.is_file():
                text = file.read_text("utf-8", errors="replace").strip()
                users[text].append(f"{name} ({file.relative_to(folder).as_posix()})")
    texts = ["\n".join(["=" * 79, *names, "", text, ""]) for text, names in users.items()]
    return "\n".join([HEADING, *crates, "", *texts])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.parse_args().file.write_text(notices(), "utf-8")
