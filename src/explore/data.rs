//! Builds the JSON data of the page: the calendar, and each encoding's clauses, reasons and
//! variable names. `page/data.js` describes each field.

use indexmap::IndexSet;
use itertools::Itertools;
use serde_json::{Value, json};

use super::{is_slack, prose};
use crate::cnf::derivation::{Forced, Origin, StepId};
use crate::encoding::{Encoded, Family, Span};
use crate::problem::{Plan, Village};
use crate::render::json::villages;
use crate::source::Instance;
use crate::study::proof::Argument;

/// Returns the data that all encodings share. `chosen` is the label of the formula with which the
/// page opens.
pub fn calendar(
    span: &Span,
    plan: Option<&Plan>,
    chosen: &str,
    has_user_formula: bool,
    counting_argument: Option<String>,
) -> Value {
    let calendar = span.calendar;
    let rules = span.rules();
    let (rows, columns) = rules.grid();
    let barred_on = |day| numbers(span.barred(day).map(|bar| bar.position.top_left()));
    json!({
        "rows": rows,
        "columns": columns,
        "positions": span.positions().map(|at| numbers(rules.under(at))).collect_vec(),
        "festivals": span.days.iter().map(|day| numbers(calendar.festival_villages(day))).collect_vec(),
        "barred": span.days.iter().map(barred_on).collect_vec(),
        "window": span.window_ending(span.days.last).map_or(1, |window| window.count()),
        "countingArgument": counting_argument,
        "families": families().filter(|&it| has_user_formula || it != Family::User).map(Family::name).collect_vec(),
        "encoding": chosen,
        "plan": plan.map(villages),
    })
}

/// Returns the data of one formula. `caveat` is a warning that the formula may be wrong.
pub fn formula(
    span: &Span,
    instance: &Instance,
    encoded: &Encoded,
    proof: Option<&Argument>,
    caveat: Option<&str>,
) -> Value {
    let mut phrases = Phrases::default();
    let mut variables = Vec::new();
    for number in (1..).take(encoded.variable_count()) {
        let name = phrases.compress(encoded.name(number).unwrap_or_default());
        let meaning = phrases.compress(encoded.meaning(number).unwrap_or_default());
        variables.push([name, meaning]);
    }
    let mut clauses = Vec::new();
    for clause in encoded.clauses() {
        let family = families().position(|family| family.name() == clause.family);
        let reason = phrases.compress(clause.reason);
        clauses.push(json!([clause.literals, clause.day.number(), family, reason]));
    }
    let steps =
        proof.map(|argument| argument.proof.steps().map(|id| step(argument, id)).collect_vec());
    let phrases = phrases.templates.into_iter().collect_vec();
    json!({
        "phrases": phrases,
        "variables": variables,
        "clauses": clauses,
        "proof": steps,
        "note": prose::note(span, instance.recipe()),
        "isSlack": is_slack(instance),
        "caveat": caveat,
    })
}

/// Returns the data of one step of a refutation. A step is either a clause of the formula or a
/// *lemma*, which is a clause that follows from earlier steps.
fn step(argument: &Argument, id: StepId) -> Value {
    let Origin::Lemma { chain, conflict } = argument.proof.origin(id) else {
        return json!({"rule": argument.rule_index(id)});
    };
    let link = |forced: &Forced| json!([forced.premise.index(), forced.lit.to_dimacs()]);
    json!({
        "literals": argument.proof.clause(id).iter().map(|lit| lit.to_dimacs()).collect_vec(),
        "chain": chain.iter().map(link).collect_vec(),
        "broken": conflict.index(),
    })
}

fn numbers(villages: impl Iterator<Item = Village>) -> Vec<usize> {
    villages.map(Village::number).collect()
}

/// Returns all families of clauses. A clause in the page's data names its family by an index into
/// this list.
fn families() -> impl Iterator<Item = Family> {
    Family::ALL.iter().copied().chain([Family::User])
}

/// Compresses the names and reasons in a formula. Most of these texts differ only in their numbers,
/// so the page stores each template once, with a tab character in place of each number.
#[derive(Default)]
struct Phrases {
    templates: IndexSet<String>,
}

impl Phrases {
    /// Returns the index of the text's template, followed by the numbers that replace the
    /// template's tabs. The text itself must contain no tab.
    fn compress(&mut self, text: &str) -> Vec<usize> {
        let mut template = String::new();
        let mut numbers = Vec::new();
        for (is_a_number, run) in &text.chars().chunk_by(char::is_ascii_digit) {
            let run: String = run.collect();
            // Digits with a leading zero, such as `007` in a user's comment, stay in the template.
            // As a number they would lose the zeros.
            match run.parse::<u32>() {
                Ok(number) if is_a_number && number.to_string() == run => {
                    template.push('\t');
                    numbers.push(number as usize);
                }
                _ => template += &run,
            }
        }
        let (index, _) = self.templates.insert_full(template);
        numbers.insert(0, index);
        numbers
    }
}
