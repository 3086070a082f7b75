//! The commands, a file for each.

mod audit;
mod check;
mod completions;
mod count;
mod crosscheck;
mod decode;
mod encode;
mod explain;
mod explore;
mod generate;
mod man;
mod prove;
mod solve;
mod stress;
mod study;
mod verify;

pub use solve::Solve;

use super::status::Status;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print 1 for each data set that has a legal plan, and 0 for each that has none
    Solve(solve::Solve),
    /// Find the first impossible day, the festivals that cause it, and the fewest to cancel
    Explain(explain::Explain),
    /// Write a calendar's formula as DIMACS, as readable text, or as MaxSAT
    Encode(encode::Encode),
    /// Read another solver's result for a formula from `encode`, and check its plan or proof
    Decode(decode::Decode),
    /// Check a plan of your own against the rules
    Check(check::Check),
    /// Count the legal plans of each data set, list some, or cross-check a model counter
    Count(count::Count),
    /// Compare every encoding on every solver, and the DP
    Crosscheck(crosscheck::Crosscheck),
    /// Write a certificate for each answer: a plan, or a formula with DRAT and LRAT proofs
    Prove(prove::Prove),
    /// Check the certificates in a folder, without a solver
    Verify(verify::Verify),
    /// Find a small input on which a contest solution is wrong
    Stress(stress::Stress),
    /// Write seeded random calendars in the judge's format
    Generate(generate::Generate),
    /// Check that a CNF, or a program that writes them, is sound and complete
    ///
    /// A formula is sound if none of its models is an illegal plan. It is complete if every legal
    /// plan extends to a model. It is exact if it is both.
    Audit(audit::AuditCommand),
    /// Measure the encodings, and see what follows from them
    #[command(subcommand)]
    Study(study::Study),
    /// Write a page on which to play the solver, and watch it propagate and learn
    Explore(explore::Explore),
    /// Write a completion script for a shell
    Completions(completions::Completions),
    /// Write the manual page, as roff
    Man,
}

impl Command {
    pub fn run(self, status: &mut Status) -> anyhow::Result<()> {
        match self {
            Command::Solve(command) => command.run(status),
            Command::Explain(command) => command.run(status),
            Command::Encode(command) => command.run(),
            Command::Decode(command) => command.run(status),
            Command::Check(command) => command.run(status),
            Command::Count(command) => command.run(status),
            Command::Crosscheck(command) => command.run(status),
            Command::Prove(command) => command.run(status),
            Command::Verify(command) => command.run(status),
            Command::Stress(command) => command.run(status),
            Command::Generate(command) => command.run(),
            Command::Audit(command) => command.run(status),
            Command::Study(command) => command.run(status),
            Command::Explore(command) => command.run(status),
            Command::Completions(command) => command.run(),
            Command::Man => man::run(),
        }
    }
}
