//! Tests windgod with real solvers and proof checkers. A test fails if a tool that it needs is not
//! installed.

use crate::support::*;

const DEBIAN_SOLVERS: [&str; 6] =
    ["cadical", "minisat", "picosat", "cryptominisat5", "clasp", "z3"];

/// Generates calendars, and returns the arguments that select each input file. The sample includes
/// a calendar with an immediate contradiction. The generated calendars come in pairs: an infeasible
/// calendar, and the same calendar without its last day, which is feasible.
fn inputs(desk: &Desk) -> [&'static str; 3] {
    let other_rules = "other.in --grid 3x5 --max-step 3 --max-dry 7 --start 1";
    desk.generate("edges.in", "--days 90 --sets 12 --density 0.06 --kind edge");
    desk.generate("other.in", &other_rules.replace("other.in", "--days 30 --sets 6 --kind edge"));
    ["sample.in", "edges.in", other_rules]
}

#[test]
#[ignore = "needs cadical, minisat, picosat, cryptominisat5, clasp and z3"]
fn every_solver_agrees_on_every_encoding() {
    let desk = Desk::new();
    let solvers = DEBIAN_SOLVERS.map(|name| format!("--solver {name}")).join(" ");
    for (input, amo) in inputs(&desk).into_iter().zip(["pairwise", "sequential", "product"]) {
        desk.run(&format!("crosscheck {input} {solvers} --amo {amo}"))
            .exits(0)
            .shows("z3")
            .shows("All agree");
    }
}

#[test]
#[ignore = "needs cadical and minisat"]
fn results_found_elsewhere_decode() {
    let desk = Desk::new();
    for (encoding, amo) in itertools::iproduct!(ENCODINGS, ["pairwise", "sequential", "product"]) {
        let options = format!("--set 4 --encoding {encoding} --amo {amo}");
        desk.run(&format!("encode sample.in {options} --names -o formula.cnf")).exits(0);
        desk.write(
            "cadical.out",
            Run::of(&mut desk.program("cadical", "--strict formula.cnf")).exits(10).out,
        );
        Run::of(&mut desk.program("minisat", "formula.cnf minisat.out")).exits(10);
        for result in ["cadical.out", "minisat.out"] {
            desk.run(&format!("decode sample.in {result} {options}")).exits(0).prints("1\n");
        }
    }
}

#[test]
#[ignore = "needs picosat"]
fn an_outside_count_of_models_is_the_count_of_plans() {
    let desk = Desk::new();
    desk.generate("empty.in", "--days 8 --density 0");
    for encoding in ["direct", "tight", "counter"] {
        desk.run(&format!("encode empty.in --encoding {encoding} -o formula.cnf")).exits(0);
        Run::of(&mut desk.program("picosat", "--all -n formula.cnf")).shows("s SOLUTIONS 1200\n");
    }
}

#[test]
#[ignore = "needs the DRAT checker rate"]
fn an_outside_checker_accepts_the_drat_proofs() {
    let desk = Desk::new();
    let counted = "counted.in --grid 5x5 --max-step 3 --max-dry 7";
    desk.generate("counted.in", &counted.replace("counted.in", "--days 30 --density 0.02"));
    for (folder, input) in inputs(&desk).into_iter().chain([counted]).enumerate() {
        let answers =
            desk.run(&format!("prove {input} --out-dir {folder}")).exits(0).shows("0").out;
        for (set, _) in (1..).zip(answers.lines()).filter(|(_, answer)| *answer == "0") {
            let files = format!("{folder}/set-{set:03}.cnf {folder}/set-{set:03}.drat");
            Run::of(&mut desk.program("rate", &files)).exits(0).shows("s VERIFIED");
        }
    }
}

#[test]
#[ignore = "needs clasp"]
fn an_outside_maxsat_solver_finds_the_repairs_size() {
    let desk = Desk::new();
    for (seed, encoding) in itertools::iproduct!(0..3, ENCODINGS) {
        desk.generate("dense.in", &format!("--days 28 --density 0.3 --seed {seed}"));
        let fewest = desk.run("explain dense.in --json").exits(0).json()[0]["cancel"]
            .as_array()
            .unwrap()
            .len();
        desk.run(&format!("encode dense.in --format wcnf --encoding {encoding} -o repair.wcnf"))
            .exits(0);
        let output = Run::of(&mut desk.program("clasp", "--opt-strategy=usc repair.wcnf"))
            .shows("s OPTIMUM FOUND")
            .out;
        assert_eq!(
            output.lines().rfind(|line| line.starts_with("o ")),
            Some(format!("o {fewest}").as_str())
        );
        assert!(fewest > 1);
    }
}
