//! The list of encodings. The command-line options, `crosscheck`, `study` and the tests all take
//! the encodings from this list.

use std::fmt;

use super::{Cnf, Span};
use crate::cnf::{AtMostOne, SinkStopped};

/// Defines the enum [`Encoding`], and the methods that call each encoding's module. With this
/// macro, a new encoding needs only one line in the list below.
macro_rules! encodings {
    ($($(#[$attribute:meta])* $variant:ident => $module:ident,)*) => {
        /// A way to encode a calendar as CNF. The variables for the cloud's positions have the same
        /// numbers in every encoding.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum Encoding {
            $($(#[$attribute])* $variant,)*
        }

        impl Encoding {
            pub(crate) const ALL: &[Encoding] = &[$(Self::$variant),*];

            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => stringify!($module),)*
                }
            }

            pub(super) fn default_amo(self, positions: usize) -> AtMostOne {
                match self {
                    $(Self::$variant => super::$module::default_amo(positions),)*
                }
            }

            pub(super) fn write(
                self,
                span: &Span,
                amo: AtMostOne,
                cnf: &mut Cnf,
            ) -> Result<(), SinkStopped> {
                match self {
                    $(Self::$variant => super::$module::write(span, amo, cnf),)*
                }
            }
        }
    };
}

encodings! {
    /// States each rule literally. For every village and every run of days that is one longer than
    /// [`max_dry`](crate::Rules::max_dry), one clause says that the village gets rain on one of
    /// those days.
    Direct => direct,
    /// Like `Direct`, with three changes. It omits the rain clauses that other rain clauses imply.
    /// It drops a position from the other clauses if a festival's unit clause forbids that
    /// position. And it states the moves backwards in time as well as forwards, which helps unit
    /// propagation.
    #[default]
    Tight => tight,
    /// Like `Tight`, but the rain clauses are replaced by counters of the days for which a village
    /// has been dry.
    Counter => counter,
    /// Like `Tight`, with one more constraint, which follows from the other clauses. Some villages
    /// are so far apart that each needs its own day of rain. Within each run of `max_dry + 1` days,
    /// a day is *idle* if none of those villages gets its first rain on that day. The constraint
    /// limits the number of idle days. The constraint helps when [`max_dry`](crate::Rules::max_dry)
    /// leaves the cloud barely enough time to rain on every village. If `max_dry` is at least twice
    /// the number of those villages, the formula is the same as that of `Tight`.
    Slack => slack,
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
