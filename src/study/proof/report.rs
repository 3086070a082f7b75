//! An argument as text, and as data.

use std::io::{self, Write};

use itertools::Itertools;
use serde::Serialize;

use super::count::CountInWords;
use super::sentence::Sentences;
use super::{Argument, Ground, Link, Step, StepIndex};
use crate::encoding::{Notes, Span};
use crate::limits::{LimitReached, Limits};
use crate::render::counted;
use crate::source::Instance;

/// The lines below a step start under its sentence.
const INDENT: &str = "             ";

/// An argument with the words for it.
pub struct ArgumentReport<'a> {
    span: &'a Span<'a>,
    instance: &'a Instance,
    notes: Notes,
    argument: &'a Argument,
    /// For an argument that also has steps that lead nowhere.
    used: Option<Vec<bool>>,
    count: Option<CountInWords>,
}

#[derive(Default, Serialize)]
pub struct Steps<'a> {
    steps: Vec<JsonStep>,
    /// Where the steps use it. They are then about `slack`'s formula.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<&'a CountInWords>,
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
    pub fn new(
        span: &'a Span,
        instance: &'a Instance,
        argument: &'a Argument,
        marks_used: bool,
        limits: Limits,
    ) -> Result<Self, LimitReached> {
        let notes = instance.notes_on(span, argument.rules(), limits)?;
        let count = CountInWords::of(span, argument, &notes);
        let used = marks_used.then(|| argument.used());
        Ok(ArgumentReport { span, instance, notes, argument, used, count })
    }

    pub fn data(&self) -> Steps<'_> {
        let said = |(at, step): (StepIndex, &Step)| JsonStep {
            id: at.number(),
            clause: step.clause.iter().map(|&lit| self.instance.to_dimacs(lit)).collect(),
            from: step.premises().map(StepIndex::number).collect(),
            says: self.says(step),
            used: self.is_used(at),
        };
        Steps { steps: self.argument.indexed().map(said).collect(), count: self.count.as_ref() }
    }

    /// It goes on from a heading, on the same line.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.summary())?;
        if let Some(count) = &self.count {
            let a_sentence_a_line = count.says.replace(". ", &format!(".\n{INDENT}"));
            writeln!(out, "     count {a_sentence_a_line}.")?;
        }
        for (at, step) in self.argument.indexed() {
            let mark = if self.is_used(at) == Some(true) { '*' } else { ' ' };
            let kind = if step.is_lemma() { "lemma" } else { "rule " };
            writeln!(out, "{mark}{:3} {kind} {}", at.number(), self.says(step))?;
            if self.count.as_ref().is_some_and(|count| count.steps.contains(&at.number())) {
                writeln!(out, "{INDENT}By the count.")?;
            }
            self.write_deductions(step, out)?;
        }
        Ok(())
    }

    fn summary(&self) -> String {
        let lemmas = self.argument.indexed().filter(|(_, step)| step.is_lemma()).collect_vec();
        let derived = counted(lemmas.len(), "lemma");
        if self.used.is_none() {
            let rules = counted(self.argument.rules().count(), "rule");
            return format!("infeasible, by {rules} and {derived}.");
        }
        let used = lemmas.iter().filter(|&&(at, _)| self.is_used(at) == Some(true)).count();
        format!("infeasible. The solver derived {derived} and used {used}; * marks the steps used.")
    }

    fn write_deductions(&self, step: &Step, out: &mut impl Write) -> io::Result<()> {
        let Ground::Lemma { chain, broken } = &step.ground else { return Ok(()) };
        // A step with one literal needs no deduction, and is only cited where it is used.
        let is_a_fact = |link: &Link| self.argument[link.premise].clause.len() == 1;
        let (facts, deductions): (Vec<Link>, Vec<Link>) =
            chain.iter().copied().partition(is_a_fact);
        if deductions.is_empty() {
            return writeln!(out, "{INDENT}By {}.", self.citation(*broken, &facts));
        }

        let sentences = self.sentences();
        if !step.clause.is_empty() {
            let supposed = step.clause.iter().map(|&lit| !lit).collect_vec();
            writeln!(out, "{INDENT}Suppose that {}.", sentences.all(&supposed))?;
        }
        for Link { premise, forces } in deductions {
            let cited = self.citation(premise, &facts);
            writeln!(out, "{INDENT}By {cited}: {}.", sentences.literal(forces))?;
        }
        writeln!(out, "{INDENT}That breaks {}.", self.citation(*broken, &facts))
    }

    /// "7 with 2, 5": a step, with those of the `facts` that strike out its literals.
    fn citation(&self, premise: StepIndex, facts: &[Link]) -> String {
        let strikes_one_out = |fact: &&Link| self.argument[premise].clause.contains(&!fact.forces);
        let with = facts.iter().filter(strikes_one_out).map(|fact| fact.premise.number());
        let with = with.sorted().join(", ");
        let premise = premise.number();
        if with.is_empty() { premise.to_string() } else { format!("{premise} with {with}") }
    }

    /// `None` where all are, so that none is marked.
    fn is_used(&self, step: StepIndex) -> Option<bool> {
        self.used.as_ref().map(|used| used[step.index()])
    }

    fn says(&self, step: &Step) -> String {
        let sentence = self.sentences().clause(&step.clause);
        match step.ground {
            Ground::Rule(index) => format!("{sentence} ({})", self.notes.reasons[&index].text),
            Ground::Lemma { .. } => sentence,
        }
    }

    fn sentences(&self) -> Sentences<'_> {
        Sentences { span: self.span, notes: &self.notes }
    }
}
