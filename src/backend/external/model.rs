//! Checks a model against every clause of the formula that its solver was given.

use crate::cnf::{Assignment, Lit, Reason, Sink};
use crate::encoding::{Glossary, Notes, Recipe, Span, Topic, Variable};

/// Returns a description of the first clause in which `model` makes every literal false, if there
/// is such a clause. A variable that the model omits is neither true nor false.
pub fn false_clause(span: &Span, recipe: Recipe, model: &Assignment) -> Option<String> {
    let mut search = FaultSearch { model, clauses_passed: 0 };
    let literals = recipe.write(span, &mut search).err()?;

    let index = search.clauses_passed;
    let mut notes = Notes::for_clauses([index]);
    let Ok(_) = recipe.write(span, &mut notes);
    let clause = Glossary { span, notes: &notes }.clause(&literals);
    Some(format!("clause {} false:\n  {clause}  -- {}", index + 1, notes.reasons[&index].text))
}

/// A sink that stops the encoding at the first clause that is false under the model.
struct FaultSearch<'a> {
    model: &'a Assignment,
    clauses_passed: usize,
}

impl Sink<Topic, Variable> for FaultSearch<'_> {
    /// The error holds the literals of the false clause.
    type Error = Vec<Lit>;

    fn clause(&mut self, literals: &[Lit], _: Reason<Topic>) -> Result<(), Vec<Lit>> {
        if literals.iter().all(|&lit| self.model.holds(!lit)) {
            return Err(literals.to_vec());
        }
        self.clauses_passed += 1;
        Ok(())
    }
}
