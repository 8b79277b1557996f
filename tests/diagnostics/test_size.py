"""Very large specs are checked, and those that grow without bound are refused once, by a limit."""
import unittest

from checking import diagnose

COUNT = 10000


def spec(*sections, states="states: {idle: {}}"):
    return {"spec.yaml": "\n".join(["machine: m", *sections, states]) + "\n"}


def mapping(key, entries):
    return "\n".join([key + ":", *("  " + entry for entry in entries)])


def ring(target):
    return mapping("states", (f"state_{i}: {{transitions: [{{after: 1s, to: {target((i + 1) % COUNT)}}}]}}"
                              for i in range(COUNT)))


class Size(unittest.TestCase):
    def assert_limit(self, files, words):
        status, found = diagnose(files)
        self.assertEqual((status, [diagnostic["code"] for diagnostic in found]), (1, ["limit"]))
        self.assertIn(words, found[0]["message"])

    def test_many_states(self):
        self.assertEqual(diagnose(spec(states=ring("state_{}".format))), (0, []))

    def test_many_errors_and_the_first_has_its_suggestion(self):
        status, found = diagnose(spec(states=ring("stat_{}".format)))
        self.assertEqual((status, found[0]["hint"]), (1, "did you mean `state_1`?"))
        self.assertIn("9000 more", found[-1]["message"])

    def test_conditions_that_double(self):
        doubling = (f"c{i + 1}: c{i} or c{i}" for i in range(80))
        self.assert_limit(spec("inputs: {c0: bool}", mapping("conditions", doubling)), "terms")

    def test_a_long_chain_of_conditions_in_either_order(self):
        chain = [f"c{i + 1}: not c{i}" for i in range(COUNT)]
        for entries in chain, reversed(chain):
            self.assert_limit(spec("inputs: {c0: bool}", mapping("conditions", entries)), "levels")

    def test_a_large_condition_used_very_often(self):
        doubling = [f"c{i + 1}: c{i} or c{i}" for i in range(12)]
        outputs = (f"o{i}: bool = c12" for i in range(500))
        self.assert_limit(spec("inputs: {c0: bool}", mapping("conditions", doubling), mapping("outputs", outputs)),
                          "expand")

    def test_many_presets_of_a_large_table(self):
        values = ", ".join(f"v{i}" for i in range(5000))
        presets = (f"p{i}: {{t: 1}}" for i in range(500))
        self.assert_limit(spec(f"enums: {{e: [{values}]}}", "params: {t: 'u8[e]'}", mapping("presets", presets)),
                          "expand")

    def test_an_event_with_very_many_fields(self):
        fields = ", ".join(f"f{i}: u8" for i in range(127))
        self.assert_limit(spec(f"events: {{go: {{{fields}}}}}"), "126 fields")

    def test_a_very_long_text(self):
        self.assert_limit(spec("attributes:\n  line: text = " + "x" * 4096), "4095 bytes")

    def test_a_long_chain_of_histories(self):
        histories = [f"h{i}: {{history: deep, default: h{i + 1}}}" for i in range(8)]
        self.assert_limit(spec(states=mapping("states", [*histories, "h8: {history: deep}", "idle:"])), "histories")


if __name__ == "__main__":
    unittest.main()
