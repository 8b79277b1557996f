"""Reads the demo's timeline as a newcomer would."""
import itertools
import os
import re
import subprocess
import unittest

ROW = re.compile(r"^ +([\d.]+)s   .{19}(\w+) *(.*)$", re.M)


def states(rows):
    return [state for state, _ in itertools.groupby(state for _, state, _ in rows)]


class Demo(unittest.TestCase):
    def setUp(self):
        scenes = subprocess.check_output([os.environ["DEMO"]], text=True).split(".yaml)\n")[1:]
        self.weapon, self.jump, self.boss = map(ROW.findall, scenes)

    def test_the_rifle_fires_runs_dry_reloads_and_fires_again(self):
        self.assertEqual(states(self.weapon)[:6], ["idle", "attacking", "cooldown", "reloading", "idle", "attacking"])
        shots = [(time, action.split()[0]) for time, _, action in self.weapon if "fires" in action]
        self.assertEqual(shots[:7], [("0.10", "|||||."), ("0.20", "||||.."), ("0.30", "|||..."), ("0.40", "||...."),
                                     ("0.50", "|....."), ("0.60", "......"), ("2.30", "|||||.")])

    def test_the_jump_goes_through_its_phases(self):
        self.assertEqual(states(self.jump), ["idle", "rise", "peak", "fall", "land", "idle"])

    def test_the_boss_uses_every_move_and_repeats_no_attack(self):
        self.assertEqual(set(states(self.boss)), {"first_attack", "second_attack", "move"})
        for (_, before, _), (_, after, _) in itertools.pairwise(self.boss):
            self.assertTrue(before != after or before == "move")


if __name__ == "__main__":
    unittest.main()
