//! Tests `study sizes`, `study threshold` and `study propagate`, and the output formats of the
//! studies.

use serde_json::Value;

use crate::support::*;

fn rows(run: Run) -> Vec<Vec<String>> {
    let mut reader = csv::Reader::from_reader(run.out.as_bytes());
    reader.records().map(|record| record.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn sizes_add_up_to_the_dimacs_header() {
    let desk = Desk::new();
    let options = "sample.in --set 4 --encoding counter --amo sequential";
    let rows = rows(desk.run(&format!("study sizes {options} --csv")).exits(0));
    let (total, parts) = rows.split_last().unwrap();
    for column in 3..6 {
        let sum: usize = parts.iter().map(|row| row[column].parse::<usize>().unwrap()).sum();
        assert_eq!(sum.to_string(), total[column]);
    }
    desk.run(&format!("encode {options}")).shows(&format!("p cnf {} {}\n", total[3], total[4]));
}

#[test]
fn the_threshold_runs_from_all_feasible_to_none() {
    let desk = Desk::new();
    let rows =
        rows(desk.run("study threshold --density 0,0.9 --sets 5 --csv --svg plot.svg").exits(0));
    assert_eq!(
        [&rows[0][..5], &rows[1][..5]],
        [["0", "5", "0", "0", "1.000"], ["0.9", "0", "5", "0", "0.000"]]
    );
    assert!(desk.read("plot.svg").contains("feasible share"));
}

#[test]
fn backward_moves_let_tight_propagate_more_than_direct() {
    let desk = Desk::new();
    let day_two = |encoding| {
        rows(desk.run(&format!("study propagate --days 2 --encoding {encoding} --csv")))[1][1]
            .clone()
    };
    assert_eq!([day_two("direct"), day_two("tight")], ["9", "5"]);
}

#[test]
fn propagation_shows_its_steps_and_its_conflict() {
    let desk = Desk::new();
    desk.run("study propagate --days 2 --fix 2:1 --steps")
        .exits(0)
        .shows("the cloud starts at 6")
        .shows("in a conflict, so no plan has the fixed positions");
    desk.run("study propagate sample.in --set 1 --fix 1:6").exits(0).prints(
        "Propagation ends in a conflict, so no plan exists.\n\
         On day 1, every literal of clause 5 is false:\n  \
         ¬at(1,6)  -- at 6 the cloud would rain on the festival in village 6\n\
         The conflict came before windgod could apply --fix 1:6.\n",
    );
    desk.run("study propagate sample.in --set 1 --csv").prints("day,left,positions\n1,0,\n");
    desk.run("study propagate --days 2 --fix 2:!5,2:!6 --csv").shows("2,3,2 7 10\n");
    desk.run("study propagate --days 2 --fix 3:1").refuses("ends on day 2");
    desk.run("study propagate --days 2 --fix 2:4").refuses("does not fit");
}

#[test]
fn every_study_has_the_same_facts_as_json_and_as_csv() {
    let desk = Desk::new();
    for study in [
        "sizes --days 9",
        "strength --days 8 --walks 20",
        "propagate --days 3 --encoding direct,tight",
        "propagate --days 3 --encoding direct,tight --steps",
        "threshold --density 0,0.9 --sets 2 --encoding direct,tight",
    ] {
        let csv = desk.run(&format!("study {study} --csv")).exits(0);
        let keys: Vec<String> =
            csv.out.lines().next().unwrap().split(',').map(Into::into).collect();
        let objects = desk.run(&format!("study {study} --json")).exits(0).json();
        let rows = rows(csv);
        assert!(!rows.is_empty() && rows.len() == objects.len(), "{study}");
        for (row, object) in rows.iter().zip(&objects) {
            assert_eq!(object.as_object().unwrap().len(), keys.len(), "{study}");
            for (key, cell) in keys.iter().zip(row).filter(|(key, _)| *key != "median_ms") {
                let is_the_same = match &object[key] {
                    Value::Null => cell.is_empty(),
                    Value::String(text) => text == cell,
                    Value::Bool(value) => value.to_string() == *cell,
                    Value::Array(items) => itertools::join(items, " ") == *cell,
                    number => {
                        (number.as_f64().unwrap() - cell.parse::<f64>().unwrap()).abs() < 1e-3
                    }
                };
                assert!(is_the_same, "{study}: {key} is {cell} in {object}");
            }
        }
    }
}
