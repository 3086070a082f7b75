//! The list of encodings. The options, the cross-check, the studies and the tests all read it.

use std::fmt;

use super::{Cnf, Span};
use crate::cnf::{AtMostOne, SinkStopped};

/// A macro, so that a new encoding needs one line.
macro_rules! encodings {
    ($($(#[$attribute:meta])* $variant:ident => $module:ident,)*) => {
        /// A way to compile a calendar to CNF. All of them number the position variables alike.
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
    /// The textbook form: every village has its windows.
    Direct => direct,
    /// No implied windows, no barred positions, and moves in both directions.
    #[default]
    Tight => tight,
    /// As `Tight`, with a counter for each dry spell in place of windows.
    Counter => counter,
    /// As `Tight`, with a bound on each window's idle days, for rules with few days to spare.
    Slack => slack,
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
