"""Running other programs."""
import json
import subprocess
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Iterator, Sequence, Union

ROOT = Path(__file__).resolve().parents[2]
Command = Sequence[Union[str, Path]]


class BenchError(Exception):
    """A measurement that could not be taken."""


def install(groups: list[str]) -> None:
    subprocess.run([str(ROOT / "tools/setup.sh"), *groups], check=True)


def build_karst() -> Path:
    """Times count from the start of a process, so ./play's own checks must not be part of it."""
    subprocess.run([str(ROOT / "play"), "--version"], check=True, stdout=subprocess.DEVNULL)
    return ROOT / "build/karst"


def run_for_json(command: Command) -> Any:
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def compile_peer(name: str, folder: Path) -> Path:
    """Builds bench/NAME.c for this very CPU, which favours the peer."""
    command: Command = ["cc", "-O3", "-march=native", ROOT / f"bench/{name}.c", "-lm",
                        "-o", folder / name]
    subprocess.run(command, check=True)
    return folder / name


@contextmanager
def running(command: Command, **options: Any) -> Iterator["subprocess.Popen[bytes]"]:
    """A process that is stopped on leaving."""
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()
