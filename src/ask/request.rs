//! What a request is, and how one is declared.

use std::fmt::Display;

use serde::Serialize;

use super::context::Context;
use crate::budget::Budget;
use crate::error::Result;

/// A record that prints as the program's plain output, and serialises as its `--json`.
pub trait Answer: Serialize + Display + Send {}

impl<T: Serialize + Display + Send> Answer for T {}

/// A question with its arguments.
pub trait Request: Sync {
    /// What it gives.
    type Answer: Answer;

    /// The budget where the context names none. A question that might never end has a limit.
    fn default_steps(&self) -> u64 {
        u64::MAX
    }

    /// Answers within a budget of the caller's, on the current threads.
    fn run_within(&self, budget: &mut Budget, context: &Context) -> Result<Self::Answer>;

    /// Answers with the context's budget and threads.
    fn run(&self, context: &Context) -> Result<Self::Answer> {
        context.install(|| self.run_within(&mut context.budget_or(self.default_steps()), context))
    }
}

/// Declares a request's struct, with `new`, a setter for each optional field, and `read` for
/// arguments that come by name.
///
/// The brackets hold the required fields: first the borrowed ones, then after a semicolon any that
/// are copied. The braces hold the optional ones, with their defaults.
macro_rules! request {
    (
        $(#[$doc:meta])*
        $name:ident($($borrowed:ident: &$target:ty),* $(; $($copied:ident: $copy:ty),+)?)
        $({ $($(#[$option_doc:meta])* $option:ident: $kind:ty = $default:expr,)* })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name<'a> {
            $(pub $borrowed: &'a $target,)*
            $($(pub $copied: $copy,)+)?
            $($($(#[$option_doc])* pub $option: $kind,)*)?
            /// It is private, so that a later release can add fields.
            lifetime: std::marker::PhantomData<&'a ()>,
        }

        #[allow(clippy::new_without_default, clippy::should_implement_trait)]
        impl<'a> $name<'a> {
            /// The request, with the default of each other field.
            pub fn new($($borrowed: &'a $target,)* $($($copied: $copy),+)?) -> Self {
                let lifetime = std::marker::PhantomData;
                Self { $($borrowed,)* $($($copied,)+)? $($($option: $default,)*)? lifetime }
            }

            $($(
                $(#[$option_doc])*
                ///
                /// `None` leaves the field as it is.
                pub fn $option(mut self, $option: impl Into<Option<$kind>>) -> Self {
                    self.$option = $option.into().unwrap_or(self.$option);
                    self
                }
            )*)?

            /// Reads the arguments, and lends the request to `then`.
            pub(in crate::ask) fn read<T>(
                given: crate::ask::argument::Given,
                then: impl FnOnce(&$name) -> Result<T>,
            ) -> Result<T> {
                given.allow(&[
                    $(stringify!($borrowed),)* $($(stringify!($copied),)+)? $($(stringify!($option),)*)?
                ])?;
                $(let $borrowed: <$target as ToOwned>::Owned = given.get(stringify!($borrowed))?;)*
                let request = $name::new($(&$borrowed,)* $($(given.get(stringify!($copied))?),+)?);
                then(&request$($(.$option(given.get::<Option<$kind>>(stringify!($option))?))*)?)
            }
        }
    };
}

pub(super) use request;
