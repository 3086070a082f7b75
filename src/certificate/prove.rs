//! Makes certificates, and writes them.

use std::io::{self, Write};

use itertools::Itertools;

use super::{AUXILIARY_LINE, CONSTRAINTS_WORD, CertificateFormat, DAYS_WORD, FORMAT_WORDS, Part};
use crate::cnf::derivation::Trimmed;
use crate::cnf::{DimacsWriter, LemmasToCheck, Var, drat_lemmas};
use crate::encoding::Span;
use crate::encoding::from_direct::{self, DirectRefutation};
use crate::limits::{Limits, MAX_LITERALS};
use crate::problem::{Day, Days, plan_file};
use crate::solver::{
    self, Decision, ImpossibleDays, Planner, Refuted, Solution, SolveError, Tactic,
};

/// A plan file has this many literals of auxiliary variables on one line.
const LITERALS_PER_LINE: usize = 16;

/// The data from which a certificate's files are written.
pub enum Evidence<'a> {
    Plan(Solution),
    Refutation(Refutation<'a>),
}

/// Some clauses of the `direct` encoding and some side constraints, with a proof that these clauses
/// together have no model. Side constraints are the user's extra clauses.
pub struct Refutation<'a> {
    whole: &'a Span<'a>,
    /// The days that the clauses of `direct` mention.
    days: Days,
    /// The number of clauses that are side constraints. They come after the clauses of `direct`.
    constraint_clauses: usize,
    proof: Trimmed,
}

/// Decides the whole calendar under its side constraints, and returns the evidence for the verdict.
/// `progress` is called with the number of days planned.
///
/// `tactic` chooses the encoding that the solver uses. A stored proof must refute clauses of the
/// encoding `direct`. So if the clauses of the chosen encoding cannot be derived from `direct`, the
/// proof is made with windgod's default choice of encoding instead.
pub fn evidence<'a>(
    whole: &'a Span,
    tactic: Tactic,
    limits: Limits,
    progress: &dyn Fn(usize),
) -> Result<Evidence<'a>, SolveError> {
    let mut planner = Planner::new(whole.rules(), tactic, limits);
    let mut impossible = match planner.decide_under(whole.calendar, whole.constraints, progress)? {
        Decision::Feasible(solution) => return Ok(Evidence::Plan(solution)),
        Decision::Infeasible(impossible) => impossible,
    };
    if !impossible.tactic.recipe().follows_from_direct() {
        impossible.tactic = Tactic::default_for(whole.rules());
    }
    Refutation::of(whole, impossible, limits).map(Evidence::Refutation)
}

/// Writes the plan file. Its header names the oldest format that can hold the solution, so that
/// older releases of windgod can read the file too.
pub fn write_plan(solution: &Solution, whole: &Span, out: &mut impl Write) -> io::Result<()> {
    let Solution { plan, auxiliary_values } = solution;
    let format =
        if auxiliary_values.is_empty() { CertificateFormat::One } else { CertificateFormat::Three };
    writeln!(out, "# {FORMAT_WORDS} {}", format.version())?;
    writeln!(out, "# rules: {}", whole.rules())?;
    let variables = (whole.position_variables()..).map(Var::from_index);
    let literals = variables.zip(auxiliary_values).map(|(var, &value)| var.is(value));
    for line in &literals.chunks(LITERALS_PER_LINE) {
        writeln!(out, "{AUXILIARY_LINE} {}", line.format(" "))?;
    }
    plan_file::write(plan, out)
}

impl<'a> Refutation<'a> {
    /// Gets a proof from varisat, removes the steps that it does not need, and converts it to a
    /// proof about the clauses of `direct`.
    fn of(whole: &'a Span, impossible: ImpossibleDays, limits: Limits) -> Result<Self, SolveError> {
        let refuted = solver::refute(whole, impossible, limits)?;
        let Refuted { recipe, formula, proof, .. } = &refuted;
        let lemmas = drat_lemmas(formula, &proof[..], LemmasToCheck::Needed, limits)
            .map_err(SolveError::of_own_proof)?;
        let DirectRefutation { proof, constraint_clauses } = from_direct::refutation(
            &refuted.span(),
            *recipe,
            formula.clause_count(),
            &lemmas,
            limits,
        )?;
        // windgod refuses to read a variable whose number is above `MAX_LITERALS`, so it could not
        // verify this proof.
        if proof.variables() > MAX_LITERALS {
            return Err(SolveError::TooLarge);
        }

        let direct_clauses = proof.formula.clause_count() - constraint_clauses;
        let literals = proof.formula.clauses().take(direct_clauses).flatten();
        let positions = literals.filter_map(|lit| whole.day_and_position(lit.var()));
        // If the constraints contradict each other, the proof may need no clause of `direct`.
        let days = Days::covering(positions.map(|(day, _)| day)).unwrap_or(Days::only(Day::FIRST));
        Ok(Refutation { whole, days, constraint_clauses, proof })
    }

    /// Returns whether the proof uses any side constraint.
    pub fn uses_constraints(&self) -> bool {
        self.constraint_clauses > 0
    }

    /// Writes one file of the certificate. `part` is one of [`Part::REFUTATION`].
    pub fn write(&self, part: Part, out: &mut impl Write) -> io::Result<()> {
        match part {
            Part::Drat => self.proof.write_drat(out),
            Part::Lrat => self.proof.write_lrat(out),
            Part::Cnf | Part::Plan => self.write_formula(out),
        }
    }

    fn write_formula(&self, out: &mut impl Write) -> io::Result<()> {
        let Refutation { whole, days, constraint_clauses, proof } = self;
        let has_constraints = self.uses_constraints();
        let format =
            if has_constraints { CertificateFormat::Three } else { CertificateFormat::Two };
        writeln!(out, "c {FORMAT_WORDS} {}", format.version())?;
        writeln!(out, "c {DAYS_WORD} {}-{}", days.first, days.last)?;
        writeln!(out, "c rules: {}", whole.rules())?;
        if has_constraints {
            writeln!(out, "c {CONSTRAINTS_WORD} {constraint_clauses}")?;
            writeln!(out, "c That is the number of side constraints. They are the last clauses.")?;
            writeln!(out, "c The other clauses come from the encoding `direct`.")?;
        } else {
            writeln!(
                out,
                "c Every clause comes from the encoding `direct`, with pairwise at-most-one."
            )?;
        }
        let positions = whole.geometry.positions().len();
        writeln!(
            out,
            "c Variable (d-1)*{positions} + rank + 1 puts the cloud at a position on day d. Ranks count the positions from zero, row by row."
        )?;
        let variables = whole.position_variables().max(proof.formula.variables());
        writeln!(out, "p cnf {variables} {}", proof.formula.clause_count())?;
        let mut out = DimacsWriter::new(out);
        proof.formula.clauses().try_for_each(|clause| out.write(clause.iter().copied()))
    }
}
