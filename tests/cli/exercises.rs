//! Tests that each exercise's starting file fails the exercise's command, and that its sample
//! solution in `tests/cli/answers` passes.

use std::fs;

use itertools::{Itertools, iproduct};

use crate::manual::shell_in;
use crate::support::*;

struct Exercise {
    /// A folder that has the course's examples and the sample solutions.
    desk: Desk,
    start: String,
    answer: String,
    extension: String,
    command: String,
}

impl Exercise {
    fn number(number: usize) -> Exercise {
        let page = fs::read_to_string(repository("encodings/exercises.md")).unwrap();
        let text = page.split("\n### ").nth(number).unwrap();
        let between = |start, end| text.split_once(start).unwrap().1.split_once(end).unwrap().0;
        let start = between("](examples/", ")");
        let extension = start.rsplit('.').next().unwrap();
        let desk = Desk::new();
        desk.copy_folder("encodings/examples", "encodings/examples");
        desk.copy_folder("tests/cli/answers", ".");
        Exercise {
            start: desk.read(&format!("encodings/examples/{start}")),
            answer: desk.read(&format!("{number}.{extension}")),
            extension: extension.into(),
            command: between("```sh\n", "\n```").into(),
            desk,
        }
    }

    fn grade(&self, answer: &str) -> Run {
        self.desk.write(&format!("yours.{}", self.extension), answer);
        shell_in(&self.desk, &self.command)
    }

    fn can_be_failed_and_passed(&self) {
        self.grade(&self.start).exits(1);
        self.grade(&self.answer).exits(0);
    }
}

const ON_ENCODERS: [usize; 5] = [3, 4, 5, 6, 7];

#[test]
fn the_exercises_by_hand_can_be_failed_and_passed() {
    [1, 2, 8, 9].map(Exercise::number).iter().for_each(Exercise::can_be_failed_and_passed);
    let page = fs::read_to_string(repository("encodings/exercises.md")).unwrap();
    assert_eq!(page.matches("\n### ").count(), 9);
}

#[test]
#[ignore = "needs python3 with PySAT"]
fn the_exercises_on_encoders_can_be_failed_and_passed() {
    ON_ENCODERS.map(Exercise::number).iter().for_each(Exercise::can_be_failed_and_passed);
}

#[test]
#[ignore = "needs python3"]
fn a_model_answer_with_a_mistake_fails_its_grade() {
    let mistakes = [
        "no start",
        "diagonals",
        "no staying",
        "no festivals",
        "no festivals after day 14",
        "no windows after day 14",
    ];
    for (exercise, mistake) in iproduct!(&ON_ENCODERS.map(Exercise::number), mistakes) {
        let answer = format!("import os\nos.environ['MISTAKE'] = '{mistake}'\n{}", exercise.answer);
        let graded = exercise.grade(&answer).exits(1);
        assert!(graded.out.contains("wrong formula"), "{mistake}: {}", graded.out);
    }
}

#[test]
#[ignore = "needs python3"]
fn an_exact_encoder_fails_an_exercise_that_it_does_not_answer() {
    let answer = |options| format!("from model import write\nwrite({options})");
    Exercise::number(4).grade(&answer("")).exits(1).shows("126 position variables for 14 days");
    Exercise::number(6).grade(&answer("jumps_forbidden=True")).exits(1).shows("at most 699");
}

#[test]
fn no_unit_clause_passes_for_the_learned_clause() {
    let exercise = Exercise::number(8);
    for literal in (1..=21).flat_map(|variable| [variable, -variable]) {
        exercise.grade(&format!("{}{literal} 0\n", exercise.start)).exits(1);
    }
}

#[test]
fn a_proof_is_graded_in_words_that_name_no_solver() {
    let exercise = Exercise::number(9);
    let failed = exercise.grade(&exercise.start).shows("the proof is rejected");
    let passed = exercise.grade(&exercise.answer).shows("the proof is valid");
    assert!(!failed.out.contains("solver") && !passed.out.contains("solver"));
}

#[test]
fn the_grade_of_a_proof_names_the_first_wrong_lemma_even_if_none_needs_it() {
    let exercise = Exercise::number(9);
    let with_two = format!("-8 0\n{}", exercise.answer.replacen('\n', "\n-14 0\n", 1));
    for proof in [&format!("-8 0\n{}", exercise.answer), &with_two, "-8 0\n0\n", "-8 0\n"] {
        exercise.grade(proof).exits(1).shows("step 1, line 1: the lemma is neither RUP nor RAT");
    }
    exercise.grade(&format!("21 -1 0\n{}", exercise.answer)).exits(0);
    exercise
        .grade(&format!("21 -1 0\nx 0\n{}", exercise.answer))
        .exits(3)
        .shows("cannot be checked");
}

#[test]
fn each_move_clause_and_each_window_of_the_week_matters() {
    let week = fs::read_to_string(repository("encodings/examples/week.cnf")).unwrap();
    let (first_part, rest) = week.split_once("c no jump").unwrap();
    let rest = rest.lines().skip(1).filter(|line| !line.starts_with('c')).join(" ");
    let clauses = rest.split_inclusive(" 0").collect_vec();
    assert_eq!(clauses.len(), 14);
    let (desk, rules) = (Desk::new(), "--grid 1x4 --cloud 1x2 --max-step 1 --max-dry 4");
    for kept in clauses.iter().combinations(clauses.len() - 1) {
        let formula = format!("{first_part}{}", kept.iter().join("\n"));
        desk.feed(&format!("audit --days 7 {rules} --cnf -"), formula).exits(1).shows("sound: no");
    }
}
