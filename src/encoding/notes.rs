//! The sink that stores a formula's text: its variables' names, and its clauses' reasons.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use super::{Topic, Variable};
use crate::cnf::{Lit, Meaning, Reason, Sink, Var};

/// By default it keeps every reason.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub variables: BTreeMap<Var, VariableNote>,
    /// By a clause's index.
    pub reasons: BTreeMap<usize, ClauseNote>,
    /// The clauses whose reasons are kept, if not all are. Reasons take far more room than clauses.
    wanted: Option<BTreeSet<usize>>,
    clauses_seen: usize,
}

#[derive(Clone, Debug, Default)]
pub struct VariableNote {
    pub name: String,
    /// What it says for the variable to be true.
    pub meaning: String,
}

#[derive(Clone, Debug)]
pub struct ClauseNote {
    pub topic: Topic,
    pub text: String,
}

impl Notes {
    /// It keeps the reasons of the clauses with these indices alone.
    pub fn on(clauses: impl IntoIterator<Item = usize>) -> Notes {
        Notes { wanted: Some(clauses.into_iter().collect()), ..Notes::default() }
    }
}

impl Sink<Topic, Variable> for Notes {
    type Error = Infallible;

    fn clause(
        &mut self,
        _: &[Lit],
        Reason { topic, text }: Reason<Topic>,
    ) -> Result<(), Infallible> {
        let index = self.clauses_seen;
        self.clauses_seen += 1;
        if self.wanted.as_ref().is_none_or(|wanted| wanted.contains(&index)) {
            self.reasons.insert(index, ClauseNote { topic, text: text.to_string() });
        }
        Ok(())
    }

    fn auxiliary(
        &mut self,
        var: Var,
        Meaning { variable, text }: Meaning<Variable>,
    ) -> Result<(), Infallible> {
        self.variables
            .insert(var, VariableNote { name: variable.to_string(), meaning: text.to_string() });
        Ok(())
    }
}
