//! One kind of claim.

use crate::budget::Budget;
use crate::claim::fields::Fields;
use crate::claim::finding::Finding;
use crate::error::Result;

pub(in crate::claim) struct Kind {
    pub name: &'static str,
    /// The comment above its claim in the template.
    pub description: &'static str,
    pub fields: &'static [&'static str],
    /// The fields of a claim that holds.
    pub sample: &'static str,
    /// The sentence that `check` decides, made from the same fields.
    pub statement: fn(&Fields) -> String,
    pub check: fn(&Fields, &mut Budget) -> Result<Finding>,
}

impl Kind {
    pub fn example(&self) -> String {
        format!("[[claim]]\nid = \"my-{0}\"\nkind = \"{0}\"\n{1}", self.name, self.sample)
    }
}
