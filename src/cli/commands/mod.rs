//! The list of commands. Each command has its own module, with its options and a `run` function.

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

// The help lists the commands in this order, with the commands for the main jobs first. The first
// paragraph of each doc comment should fit beside the command's name in 80 columns.
#[derive(clap::Subcommand)]
pub enum Command {
    /// Print 1 for each data set that has a legal plan, and 0 otherwise
    Solve(solve::Solve),
    /// Write a calendar's formula as DIMACS, readable text or MaxSAT
    Encode(encode::Encode),
    /// Check another solver's result for a formula that `encode` wrote
    ///
    /// A model is turned into a plan, which is checked against the rules. With --proof, the proof
    /// of an UNSAT result is checked too. With --cnf, the result is for a formula of your own.
    Decode(decode::Decode),
    /// Compare the answers of several solvers on several encodings
    ///
    /// The answers are also compared with those of the DP, a dynamic program that uses no formula.
    Crosscheck(crosscheck::Crosscheck),
    /// Measure the encodings, and show propagation and proofs in words
    #[command(subcommand)]
    Study(study::Study),
    /// Write a web page on which you take a SAT solver's steps yourself
    ///
    /// On the page you make the decisions, and watch unit propagation and clause learning.
    Explore(explore::Explore),
    /// Check that your own formula or encoder is correct
    ///
    /// An encoder is a program that writes a calendar's formula. A formula is sound if each of its
    /// models describes a legal plan. It is complete if every legal plan extends to a model. It is
    /// exact if it is both.
    Audit(audit::AuditCommand),
    /// Say why a calendar has no plan, and which festivals to cancel
    ///
    /// The report gives the first impossible day, festivals that cannot all be held, and a
    /// smallest set of festivals whose cancellation allows a plan.
    Explain(explain::Explain),
    /// Check a plan of your own against the rules
    Check(check::Check),
    /// Count or list the legal plans, or check a model counter's result
    Count(count::Count),
    /// Write a certificate for each answer: a plan, or an UNSAT proof
    ///
    /// For an infeasible data set, the certificate is three files: a formula, a DRAT proof that the
    /// formula is unsatisfiable, and the same proof in the LRAT format.
    Prove(prove::Prove),
    /// Check the certificates in a folder, without a solver
    Verify(verify::Verify),
    /// Find a small input on which a contest solution is wrong
    Stress(stress::Stress),
    /// Write random calendars in the contest's input format
    Generate(generate::Generate),
    /// Write a completion script for a shell
    Completions(completions::Completions),
    /// Write the manual page, in the roff format that `man` reads
    Man,
}

impl Command {
    /// Runs the command. A failure that does not stop the command, such as a time-out on one data
    /// set, is recorded in `status`. A failure that stops it is returned as an error.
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
