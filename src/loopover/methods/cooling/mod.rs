//! What annealing and routing share: a list of drags to sweep along, and the rule for an edit.

mod list;
mod luck;

pub(super) use list::List;
pub(crate) use luck::{BIT, log, luck};
