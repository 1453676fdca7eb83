//! A stream of bytes as text: UTF-8, or UTF-16 that starts with its byte-order mark.
//!
//! `encoding_rs` reads the mark and decodes. Its ready-made readers do not suit a batch: they
//! either write U+FFFD for malformed bytes, which hides them, or hold back a short line until more
//! comes.

use std::io::{self, BufRead, BufReader, Read};
use std::mem;

use encoding_rs::{DecoderResult, UTF_8};

/// The size of the buffer for one piece of decoded text.
const PIECE_BYTES: usize = 8 << 10;

pub struct Decoder {
    source: BufReader<Box<dyn Read + Send>>,
    decoder: encoding_rs::Decoder,
    piece: String,
    /// How many bytes of the piece have been consumed.
    consumed: usize,
    /// Whether malformed bytes follow the piece.
    is_malformed: bool,
    is_finished: bool,
}

impl Decoder {
    pub fn new(source: impl Read + Send + 'static) -> Self {
        Self {
            source: BufReader::new(Box::new(source)),
            decoder: UTF_8.new_decoder(),
            piece: String::with_capacity(PIECE_BYTES),
            consumed: 0,
            is_malformed: false,
            is_finished: false,
        }
    }

    /// The next piece of text, which is empty only at the end. Malformed bytes fail with
    /// `InvalidData`, and the next call goes on after them.
    pub fn peek(&mut self) -> io::Result<&str> {
        while self.consumed == self.piece.len() && !self.is_finished {
            if mem::take(&mut self.is_malformed) {
                return Err(io::ErrorKind::InvalidData.into());
            }
            let bytes = match self.source.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                bytes => bytes?,
            };
            let is_last = bytes.is_empty();
            self.piece.clear();
            self.consumed = 0;
            let (result, read) =
                self.decoder.decode_to_string_without_replacement(bytes, &mut self.piece, is_last);
            self.source.consume(read);
            self.is_malformed = matches!(result, DecoderResult::Malformed(..));
            self.is_finished = is_last && result == DecoderResult::InputEmpty;
        }
        Ok(&self.piece[self.consumed..])
    }

    pub fn consume(&mut self, bytes: usize) {
        self.consumed += bytes;
    }
}
