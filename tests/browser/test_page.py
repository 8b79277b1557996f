"""The simulator, used with keys and a mouse in Chromium."""

import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from chromium import Browser, Page
from playing import PAWL, playing

LIT = "#diagram .node.active text[font-weight=bold]"
SCRIPT = "#journal code"
AMMO = "#readings section:nth-of-type(2) .reading"


class PageTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.spec = Path(shutil.copy(Path(__file__).with_name("rifle.yaml"),
                                     self.enterContext(tempfile.TemporaryDirectory())))
        self.address = self.enterContext(playing(self.spec, "--no-open"))
        self.page = self.open_page()

    def open_page(self):
        """Paused at time 0."""
        page = Page(self.browser, self.address)
        self.addCleanup(page.close)
        self.addCleanup(lambda: self.assertEqual(page.complaints(), []))
        page.wait("#mode", ["Recording"])
        page.click("#run")
        page.click("#restart")
        page.wait(SCRIPT, ["start"])
        return page

    def edit(self, old, new):
        text = self.spec.read_text()
        self.assertIn(old, text)
        self.spec.write_text(text.replace(old, new))

    def test_hold_the_trigger_edit_scrub_and_copy_a_test(self):
        page = self.page
        page.wait(LIT, ["idle"])
        page.key("keyDown", "t")
        page.wait(LIT, ["windup"])
        page.wait("#timers .row", ["windup: after windup_time0.300 s"])
        page.wait("#diagram .last text", lambda texts: texts and texts[0].startswith("[trigger and"))
        for _ in range(4):
            page.press(".")
        page.wait("#clock", ["0.600 s"])
        page.wait(AMMO, ["196"])
        page.key("keyUp", "t")
        page.press(".")
        page.wait(LIT, ["idle"])

        self.edit("ammo -= 1", "ammo -= tow")
        page.wait("#problems.error b", ["rifle.yaml:38:20"])
        self.assertEqual(page.texts("#problems mark"), ["tow"])
        self.assertEqual(page.texts(AMMO), ["196"])
        self.edit("tow", "2")
        page.wait(AMMO, ["192"])
        self.assertEqual(page.texts("#problems"), [])

        page.click("#timeline", across=0.135)
        page.wait(LIT, ["windup"])
        self.assertEqual(page.texts(AMMO), ["200"])
        page.press(".")
        page.wait("#clock", ["0.300 s"])
        page.fill("[aria-label='pickup rounds']", "5")
        page.click("[aria-label='send pickup']")
        page.wait(SCRIPT, ["start", "set trigger=true", "wait 300ms", "send pickup(5)"])

        page.click("#copy")
        [test] = page.wait("#copy-text", lambda texts: texts and texts[0])
        self.assertIn("expect in(firing)\n    expect calls(fire) == 1\n    expect ammo == 203\n", test)
        self.edit("    expect calls(fire) == 3\n", test)
        self.assertEqual(subprocess.run([PAWL, "test", self.spec], capture_output=True).returncode, 0)
        self.edit("ammo -= 2", "ammo -= 3")
        self.assertEqual(subprocess.run([PAWL, "test", self.spec], capture_output=True).returncode, 1)

    def test_tuning_in_one_tab_leaves_the_other_alone(self):
        page, other = self.page, self.open_page()
        page.choose("[aria-label=Preset]", "minigun")
        page.wait("[aria-label=shot_time]", ["40ms"])
        page.fill("[aria-label='damage[ball]']", "7")
        page.wait(".changed .name", ["windup_time", "shot_time", "damage[ball]"])
        page.fill("[aria-label=shot_time]", "soon")
        page.wait("#toast.error", lambda texts: texts and "soon" in texts[0])
        page.click("[aria-label='windup_time slider']", across=0)
        page.click("[aria-label=jammed]")
        page.click("[aria-label=trigger]")
        page.wait(SCRIPT, lambda lines: lines[-3:] == ["answer jammed=true", "poll", "set trigger=true"])
        self.assertEqual(page.texts(LIT), ["idle"])
        page.click("[aria-label=jammed]")
        page.wait(LIT, ["firing"])
        page.click("#show-trace")
        page.wait(SCRIPT, lambda lines: lines[-1] == "call fire(7)")
        page.press(" ")
        page.wait(AMMO, lambda texts: int(texts[0]) < 195)
        self.assertEqual(other.texts(SCRIPT), ["start"])
        self.assertEqual(other.texts("[aria-label=shot_time]"), ["100ms"])

    def test_open_and_step_through(self):
        page = self.page
        self.assertIn("<img src=x", page.texts(".doc")[0])
        self.assertIn("<script>", "".join(page.texts("#diagram text")))
        page.click("#open")
        self.assertEqual(page.texts("#open-list button"), ["three <b>shots</b>", "never fires"])
        page.click("#open-list button")
        page.wait("#journal .future code", ["set trigger=true", "wait 500ms", "expect calls(fire) == 3"])
        page.press("ArrowRight")
        page.wait(LIT, ["windup"])
        page.press("ArrowRight")
        page.wait(AMMO, ["197"])
        self.assertEqual(page.texts("#journal .passed code"), ["expect calls(fire) == 3"])

        page.click("#open")
        page.fill("#open-text", "wait 1s\nsend pickpu(1)")
        page.click("#open-go")
        page.wait("#open-error", lambda texts: texts and texts[0].startswith("line 2:") and "pickup" in texts[0])
        page.click("#open-list section:last-child button")
        page.wait(SCRIPT, lambda lines: "wait 500ms" not in lines)
        page.click("#scrub", across=0.999)
        page.wait(LIT, ["firing"])

        place = "JSON.stringify(document.querySelector('#diagram svg').getBoundingClientRect())"
        fitted = page.evaluate(place)
        start = page.point("#diagram")
        page.mouse("mousePressed", start)
        page.mouse("mouseMoved", {**start, "x": start["x"] + 40})
        page.mouse("mouseReleased", start)
        panned = page.evaluate(place)
        page.click("#zoom-in")
        self.assertEqual(len({fitted, panned, page.evaluate(place)}), 3)
        for _ in range(6):
            page.click("#zoom-in")
        page.click("#scrub", across=0)
        page.wait("#diagram.following", lambda found: found)
        page.click("#zoom-fit")
        self.assertEqual(page.evaluate(place), fitted)

    def open_scenario(self, text):
        self.page.click("#open")
        self.page.fill("#open-text", text)
        self.page.click("#open-go")

    def test_a_recording_that_begins_in_mid_run(self):
        page = self.page
        saved = subprocess.check_output([PAWL, "run", self.spec], input="set trigger=true\nwait 100ms\nsave\n",
                                        text=True).split()[-1]
        self.open_scenario(f"load {saved} at 50s\nwait 250ms")
        page.wait(SCRIPT, [f"load {saved[:8]}… at 50s", "wait 250ms"])
        self.assertEqual(page.texts("#clock"), ["50.000 s"])
        page.press(".")
        page.wait("#clock", ["50.200 s"])
        self.assertEqual(page.texts(LIT), ["firing"])
        self.spec.write_text(re.sub(r"\bwindup\b", "spinning", self.spec.read_text()))
        page.wait("#journal .failed small", lambda texts: texts and "refused the save" in texts[0])

    def test_commands_of_one_instant_with_their_comments(self):
        page = self.page
        self.open_scenario("set trigger=true\n# Too <b>soon</b>.\nset trigger=false")
        page.wait("#journal .comment", ["# Too <b>soon</b>."])
        page.press("ArrowRight")
        page.press("ArrowRight")
        page.wait("#diagram .last text", ["[not trigger]"])
        self.edit("ammo -= 1", "ammo -= 2")
        page.wait("#toast", ["Reloaded and replayed"])
        self.assertEqual(page.texts("#journal .comment"), ["# Too <b>soon</b>."])

    def test_a_large_machine_opens_where_it_can_be_read(self):
        with playing(Path(__file__).parents[2] / "specs/phased_boss.yaml", "--no-open") as address:
            page = Page(self.browser, address)
            self.addCleanup(page.close)
            page.wait("#mode", ["Recording"])
            height = f"document.querySelector('{LIT}').getBoundingClientRect().height"
            opened = page.evaluate(height)
            page.click("#zoom-fit")
            self.assertGreater(opened, 1.4 * page.evaluate(height))


if __name__ == "__main__":
    unittest.main()
