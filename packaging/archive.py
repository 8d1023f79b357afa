#!/usr/bin/env python3
"""Packs a built `bettler` with its manual and licences, and smoke-tests what unpacks from that."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

import smoke
from licences import ROOT, host_system, notices, output

IS_WINDOWS = sys.platform == "win32"
BINARY = "bettler.exe" if IS_WINDOWS else "bettler"
FILES = ["README.md", "CHANGELOG.md", "LICENSE-APACHE", "LICENSE-MIT", "config.example.toml"]
if sys.platform == "linux":
    FILES.append("packaging/bettler.service")


def pack(binary: Path, name: str, into: Path) -> Path:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, name)
        shutil.copytree(ROOT / "docs", folder / "docs")
        shutil.copy(binary, folder)
        for file in FILES:
            (folder / file).parent.mkdir(exist_ok=True)
            shutil.copy(ROOT / file, folder / file)
        (folder / "LICENSE-THIRD-PARTY").write_text(notices(), "utf-8")
        kind = "zip" if IS_WINDOWS else "gztar"
        return Path(shutil.make_archive(str(into / name), kind, temporary, name))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path, help="the binary's folder, such as target/release")
    parser.add_argument("into", type=Path, help="the folder for the archive")
    options = parser.parse_args()

    binary = options.built.resolve() / BINARY
    smoke.require(binary.is_file(), f"there is no {binary}")
    name = "-".join([*output(str(binary), "--version").split(), host_system()])
    archive = pack(binary, name, options.into.resolve())
    print(f"{archive}:")
    with tempfile.TemporaryDirectory() as temporary:
        shutil.unpack_archive(archive, temporary)
        smoke.check(Path(temporary, name, BINARY))


if __name__ == "__main__":
    main()
