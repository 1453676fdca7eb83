//! Where results go.

use std::io::{BufWriter, StdoutLock};

pub type Output = BufWriter<StdoutLock<'static>>;
