"""Runs the set-up script with stand-ins for the package manager, so nothing is installed."""
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

SETUP = Path(__file__).resolve().parents[2] / "tools/setup.sh"
ECHO = 'echo "RAN ${0##*/} $*"'


def dpkg_without(missing: str) -> str:
    return f'for name; do [[ $name == {missing} ]] || printf " %s=installed " "$name"; done'


def set_up(stand_ins: dict[str, str]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        for tool in ("bash", "env", "awk", "paste", "dirname"):
            Path(folder, tool).symlink_to(str(shutil.which(tool)))
        for tool, code in stand_ins.items():
            Path(folder, tool).write_text(f"#!{folder}/bash\n{code}\n")
            Path(folder, tool).chmod(0o755)
        return subprocess.run([str(SETUP), "play", "check"], env={"PATH": folder},
                              capture_output=True, text=True)


class SetupTest(unittest.TestCase):
    def test_it_is_silent_when_nothing_is_missing(self) -> None:
        result = set_up({"apt-get": ECHO, "dpkg-query": dpkg_without("nothing")})
        self.assertEqual((result.returncode, result.stdout, result.stderr), (0, "", ""))

    def test_root_installs_only_what_is_missing(self) -> None:
        result = set_up({"apt-get": ECHO, "dpkg-query": dpkg_without("jq"), "id": "echo 0"})
        self.assertEqual((result.returncode, result.stdout), (0, ""))
        self.assertRegex(result.stderr, r"^Installing missing packages: jq\n"
                         r"RAN apt-get .* update\nRAN apt-get .* --no-install-recommends jq\n$")

    def test_other_users_go_through_sudo(self) -> None:
        tools = {"apt-get": ECHO, "dpkg-query": dpkg_without("jq"), "id": "echo 1000"}
        self.assertRegex(set_up({**tools, "sudo": ECHO}).stderr, r"RAN sudo .* install .* jq\n")
        without_sudo = set_up(tools)
        self.assertEqual(without_sudo.returncode, 1)
        self.assertIn("As root, run: apt-get install jq", without_sudo.stderr)

    def test_without_apt_it_names_the_packages(self) -> None:
        result = set_up({})
        self.assertEqual(result.returncode, 0)
        self.assertRegex(result.stderr, r"dnf .* lua-devel .*\n.* pacman .* lua .*\n  brew .* lua ")


if __name__ == "__main__":
    unittest.main()
