//! Files and standard input, as UTF-8.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use crate::failure::{Failure, Outcome};

/// One byte more than the library accepts, so that an endless input is refused and not cut short.
const MOST_BYTES: u64 = (512 << 20) + 1;

/// Standard input can be read only once.
#[derive(Default)]
pub struct Inputs {
    stdin_gave: Option<&'static str>,
}

impl Inputs {
    /// Reads `what` from a file, or from standard input if there is none or it is `-`.
    pub fn read(&mut self, what: &'static str, file: Option<&Path>) -> Outcome<Vec<u8>> {
        let (text, source) = match file.filter(|&path| path != "-") {
            Some(path) => (File::open(path).and_then(as_utf8), format!("{path:?}")),
            None => {
                if let Some(first) = self.stdin_gave.replace(what) {
                    return Err(Failure::Usage(format!(
                        "the {first} and the {what} cannot both come from standard input; see --help"
                    )));
                }
                (as_utf8(io::stdin().lock()), "standard input".into())
            }
        };
        text.map_err(|error| {
            Failure::Usage(format!("cannot read the {what} from {source}: {error}"))
        })
    }
}

/// Decodes UTF-16 that starts with its mark, as Windows shells write it.
fn as_utf8(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(MOST_BYTES).read_to_end(&mut bytes)?;
    let mark = Encoding::for_bom(&bytes).filter(|&(encoding, _)| encoding != UTF_8);
    let Some((encoding, start)) = mark.filter(|_| (bytes.len() as u64) < MOST_BYTES) else {
        return Ok(bytes);
    };
    match encoding.decode_without_bom_handling_and_without_replacement(&bytes[start..]) {
        Some(text) => Ok(text.into_owned().into_bytes()),
        None => Err(io::Error::other("it starts as UTF-16, but is not; save it as UTF-8")),
    }
}
