//! A proof in parts: each call searches a share of the lists of moves that are shorter than some
//! length.

use super::exact::Proof;
use super::model::{Goal, Length, Random};
use super::options::Options;
use super::question::read_board;
use super::search::{Halt, Search};
use crate::error::{Error, ErrorKind, Result};

const MAX_PARTS: u32 = 1_000_000;

/// A fingerprint of all that decides how a proof is split: the board, the target, the measure,
/// `shorter_than`, `parts` and the library's version. Parts add up to a proof only if their
/// fingerprints are equal.
///
/// ```
/// use puzzles::loopover::{Options, fingerprint};
///
/// let mut options = Options::default();
/// (options.shorter_than, options.part, options.parts) = (Some(3), 1, 8);
/// let first = fingerprint("CAB/DEF", None, &options)?;
/// options.part = 2;
/// assert_eq!(fingerprint("C A B\nD E F", None, &options)?, first);
/// # Ok::<(), puzzles::Error>(())
/// ```
pub fn fingerprint(
    board: impl AsRef<[u8]>,
    target: Option<&[u8]>,
    options: &Options,
) -> Result<u64> {
    let board = read_board(board.as_ref(), target, options)?;
    let mut hash = 0;
    let mut add = |number: u64| hash = Random::new(hash ^ number).next();
    env!("CARGO_PKG_VERSION").bytes().for_each(|byte| add(byte.into()));
    add(board.shape.rows as u64);
    add(board.shape.columns as u64);
    add(options.shorter_than.unwrap_or(0) as u64);
    add(options.parts.into());
    add(options.drags.into());
    add(board.is_inverse().into());
    match &board.goal {
        Goal::Distinct(_) => (0..board.shape.tiles()).for_each(|cell| add(board.held(cell) as u64)),
        Goal::Kinds(picture) => {
            picture.held.iter().chain(&picture.wanted).for_each(|&kind| add(kind.into()))
        }
    }
    Ok(hash)
}

/// Checks that `part` and `parts` are in range, and that a search in parts has a `shorter_than`.
pub(super) fn check(&Options { part, parts, shorter_than, .. }: &Options) -> Result<()> {
    let refuse = |message: std::fmt::Arguments<'_>| Err(Error::new(ErrorKind::Argument, message));
    match parts {
        0 => Ok(()),
        _ if parts > MAX_PARTS => {
            refuse(format_args!("there are {parts} parts; the limit is 1,000,000"))
        }
        _ if !(1..=parts).contains(&part) => {
            refuse(format_args!("there is no part {part}; expected 1 to {parts}"))
        }
        _ if shorter_than.unwrap_or(0) == 0 => refuse(format_args!(
            "a search in parts needs a length to be shorter than; expected 1 or more"
        )),
        _ => Ok(()),
    }
}

/// Searches one part. Succeeds if `search` then has a solution of fewer than `shorter_than` moves.
/// The options must have passed `check`.
pub(super) fn search(
    proof: &mut Proof<'_>,
    options: &Options,
    search: &mut Search<'_>,
) -> Result<()> {
    let Options { part, parts, .. } = *options;
    let shorter_than = options.shorter_than.unwrap_or(0);
    proof.check_size()?;
    let outcome = search
        .report()
        .and_then(|()| proof.search_part(Length(shorter_than - 1), part - 1, parts, search));
    match outcome {
        _ if search.best() < Length(shorter_than) => Ok(()),
        Ok(()) | Err(Halt::Finished) => {
            let message = format_args!(
                "part {part} of {parts} has no solution of fewer than {shorter_than} moves; \
                 there is none at all only if every part says so"
            );
            Err(Error::new(ErrorKind::NotFound, message))
        }
        Err(halt) => Err(halt.into_error(format_args!("it had searched part {part} of {parts}"))),
    }
}
