//! Tests `study proof`, and the file that `explore` writes. The tests in `tests/page` use that file
//! in a browser.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::*;

fn numbers(list: &Value) -> Vec<i64> {
    list.as_array().unwrap().iter().map(|number| number.as_i64().unwrap()).collect()
}

/// Returns whether unit propagation through `premises`, in order, reaches a conflict when all
/// literals of `clause` are false.
fn follows(clause: &[i64], premises: &[&Vec<i64>]) -> bool {
    let mut is_false: HashSet<i64> = clause.iter().copied().collect();
    premises.iter().any(|premise| {
        let open: Vec<_> = premise.iter().filter(|lit| !is_false.contains(lit)).collect();
        if let [only] = open[..] {
            is_false.insert(-only);
        }
        open.is_empty()
    })
}

/// Asserts that `steps` is a refutation of the formula `dimacs`. Returns, for each step, whether
/// the final empty clause depends on it.
fn check(steps: &[Value], dimacs: &str) -> Vec<bool> {
    let clauses: Vec<_> = steps.iter().map(|step| numbers(&step["clause"])).collect();
    let mut used = vec![false; steps.len()];
    for (index, step) in steps.iter().enumerate().rev() {
        let from: Vec<_> = numbers(&step["from"]).iter().map(|&id| id as usize - 1).collect();
        assert!(step["id"] == index + 1 && step["says"].as_str().unwrap().len() > 10);
        if from.is_empty() {
            let line: String = clauses[index].iter().map(|lit| format!("{lit} ")).collect();
            assert!(dimacs.contains(&format!("\n{line}0\n")), "{step}");
        } else {
            let premises: Vec<_> = from.iter().map(|&earlier| &clauses[..index][earlier]).collect();
            assert!(follows(&clauses[index], &premises), "{step}");
        }
        if used[index] || index + 1 == steps.len() {
            from.iter().chain([&index]).for_each(|&step| used[step] = true);
        }
    }
    assert_eq!(clauses.last(), Some(&Vec::new()));
    used
}

#[test]
fn each_step_of_a_proof_holds_under_each_encoding_and_other_rules() {
    let desk = Desk::new();
    let mut unused = 0;
    for (seed, rules) in
        ["", "--grid 3x5 --max-step 3 --max-dry 7 --start 1", "--grid 2x3 --cloud 1x1 --max-dry 6"]
            .iter()
            .enumerate()
    {
        desk.generate(
            "edge.in",
            &format!("--days 30 --kind edge --density 0.05 --seed {seed} {rules}"),
        );
        let recipes = ENCODINGS.iter().zip(["pairwise", "product", "sequential", "pairwise"]);
        for (encoding, amo) in recipes.cycle().skip(seed).take(by_tier(2, 4)) {
            let options = format!("edge.in --set 1 {rules} --encoding {encoding} --amo {amo}");
            let dimacs = desk.run(&format!("encode {options}")).out;
            let steps = |all| {
                desk.run(&format!("study proof --json {options} {all}")).exits(0).json()[0]["steps"]
                    .take()
            };

            let short = steps("");
            assert!(check(short.as_array().unwrap(), &dimacs).iter().all(|&used| used));
            let all = steps("--all");
            let used = check(all.as_array().unwrap(), &dimacs);
            assert!(
                all.as_array().unwrap().iter().zip(&used).all(|(step, &used)| step["used"] == used)
            );
            unused += used.iter().filter(|&&used| !used).count();
        }
    }
    assert!(unused > 0);
}

#[test]
fn a_shortened_proof_has_far_fewer_lemmas_than_the_solvers_first() {
    let (desk, rules) = (Desk::new(), "--grid 2x3 --cloud 1x1 --max-dry 4");
    desk.generate("pigeons.in", &format!("--days 5 --density 0 {rules}"));
    let used_lemmas = |option| {
        let found = desk.run(&format!("study proof pigeons.in --json {rules} {option}")).json();
        let is_a_lemma = |step: &&serde_json::Value| step["from"] != json!([]);
        let lemmas = found[0]["steps"].as_array().unwrap().iter().filter(is_a_lemma);
        lemmas.filter(|step| step["used"] != false).count()
    };
    let (short, first) = (used_lemmas(""), used_lemmas("--all"));
    assert!(short > 0 && 3 * short <= 2 * first, "{short} of {first}");
}

#[test]
fn the_default_is_direct_and_a_feasible_data_set_has_nothing_to_refute() {
    let desk = Desk::new();
    let found =
        desk.run("study proof sample.in --json").exits(0).says("data set 2: feasible").json();
    assert_eq!(found[1], json!({"set": 2, "steps": []}));
    let steps = found[2]["steps"].as_array().unwrap();
    check(steps, &desk.run("encode sample.in --set 3 --encoding direct").out);
    desk.run("study proof sample.in --set 2").exits(0).shows("nothing to refute");
}

#[test]
fn a_proof_that_is_out_of_reach_ends_at_its_time_out() {
    let desk = Desk::new();
    desk.generate("hard.in", &format!("--days 24 --density 0 {PIGEONHOLE_RULES}"));
    let run = |command: &str| desk.run(&format!("{command} hard.in {PIGEONHOLE_RULES}"));
    run("study proof --encoding direct --timeout 2")
        .exits(3)
        .shows("no answer")
        .says("try --encoding slack");
    assert_eq!(desk.run("study proof sample.in").exits(0).err, "");
}

#[test]
fn a_refutation_that_needs_the_count_is_argued_with_it() {
    let desk = Desk::new();
    desk.generate("hard.in", &format!("--days 30 --density 0 {PIGEONHOLE_RULES}"));
    let run = |command: &str| desk.run(&format!("{command} hard.in {PIGEONHOLE_RULES}")).exits(0);
    let report = run("study proof")
        .shows("That takes 25 different days, but such a period has only 24 days")
        .shows("By the counting argument.");
    assert_eq!(report.err, "");
    let found = run("study proof --json").json().remove(0);
    check(found["steps"].as_array().unwrap(), &run("encode --encoding slack").out);
    let count = &found["count"];
    assert_eq!(
        json!([count["windows"], count["spare_days"], count["steps"]]),
        json!([[[1, 24]], -1, [2]])
    );
    assert_eq!(desk.run("study proof sample.in --set 3 --json").json()[0].get("count"), None);
}

#[test]
fn a_page_is_one_file_and_the_same_on_every_run() {
    let desk = Desk::new();
    desk.run("explore sample.in --set 3 -o page.html").exits(0).prints("");
    let page = desk.run("explore sample.in --set 3 -o -").prints(&desk.read("page.html")).out;
    for outside in ["src=", "https:", "\nimport ", "\nexport "] {
        assert!(!page.contains(outside), "{outside}");
    }
    assert!(ENCODINGS.iter().all(|name| page.contains(&format!("data-encoding=\"{name}\">{{"))));
    desk.run("explore sample.in -o page.html").refuses("--set");
    desk.run("explore sample.in --set 3 -o sample.in").refuses("is the input");
}

#[test]
fn a_calendar_too_long_for_a_page_is_told_how_many_days_fit() {
    let desk = Desk::new();
    desk.generate("long.in", "--days 5000 --kind planted");
    desk.run("explore long.in -o page.html").refuses("--until 1250");
    assert!(!desk.path("page.html").exists());
    desk.run("explore long.in -o - --until 9").exits(0).shows("data set 1: 9 days");
}
