"""Sums up Meson's test logs in one line. Fails if a test failed, if none passed, or in CI if one was skipped."""
import json
import os
import sys
from collections import Counter
from pathlib import Path


def main(logs: list[str]) -> int:
    results = Counter(json.loads(line)["result"] for log in logs for line in Path(log).read_bytes().splitlines())
    passed = results.pop("OK", 0) + results.pop("EXPECTEDFAIL", 0)
    skipped = results.pop("SKIP", 0)
    failed = sum(results.values())
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed or not passed or (skipped and os.environ.get("CI")) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
