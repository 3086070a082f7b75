//! Stores the text that explains a formula: the names of its variables, and the reasons for its
//! clauses.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;

use super::{Topic, Variable};
use crate::cnf::{Lit, Meaning, Reason, Sink, Var};

/// A [`Sink`] that keeps the names of variables and the reasons for clauses, but not the clauses
/// themselves. `Notes::default()` keeps the reason for every clause.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    pub variables: BTreeMap<Var, VariableNote>,
    /// The reasons that were kept. The key is the clause's index in the formula.
    pub reasons: BTreeMap<usize, ClauseNote>,
    /// The indices of the clauses whose reasons are kept, or `None` to keep them all. A caller may
    /// choose only a few, because reasons take far more memory than clauses.
    wanted: Option<BTreeSet<usize>>,
    clauses_seen: usize,
}

#[derive(Clone, Debug, Default)]
pub struct VariableNote {
    pub name: String,
    /// A sentence that says what it means for the variable to be true.
    pub meaning: String,
}

#[derive(Clone, Debug)]
pub struct ClauseNote {
    pub topic: Topic,
    pub text: String,
}

impl Notes {
    /// Returns empty notes that will keep a reason only for the clauses with these indices.
    pub fn for_clauses(clauses: impl IntoIterator<Item = usize>) -> Notes {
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
