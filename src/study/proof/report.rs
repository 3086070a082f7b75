//! Writes an [`Argument`] as text or as JSON.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::Argument;
use super::count::CountingArgument;
use super::sentence::Sentences;
use crate::cnf::derivation::{Forced, Origin, StepId};
use crate::encoding::{Family, Notes, Span};
use crate::limits::Limits;
use crate::source::Instance;
use crate::text::counted;

/// The indentation of the lines that explain a step.
const INDENT: &str = "             ";

/// An argument, with the names and reasons that are needed to put it into words.
pub struct ArgumentReport<'a> {
    span: &'a Span<'a>,
    instance: &'a Instance,
    notes: Notes,
    argument: &'a Argument,
    /// For each step, whether the empty clause depends on it. This is `None` unless the used steps
    /// are to be marked.
    used: Option<Vec<bool>>,
    count: Option<CountingArgument>,
}

/// The JSON form of an argument.
#[derive(Default, Serialize)]
pub struct Steps<'a> {
    steps: Vec<JsonStep>,
    /// The counting argument of `slack`. This key is present only if the steps use that argument.
    /// In that case, the variable numbers in the steps are those of the formula of the encoding
    /// `slack`.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<&'a CountingArgument>,
}

#[derive(Serialize)]
struct JsonStep {
    id: usize,
    clause: Vec<i32>,
    from: Vec<usize>,
    says: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    used: Option<bool>,
}

impl<'a> ArgumentReport<'a> {
    /// Prepares the report. If `marks_used` is true, the report marks the steps that the empty
    /// clause depends on. That is useful if the argument also has other steps.
    pub fn new(
        span: &'a Span,
        instance: &'a Instance,
        argument: &'a Argument,
        marks_used: bool,
    ) -> Self {
        // `notes_on` goes through the whole formula, and is given no deadline here. A time-out may
        // already have ended the search for a shorter argument, and the best argument found must
        // still be shown.
        let notes = instance.notes_on(span, argument.rules(), Limits::NONE).unwrap_or_default();
        let count = CountingArgument::of(span, argument, &notes);
        let used = marks_used.then(|| argument.used());
        ArgumentReport { span, instance, notes, argument, used, count }
    }

    pub fn data(&self) -> Steps<'_> {
        let proof = &self.argument.proof;
        let as_json = |step: StepId| JsonStep {
            id: step.number(),
            clause: proof.clause(step).iter().map(|&lit| self.instance.to_dimacs(lit)).collect(),
            from: proof.premises(step).map(StepId::number).collect(),
            says: self.sentence(step),
            used: self.is_used(step),
        };
        Steps { steps: proof.steps().map(as_json).collect(), count: self.count.as_ref() }
    }

    /// Writes the argument as text. The first line continues a heading such as `data set 3: `,
    /// which the caller has written.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.summary())?;
        if let Some(count) = &self.count {
            let one_sentence_per_line = count.says.replace(". ", &format!(".\n{INDENT}"));
            writeln!(out, "     count {one_sentence_per_line}.")?;
        }
        for step in self.argument.proof.steps() {
            let mark = if self.is_used(step) == Some(true) { '*' } else { ' ' };
            let kind = if self.argument.rule_index(step).is_some() { "rule " } else { "lemma" };
            writeln!(out, "{mark}{:3} {kind} {}", step.number(), self.sentence(step))?;
            if self.count.as_ref().is_some_and(|count| count.steps.contains(&step.number())) {
                writeln!(out, "{INDENT}By the counting argument.")?;
            }
            self.write_deductions(step, out)?;
        }
        Ok(())
    }

    fn summary(&self) -> String {
        let lemmas = self.argument.lemmas().collect_vec();
        let derived = counted(lemmas.len(), "lemma");
        if self.used.is_none() {
            let rules = counted(self.argument.rules().count(), "rule");
            return format!("infeasible. The proof has {rules} and {derived}.");
        }
        let used = lemmas.iter().filter(|&&lemma| self.is_used(lemma) == Some(true)).count();
        format!("infeasible. The solver derived {derived} and used {used}; * marks the steps used.")
    }

    /// Writes the lines that show how a lemma follows from earlier steps. Writes nothing if the
    /// step is a *rule*, which is a clause of the formula.
    fn write_deductions(&self, step: StepId, out: &mut impl Write) -> io::Result<()> {
        let proof = &self.argument.proof;
        let Origin::Lemma { chain, conflict } = proof.origin(step) else { return Ok(()) };
        // A deduction from a unit clause would only repeat that clause, so no line is written for
        // it. Instead, the unit clause's step is cited in the lines of the deductions that use it.
        let is_a_unit = |forced: &Forced| proof.clause(forced.premise).len() == 1;
        let (units, deductions): (Vec<Forced>, Vec<Forced>) =
            chain.iter().copied().partition(is_a_unit);
        if deductions.is_empty() {
            return writeln!(out, "{INDENT}By {}.", self.citation(*conflict, &units));
        }

        let sentences = self.sentences();
        let supposed = proof.clause(step).iter().map(|&lit| !lit).collect_vec();
        if !supposed.is_empty() {
            writeln!(out, "{INDENT}Suppose that {}.", sentences.all(&supposed))?;
        }
        for Forced { lit, premise } in deductions {
            let cited = self.citation(premise, &units);
            writeln!(out, "{INDENT}By {cited}: {}.", sentences.all(&[lit]))?;
        }
        writeln!(out, "{INDENT}That contradicts {}.", self.citation(*conflict, &units))
    }

    /// Returns a citation such as "step 7 with steps 2, 5". It names the step `premise`, and then
    /// the steps in `units` that make literals of that step false.
    fn citation(&self, premise: StepId, units: &[Forced]) -> String {
        let falsifies_one =
            |unit: &&Forced| self.argument.proof.clause(premise).contains(&!unit.lit);
        let with = units.iter().filter(falsifies_one).map(|unit| unit.premise.number());
        let with = with.sorted().collect_vec();
        let premise = premise.number();
        match with[..] {
            [] => format!("step {premise}"),
            [only] => format!("step {premise} with step {only}"),
            _ => format!("step {premise} with steps {}", with.iter().join(", ")),
        }
    }

    /// Returns whether the empty clause depends on `step`, or `None` if the report does not mark
    /// the used steps.
    fn is_used(&self, step: StepId) -> Option<bool> {
        self.used.as_ref().map(|used| used[step.index()])
    }

    fn sentence(&self, step: StepId) -> String {
        let clause = self.argument.proof.clause(step);
        if clause.is_empty() && self.uses_a_constraint() {
            return "no legal plan satisfies the constraints".into();
        }
        let sentence = self.sentences().clause(clause);
        match self.argument.rule_index(step) {
            Some(index) => format!("{sentence} ({})", self.notes.reasons[&index].text),
            None => sentence,
        }
    }

    fn uses_a_constraint(&self) -> bool {
        let mut rules = self.notes.reasons.values();
        self.span.constraints.is_some() && rules.any(|rule| rule.topic.family == Family::User)
    }

    fn sentences(&self) -> Sentences<'_> {
        Sentences { span: self.span, notes: &self.notes }
    }
}
