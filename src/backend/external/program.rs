//! How to call an external solver.

use super::ExternalError;
use crate::backend::NoVerdict;
use crate::process::{INPUT, Template, TemplateError, program_name};
use crate::text::one_line;

/// Stands for the file in which a solver leaves its answer.
pub const RESULT: &str = "{result}";

/// Stands for the file in which a solver leaves its proof.
pub const PROOF: &str = "{proof}";

/// A solver that is known by name.
struct KnownSolver {
    name: &'static str,
    /// They make it quiet.
    arguments: &'static [&'static str],
    /// The further arguments that make it leave a proof, or why there are none.
    proof: Result<&'static [&'static str], &'static str>,
}

const KNOWN: [KnownSolver; 7] = [
    KnownSolver { name: "cadical", arguments: &["-q", INPUT], proof: Ok(&[PROOF]) },
    KnownSolver { name: "kissat", arguments: &["-q", INPUT], proof: Ok(&[PROOF]) },
    KnownSolver {
        name: "minisat",
        arguments: &["-verb=0", INPUT, RESULT],
        proof: Err("it has no option for one"),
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
        proof: Err("it has no option for one"),
    },
    KnownSolver { name: "z3", arguments: &["-dimacs", INPUT], proof: Err(Z3_FLAW) },
];

const Z3_FLAW: &str = "z3's DRAT proofs are known to be invalid";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// What messages and tables call it.
    pub name: String,
    pub template: Template,
    /// The call that leaves a proof, if there is one.
    pub proving: Option<Template>,
    /// It is one of the known solvers, called in its usual way.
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
            proving: proof.ok().map(|more| Template::new(name, &[arguments, more].concat())),
        })
    }

    /// Why the solver of this name leaves no proof that can be checked, if that is known.
    pub fn why_no_proof(name: &str) -> Option<&'static str> {
        KNOWN.iter().find(|known| known.name == name)?.proof.err()
    }

    /// If a solver's proofs are known to be invalid, a rejected one is no answer, not a wrong
    /// answer.
    pub fn excuse(&self, error: NoVerdict) -> NoVerdict {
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
        let proving = template.has(PROOF).then(|| template.clone());
        Ok(Program { name, proving, template, is_known: false })
    }

    pub fn call(&self, with_proof: bool) -> &Template {
        self.proving.as_ref().filter(|_| with_proof).unwrap_or(&self.template)
    }

    pub fn is_installed(&self) -> bool {
        which::which(self.template.program()).is_ok()
    }
}
