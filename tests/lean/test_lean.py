"""Ties the Lean package to the Rust. Build both first: `cargo build`, and `lake build`."""

import itertools
import random
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "encodings/lean"
WINDGOD = ROOT / "target/debug/windgod"
VERIFY = PACKAGE / ".lake/build/bin/verify"
CLAUSES = PACKAGE / ".lake/build/bin/clauses"
SAMPLE = ROOT / "examples/sample.in"

ODD_RULES = [
    "",
    "--grid 1x5 --cloud 1x2 --max-dry 3",
    "--grid 5x1 --cloud 2x1 --max-dry 4 --start 1",
    "--grid 3x4 --cloud 3x4",
    "--grid 1x1 --cloud 1x1 --max-dry 0",
    "--max-step 0",
    "--max-dry 0",
    "--max-step 99999999999 --max-dry 99999999999999999999999",
]


def run(program, *arguments):
    command = [str(word) for word in (program, *arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def clauses_of(dimacs):
    return [line for line in dimacs.splitlines() if line[0] not in "cp"]


def rule_sets(count):
    """The odd rules, and then seeded ones."""
    rng = random.Random(1243)
    yield from (rules.split() for rules in ODD_RULES)
    for _ in range(count):
        rows, columns = rng.randint(1, 5), rng.randint(1, 5)
        height, width = (
            rng.randint((rows + 1) // 2, rows),
            rng.randint((columns + 1) // 3 or 1, columns),
        )
        start = rng.randint(0, rows - height) * columns + rng.randint(0, columns - width) + 1
        sizes = f"--grid {rows}x{columns} --cloud {height}x{width} --start {start}"
        yield f"{sizes} --max-step {rng.randint(0, 3)} --max-dry {rng.randint(1, 8)}".split()


class Lean(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.input = self.folder / "calendars.in"

    def windgod(self, *arguments):
        done = run(WINDGOD, *arguments)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def generate(self, options, rules):
        self.input.write_text(self.windgod("generate", *options.split(), *rules))

    def prove(self, file, rules=()):
        proofs = Path(tempfile.mkdtemp(dir=self.folder))
        return proofs, self.windgod("prove", file, "--out-dir", proofs, *rules)

    def assert_accepted(self, rules):
        proofs, answers = self.prove(self.input, rules)
        done = run(VERIFY, self.input, proofs, *rules)
        self.assertEqual((done.returncode, done.stdout), (0, answers), (rules, done.stderr))
        return proofs, answers

    def assert_same_clauses(self, rules):
        for encoding in ["direct", "tight"]:
            options = ["--encoding", encoding, "--amo", "pairwise", *rules]
            ours = clauses_of(self.windgod("encode", self.input, *options))
            theirs = run(CLAUSES, self.input, encoding, *rules).stdout.splitlines()
            self.assertEqual(theirs, ours, (encoding, rules))

    def test_both_write_the_same_clauses_in_the_same_order(self):
        for seed, rules in enumerate(rule_sets(100)):
            self.generate(f"--days {1 + (11 + seed) % 14} --density 0.2 --seed {seed}", rules)
            self.assert_same_clauses(rules)

    def test_both_write_the_same_clauses_where_every_position_is_barred(self):
        for seed, rules in enumerate(rule_sets(20)):
            self.generate(f"--days 14 --density 0.1 --seed {seed}", rules)
            lines = self.input.read_text().splitlines()
            # Day 1 or another day alone, and then enough days for a whole window.
            for day in [1 + seed % 3, *range(6, 15)]:
                lines[day] = lines[day].replace("0", "1")
            self.input.write_text("\n".join(lines))
            self.assert_same_clauses(rules)

    def test_both_accept_the_same_plans(self):
        rng, outcomes = random.Random(1243), []
        for seed, rules in enumerate(rule_sets(60)):
            days = rng.randint(1, 12)
            self.generate(f"--days {days} --density 0.05 --seed {seed}", rules)
            villages = len(self.input.read_text().splitlines()[1].split())
            # Under a laxer dry limit, a plan may break that rule alone.
            lax = re.sub(r"--max-dry \d+", "", " ".join(rules)).split()
            listing = self.windgod("count", self.input, "--list", 2, *rules).splitlines()[1:]
            listing += self.windgod(
                "count", self.input, "--list", 2, *lax, "--max-dry", 99
            ).splitlines()[1:]
            plans = [line.split() for line in listing]
            for plan in list(plans):
                changed = list(plan)
                changed[rng.randrange(days)] = str(rng.randint(1, villages))
                plans += [changed, rng.choice([plan[:-1], plan + plan[-1:]])]
            for plan in plans:
                (self.folder / "set-001.plan").write_text(" ".join(plan))
                ours = run(WINDGOD, "check", self.input, self.folder / "set-001.plan", *rules)
                theirs = run(VERIFY, self.input, self.folder, *rules)
                self.assertEqual(theirs.returncode, ours.returncode, (rules, plan, ours.stdout))
                outcomes.append(ours.stdout)
        for kind in ["is legal", "start", "move", "festival", "dry", "leaves", "length"]:
            self.assertTrue(any(kind in outcome for outcome in outcomes), kind)

    def test_the_certificates_of_prove_are_accepted(self):
        answers = ""
        for seed, rules in enumerate(rule_sets(40)):
            self.generate(f"--days 25 --sets 3 --density 0.04 --seed {seed}", rules)
            answers += self.assert_accepted(rules)[1]
        self.assertGreater(min(answers.count("0"), answers.count("1")), 20)

    def test_a_certificate_that_derives_the_count_is_accepted(self):
        rules = ["--cloud", "1x1", "--max-dry", "14"]
        self.generate("--days 20 --density 0", rules)
        proofs, _ = self.assert_accepted(rules)
        has_a_rat_hint = re.compile(r" 0 .*-")
        self.assertRegex((proofs / "set-001.lrat").read_text(), has_a_rat_hint)

    def test_a_definition_must_be_blocked_or_have_right_hints(self):
        """The formula is the units 5 and -5, so a proof fails only by a wrong step."""
        proofs, _ = self.prove(SAMPLE)
        self.assertEqual(clauses_of((proofs / "set-001.cnf").read_text()), ["5 0", "-5 0"])
        # 90 is defined as 5. The fifth clause is not blocked on 91, but is RAT by its hint.
        gate = "3 90 -5 0 0\n4 -90 5 0 -3 0\n"
        hinted = "5 -91 90 0 0\n6 91 -92 0 -5 1 3 0\n"
        later = "7 93 90 0 0\n8 0 1 2 0\n"
        for proof, answer in [
            (gate + "5 0 1 2 0", "0"),
            ("3 5 90 0 1 0\n4 91 -5 0 0\n5 91 0 1 4 0\n5 d 3 0\n6 0 1 2 0", "0"),
            (gate + hinted + later.replace("93 90", "93 -90"), "0"),
            (gate + hinted.replace("-5 1 3", "-5") + "7 0 1 2 0", "?"),
            ("3 90 0 0\n4 -90 0 -3 0\n5 0 3 4 0", "?"),
            ("3 90 91 0 0\n4 -91 0 0\n5 -90 0 0\n6 0 4 5 3 0", "?"),
        ]:
            (proofs / "set-001.lrat").write_text(proof)
            self.assertEqual(run(VERIFY, SAMPLE, proofs, "--set", 1).stdout, f"{answer}\n", proof)

    def test_a_forged_definition_does_not_refute_a_feasible_calendar(self):
        (self.folder / "set-002.cnf").write_text("p cnf 5 1\n5 0\n")
        for proof in ["2 -5 0 -1 0\n3 0 1 2 0", "2 90 -5 0 0\n3 -90 -5 0 -2 0\n4 0 1 2 3 0"]:
            (self.folder / "set-002.lrat").write_text(proof)
            self.assert_refused(self.folder, 2, "does not refute")

    def test_a_calendar_is_numbers_between_white_space(self):
        proofs, answers = self.prove(SAMPLE)
        words = SAMPLE.read_text().split()
        for text in [" ".join(words), "\ufeff" + "\r\n".join(words), "\r\t".join(words)]:
            self.input.write_text(text, encoding="utf-8")
            self.assertEqual(run(VERIFY, self.input, proofs).stdout, answers)
        self.assertEqual(run(VERIFY, self.input, proofs, "--set", 2).stdout, "1\n")

    def test_the_released_formats_are_accepted(self):
        fixtures = ROOT / "tests/fixtures"
        done = run(VERIFY, SAMPLE, fixtures / "certificates-format-1")
        self.assertEqual((done.returncode, done.stdout), (0, "0\n1\n0\n1\n"), done.stderr)

    def assert_refused(self, proofs, number, cause, rules=()):
        done = run(VERIFY, SAMPLE, proofs, *rules)
        self.assertEqual((done.returncode, done.stdout.split()[number - 1]), (1, "?"))
        self.assertRegex(done.stderr, f"data set {number}: .*{cause}")

    def test_forged_and_cut_certificates_are_refused(self):
        proofs, _ = self.prove(SAMPLE)
        for name, change, cause in [
            (
                "set-003.cnf",
                lambda text: text.replace("\n-15 0", "\n-14 0"),
                "not in this calendar",
            ),
            ("set-003.cnf", lambda text: text.replace("\n-15 0", "\n0"), "not in this calendar"),
            ("set-003.cnf", lambda text: text.replace("\n-15 0", f"\n-{10**30} 0"), "not in this"),
            ("set-003.cnf", lambda text: text[:-20], "header|closing 0"),
            ("set-003.lrat", lambda text: text[:-3], "closing 0"),
            ("set-003.lrat", lambda text: text.splitlines()[0], "does not refute"),
            ("set-003.lrat", lambda text: "36 0 0", "does not refute"),
            ("set-003.lrat", lambda text: "36 -5 0 0\n37 0 1 36 0", "does not refute"),
            ("set-003.lrat", lambda text: "", "does not refute"),
            ("set-002.plan", lambda text: text.replace("9 10", "9 9"), "breaks a rule on day 7"),
            ("set-002.plan", lambda text: text.replace("9 10", "9"), "6 days, not 7"),
        ]:
            text = (proofs / name).read_text()
            (proofs / name).write_text(change(text))
            self.assert_refused(proofs, int(name[4:7]), cause)
            (proofs / name).write_text(text)
        self.assert_refused(proofs, 3, "not in this calendar", ["--max-dry", "7"])
        (proofs / "set-003.lrat").unlink()
        self.assert_refused(proofs, 3, "its certificate is missing: .*set-003.lrat\n")

    def test_swapped_certificates_are_refused(self):
        proofs, _ = self.prove(SAMPLE)
        for source, target in itertools.permutations(range(1, 5), 2):
            swapped = Path(tempfile.mkdtemp(dir=self.folder))
            for file in proofs.glob(f"set-00{source}.*"):
                shutil.copy(file, swapped / f"set-00{target}{file.suffix}")
            self.assert_refused(swapped, target, "")

    def test_bad_input_is_exit_2_with_its_cause(self):
        proofs, _ = self.prove(SAMPLE)
        sample = SAMPLE.read_text()
        for text, options, cause in [
            (sample, "--grid 3x3", "after the closing 0"),
            (sample, "--cloud 5x1", "--cloud"),
            (sample, "--start 4", "--start"),
            (sample, "--max-dry -1", "--max-dry"),
            (sample, "--dry 3", "unknown option"),
            (sample[:-2], "", "closing 0"),
            (sample + "1", "", "after the closing 0"),
            (sample.replace("0 1", "0 2"), "", "line 2: expected a flag"),
            (sample.replace("\n7\n", "\n0_7\n"), "", "line 3: expected a number of days"),
            (sample, "--max-dry 0_6", "--max-dry"),
            (sample, "--set 5", "from 1 to 4"),
        ]:
            self.input.write_text(text)
            done = run(VERIFY, self.input, proofs, *options.split())
            self.assertEqual((done.returncode, done.stdout), (2, ""), cause)
            self.assertIn(cause, done.stderr)
        self.assertEqual(run(VERIFY, SAMPLE, self.folder / "nowhere").returncode, 2)

    def test_no_code_is_replaced_by_code_that_the_theorems_are_not_about(self):
        for file in [*PACKAGE.glob("*.lean"), *PACKAGE.glob("Windgod/*.lean")]:
            self.assertNotRegex(file.read_text(), r"\b(implemented_by|extern|unsafe|csimp)\b")


if __name__ == "__main__":
    unittest.main()
