//! The command lines with which external solvers are run.

use super::ExternalError;
use crate::backend::NoVerdict;
use crate::process::{INPUT, Template, TemplateError, program_name};
use crate::text::one_line;

/// In a solver's command, this placeholder stands for the file to which the solver writes its
/// result.
pub const RESULT: &str = "{result}";

/// In a solver's command, this placeholder stands for the file to which the solver writes its
/// proof.
pub const PROOF: &str = "{proof}";

/// A solver whose command line windgod knows, so that the user only needs to give its name.
struct KnownSolver {
    name: &'static str,
    /// The arguments that name the solver's files, and that turn off its progress messages.
    arguments: &'static [&'static str],
    /// The additional arguments that make the solver write a proof, or the reason why windgod
    /// cannot get a proof from it.
    proof: Result<&'static [&'static str], &'static str>,
}

const KNOWN: [KnownSolver; 7] = [
    KnownSolver { name: "cadical", arguments: &["-q", INPUT], proof: Ok(&[PROOF]) },
    KnownSolver { name: "kissat", arguments: &["-q", INPUT], proof: Ok(&[PROOF]) },
    KnownSolver {
        name: "minisat",
        arguments: &["-verb=0", INPUT, RESULT],
        proof: Err("it has no option to write a proof"),
    },
    KnownSolver { name: "picosat", arguments: &[INPUT], proof: Ok(&["-R", PROOF]) },
    KnownSolver {
        name: "cryptominisat5",
        arguments: &["--verb", "0", INPUT],
        proof: Err("Debian's build writes FRAT, which windgod does not read"),
    },
    KnownSolver {
        name: "clasp",
        arguments: &["--verbose=0", INPUT],
        proof: Err("it has no option to write a proof"),
    },
    KnownSolver { name: "z3", arguments: &["-dimacs", INPUT], proof: Err(Z3_FLAW) },
];

const Z3_FLAW: &str = "z3's DRAT proofs are known to be invalid";

/// An external solver or model counter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// The name of the program in messages and tables.
    pub name: String,
    pub template: Template,
    /// The command that also writes a proof, if the solver has such a command.
    pub template_with_proof: Option<Template>,
    /// True if the program is in the list [`KNOWN`], and is run with the arguments from that list.
    pub is_known: bool,
}

impl Program {
    pub fn known_names() -> impl Iterator<Item = &'static str> {
        KNOWN.iter().map(|known| known.name)
    }

    pub fn known() -> impl Iterator<Item = Program> {
        KNOWN.iter().map(|&KnownSolver { name, arguments, proof }| Program {
            name: name.into(),
            is_known: true,
            template: Template::new(name, arguments),
            template_with_proof: proof
                .ok()
                .map(|more| Template::new(name, &[arguments, more].concat())),
        })
    }

    /// Returns the reason why the known solver `name` gives no proof that windgod can check.
    /// Returns `None` if it gives such a proof, or is not a known solver.
    pub fn why_no_proof(name: &str) -> Option<&'static str> {
        KNOWN.iter().find(|known| known.name == name)?.proof.err()
    }

    /// Replaces the error for a rejected proof by [`ExternalError::KnownFlaw`], if this solver is
    /// known to write invalid proofs. Such a proof does not show that the solver's result is wrong,
    /// so the run is treated as one that gave no answer. Any other error is returned unchanged.
    pub fn allow_for_known_flaws(&self, error: NoVerdict) -> NoVerdict {
        match error {
            NoVerdict::Proof(fault) if program_name(self.template.program()) == "z3" => {
                let error = ExternalError::KnownFlaw(fault, Z3_FLAW);
                NoVerdict::External { name: self.name.clone(), error }
            }
            error => error,
        }
    }

    pub fn parse(command: &str) -> Result<Program, TemplateError> {
        let name = one_line(command);
        let template = Template::parse(command)?;
        let template_with_proof = template.has(PROOF).then(|| template.clone());
        Ok(Program { name, template_with_proof, template, is_known: false })
    }

    pub fn call(&self, with_proof: bool) -> &Template {
        self.template_with_proof.as_ref().filter(|_| with_proof).unwrap_or(&self.template)
    }

    pub fn is_installed(&self) -> bool {
        which::which(self.template.program()).is_ok()
    }
}
