//! Makes certificates, and writes them.

use std::io::{self, Write};

use super::{CertificateFormat, DAYS_WORD, FORMAT_WORDS, Part};
use crate::cnf::derivation::Trimmed;
use crate::cnf::{DimacsWriter, LemmasToCheck, trim_drat};
use crate::encoding::{Span, from_direct};
use crate::limits::{Limits, MAX_LITERALS};
use crate::problem::{Calendar, Days, Plan, Rules, plan_file};
use crate::solver::{self, Decision, Impossible, Planner, Refuted, SolveError, Tactic};

/// What a certificate is written from.
pub enum Evidence<'a> {
    Plan(Plan),
    Refutation(Refutation<'a>),
}

/// Some of `direct`'s clauses, and a proof that they have no model.
pub struct Refutation<'a> {
    whole: Span<'a>,
    /// The days that those clauses mention.
    days: Days,
    proof: Trimmed,
}

/// Decides the calendar by `tactic`. Its encodings also serve the proof, if they can.
/// `progress` is called with the number of days planned.
pub fn evidence<'a>(
    calendar: &'a Calendar,
    tactic: Tactic,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Result<Evidence<'a>, SolveError> {
    let mut impossible =
        match Planner::new(calendar.rules(), tactic, limits).decide(calendar, progress)? {
            Decision::Feasible(plan) => return Ok(Evidence::Plan(plan)),
            Decision::Infeasible(impossible) => impossible,
        };
    if !impossible.tactic.recipe().follows_from_direct() {
        impossible.tactic = Tactic::default_for(calendar.rules());
    }
    Refutation::of(calendar, impossible, limits).map(Evidence::Refutation)
}

pub fn write_plan(plan: &Plan, rules: &Rules, out: &mut impl Write) -> io::Result<()> {
    // A plan is the same in each format, and the oldest is read by every release.
    writeln!(out, "# {FORMAT_WORDS} {}", CertificateFormat::One.version())?;
    writeln!(out, "# rules: {rules}")?;
    plan_file::write(plan, out)
}

impl<'a> Refutation<'a> {
    fn of(
        calendar: &'a Calendar,
        impossible: Impossible,
        limits: Limits,
    ) -> Result<Self, SolveError> {
        let whole = Span::whole(calendar);
        let refuted = solver::refute(&whole, impossible, limits)?;
        let (span, Refuted { recipe, formula, proof, .. }) = (refuted.span(), &refuted);
        let lemmas = trim_drat(formula, &proof[..], LemmasToCheck::Needed, limits)
            .map_err(SolveError::of_own_proof)?;
        let proof =
            from_direct::refutation(&span, *recipe, formula.clause_count(), &lemmas, limits)?;
        // No reader takes a variable with a higher number.
        if proof.variables() > MAX_LITERALS {
            return Err(SolveError::TooLarge);
        }

        let position_vars =
            proof.formula.clauses().flatten().filter_map(|lit| whole.day_and_position(lit.var()));
        let days =
            Days::covering(position_vars.map(|(day, _)| day)).ok_or(SolveError::Inconsistent)?;
        Ok(Refutation { whole, days, proof })
    }

    /// `part` is one of [`Part::REFUTATION`].
    pub fn write(&self, part: Part, out: &mut impl Write) -> io::Result<()> {
        match part {
            Part::Drat => self.proof.write_drat(out),
            Part::Lrat => self.proof.write_lrat(out),
            Part::Cnf | Part::Plan => self.write_formula(out),
        }
    }

    fn write_formula(&self, out: &mut impl Write) -> io::Result<()> {
        let Refutation { whole, days, proof } = self;
        writeln!(out, "c {FORMAT_WORDS} {}", CertificateFormat::Two.version())?;
        writeln!(out, "c {DAYS_WORD} {}-{}", days.first, days.last)?;
        writeln!(out, "c rules: {}", whole.rules())?;
        writeln!(out, "c Each clause is one of the encoding direct, with pairwise at-most-one.")?;
        let positions = whole.geometry.positions().len();
        writeln!(
            out,
            "c Variable (d-1)*{positions} + rank + 1 puts the cloud at that rank on day d."
        )?;
        writeln!(out, "p cnf {} {}", whole.position_variables(), proof.formula.clause_count())?;
        let mut out = DimacsWriter::new(out);
        proof.formula.clauses().try_for_each(|clause| out.write(clause.iter().copied()))
    }
}
