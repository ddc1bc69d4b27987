#!/usr/bin/python3
"""Writes the table in docs/commands.md from the commands' own declarations.

Usage: tools/command_reference.py [KARST]
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "commands.md"
HEAD = "| Command | What it does |\n|---|---|\n"


def declared(karst: str) -> list[dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        world = f"{folder}/empty.karst"
        subprocess.run([karst, "new", world, "--terrain", "void"], check=True, capture_output=True)
        answer = subprocess.run([karst, "run", world, "--json"], input="help", text=True,
                                check=True, capture_output=True)
    forms: list[dict[str, str]] = json.loads(answer.stdout)["commands"]
    return forms


def row(form: dict[str, str]) -> str:
    usage, meaning = (form[field].replace("|", "\\|") for field in ("usage", "help"))
    return f"| `{usage}` | {meaning} |\n"


def main() -> None:
    karst = sys.argv[1] if len(sys.argv) > 1 else str(ROOT / "build" / "karst")
    table = HEAD + "".join(map(row, declared(karst)))
    page = PAGE.read_text(encoding="utf-8")
    PAGE.write_text(re.sub(re.escape(HEAD) + r"(\|.*\n)*", lambda _: table, page, count=1),
                    encoding="utf-8")


if __name__ == "__main__":
    main()
