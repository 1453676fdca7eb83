//! Files and standard input, whole or a line at a time.

use std::fs::File;
use std::path::Path;
use std::{io, mem};

use puzzles::ErrorKind;

use crate::decoder::Decoder;
use crate::failure::Refusal;

/// The longest text that the library accepts. An endless input is refused here.
const MAX_TEXT_BYTES: usize = 512 << 20;

/// What a text is for.
#[derive(Clone, Copy)]
pub struct Role {
    /// What messages call the text.
    name: &'static str,
    /// The kind of error to report for a fault in the text.
    kind: ErrorKind,
}

impl Role {
    pub const BOARD: Self = Self { name: "board", kind: ErrorKind::Board };
    pub const TARGET: Self = Self { name: "target", kind: ErrorKind::Target };
    pub const MOVES: Self = Self { name: "moves", kind: ErrorKind::Moves };
    pub const KNOWN_MOVES: Self = Self { name: "known moves", kind: ErrorKind::Moves };
    const BATCH: Self = Self { name: "boards", kind: ErrorKind::Board };
}

/// Opens the command's inputs, and refuses to use standard input for more than one of them.
#[derive(Default)]
pub struct Inputs {
    stdin_used_for: Option<Role>,
}

impl Inputs {
    /// Reads a file as UTF-8, or standard input if there is no file or it is `-`.
    pub fn read(&mut self, role: Role, file: Option<&Path>) -> Result<Vec<u8>, Refusal> {
        let (mut decoder, origin) = self.open(role, file)?;
        let mut text = String::new();
        loop {
            match decoder.peek().and_then(|piece| append(&mut text, piece).map(|()| piece.len())) {
                Ok(0) => return Ok(text.into_bytes()),
                Ok(bytes) => decoder.consume(bytes),
                Err(error) => return Err(origin.refusal(&error, &text)),
            }
        }
    }

    /// As `read`, a line at a time.
    pub fn lines(&mut self, file: Option<&Path>) -> Result<Lines, Refusal> {
        let (decoder, origin) = self.open(Role::BATCH, file)?;
        Ok(Lines { decoder: Some(decoder), origin, is_after_cr: false, is_skipping: false })
    }

    fn open(&mut self, role: Role, file: Option<&Path>) -> Result<(Decoder, Origin), Refusal> {
        if let Some(path) = file.filter(|&path| path != "-") {
            let origin = Origin { role, source: format!("{path:?}").replace(r"\\", r"\") };
            let file = File::open(path).map_err(|error| origin.refusal(&error, ""))?;
            return Ok((Decoder::new(file), origin));
        }
        if let Some(first) = self.stdin_used_for.replace(role) {
            return Err(Refusal::usage(format!(
                "the {} and the {} cannot both come from standard input; see --help",
                first.name, role.name
            )));
        }
        Ok((Decoder::new(io::stdin()), Origin { role, source: "standard input".into() }))
    }
}

/// What is being read and from where, for messages.
struct Origin {
    role: Role,
    source: String,
}

impl Origin {
    /// Describes a failed read. `before` is the text read so far, which locates the error.
    fn refusal(&self, error: &io::Error, before: &str) -> Refusal {
        let Self { role: Role { name, kind }, source } = self;
        match error.kind() {
            io::ErrorKind::InvalidData => {
                let line_ends =
                    before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
                let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count();
                Refusal::bad_input(*kind, "the text is not valid UTF-8 or UTF-16; save it as UTF-8")
                    .at(line_ends as u32 + 1, column as u32 + 1)
            }
            io::ErrorKind::FileTooLarge => Refusal::bad_input(
                ErrorKind::TooLarge,
                "the text is longer than the limit of 512 MiB",
            ),
            io::ErrorKind::OutOfMemory => Refusal::bad_input(
                ErrorKind::Memory,
                format!("out of memory while reading the {name} from {source}"),
            ),
            _ => Refusal::usage(format!("cannot read the {name} from {source}: {error}")),
        }
    }
}

/// Lines that end in LF, CRLF or CR. Each line is yielded as soon as its end has been read.
pub struct Lines {
    /// `None` once the source has failed.
    decoder: Option<Decoder>,
    origin: Origin,
    /// Whether the last byte consumed was a CR, so that an LF next is part of the same line end.
    is_after_cr: bool,
    /// Whether the rest of the current line is being skipped, as the line has already been reported
    /// as malformed or too large.
    is_skipping: bool,
}

impl Iterator for Lines {
    type Item = Result<String, Refusal>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut line = String::new();
        loop {
            let decoder = self.decoder.as_mut()?;
            let is_after_cr = mem::take(&mut self.is_after_cr);
            let piece = match decoder.peek() {
                Ok("") => return (!line.is_empty()).then_some(Ok(line)),
                Ok(piece) => piece,
                Err(error) => {
                    if error.kind() != io::ErrorKind::InvalidData {
                        self.decoder = None;
                    } else if mem::replace(&mut self.is_skipping, true) {
                        continue;
                    }
                    return Some(Err(self.origin.refusal(&error, &line)));
                }
            };
            let bytes = piece.as_bytes();
            let start = usize::from(is_after_cr && bytes[0] == b'\n');
            let end = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map(|end| start + end);
            let part = &piece[start..end.unwrap_or(bytes.len())];
            let added = if self.is_skipping { Ok(()) } else { append(&mut line, part) };
            let is_whole = end.is_some() && !self.is_skipping;
            self.is_after_cr = end.is_some_and(|end| bytes[end] == b'\r');
            self.is_skipping = end.is_none() && (self.is_skipping || added.is_err());
            let used = end.map_or(bytes.len(), |end| end + 1);
            decoder.consume(used);
            if let Err(error) = added {
                return Some(Err(self.origin.refusal(&error, &line)));
            }
            if is_whole {
                return Some(Ok(line));
            }
        }
    }
}

fn append(text: &mut String, part: &str) -> io::Result<()> {
    if text.len() + part.len() > MAX_TEXT_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    // `MAX_TEXT_BYTES` is a power of two, so rounding up to a power of two never passes it.
    text.try_reserve_exact((text.len() + part.len()).next_power_of_two() - text.len())?;
    text.push_str(part);
    Ok(())
}

/// Copies a text that may be large, and fails instead of aborting if memory runs out.
pub fn copied(text: &[u8]) -> Result<Vec<u8>, Refusal> {
    let mut copy = Vec::new();
    copy.try_reserve_exact(text.len())?;
    copy.extend_from_slice(text);
    Ok(copy)
}
