#!/usr/bin/env python3
"""Installs the last commit from a git URL and from its packages, and smoke-tests both binaries."""

import argparse
import json
import os
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

import smoke
from smoke import require

ROOT = Path(__file__).resolve().parent.parent
CARGO = os.environ.get("CARGO", "cargo")
# The engine comes nearest, with the computers' weights.
LARGEST_PACKAGE = 2_500_000
EMBEDDED = re.compile(r'include_(?:str|bytes)!\(\s*"([^"]+)"')
LOCKED = re.compile(r'name = "(.+)"\nversion = "(.+)"')


def cargo(folder: Path, *arguments: str | Path) -> bytes:
    command = [CARGO, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE).stdout


def unpack(package: Path, into: Path) -> Path:
    with tarfile.open(package) as archive:
        archive.extractall(into, filter="data")
    crate = into / package.stem
    require(package.stat().st_size <= LARGEST_PACKAGE, f"{package.name} is too large")
    for licence in ROOT.glob("LICENSE-*"):
        own = crate / licence.name
        require(own.is_file() and own.read_bytes() == licence.read_bytes(), f"no true {own}")
    for source in crate.rglob("*.rs"):
        for name in EMBEDDED.findall(source.read_text("utf-8")):
            file = (source.parent / name).resolve()
            require(file.is_relative_to(crate) and file.is_file(), f"{source} lacks {name}")
    return crate


def packaged(clone: Path, work: Path) -> Path:
    """The unpacked binary crate, set up to take its siblings from their unpacked packages."""
    members = json.loads(cargo(clone, "metadata", "--no-deps", "--format-version=1"))["packages"]
    public = [member for member in members if member["publish"] != []]
    selection = [f"--package={member['name']}" for member in public]
    cargo(clone, "package", "--quiet", "--locked", "--no-verify", "--target-dir", work, *selection)
    unpacked = work / "unpacked"
    crates = {
        it["name"]: unpack(work / "package" / f"{it['name']}-{it['version']}.crate", unpacked)
        for it in public
    }
    binary = crates.pop("bettler")
    patches = [f"{name}.path = {json.dumps(str(crate))}\n" for name, crate in crates.items()]
    (binary / ".cargo").mkdir()
    (binary / ".cargo" / "config.toml").write_text("[patch.crates-io]\n" + "".join(patches))

    # The lock file names the siblings as published. Patching them in must move nothing else.
    cargo(binary, "update", "--workspace")
    tested, shipped = (
        set(LOCKED.findall((it / "Cargo.lock").read_text())) for it in (clone, binary)
    )
    require(shipped <= tested, f"the package locks untested versions: {shipped - tested}")
    return binary


def debug_flags(clone: Path) -> list[str]:
    """One profile for both installs, so that they share builds: a package lacks the workspace's."""
    manifest = (clone / "Cargo.toml").read_text()
    overrides = manifest.split("[profile.dev.package]")[1].split("\n[")[0]
    tuned = re.findall(r"^([\w-]+)\.opt-level = (\d)", overrides, re.M)
    levels = [f"package.{name}.opt-level={0 if 'bettler' in name else it}" for name, it in tuned]
    settings = ["debug=false", "incremental=false", 'package."*".debug=false', *levels]
    return ["--debug", *(f"--config=profile.dev.{setting}" for setting in settings)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--debug", action="store_true", help="build without optimisation")
    parser.add_argument("--target-dir", type=Path, help="the build folder; default: a new one")
    parser.add_argument("--no-build", action="store_true", help="check the packages' files only")
    options = parser.parse_args()

    with tempfile.TemporaryDirectory(prefix="bettler-install-") as temporary:
        work = Path(temporary).resolve()
        clone = work / "clone"
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        crate = packaged(clone, work)
        print("the packages are whole")
        if options.no_build:
            return

        target = (options.target_dir or work / "target").resolve()
        # Cargo takes any earlier build of our crates for that of a git checkout.
        profile = "dev" if options.debug else "release"
        cargo(clone, "clean", "--workspace", f"--profile={profile}", f"--target-dir={target}")
        flags = ["--locked", f"--target-dir={target}"]
        flags += debug_flags(clone) if options.debug else []
        sources = {"git": ["--git", clone.as_uri(), "bettler"], "package": ["--path", str(crate)]}
        for name, source in sources.items():
            cargo(work, "install", *source, *flags, "--root", work / name)

        shutil.rmtree(clone)
        shutil.rmtree(crate.parent)
        for name in sources:
            print(f"installed from {name}:")
            smoke.check(next((work / name / "bin").iterdir()))


if __name__ == "__main__":
    main()
