//! Files and standard input, as UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use puzzles::ErrorKind;

use crate::failure::{Failure, Outcome};

/// One byte more than the library accepts, so that an endless input is refused and not cut short.
const MOST_BYTES: u64 = (512 << 20) + 1;

type Source = Box<dyn Read + Send>;

/// Standard input can be read only once.
#[derive(Default)]
pub struct Inputs {
    stdin_gave: Option<&'static str>,
}

impl Inputs {
    /// Reads `what` from a file, or from standard input if there is none or it is `-`.
    pub fn read(&mut self, what: &'static str, file: Option<&Path>) -> Outcome<Vec<u8>> {
        let (source, name) = self.open(what, file)?;
        as_utf8(source).map_err(|error| unreadable(what, &name, &error))
    }

    /// As `read`, a line at a time.
    pub fn lines(&mut self, file: Option<&Path>) -> Outcome<Lines> {
        let (source, name) = self.open("boards", file)?;
        let decoded =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(source);
        Ok(Lines {
            source: Some(BufReader::new(decoded)),
            name,
            is_after_cr: false,
            is_skipping: false,
        })
    }

    fn open(&mut self, what: &'static str, file: Option<&Path>) -> Outcome<(Source, String)> {
        if let Some(path) = file.filter(|&path| path != "-") {
            let name = format!("{path:?}").replace(r"\\", r"\");
            return Ok((
                Box::new(File::open(path).map_err(|error| unreadable(what, &name, &error))?),
                name,
            ));
        }
        if let Some(first) = self.stdin_gave.replace(what) {
            return Err(Failure::Usage(format!(
                "the {first} and the {what} cannot both come from standard input; see --help"
            )));
        }
        Ok((Box::new(io::stdin()), "standard input".into()))
    }
}

fn unreadable(what: &str, name: &str, error: &io::Error) -> Failure {
    if error.kind() == io::ErrorKind::OutOfMemory {
        let message = format!("out of memory while reading the {what} from {name}");
        return Failure::Unread(ErrorKind::Memory, message);
    }
    Failure::Usage(format!("cannot read the {what} from {name}: {error}"))
}

/// Lines that end in LF, CRLF or CR. Each is given as soon as its end has come.
pub struct Lines {
    /// `None` after a failure.
    source: Option<BufReader<DecodeReaderBytes<Source, Vec<u8>>>>,
    name: String,
    is_after_cr: bool,
    /// Whether the line in hand has had its error, for being too large.
    is_skipping: bool,
}

impl Iterator for Lines {
    type Item = Outcome<Vec<u8>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = Vec::new();
        loop {
            let source = self.source.as_mut()?;
            let bytes = match source.fill_buf() {
                Ok([]) => return (!line.is_empty()).then_some(Ok(line)),
                Ok(bytes) => bytes,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Err(error) => {
                    self.source = None;
                    return Some(Err(unreadable("boards", &self.name, &error)));
                }
            };
            let start = usize::from(self.is_after_cr && bytes[0] == b'\n');
            let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map(|end| start + end);
            let part = &bytes[start..end.unwrap_or(bytes.len())];
            let added = if self.is_skipping { Ok(()) } else { extend(&mut line, part) };
            let is_whole = end.is_some() && !self.is_skipping;
            self.is_after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            self.is_skipping = end.is_none() && (self.is_skipping || added.is_err());
            let used = end.map_or(bytes.len(), |end| end + 1);
            source.consume(used);
            if is_whole || added.is_err() {
                return Some(added.map(|()| line));
            }
        }
    }
}

fn extend(line: &mut Vec<u8>, part: &[u8]) -> Outcome {
    if (line.len() + part.len()) as u64 >= MOST_BYTES {
        let message = "the line is longer than the limit of 512 MiB";
        return Err(Failure::Unread(ErrorKind::TooLarge, message.into()));
    }
    line.try_reserve(part.len())?;
    line.extend_from_slice(part);
    Ok(())
}

/// A copy of a text that may be large.
pub fn copied(text: &[u8]) -> Outcome<Vec<u8>> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(text.len())?;
    copy.extend_from_slice(text);
    Ok(copy)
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
