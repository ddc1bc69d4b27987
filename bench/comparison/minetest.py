"""A throwaway Minetest: a new world in a temporary home, on loopback only."""
import json
import os
import re
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Mapping, Optional, Sequence

from .programs import BenchError, Command, running

MODS = Path(__file__).parent / "mods"
SERVER_TIME_LIMIT_S = 180
LOOPBACK = "127.0.0.1"
NOWHERE = f"http://{LOOPBACK}:9/"
LAND: Mapping[str, object] = {"mg_name": "v7", "fixed_map_seed": 42}
OFFLINE: Mapping[str, object] = {
    "bind_address": LOOPBACK, "enable_ipv6": False, "ipv6_server": False, "server_announce": False,
    "serverlist_url": NOWHERE, "contentdb_url": NOWHERE, "update_information_url": "",
    "enable_remote_media_server": False,
}


@dataclass(frozen=True)
class Minetest:
    process: "subprocess.Popen[bytes]"
    log: Path
    world: Path

    def reports(self, topic: str) -> list[Any]:
        """What our mods have logged so far, as lines of `BENCH topic JSON`."""
        lines = re.findall(rf"BENCH {topic} (.*)\n", self.log.read_text(errors="replace"))
        return [json.loads(line) for line in lines]

    def failure(self, what: str) -> BenchError:
        ending = self.log.read_text(errors="replace").splitlines()[-8:]
        return BenchError("\n".join([f"Minetest {what}. Its log ends:", *ending]))

    def finish(self) -> None:
        """Waits for a mod to shut the server down."""
        try:
            if self.process.wait(SERVER_TIME_LIMIT_S):
                raise self.failure("failed")
        except subprocess.TimeoutExpired:
            raise self.failure(f"took over {SERVER_TIME_LIMIT_S} s") from None

    def resident_megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def free_port() -> int:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.bind((LOOPBACK, 0))
        return int(probe.getsockname()[1])


def write_settings(path: Path, settings: Mapping[str, object]) -> None:
    path.write_text("".join(f"{key} = {value}\n".lower() for key, value in settings.items()))


def add_mod(folder: Path, name: str) -> None:
    (folder / name).mkdir(parents=True)
    shutil.copy(MODS / f"{name}.lua", folder / name / "init.lua")
    write_settings(folder / name / "mod.conf", {"name": name})


def furnish(home: Path, mod: str, settings: Mapping[str, object]) -> None:
    add_mod(home / "world/worldmods", mod)
    backends = {f"{kind}backend": "sqlite3" for kind in ("", "auth_", "player_", "mod_storage_")}
    write_settings(home / "world/world.mt", {"gameid": "minetest", **backends})
    add_mod(home / ".minetest/clientmods", "frames")
    write_settings(home / ".minetest/clientmods/mods.conf", {"load_mod_frames": True})
    write_settings(home / "minetest.conf", {**LAND, **settings, **OFFLINE, "port": free_port()})


@contextmanager
def start(mod: str, settings: Mapping[str, object], display: Optional[str] = None,
          files: Sequence[Path] = ()) -> Iterator[Minetest]:
    """The game on an X display, or with none, its server. The files are put in its world."""
    program = shutil.which("minetest", path=f"{os.environ['PATH']}:/usr/games")
    if not program:
        raise BenchError("minetest is not installed")
    with tempfile.TemporaryDirectory(prefix="karst-minetest-") as folder:
        home = Path(folder)
        furnish(home, mod, settings)
        for file in files:
            shutil.copy(file, home / "world")
        environment = {key: value for key, value in os.environ.items()
                       if not key.startswith(("XDG_", "MINETEST_", "WAYLAND_"))}
        environment.update(HOME=folder, DISPLAY=display or "")
        command: Command = [program, "--go" if display else "--server", "--logfile", "",
                            "--config", home / "minetest.conf", "--world", home / "world"]
        with (home / "log").open("wb") as log, \
                running(command, cwd=home, env=environment, stdout=log, stderr=log) as process:
            yield Minetest(process, home / "log", home / "world")
