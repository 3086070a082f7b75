//! How to call an external solver.

use crate::process::{INPUT, Template, TemplateError};

/// Stands for the file in which a solver leaves its answer.
pub const RESULT: &str = "{result}";

/// Stands for the file in which a solver leaves its DRAT proof.
pub const PROOF: &str = "{proof}";

/// The known solvers that write DRAT to a file named after the formula's.
const PROVING: [&str; 2] = ["cadical", "kissat"];

/// The solvers known by name: each one's program, and the arguments that make it quiet.
const KNOWN: [(&str, &[&str]); 7] = [
    ("cadical", &["-q", INPUT]),
    ("kissat", &["-q", INPUT]),
    ("minisat", &["-verb=0", INPUT, RESULT]),
    ("picosat", &[INPUT]),
    ("cryptominisat5", &["--verb", "0", INPUT]),
    ("clasp", &["--verbose=0", INPUT]),
    ("z3", &["-dimacs", INPUT]),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Program {
    /// What messages and tables call it.
    pub name: String,
    pub template: Template,
    /// The call that leaves a proof, if there is one.
    pub proving: Option<Template>,
}

impl Program {
    pub fn known_names() -> impl Iterator<Item = &'static str> {
        KNOWN.iter().map(|(name, _)| *name)
    }

    pub fn known() -> impl Iterator<Item = Program> {
        KNOWN.iter().map(|&(name, arguments)| Program {
            name: name.into(),
            template: Template::new(name, arguments),
            proving: PROVING
                .contains(&name)
                .then(|| Template::new(name, &[arguments, &[PROOF]].concat())),
        })
    }

    pub fn parse(command: &str) -> Result<Program, TemplateError> {
        let name = command.replace(char::is_control, " ");
        let template = Template::parse(command)?;
        Ok(Program { name, proving: template.has(PROOF).then(|| template.clone()), template })
    }

    pub fn call(&self, with_proof: bool) -> &Template {
        self.proving.as_ref().filter(|_| with_proof).unwrap_or(&self.template)
    }

    pub fn is_installed(&self) -> bool {
        which::which(self.template.program()).is_ok()
    }
}
