"""The real game's sound, as SDL writes it to a file, and its silence with no device."""

import array
import unittest

from desktop import LEFT, DesktopTest
from program import stream

BYTES_PER_SECOND = 48000 * 2 * 4


class SpeakerTest(DesktopTest):
    def peak(self, start: int) -> float:
        """Of all that was written from that byte on."""
        written = self.recording.read_bytes()[start // 4 * 4:]
        samples = array.array("f", written[:len(written) // 4 * 4])
        return max((abs(sample) for sample in samples), default=0.0)

    def peak_of_late(self) -> float:
        return self.peak(max(self.recording.stat().st_size - BYTES_PER_SECOND // 5, 0))

    def test_wind_and_digging_are_heard_and_a_pause_is_silent(self) -> None:
        self.recording = self.home / "sound.raw"
        self.env.update(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(self.recording))
        self.prepare("fill 0 102 -5 0 102 -2 oak_planks")
        self.start_game("world")
        self.wait_for("the device", self.recording.exists)
        self.wait_for("the wind", lambda: self.peak_of_late() > 0.002)
        self.assertLess(self.peak(0), 0.15)
        self.click(LEFT)
        self.wait_for("the dig", lambda: self.peak(0) > 0.2)
        self.xdotool("key", "Escape")
        self.wait_for("silence", lambda: self.peak_of_late() == 0)
        self.xdotool("key", "Escape")
        self.wait_for("the wind again", lambda: self.peak_of_late() > 0.002)
        self.quit()
        self.assertLess(self.peak(0), 1)
        self.assertLess(self.peak(self.recording.stat().st_size - 512), 1e-4)

    def test_with_no_device_it_plays_and_prints_nothing(self) -> None:
        no_cards = self.home / "alsa.conf"
        no_cards.touch()
        del self.env["SDL_AUDIODRIVER"]
        self.env.update(ALSA_CONFIG_PATH=str(no_cards), PULSE_SERVER=f"unix:{self.home}/none")
        self.prepare("setblock 0 102 -2 obsidian")
        self.play("world")
        self.wait_for_obsidian()
        self.click(LEFT)
        self.wait_for_block("0 102 -2", "air")
        self.quit()
        self.assertEqual(stream(self.game.stderr).read(), "")


if __name__ == "__main__":
    unittest.main()
