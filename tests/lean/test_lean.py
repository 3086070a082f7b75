"""Checks that the Lean package and windgod agree.

Build both first, with `cargo build` and with `lake build` in encodings/lean.
"""

import collections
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
DIRECT = ["--encoding", "direct", "--amo", "pairwise"]

EDGE_CASE_RULES = [
    "",
    "--grid 1x5 --cloud 1x2 --max-dry 3",
    "--grid 5x1 --cloud 2x1 --max-dry 4 --start 1",
    "--grid 3x4 --cloud 3x4",
    "--grid 1x1 --cloud 1x1 --max-dry 0",
    "--max-step 0",
    "--max-dry 0",
    "--max-step 99999999999 --max-dry 99999999999999999999999",
]


def run(program, *arguments, stdin=""):
    command = [str(word) for word in (program, *arguments)]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)


def clauses_of(dimacs):
    return [line for line in dimacs.splitlines() if line[0] not in "cp"]


def rule_sets(count):
    """Yields lists of rule options: the edge cases, and then `count` random rules."""
    rng = random.Random(1243)
    yield from (rules.split() for rules in EDGE_CASE_RULES)
    for _ in range(count):
        rows, columns = rng.randint(1, 5), rng.randint(1, 5)
        height, width = (
            rng.randint((rows + 1) // 2, rows),
            rng.randint((columns + 1) // 3 or 1, columns),
        )
        start = rng.randint(0, rows - height) * columns + rng.randint(0, columns - width) + 1
        sizes = f"--grid {rows}x{columns} --cloud {height}x{width} --start {start}"
        yield f"{sizes} --max-step {rng.randint(0, 3)} --max-dry {rng.randint(1, 8)}".split()


def clause_sets(dimacs):
    """Returns the clauses as a set of sets. Like windgod, this drops tautologies, and replaces the
    empty clause by two unit clauses."""
    clauses = {frozenset(map(int, line.split()[:-1])) for line in clauses_of(dimacs)}
    if frozenset() in clauses:
        clauses |= {frozenset([1]), frozenset([-1])}
    return {clause for clause in clauses if clause and not any(-x in clause for x in clause)}


def to_dimacs(clauses, comments=()):
    highest = max((abs(literal) for clause in clauses for literal in clause), default=0)
    lines = [" ".join(map(str, [*clause, 0])) for clause in clauses]
    return "\n".join([*comments, f"p cnf {highest} {len(clauses)}", *lines]) + "\n"


class InFolder(unittest.TestCase):
    """Gives each test a temporary folder, with a path for a calendar file."""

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

    def assert_accepted(self, rules, prove_options=()):
        proofs, answers = self.prove(self.input, [*rules, *prove_options])
        done = run(VERIFY, self.input, proofs, *rules)
        self.assertEqual((done.returncode, done.stdout), (0, answers), (rules, done.stderr))
        return proofs, answers


class WithoutConstraints(InFolder):
    def assert_same_clauses(self, rules):
        for encoding in ["direct", "tight"]:
            options = ["--encoding", encoding, "--amo", "pairwise", *rules]
            rust = clauses_of(self.windgod("encode", self.input, *options))
            lean = run(CLAUSES, self.input, encoding, *rules).stdout.splitlines()
            self.assertEqual(lean, rust, (encoding, rules))

    def test_both_write_the_same_clauses_in_the_same_order(self):
        for seed, rules in enumerate(rule_sets(100)):
            self.generate(f"--days {1 + (11 + seed) % 14} --density 0.2 --seed {seed}", rules)
            self.assert_same_clauses(rules)

    def test_both_write_the_same_clauses_where_every_position_is_barred(self):
        for seed, rules in enumerate(rule_sets(20)):
            self.generate(f"--days 14 --density 0.1 --seed {seed}", rules)
            lines = self.input.read_text().splitlines()
            # Every village gets a festival on one of the first three days, and on days 6 to 14,
            # which are enough days to fill a whole window.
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
            # A plan that is found under a higher dry limit may break the real dry limit while it
            # obeys all the other rules.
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
                rust = run(WINDGOD, "check", self.input, self.folder / "set-001.plan", *rules)
                lean = run(VERIFY, self.input, self.folder, *rules)
                self.assertEqual(lean.returncode, rust.returncode, (rules, plan, rust.stdout))
                outcomes.append(rust.stdout)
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
        """The formula is the unit clauses 5 and -5, so the last step of a proof is easy. A proof
        is then rejected only if one of its earlier steps is invalid."""
        proofs, _ = self.prove(SAMPLE)
        self.assertEqual(clauses_of((proofs / "set-001.cnf").read_text()), ["5 0", "-5 0"])
        # A line that adds a clause has the clause's number, its literals, 0, the hints, and 0. The
        # glossary explains hints under "LRAT", and the test for a new clause under "RAT". A hint -n
        # starts the hints for the resolvent of the new clause with clause n. `gate` defines
        # variable 90 as equal to variable 5. In `hinted`, clauses 6 and 5 have the resolvent
        # `90 -92`, which is not a tautology. The hints 1 and 3 show that this resolvent follows by
        # unit propagation, so clause 6 passes the RAT test.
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

    def test_a_proof_may_have_tautologies_and_gaps_between_its_ids(self):
        proofs, _ = self.prove(SAMPLE)
        for proof in [
            "3 5 -5 0 0\n4 5 0 1 0\n5 0 4 2 0",
            "7 5 0 1 0\n7 d 1 0\n9000000000000 0 7 2 0",
            "4 90 -90 0 0\n6 90 -5 0 -4 0\n8 90 0 1 6 0\n9 0 1 2 0",
        ]:
            (proofs / "set-001.lrat").write_text(proof)
            self.assertEqual(run(VERIFY, SAMPLE, proofs, "--set", 1).stdout, "0\n", proof)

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
        proofs = fixtures / "certificates-format-2"
        rules = "--grid 1x4 --cloud 1x1 --max-step 3 --max-dry 3".split()
        done = run(VERIFY, proofs / "calendars.in", proofs, *rules)
        self.assertEqual((done.returncode, done.stdout), (0, "0\n1\n"), done.stderr)
        proofs = fixtures / "certificates-format-3"
        options = ["--constraints", proofs / "constraints.cnf", "--fix", "2:!5"]
        done = run(VERIFY, proofs / "calendars.in", proofs, *options)
        self.assertEqual((done.returncode, done.stdout), (0, "0\n1\n"), done.stderr)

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
            (
                "set-002.plan",
                lambda text: text.replace("9 10", "9"),
                "6 days, but the calendar has 7",
            ),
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

    def test_bad_input_gives_exit_code_2_and_its_cause(self):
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
        """These keywords can make the compiler run other code than the code that is verified."""
        for file in [*PACKAGE.glob("*.lean"), *PACKAGE.glob("Windgod/*.lean")]:
            self.assertNotRegex(file.read_text(), r"\b(implemented_by|extern|unsafe|csimp)\b")


class ReadingConstraints(InFolder):
    """No theorem covers Lean's reader of constraints, so these tests check that it never reads a
    file differently from windgod. The calendar has 3 days, so variables 1 to 27 are positions in
    windgod's numbering."""

    NAMED = "c var 3 at(2,6)\nc var 1 moved(2)\nc var 30 at(3,11)\np cnf 40 2\n-3 1 0\n30 -40 2 0\n"
    NUMBERED = "c No rain, please.\np cnf 40 2\n-14 31 0\n27 -28 40 0\n"

    def setUp(self):
        super().setUp()
        self.generate("--days 3 --density 0", [])
        self.file = self.folder / "constraints.cnf"

    def read(self, text, *options):
        """Runs Lean's reader. If it accepts the file, windgod must read the same clauses."""
        self.file.write_bytes(text.encode())
        options = [*options, "--constraints", self.file]
        lean = run(CLAUSES, self.input, "direct", *options)
        self.assertIn(lean.returncode, [0, 2], lean.stderr)
        if lean.returncode == 0:
            rust = run(WINDGOD, "encode", self.input, *DIRECT, *options)
            self.assertEqual(rust.returncode, 0, (text, rust.stderr))
            self.assertEqual(clause_sets(lean.stdout), clause_sets(rust.stdout), text)
        return lean

    def test_the_documented_forms_are_accepted(self):
        for text in [
            self.NAMED,
            self.NUMBERED,
            self.NAMED.replace("\n", "\r\n"),
            self.NAMED.rstrip(),
            "c\n\np  cnf 9 3 \n 1  1 -2 0 \nc It's a second clause; that is all.\n9 -9 0\n 0\n",
            "p cnf 0 0\n",
            "p cnf 28 1\n14 28 0\nc var 14 at(2,6)\n",
            "c var 14 at(2,6)\nc var 15 north\np cnf 15 1\n14 15 0\n",
            "c var 1 at(2,6)\nc var 2 unused(1,2)\np cnf 5 1\n1 5 0\n",
        ]:
            done = self.read(text)
            self.assertEqual(done.returncode, 0, (text, done.stderr))

    def test_several_files_and_fixes_are_numbered_as_windgod_numbers_them(self):
        first = self.folder / "first=file.cnf"
        first.write_text(self.NUMBERED)
        options = [f"--constraints={first}", "--fix", "2:6,3:!1", "--fix=1:!11"]
        done = self.read(self.NAMED, *options, "--constraints", self.file)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn("-14 34 0", done.stdout.splitlines())

    def test_a_file_may_come_from_standard_input(self):
        piped = run(CLAUSES, self.input, "direct", "--constraints", "-", stdin=self.NAMED)
        self.assertEqual((piped.returncode, piped.stdout), (0, self.read(self.NAMED).stdout))
        twice = run(CLAUSES, self.input, "direct", *["--constraints", "-"] * 2, stdin=self.NAMED)
        self.assertEqual(twice.returncode, 2)

    def test_a_comment_that_may_name_a_variable_is_refused(self):
        for comment in [
            "c 7 at(2,5)",
            "c varname 7 at(2,5)",
            "c var 7 : at(2,5)",
            "c var 7 at(2, 5)",
            "c var 7 at(2,5) on day two",
            "c var -7 at(2,5)",
            "c var +7 at(2,5)",
            "c var 7 8 at(2,5)",
            "c var 0 at(2,5)",
            "c var 7 At(2,5)",
            "c var 7 at",
            "c var 7 at(2)",
            "c var 7 at(2,5,1)",
            "c var 7 is_at(2,5)",
            "c var 7 at[2,5]",
            "c var 7 at-most",
            "c var7 at(2,5)",
            "cvar 7 at(2,5)",
            "c\tvar 7 at(2,5)",
            f"c var 7{' ' * 70_000}at(2,5)",
            f"c var {'0' * 70_000}7 at(2,5)",
            "c at(2,5) <-> 7",
            "c 7 x[3]",
            "c 7 =>",
            "c rules: --grid 5x5",
            "c calendar: days 4, festivals 0",
            "c a line that ends early\r-1 0",
        ]:
            for text in [self.NAMED, self.NUMBERED]:
                done = self.read(f"{comment}\n{text}")
                self.assertEqual(done.returncode, 2, comment[:40])
                self.assertIn("constraints.cnf: line 1: ", done.stderr)

    def test_a_file_with_an_uncertain_meaning_is_refused_with_the_cause(self):
        for text, cause in [
            ("c var 3 at(1,1)\n" + self.NAMED, "line 2: variable 3 is named twice"),
            ("c var 3 other(1)\n" + self.NAMED, "line 2: variable 3 is named twice"),
            ("c var 9 at(2,6)\n" + self.NAMED, "two variables have the same name"),
            ("c var 9 at(4,6)\n" + self.NAMED, "a day from 1 to 3"),
            ("c var 9 at(0,6)\n" + self.NAMED, "a day from 1 to 3"),
            ("c var 9 at(2,4)\n" + self.NAMED, "the cloud fits"),
            ("c var 9 at(2,0)\n" + self.NAMED, "the cloud fits"),
            ("c var 40 moved(2)\n" + self.NUMBERED, "has no line such as"),
            ("c var 14 at(2,6)\n" + self.NUMBERED, "variable 27 needs a name"),
            ("", "header"),
            ("1 0\n", "line 1: expected the header"),
            ("p wcnf 2 1\n1 2 0\n", "line 1: expected the header"),
            ("p cnf 2 1\np cnf 2 1\n1 0\n", "line 2: expected only one header"),
            ("p cnf 2 2\n1 0\n", "declares the file's 1 clauses"),
            ("p cnf 2 1\n1 0\n2 0\n", "declares the file's 2 clauses"),
            ("p cnf 2 1\n3 0\n", "variables from 1 to 2"),
            ("p cnf 2 1\n1 0 2 0\n", "one clause on the line"),
            ("p cnf 2 1\n1\n2 0\n", "line 2: expected a clause that ends with 0"),
            ("p cnf 2 2\n1 0\n%\n0\n", "line 3: expected a clause"),
            ("p cnf 2 1\r1 0\r", "line 1: "),
            ("p cnf 20 1\n1_0 0\n", "line 2: "),
        ]:
            done = self.read(text)
            self.assertEqual((done.returncode, done.stdout), (2, ""), text)
            self.assertIn(cause, done.stderr)

    def test_a_bad_fix_or_file_name_is_refused(self):
        for fix in ["4:6", "0:6", "2:4", "2:17", "2", "2:6,", "2:!!6", "2:6:1", "2:-6", ""]:
            done = self.read(self.NAMED, "--fix", fix)
            self.assertEqual(done.returncode, 2, fix)
            self.assertIn("--fix", done.stderr)
        for name in ["a.wcnf", "a.WCNF", "a.cnf.gz", "a.XZ"]:
            self.file = self.folder / name
            self.assertIn("use plain CNF", self.read(self.NAMED).stderr)

    def test_data_sets_of_several_lengths_need_names_that_fit_them_all(self):
        self.input.write_text(f"3 {'0 ' * 48} 5 {'0 ' * 80} 0")
        for text, cause in [
            (self.NUMBERED, "the data sets have different lengths"),
            ("c var 9 at(4,6)\n" + self.NAMED, "a day from 1 to 3"),
            ("c var 14 at(2,6)\np cnf 28 1\n14 28 0\n", "variable 28 needs a name"),
        ]:
            self.assertIn(cause, self.read(text).stderr)
            self.assertEqual(self.read(text, "--set", 2 if "(4," in text else 1).returncode, 0)

    def test_a_random_comment_is_refused_or_read_as_windgod_reads_it(self):
        rng, accepted = random.Random(1243), 0
        starts = ["c", "c ", "c var ", "c var 2 ", "c var 7 ", "c varname 7 ", "c 7 "]
        words = ["at", "At", "cat", "and", "var", "rules", "calendar", "x", "at-most", "p show"]
        endings = ["", "", " ", ".", ",", ":", " 7", " = 2", "(2,5)", "(2)", "()", "[2,5]", "_2_5"]
        for _ in range(1000):
            parts = [rng.choice(words) + rng.choice(endings) for _ in range(rng.randint(1, 2))]
            comment = rng.choice(starts) + "".join(parts)
            done = self.read(f"{comment}\n{rng.choice([self.NAMED, self.NUMBERED])}")
            accepted += done.returncode == 0
        self.assertGreater(accepted, 50)

    def test_a_file_with_random_typing_errors_is_refused_or_read_as_windgod_reads_it(self):
        rng, accepted = random.Random(1243), 0
        pieces = [
            *" \n\r\t\x0b\x1b\0-+0123479(),:=%cp_'.Aé\u00a0\u0662",
            "",
            "",
            "at",
            "var ",
            "c ",
        ]
        for _ in range(1000):
            text = rng.choice([self.NAMED, self.NUMBERED])
            for _ in range(rng.randint(1, 2)):
                at = rng.randrange(len(text))
                text = text[:at] + rng.choice(pieces) + text[at + rng.randint(0, 1) :]
            accepted += self.read(text).returncode == 0
        self.assertGreater(accepted, 50)


class UnderConstraints(InFolder):
    def write(self, name, text):
        """Writes a constraints file, and returns the option that names it."""
        (self.folder / name).write_text(text)
        return ["--constraints", self.folder / name]

    def random_options(self, rng, days, villages):
        """Returns random options that name up to three constraints files, and that fix or forbid
        up to two positions. A file either names its position variables, or uses windgod's
        numbering. `villages` lists the cloud's positions."""
        positions = list(itertools.product(range(1, days + 1), villages))
        options = []
        for index in range(rng.randint(0, 3)):
            used = rng.sample(range(len(positions)), min(len(positions), 8))
            if rng.random() < 0.5:
                # All these numbers are above windgod's numbers for position variables. So an
                # auxiliary variable cannot be mistaken for a position, and needs no name.
                numbers = rng.sample(range(len(positions) + 1, len(positions) + 40), len(used) + 4)
                names = [
                    "c var {} at({},{})".format(number, *positions[position])
                    for number, position in zip(numbers, used, strict=False)
                ]
                names.append(f"c var {numbers[-1]} extra(1)")
            else:
                auxiliaries = rng.sample(range(len(positions) + 1, len(positions) + 40), 4)
                numbers, names = [position + 1 for position in used] + auxiliaries, []
            # The literals are drawn with replacement, so there are repeats and tautologies.
            widths = rng.choices([0, 1, 2, 3, 4], [1, 10, 120, 200, 50], k=rng.randint(1, 16))
            clauses = [
                [rng.choice([-1, 1]) * number for number in rng.choices(numbers, k=width)]
                for width in widths
            ]
            options += self.write(f"{index}.cnf", to_dimacs(clauses, names))
        for day, village in rng.choices(positions, k=rng.randint(0 if options else 1, 2)):
            options += ["--fix", f"{day}:{rng.choice(['', '!', '!'])}{village}"]
        return options

    def test_the_certificates_of_prove_are_accepted(self):
        rng, kinds = random.Random(1243), collections.Counter()
        all_rules = [*rule_sets(40), *[[]] * 100]
        for seed, rules in enumerate(all_rules):
            days = rng.randint(2, 10)
            self.generate(f"--days {days} --sets 2 --density 0.02 --seed {seed}", rules)
            named = self.windgod("encode", self.input, "--set", 1, "--names", *DIRECT, *rules)
            villages = re.findall(r"^c var \d+ at\(1,(\d+)\)", named, re.MULTILINE)
            encoding = ["--encoding", ["direct", "tight", "counter", "slack"][seed % 4]]
            options = [*rules, *self.random_options(rng, days, villages)]
            proofs, _ = self.assert_accepted(options, encoding)
            for file in [*proofs.glob("*.plan"), *proofs.glob("*.cnf")]:
                kinds[file.suffix, "format 3" in file.read_text()] += 1
        for kind in itertools.product([".plan", ".cnf"], [False, True]):
            self.assertGreater(kinds[kind], 10, kinds)

    def at_most_moves(self, bound, days):
        """Writes a constraints file that allows at most `bound` moves, and returns the option that
        names it. The file's auxiliary variables count the moves."""
        number = collections.defaultdict(itertools.count(1).__next__)
        clauses = []
        for day, village in itertools.product(range(2, days + 1), [1, 2, 3, 5, 6, 7, 9, 10, 11]):
            moved = number[f"moved({day})"]
            before, after = number[f"at({day - 1},{village})"], number[f"at({day},{village})"]
            clauses.append([-before, after, moved])
        names = [f"c var {variable} {name}" for name, variable in number.items()]
        # The variable (day, count) must be true if the cloud has moved `count` times by that day.
        for day, count in itertools.product(range(2, days + 1), range(1, bound + 2)):
            earlier = [-number[day - 1, count - 1]] if count > 1 else []
            clauses.append([*earlier, -number[f"moved({day})"], number[day, count]])
            clauses.append([-number[day - 1, count], number[day, count]])
        clauses.append([-number[days, bound + 1]])
        return self.write(f"at-most-{bound}.cnf", to_dimacs(clauses, names))

    def assert_rejected(self, proofs, options, cause, windgod_cause="constraint"):
        """Both checkers must reject the certificate, each with its cause."""
        done = run(VERIFY, self.input, proofs, *options)
        self.assertEqual((done.returncode, done.stdout), (1, "?\n"), options)
        self.assertIn(cause, done.stderr)
        done = run(WINDGOD, "verify", self.input, proofs, *options)
        self.assertEqual(done.returncode, 1, options)
        self.assertIn(windgod_cause, done.stdout)

    def test_a_certificate_is_rejected_under_a_bound_that_changes_the_verdict(self):
        self.generate("--days 21 --density 0", [])
        ten, eleven = self.at_most_moves(10, 21), self.at_most_moves(11, 21)
        refutation, answer = self.assert_accepted(ten)
        self.assertEqual(answer, "0\n")
        self.assert_rejected(refutation, eleven, "other constraints")
        self.assert_rejected(refutation, [], "other constraints")
        plan, answer = self.assert_accepted(eleven)
        self.assertEqual(answer, "1\n")
        self.assert_rejected(plan, ten, "other constraints")

        file = plan / "set-001.plan"
        file.write_text(re.sub(r"(?m)^# auxiliary.*\n", "", file.read_text()))
        self.assert_rejected(plan, eleven, "break a constraint")

    def test_a_certificate_is_rejected_under_other_fixes(self):
        self.generate("--days 21 --density 0", [])
        refutation, answer = self.assert_accepted(["--fix", "3:1,4:11"])
        self.assertEqual(answer, "0\n")
        for fixes in ["3:1", "4:11", "3:1,4:!11"]:
            self.assert_rejected(refutation, ["--fix", fixes], "other constraints")
        plan, _ = self.assert_accepted(["--fix", "3:1"])
        self.assert_rejected(plan, ["--fix", "3:!1"], "other constraints")

    def forge(self, of_direct, constraints, steps):
        """Writes a refutation for data set 1. Each step is a lemma and its hints."""
        proofs = Path(tempfile.mkdtemp(dir=self.folder))
        header = [
            "c windgod certificate format 3",
            "c days 1-2",
            f"c constraints {len(constraints)}",
        ]
        clauses = of_direct + constraints
        (proofs / "set-001.cnf").write_text(to_dimacs(clauses, header))
        numbered = enumerate(steps, len(clauses) + 1)
        lrat = [f"{number} {lemma} 0 {hints} 0\n" for number, (lemma, hints) in numbered]
        (proofs / "set-001.lrat").write_text("".join(lrat))
        (proofs / "set-001.drat").write_text("".join(f"{lemma} 0\n" for lemma, _ in steps))
        return proofs

    def test_a_proof_cannot_define_a_variable_of_the_constraints(self):
        """The constraints force variable 19 to be true, and the proofs define it as false."""
        self.generate("--days 2 --density 0", [])
        clauses = [[-5, 19]]
        options = self.write("forces.cnf", to_dimacs(clauses))
        for hints in ["", "-2", "-2 1"]:
            proofs = self.forge([[5]], clauses, [("-19", hints), ("", "1 2 3")])
            self.assert_rejected(proofs, options, "does not refute", "set-001.lrat")

    def test_two_files_share_no_auxiliary_variable(self):
        self.generate("--days 2 --density 0", [])
        proofs = self.forge([], [[19], [-19]], [("", "1 2")])
        one_file = self.write("both.cnf", to_dimacs([[19], [-19]]))
        self.assertEqual(run(VERIFY, self.input, proofs, *one_file).stdout, "0\n")
        self.windgod("verify", self.input, proofs, *one_file)
        two_files = self.write("a.cnf", to_dimacs([[19]])) + self.write("b.cnf", to_dimacs([[-19]]))
        self.assert_rejected(proofs, two_files, "other constraints")
        self.assertEqual(self.assert_accepted(two_files)[1], "1\n")


if __name__ == "__main__":
    unittest.main()
