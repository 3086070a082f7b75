//! The command `windgod prove`, which writes a certificate for each data set.

use anyhow::Result;
use clap::{Args, ValueHint};

use crate::backend::CheckedVerdict;
use crate::certificate::{self, Evidence, Part};
use crate::cli::answers::AnswerOptions;
use crate::cli::constraints::{self, ConstraintOptions};
use crate::cli::folder::{self, OutputFolder};
use crate::cli::input::{DataSet, InputOptions};
use crate::cli::options::{FormulaOptions, TimeLimit};
use crate::cli::output::OutputPath;
use crate::cli::status::Status;
use crate::cli::waiting::DaysPlanned;
use crate::cli::{console, protected};
use crate::problem::Verdict;
use crate::solver::{Planner, SolveError};

#[derive(Args)]
#[command(mut_arg("encoding", |arg| arg.help("The encoding that the solver uses; the certificate always has clauses of `direct` [default: `tight`, switching to `slack` if the search is hard]")))]
pub struct Prove {
    #[command(flatten)]
    input: InputOptions,
    /// Write the certificates to this folder: set-001.plan if data set 1 is feasible, and otherwise
    /// set-001.cnf, .drat and .lrat
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out_dir: OutputPath,
    #[command(flatten)]
    limit: TimeLimit,
    #[command(flatten)]
    formula: FormulaOptions,
    #[command(flatten)]
    constraints: ConstraintOptions,
}

impl Prove {
    pub fn run(self, status: &mut Status) -> Result<()> {
        self.constraints.ensure_one_stdin([&self.input.file])?;
        let mut data = self.input.read()?;
        self.constraints.add_to(&mut data, self.limit.timeout)?;
        let folder = OutputFolder::open(&self.out_dir, "prove")?;
        for set in &data.sets {
            self.ensure_no_file_is_lost(&folder, set)?;
        }
        folder.prepare(&data)?;

        let planned = DaysPlanned::new(&data.sets);
        for set in &data.sets {
            let certified = self.certify(&folder, set, &|days| planned.record(set, days));
            planned.finish(set, || {
                let verdict = match certified {
                    Ok(checked) => Some(checked),
                    Err(error) => {
                        planned.fail(status, set, &error.downcast::<SolveError>()?.into());
                        None
                    }
                };
                if let Some(checked) = &verdict {
                    constraints::note_the_cause(set, checked, self.limit.limits());
                }
                console::report(|out| {
                    AnswerOptions::default().write(set, verdict.as_ref(), false, out)
                })
            })?;
        }
        Ok(())
    }

    fn certify(
        &self,
        folder: &OutputFolder,
        set: &DataSet,
        progress: &dyn Fn(usize),
    ) -> Result<CheckedVerdict> {
        let rules = set.calendar.rules();
        let (tactic, limits) = (self.formula.tactic(rules), self.limit.limits());
        let name = |part: Part| folder::file_name(set, part.name());
        let whole = set.span();
        let checked = match certificate::evidence(&whole, tactic, limits, progress)? {
            Evidence::Plan(solution) => {
                let write = |out: &mut _| certificate::write_plan(&solution, &whole, out);
                folder.write(&name(Part::Plan), write)?;
                Verdict::Feasible(solution.plan).into()
            }
            Evidence::Refutation(refutation) => {
                // First write all three files under temporary names, as drafts. They get their
                // final names only when all three are complete, so a failed write leaves no partial
                // certificate.
                let mut drafts = Vec::new();
                for part in Part::REFUTATION {
                    let draft = folder.draft(&name(part), |out| refutation.write(part, out))?;
                    drafts.push((name(part), draft));
                }
                folder.commit_all(drafts)?;
                let is_infeasible_without_constraints = !refutation.uses_constraints();
                CheckedVerdict { is_infeasible_without_constraints, ..Verdict::Infeasible.into() }
            }
        };
        // Remove any earlier certificate for the opposite verdict, which would make `verify` reject
        // the folder.
        for part in Part::ALL.into_iter().filter(|part| !part.certifies(&checked.verdict)) {
            folder.remove(&name(part), "was written for the opposite verdict")?;
        }
        Ok(checked)
    }

    /// Fails if writing this data set's certificate would overwrite an input, or a file that
    /// `prove` may not replace.
    fn ensure_no_file_is_lost(&self, folder: &OutputFolder, set: &DataSet) -> Result<()> {
        let name = |part: Part| folder::file_name(set, part.name());
        // The folder may hold a user's file that has the name of one of the certificate's files.
        // That is a problem only if `prove` will write that file, which depends on the verdict. So
        // if such a file exists, solve the calendar now. If solving gives no verdict, assume that
        // `prove` will write all the files.
        let mut verdict = None;
        if !Part::ALL.into_iter().all(|part| folder.may_write(&name(part))) {
            let tactic = self.formula.tactic(set.calendar.rules());
            let mut planner = Planner::new(set.calendar.rules(), tactic, self.limit.limits());
            let decision = planner.decide_under(&set.calendar, set.constraints.as_deref(), &|_| ());
            verdict = decision.ok().map(Verdict::from);
        }
        for part in Part::ALL {
            protected::ensure_not_an_input(&folder.path(&name(part)))?;
            if verdict.as_ref().is_none_or(|verdict| part.certifies(verdict)) {
                folder.ensure_replaceable(&name(part))?;
            }
        }
        Ok(())
    }
}
