"""Runs the prediction example over good links and bad ones."""
import os
import re
import subprocess
import unittest


def play(seed, delay, loss):
    output = subprocess.check_output([os.environ["PREDICTION"], str(seed), str(delay), str(loss)], text=True)
    return dict(re.findall(r"^(?!frame)(.*): (\w+)$", output, re.M)), re.findall(r"plays the (.*)", output)


class Prediction(unittest.TestCase):
    def test_a_bad_link_ends_byte_equal_and_plays_nothing_twice(self):
        held_back = 0
        for seed in range(10):
            for delay, loss in ((0, 30), (100, 20), (400, 50), (1000, 90)):
                totals, effects = play(seed, delay, loss)
                self.assertEqual(totals["client's save"], totals["server's save"])
                self.assertGreaterEqual(len(effects), 10 if loss <= 30 else 2)
                self.assertEqual(len(effects), len(set(effects)))
                held_back += int(totals["repeats held back"])
        self.assertGreater(held_back, 40)

    def test_without_loss_only_an_interruption_is_mispredicted(self):
        totals = [play(seed, 200, 0)[0] for seed in range(10)]
        self.assertEqual([each["rollbacks"] for each in totals], [each["interruptions"] for each in totals])
        self.assertGreater(sum(int(each["rollbacks"]) for each in totals), 0)


if __name__ == "__main__":
    unittest.main()
