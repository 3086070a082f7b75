//! Tests the time limit on every command that has one, except `stress`, whose limit is tested in
//! `stress.rs`.

use itertools::Itertools;

use crate::support::*;

/// Returns the subcommands of `parent` whose help lists `--timeout`.
fn commands_with_a_timeout(desk: &Desk, parent: &str) -> Vec<String> {
    let help = desk.run(&format!("{parent} -h")).exits(0).out;
    let list = help.split_once("Commands:\n").unwrap().1.split_once("\n\n").unwrap().0;
    let first_lines = list.lines().filter(|line| !line.starts_with("   "));
    let names = first_lines.map(|line| line.split_whitespace().next().unwrap());
    let commands = names.map(|name| format!("{parent} {name}").trim().to_owned());
    commands
        .filter(|command| desk.run(&format!("{command} -h")).out.contains("--timeout"))
        .collect()
}

#[test]
fn every_command_stops_at_its_timeout() {
    let desk = Desk::new();
    desk.generate("long.in", "--days 30000 --density 0");
    desk.write("unsat", "UNSAT");
    desk.write("plan", "6 2 1 3 11 9".to_owned() + &" 1 3 11 9".repeat(7498) + " 1 3");
    desk.write("pigeons.cnf", pigeons_unless("at(2,6)", 13));
    // Without a time limit, each of these commands would end with an exit code other than 3.
    let cases = [
        ("solve", "long.in"),
        ("solve", "long.in --whole"),
        ("solve", "long.in --solver dp"),
        ("check", "long.in plan --constraints pigeons.cnf"),
        ("explain", "long.in"),
        ("count", "--days 10000"),
        ("count", "--days 10000 --list 1"),
        ("decode", "long.in unsat"),
        ("crosscheck", "long.in --solver varisat --encoding tight"),
        ("prove", "long.in --out-dir proofs"),
        ("generate", "--days 30000"),
        ("generate", "--days 30000 --kind edge --density 0"),
        ("audit", "--days 30000"),
        ("explore", "--days 200 -o page.html"),
        ("study sizes", "--days 30000"),
        ("study threshold", "--days 30000 --density 0 --sets 1"),
        ("study propagate", "--days 30000"),
        ("study strength", "--days 30000"),
        ("study proof", "long.in"),
    ];
    for (command, arguments) in cases {
        desk.run(&format!("{command} {arguments} --timeout 0.0001")).exits(3);
    }

    let mut commands =
        [commands_with_a_timeout(&desk, ""), commands_with_a_timeout(&desk, "study")].concat();
    // In `stress`, the option limits the program under test. The tests of `stress` cover that.
    commands.retain(|command| command != "stress");
    let tested = cases.map(|(command, _)| command);
    assert_eq!(
        commands.iter().sorted().collect_vec(),
        tested.iter().sorted().dedup().collect_vec()
    );
}

#[test]
fn a_time_out_says_how_many_days_are_feasible_and_names_an_outside_solver() {
    let desk = Desk::new();
    // Each of 25 villages needs rain within 24 days, but only one village gets rain each day. With
    // `direct`, the solver cannot prove in any reasonable time that the first 24 days have no plan.
    let rules = "--grid 5x5 --cloud 1x1 --max-step 4 --max-dry 23";
    desk.generate("pigeons.in", &format!("--days 100 --density 0 {rules}"));
    for command in ["solve", "explain", "prove --out-dir proofs"] {
        let run =
            desk.run(&format!("{command} pigeons.in {rules} --encoding direct --timeout 0.1"));
        run.exits(3)
            .says("no plan has been found for any day of data set 1")
            .says("--solver cadical");
    }
}
