"""`karst run`: scripts, pipes, failures and sudden ends."""

import json
import select
import signal
import subprocess
import time
import unittest

from program import KARST, PATIENCE, Answer, ProgramTest, stream

BROKEN = "setblock 0 1 0 stone\n\nsetblock 0 2 0 cheese\nsetblock 0 3 0 dirt\n"


class Scripts(ProgramTest):
    def setUp(self) -> None:
        super().setUp()
        self.karst("new", "w", "--terrain", "void")

    def console(self) -> "subprocess.Popen[str]":
        return self.start(KARST, "run", "w", "--json", stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)

    def ask(self, console: "subprocess.Popen[str]", line: str) -> Answer:
        print(line, file=stream(console.stdin), flush=True)
        answer: Answer = json.loads(stream(console.stdout).readline())
        return answer

    def test_edits_and_the_player_are_kept(self) -> None:
        filled, _ = self.commands("w", "fill 0 0 0 9 9 9 stone", "tp 1.5 10 2.5")
        self.assertEqual(filled, {"ok": True, "changed": 1000})
        counted, where = self.commands("w", "count 0 0 0 9 10 9", "where")
        self.assertEqual(counted["blocks"], {"stone": 1000, "air": 100})
        self.assertEqual((where["x"], where["y"], where["z"]), (1.5, 10, 2.5))

    def test_a_script_as_a_windows_editor_saves_it(self) -> None:
        text = "# Höhle\r\n\r\n/SetBlock 0 1 0 Minecraft:Stone\r\n  \r\ngetblock 0 1 0"
        (self.home / "сценарий.txt").write_bytes(text.encode("utf-8-sig"))
        answers = self.karst("run", "w", "сценарий.txt", "--json").splitlines()
        self.assertEqual(len(answers), 2)
        self.assertEqual(json.loads(answers[1])["block"], "stone")

    def test_waypoints_outlast_runs_and_cross_dimensions(self) -> None:
        self.commands("w", "tp 5 60 7", "look 90 10", 'waypoint set "Mon Château"',
                      "waypoint set gone", "dimension flat", "waypoint set field 1 200 2",
                      "waypoint remove GONE")
        home, listed = self.commands("w", "tp 'mon Château' # and back", "waypoint")
        self.assertEqual([home[field] for field in ("x", "y", "z", "yaw", "dimension")],
                         [5, 60, 7, 90, "overworld"])
        self.assertEqual([place["name"] for place in listed["waypoints"]], ["Mon Château", "field"])
        field, spawn = self.commands("w", "tp field", "spawn")
        self.assertEqual((field["dimension"], field["y"]), ("flat", 200))
        self.assertTrue(spawn["on_ground"])
        self.commands("w", "waypoint remove field", 'waypoint remove "Mon Château"',
                      "dimension overworld")
        self.assertEqual(self.commands("w", "waypoint list")[0]["waypoints"], [])

    def test_a_failure_stops_the_script_and_keeps_the_work(self) -> None:
        result = self.attempt("run", "w", "--json", script=BROKEN)
        self.assertEqual(result.returncode, 1)
        self.assertEqual([json.loads(line)["ok"] for line in result.stdout.splitlines()],
                         [True, False])
        self.assertRegex(result.stderr, r"^karst: .*line 3: .*cheese.*\n$")
        self.assertEqual((self.block("w", "0 1 0"), self.block("w", "0 3 0")), ("stone", "air"))

    def test_a_number_out_of_range_is_blamed_though_another_form_reads_further(self) -> None:
        for line in ("sphere 0 10 0 5000 stone", "cylinder 0 10 0 5000 4 stone"):
            self.assertIn("RADIUS must be from", self.attempt("run", "w", script=line).stderr)

    def test_keep_going_still_fails(self) -> None:
        self.assertEqual(self.attempt("run", "w", "--keep-going", script=BROKEN).returncode, 1)
        self.assertEqual(self.block("w", "0 3 0"), "dirt")

    def test_no_part_of_a_line_that_is_too_long_runs(self) -> None:
        script = "setblock 0 1 0 stone" + " " * 100000 + "setblock 0 2 0 stone\nheight 0 0\n"
        result = self.attempt("run", "w", "--json", "--keep-going", script=script)
        refusal, height = map(json.loads, result.stdout.splitlines())
        self.assertEqual((refusal["ok"], height["y"]), (False, -1))

    def test_half_of_a_line_holds_back_no_answer(self) -> None:
        console = self.console()
        print("fill 0 0 0 1023 0 1023 stone\nheight 0", end="", file=stream(console.stdin),
              flush=True)
        self.assertTrue(select.select([console.stdout], [], [], PATIENCE)[0])
        self.assertEqual(json.loads(stream(console.stdout).readline())["changed"], 1024 * 1024)
        self.assertEqual(self.ask(console, " 0")["y"], 0)

    def test_scripts_that_cannot_be_read(self) -> None:
        self.assert_refused(1, "missing.txt", "run", "w", "missing.txt")
        self.assert_refused(1, "directory", "run", "w", ".")

    def test_a_second_writer_is_refused_but_readers_are_not(self) -> None:
        console = self.console()
        self.ask(console, "setblock 0 1 0 stone")
        self.ask(console, "save")
        self.assert_refused(1, "w.karst", "run", "w")
        self.assertEqual(self.report("info", "w")["edited_chunks"], 1)
        self.assertTrue(self.ask(console, "setblock 0 2 0 stone")["ok"])

    def test_an_edit_survives_being_killed(self) -> None:
        console = self.console()
        self.assertEqual(self.ask(console, "setblock 0 1 0 stone")["changed"], 1)
        time.sleep(0.25)
        console.kill()
        console.wait()
        self.assertEqual(self.block("w", "0 1 0"), "stone")

    def test_signals_save_first(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM):
            console = self.console()
            self.ask(console, f"tp {number.value} 50 0")
            console.send_signal(number)
            self.assertEqual(console.wait(PATIENCE), 1)
            self.assertEqual(self.commands("w", "where")[0]["x"], number.value)

    def test_a_reader_that_goes_away_loses_no_work(self) -> None:
        console = self.console()
        stream(console.stdout).close()
        print("setblock 0 1 0 stone", file=stream(console.stdin), flush=True)
        self.assertEqual(console.wait(PATIENCE), 1)
        self.assertEqual(self.block("w", "0 1 0"), "stone")


if __name__ == "__main__":
    unittest.main()
