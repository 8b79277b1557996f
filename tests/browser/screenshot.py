"""Takes the manual's pictures of the simulator: PAWL=build/compiler/pawl python3 tests/browser/screenshot.py"""

import tempfile
from pathlib import Path

from chromium import Browser, Page
from playing import playing

TOP = Path(__file__).resolve().parents[2]
SCENARIO = """\
preset minigun
param attack_time=120ms magazine=12
start
wait 250ms
send start_use
wait 1100ms
send end_use
wait 100ms
send reload
wait 2500ms
send start_use
wait 1010ms
"""


def main():
    browser = Browser()
    with tempfile.NamedTemporaryFile("w") as scenario:
        print(SCENARIO, file=scenario, flush=True)
        with playing(TOP / "specs/gun.yaml", scenario.name, "--no-open") as address:
            for scheme, name in [("light", "simulator.png"), ("dark", "simulator-dark.png")]:
                page = Page(browser, address, size=(1440, 860))
                page.set_scheme(scheme)
                page.wait("#mode", ["Paused"])
                page.click("#scrub", across=0.999)
                page.wait("#journal .future", [])
                page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
                (TOP / "docs/images" / name).write_bytes(page.screenshot())
    browser.close()


if __name__ == "__main__":
    main()
