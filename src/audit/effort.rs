//! How much work each method of the audit gets. All of it is counted, and none is timed.
//!
//! The figures decide only which method decides a formula, and whether it is only sampled. The
//! tests vary them, so that small formulas use the methods of large ones.

use crate::cnf::Formula;
use crate::problem::Calendar;
use crate::solver::{self};

/// In pairs of clauses compared or resolved. The usual cardinality encodings need far less.
const RESOLVING: usize = 10_000_000;
const RESOLVING_A_CLAUSE: usize = 1000;
/// Clauses past this many for each position variable add nothing to the budget.
const CLAUSES_A_POSITION_VARIABLE: usize = 100;
/// To try a plan takes time in proportion to the formula. This limits plans times literals.
const LITERALS_TO_TRY: usize = 200_000_000;
const MOST_TO_LIST: usize = 20_000;
/// Short calendars get the most samples, and long ones as many as make this many days.
const SAMPLED_DAYS: usize = 50_000;
const FEWEST_SAMPLES: usize = 10;
const MOST_SAMPLES: usize = 2_000;

#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// How many days on either side of a question are asked first; 1 or more.
    pub margin: usize,
    /// For taking auxiliary variables out.
    pub resolving: usize,
    /// Past that budget, up to this many legal plans are tried one by one.
    pub most_to_list: usize,
    /// Where there are more, this many random ones are.
    pub samples: usize,
}

impl Effort {
    pub fn usual(calendar: &Calendar, formula: &Formula) -> Effort {
        let position_variables = calendar.day_count() * calendar.rules().positions().count();
        let clauses = formula.clause_count().min(CLAUSES_A_POSITION_VARIABLE * position_variables);
        let most_plans = LITERALS_TO_TRY / formula.literal_count().max(1);
        Effort {
            // No rule spans more than a window, and auxiliary variables may stand a day or two off.
            margin: solver::memory(calendar) + 2,
            resolving: RESOLVING + RESOLVING_A_CLAUSE * clauses,
            most_to_list: MOST_TO_LIST.min(most_plans),
            samples: (SAMPLED_DAYS / calendar.day_count())
                .min(most_plans)
                .clamp(FEWEST_SAMPLES, MOST_SAMPLES),
        }
    }
}
