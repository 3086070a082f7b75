//! How to call an external solver.

use crate::process::{INPUT, Template, TemplateError};

/// Stands for the file in which a solver leaves its answer.
pub const RESULT: &str = "{result}";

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
}

impl Program {
    pub fn known_names() -> impl Iterator<Item = &'static str> {
        KNOWN.iter().map(|(name, _)| *name)
    }

    pub fn known() -> impl Iterator<Item = Program> {
        KNOWN.iter().map(|&(name, arguments)| Program {
            name: name.into(),
            template: Template::new(name, arguments),
        })
    }

    pub fn parse(command: &str) -> Result<Program, TemplateError> {
        let name = command.replace(char::is_control, " ");
        Ok(Program { name, template: Template::parse(command)? })
    }

    pub fn is_installed(&self) -> bool {
        which::which(self.template.program()).is_ok()
    }
}
