"""Plays the arena through its command line."""
import os
import subprocess
import unittest


def run(*arguments, **environment):
    return subprocess.run([os.environ["ARENA"], *map(str, arguments)], capture_output=True, text=True, timeout=200,
                          env={**os.environ, **environment})


class Arena(unittest.TestCase):
    def play(self, *arguments, **environment):
        done = run(*arguments, **environment)
        self.assertEqual(done.returncode, 0, done.stderr)
        return {name: int(value, 16 if name == "hash" else 10)
                for name, value in map(str.split, done.stdout.splitlines())}

    def test_the_seed_decides_the_hash(self):
        first, again, other = (self.play("--headless", "--seed", seed, "--frames", 1500) for seed in (7, 7, 8))
        self.assertGreater(first["score"], 0)
        self.assertEqual(first, again)
        self.assertNotEqual(first["hash"], other["hash"])

    def test_rewinding_and_replaying_gives_the_same_hash(self):
        for wave in (3, 5):
            game = ("--headless", "--seed", 3, "--wave", wave, "--frames", 2000)
            straight, rewound = self.play(*game), self.play(*game, "--rewind")
            self.assertEqual(rewound["replayed"], 3 * 180)
            self.assertEqual(straight["hash"], rewound["hash"])

    def test_the_bot_reaches_the_boss(self):
        for seed in (1, 2):
            self.assertGreaterEqual(self.play("--headless", "--seed", seed, "--frames", 10800)["bosses_met"], 1)

    def test_ten_thousand_enemies_run(self):
        first, later = (self.play("--headless", "--seed", 1, "--enemies", 10000, "--frames", n) for n in (1, 120))
        self.assertGreater(first["enemies"], 9990)
        self.assertTrue(9000 < later["enemies"] < first["enemies"], later)
        self.assertLess(later["health"], first["health"])

    def test_the_window_plays_the_same_game(self):
        game = ("--seed", 1, "--enemies", 12, "--frames", 30)
        self.assertEqual(self.play(*game, "--bot", SDL_VIDEODRIVER="dummy"), self.play(*game, "--headless"))

    def test_mistakes_are_explained(self):
        for arguments, said in ((["--seed", "x"], "--seed takes a number"), (["--wave", 0], "from 1 to 255"),
                                (["--headless"], "needs --frames"), (["--fly"], "usage")):
            done = run(*arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(said, done.stderr)

    def test_no_screen_is_an_error(self):
        done = run("--frames", 1, SDL_VIDEODRIVER="none")
        self.assertEqual(done.returncode, 1)
        self.assertIn("arena: ", done.stderr)


if __name__ == "__main__":
    unittest.main()
