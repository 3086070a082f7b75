//! Tests the command `explain`, and the pictures that `--svg` draws.

use serde_json::json;

use crate::support::*;

#[test]
fn json_has_the_promised_keys() {
    let sets = Desk::new().run("explain sample.in --json").exits(0).json();
    let festival = json!([{"day": 1, "village": 6}]);
    let expected = json!({
        "set": 1, "days": 1, "feasible": false, "first_impossible_day": 1, "conflict": festival,
        "cancel": festival, "smallest": true, "plan": [6], "cancel_at_least": 1, "rules_fail_on_day": null,
    });
    assert_eq!(sets[0], expected);
    let feasible = ["feasible", "first_impossible_day", "conflict", "cancel", "smallest"]
        .map(|key| &sets[1][key]);
    assert_eq!(json!(feasible), json!([true, null, [], [], true]));
    assert_eq!(sets[1]["plan"].as_array().unwrap().len(), 7);
}

#[test]
fn the_counting_argument_for_a_single_village_has_its_own_sentence() {
    Desk::new()
        .feed("explain --grid 1x1 --cloud 1x1 --max-dry 1", "2\n1\n1\n0\n")
        .exits(0)
        .shows("The clash is a set of 1 festival that makes that day impossible.")
        .shows("Village 1 needs rain at least once during days 1–2, but no allowed position");
}

#[test]
fn rules_that_fail_alone_have_no_repair() {
    let desk = Desk::new();
    desk.generate("empty.in", "--days 9 --density 0");
    desk.run("explain empty.in --max-step 1")
        .exits(0)
        .shows("Even with no festivals, no legal plan reaches day 7");
    let known = &desk.run("explain empty.in --max-step 1 --json").json()[0];
    let keys = ["first_impossible_day", "conflict", "cancel", "plan"].map(|key| &known[key]);
    assert_eq!(json!(keys), json!([7, [], null, null]));
}

#[test]
fn a_time_out_gives_what_is_known() {
    let desk = Desk::new();
    // Day 1 is impossible, which the solver finds at once. But it cannot decide within the time
    // limit whether these rules have a plan when there are no festivals.
    let day = |festive: usize| {
        (1..=25).map(|village| if village == festive { "1 " } else { "0 " }).collect::<String>()
    };
    desk.write("hard.in", format!("24 {}{} 0", day(13), day(0).repeat(23)));
    let known = &desk
        .run(&format!("explain hard.in {PIGEONHOLE_RULES} --encoding tight --timeout 2 --json"))
        .exits(3)
        .json()[0];
    let keys = ["feasible", "first_impossible_day", "conflict", "cancel", "smallest"]
        .map(|key| &known[key]);
    assert_eq!(json!(keys), json!([false, 1, [{"day": 1, "village": 13}], null, false]));
}

#[test]
fn a_picture_has_a_mark_for_each_thing_and_one_in_the_legend() {
    let desk = Desk::new();
    let count =
        |class: &str| desk.read("picture.svg").matches(&format!("class=\"{class}\"")).count();
    let known = &desk.run("explain sample.in --set 3 --json --svg picture.svg").exits(0).json()[0];
    let conflict = known["conflict"].as_array().unwrap().len();
    assert_eq!(["cloud", "clash", "cross", "frame"].map(count), [8, conflict + 1, 2, 2]);

    desk.run("solve sample.in --set 2 --svg picture.svg").exits(0).prints("1\n");
    assert_eq!(["cloud", "festival", "clash"].map(count), [8, 17 + 1, 0]);
}

#[test]
fn a_picture_needs_one_data_set_of_a_size_to_draw() {
    let desk = Desk::new();
    desk.run("solve sample.in --svg picture.svg").refuses("--set");
    desk.run("solve sample.in --set 1 --svg nowhere/picture.svg").refuses("cannot write");
    desk.generate("long.in", "--days 12501");
    desk.run("explain long.in --svg picture.svg").refuses("12500 days");
}

#[test]
fn a_picture_on_standard_output_is_all_that_is_there() {
    let desk = Desk::new();
    for command in
        ["solve sample.in --set 2 --json", "explain sample.in --set 3", "study threshold --sets 1"]
    {
        let svg = desk.run(&format!("{command} --svg -")).exits(0).out;
        assert!(svg.starts_with("<svg") && svg.trim_end().ends_with("</svg>"), "{svg}");
    }
    assert_eq!(desk.list("."), ["sample.in", "tmp"]);
}
