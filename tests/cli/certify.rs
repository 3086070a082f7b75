//! Tests the checks of UNSAT proofs and of models, and the data and files that `crosscheck` writes.

use serde_json::json;

use crate::support::*;

/// Under these rules, a calendar of eight days has no plan. With the `direct` encoding, a solver
/// must search to prove that.
pub const PIGEONS: &str = "--grid 3x3 --cloud 1x1 --max-dry 7";

/// Returns a folder with the calendar `pigeons.in`, and with `real.drat`, a refutation of that
/// calendar's `direct` formula.
pub fn desk_with_a_proof() -> Desk {
    let desk = Desk::new();
    desk.generate("pigeons.in", &format!("--days 8 --density 0 {PIGEONS}"));
    desk.run(&format!("prove pigeons.in {PIGEONS} --encoding direct --out-dir proofs")).exits(0);
    desk.write("real.drat", desk.read("proofs/set-001.drat"));
    desk.write("unsat", "s UNSATISFIABLE\n");
    desk
}

#[test]
fn varisats_unsat_results_are_certified_under_each_encoding() {
    let desk = Desk::new();
    for encoding in ENCODINGS {
        desk.run(&format!("sample.in --certify --encoding {encoding}"))
            .exits(0)
            .prints(SAMPLE_ANSWERS);
    }
    desk.generate("hard.in", &format!("--days 30 --density 0 {PIGEONHOLE_RULES}"));
    desk.run(&format!("hard.in --certify {PIGEONHOLE_RULES}")).exits(0).prints("0\n");
}

#[test]
fn a_solver_that_gives_no_proof_is_refused_before_it_starts() {
    let desk = Desk::new();
    for solver in ["--solver dp", "--solver minisat", "--solver-cmd 'touch started {}'"] {
        desk.run(&format!("sample.in --certify {solver}")).refuses("gives no proof");
    }
    assert!(!desk.path("started").exists());
}

#[test]
fn decode_checks_a_proof_against_the_formula_that_is_named() {
    let desk = desk_with_a_proof();
    let real = desk.read("real.drat");
    desk.write("half.drat", &real[..real.len() / 2]);
    let decode =
        |options| desk.run(&format!("decode pigeons.in unsat --encoding direct {options}"));
    assert_eq!(
        decode(format!("{PIGEONS} --proof real.drat")).exits(0).prints("0\n").err,
        "note: the proof is valid\n"
    );
    decode(format!("{PIGEONS} --proof real.drat --cnf proofs/set-001.cnf"))
        .exits(0)
        .says("--encoding has no effect with --cnf");
    decode(format!("{PIGEONS} --proof half.drat"))
        .exits(3)
        .prints("?\n")
        .says("cannot be checked: step ");
    decode(format!("{} --proof real.drat", PIGEONS.replace('7', "8"))).exits(1).prints("?\n");
    decode(format!("{PIGEONS} --proof nowhere")).refuses("cannot read nowhere");
    decode(PIGEONS.into()).exits(0).says("--encoding has no effect without --proof");
}

#[test]
#[cfg(unix)]
fn a_solvers_own_proof_is_checked() {
    let desk = desk_with_a_proof();
    let solve = |script: &str| {
        desk.write("solver.sh", format!("{script}; cat unsat"));
        let options = "--encoding direct --certify --solver-cmd 'sh solver.sh {proof}'";
        desk.run(&format!("pigeons.in {PIGEONS} {options}"))
    };
    solve("cp real.drat $1").exits(0).prints("0\n");
    solve("echo 0 > $1").exits(1).prints("?\n").says("step 1, line 1: the empty clause");
    solve("true").exits(1).prints("?\n");
    solve("rm $1").exits(1).prints("?\n");
    assert_eq!(desk.list("tmp"), [""; 0]);
}

#[test]
#[cfg(unix)]
fn each_wrong_solver_is_caught_and_the_kept_files_reproduce_the_fault() {
    // Variable 64 is the auxiliary variable dry(1,1,1), which says that village 1 is dry on day 1.
    // The start position forces that variable to be true, but this model makes it false.
    let wrong_auxiliary = "echo s SATISFIABLE; echo v 5 13 19 30 45 52 62 -1 -64 0";
    for (script, options, why, printed) in [
        ("echo s UNSATISFIABLE", "--solver-cmd 'sh \"a b.sh\"'", "0 is wrong", "s UNSAT"),
        (
            "echo 7 0 > $1; echo s UNSATISFIABLE",
            "--certify --solver-cmd 'sh \"a b.sh\" {proof}'",
            "proof is rejected",
            "s UNSAT",
        ),
        (wrong_auxiliary, "--solver-cmd 'sh \"a b.sh\" {}'", "dry(1,1,1) ∨ at(1,1)", "-64 0"),
    ] {
        let desk = Desk::new();
        desk.write("a b.sh", script);
        let options = format!("--set 2 --encoding counter --json --keep kept {options}");
        let rows = desk.run(&format!("crosscheck sample.in {options}")).exits(1).json();
        assert!(rows[1]["error"].as_str().unwrap().contains(why), "{rows:?}");

        let stem = "kept/set-002-2-sh-counter-pairwise";
        assert!(desk.list("kept").iter().all(|file| file.starts_with(&stem[5..])));
        assert_eq!(
            desk.read(&format!("{stem}.cnf")),
            desk.run("encode sample.in --set 2 --encoding counter").out
        );
        assert_eq!(desk.path(&format!("{stem}.drat")).exists(), options.contains("proof"));
        let mut again = desk.program("sh", &format!("../{stem}.sh"));
        Run::of(again.current_dir(desk.path("tmp")))
            .shows(printed)
            .prints(&desk.read(&format!("{stem}.out")));

        let script = desk.read(&format!("{stem}.sh"));
        let judged =
            script.lines().find_map(|line| line.split_once("checks it: windgod ")).unwrap().1;
        let judged = desk.run(&judged.replace("$run", stem));
        judged.exits(1).prints("?\n");
    }
}

#[test]
fn each_run_is_a_row_of_data() {
    let desk = Desk::new();
    let options = "sample.in --solver varisat --encoding direct --encoding tight --amo pairwise --amo product";
    let mut rows = desk.run(&format!("crosscheck {options} --json --certify")).exits(0).json();
    assert_eq!(rows.len(), 4 * (4 + 1));
    assert!(rows.iter_mut().all(|row| row["ms"].take().as_f64() > Some(0.0)));
    // Windows measures CPU time in steps of 15.6 ms, so a short run can report 0.
    let is_a_cpu_time = |ms: f64| ms > 0.0 || (cfg!(windows) && ms == 0.0);
    assert!(rows.iter_mut().all(|row| row["cpu_ms"].take().as_f64().is_some_and(is_a_cpu_time)));
    assert!(
        rows[10]["proof_steps"].as_u64() > Some(0) && rows[10]["check_ms"].as_f64() > Some(0.0)
    );
    assert_eq!(
        rows[7],
        json!({"set": 2, "solver": "varisat", "encoding": "tight", "amo": "pairwise", "feasible": true,
            "checked": true, "ms": null, "variables": 63, "clauses": 183, "error": null,
            "cpu_ms": null, "proof_steps": null, "check_ms": null})
    );
    let keys = |row: usize| {
        json!(["solver", "encoding", "feasible", "checked"].map(|key| &rows[row][key]))
    };
    assert_eq!(
        [keys(0), keys(4)],
        [json!(["varisat", "direct", false, true]), json!(["dp", null, false, false])]
    );

    let csv = desk.run(&format!("crosscheck {options} --csv")).exits(0).out;
    let start = "set,solver,encoding,amo,feasible,checked,ms,variables,clauses,error,cpu_ms,proof_steps,check_ms\n1,varisat,direct,pairwise,false,false,";
    assert!(csv.starts_with(start) && csv.lines().count() == 21, "{csv}");
}

#[test]
#[cfg(unix)]
fn the_table_has_par_2_and_stays_narrow_and_a_name_stays_text() {
    let desk = Desk::new();
    desk.generate("many.in", "--days 9 --sets 200");
    let options = "--encoding tight --solver-cmd false --timeout 50 --certify";
    let table = desk
        .run(&format!("crosscheck many.in {options}"))
        .exits(3)
        .shows("unchecked: infeasible")
        .out;
    assert!(table.lines().count() < 10 && table.lines().all(|line| line.len() <= 80), "{table}");
    let row = table.lines().nth(2).unwrap().split_whitespace().collect::<Vec<_>>();
    assert_eq!([row[0], row[3], row[6]], ["false", "0", "100.000"]);

    std::fs::create_dir(desk.path("=<b>")).unwrap();
    std::os::unix::fs::symlink("/bin/sh", desk.path("=<b>/sh")).unwrap();
    let odd =
        "crosscheck sample.in --set 1 --encoding tight --solver-cmd '=<b>/sh -c \"echo UNSAT\"'";
    desk.run(&format!("{odd} --csv")).exits(0).shows("1,\"'=<b>/sh");
    assert!(
        desk.run(&format!("{odd} --svg -")).exits(0).shows("=&lt;b&gt;/sh").out.starts_with("<svg")
    );
}

#[test]
#[cfg(unix)]
fn a_complaint_on_standard_output_is_shown() {
    let desk = Desk::new();
    desk.run("sample.in --set 2 --solver-cmd 'echo f.cnf:3: bad header'")
        .exits(3)
        .says("| f.cnf:3: bad header");
    desk.feed("decode sample.in - --set 2", "c UNKNOWN\n").exits(3).prints("?\n");
}

#[test]
#[cfg(unix)]
fn files_are_compressed_and_decompressed_by_their_extension() {
    let desk = desk_with_a_proof();
    for (extension, start) in [("gz", &b"\x1f\x8b"[..]), ("xz", b"\xfd7zXZ")] {
        let file = format!("formula.cnf.{extension}");
        desk.run(&format!("encode sample.in --set 2 -o {file}")).exits(0);
        desk.run(&format!("audit sample.in --set 2 --cnf {file}")).exits(0).shows("exact");
        let bytes = std::fs::read(desk.path(&file)).unwrap();
        assert!(bytes.starts_with(start));
        desk.write(&file, &bytes[..bytes.len() - 9]);
        desk.run(&format!("audit sample.in --set 2 --cnf {file}")).refuses("decompression failed");
    }
}

#[test]
fn the_present_wcnf_dialect_differs_only_in_its_marks() {
    let desk = Desk::new();
    let clauses = |format| {
        let text = desk.run(&format!("encode sample.in --set 3 --format {format}")).exits(0).out;
        text.lines().filter(|line| !line.starts_with('c')).map(String::from).collect::<Vec<_>>()
    };
    let older = clauses("wcnf");
    let top = format!("{} ", older[0].rsplit(' ').next().unwrap());
    let marked = older[1..]
        .iter()
        .map(|line| line.strip_prefix(&top).map_or(line.clone(), |rest| format!("h {rest}")));
    assert_eq!(clauses("wcnf2022"), marked.collect::<Vec<_>>());
}

#[test]
#[ignore = "needs cadical, gzip and xz"]
fn cadicals_binary_proofs_are_checked_here_and_from_compressed_files() {
    let desk = desk_with_a_proof();
    for encoding in ENCODINGS {
        let options = format!("--certify --solver cadical --encoding {encoding}");
        desk.run(&format!("sample.in {options}")).exits(0).prints(SAMPLE_ANSWERS);
        desk.run(&format!("pigeons.in {PIGEONS} {options}")).exits(0).prints("0\n");
    }
    for (extension, compressor) in [("gz", "gzip"), ("xz", "xz")] {
        desk.run(&format!("encode pigeons.in {PIGEONS} -o f.cnf.{extension}")).exits(0);
        let script = format!(
            "{compressor} -df f.cnf.{extension} && cadical f.cnf proof > result; {compressor} proof result"
        );
        Run::of(desk.program("sh", "-c").arg(script)).exits(0);
        let files = format!("result.{extension} --proof proof.{extension}");
        desk.run(&format!("decode pigeons.in {PIGEONS} {files}")).exits(0).prints("0\n");
    }
}

#[test]
#[ignore = "needs cadical and rate"]
fn the_verdicts_on_damaged_proofs_are_those_of_rate() {
    let desk = Desk::new();
    let rules = "--grid 2x3 --cloud 1x1 --max-dry 4 --encoding direct";
    desk.generate("small.in", "--days 5 --density 0 --grid 2x3 --cloud 1x1");
    desk.write("unsat", "s UNSATISFIABLE\n");
    desk.run(&format!("encode small.in {rules} -o f.cnf")).exits(0);
    Run::of(&mut desk.program("cadical", "--no-binary --plain f.cnf real.drat")).exits(20);
    let (real, formula) = (desk.read("real.drat"), desk.read("f.cnf"));
    let clauses: Vec<_> = formula.lines().filter(|line| !line.starts_with(['c', 'p'])).collect();

    let (mut state, mut accepted) = (1243u64, 0);
    let mut below = |count: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % count
    };
    for _ in 0..300 {
        let mut steps: Vec<_> = real.lines().map(String::from).collect();
        let index = below(steps.len());
        match below(5) {
            0 => drop(steps.remove(index)),
            1 => steps.truncate(index + 1),
            2 => steps.insert(index, format!("d {}", clauses[below(clauses.len())])),
            3 => steps.insert(index + 1, format!("d {}", steps[index].trim_start_matches('d'))),
            _ => steps.insert(index, format!("{} {} 0", 31 + below(3), 1 + below(30))),
        }
        desk.write("damaged.drat", steps.join("\n") + "\n");
        let mode = "--skip-unit-deletions --assume-pivot-is-first";
        let theirs = Run::of(&mut desk.program("rate", &format!("{mode} f.cnf damaged.drat")));
        let is_verified = theirs.shows("VERIFIED").out.contains("s VERIFIED");
        let ours = desk.run(&format!("decode small.in unsat {rules} --proof damaged.drat"));
        assert_eq!(ours.code, Some(i32::from(!is_verified)), "{steps:?}");
        accepted += usize::from(is_verified);
    }
    assert!((60..240).contains(&accepted), "{accepted}");
}

#[test]
#[cfg(unix)]
fn a_kept_script_runs_no_part_of_a_files_name() {
    for name in ["a\t'; touch MARK; #.cnf", "a\ntouch MARK\n.cnf", "$(touch MARK)`touch MARK`.cnf"]
    {
        let desk = Desk::new();
        desk.write(name, "p cnf 63 0\n");
        let mut crosscheck = desk.program(WINDGOD, "crosscheck sample.in --set 2 --keep kept");
        Run::of(crosscheck.args(["--solver-cmd", "false", "--cnf", name])).exits(1);
        let script = |file: &str| crate::manual::shell_in(&desk, &format!("sh kept/{file}"));
        script("set-002-1-varisat.sh").exits(1).shows("the formula is wrong");
        script("set-002-2-false.sh").exits(1).prints("");
        assert!(!desk.path("MARK").exists(), "{name:?}");
    }
}

#[test]
fn keep_replaces_only_what_it_kept_before() {
    let desk = Desk::new();
    desk.write("lax.cnf", "p cnf 63 0\n");
    let crosscheck = "crosscheck sample.in --set 2 --solver varisat --cnf lax.cnf --keep kept";
    for _ in 0..2 {
        desk.run(crosscheck).exits(1).says("kept");
    }
    desk.write("kept/set-002-1-varisat.sh", "mine");
    desk.run(crosscheck).refuses("set-002-1-varisat.sh");
}

#[test]
fn a_plot_has_no_character_that_xml_forbids() {
    let (desk, name) = (Desk::new(), "a\u{ffff}\u{fffe}.cnf");
    desk.run(&format!("encode sample.in --set 2 -o {name}")).exits(0);
    let crosscheck = format!("crosscheck sample.in --set 2 --solver varisat --cnf {name} --svg -");
    desk.run(&crosscheck).exits(0).shows("varisat on a  .cnf");
}
