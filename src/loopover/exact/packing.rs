//! A picture as a few machine words, on which a move takes a few instructions.
//!
//! A *key* is the whole picture, so two pictures are equal exactly if their keys are. It has one of
//! two forms. On a board of up to 64 cells, word `i` is a *bit plane*: bit `i` of each cell's kind.
//! On a larger one, all but a few tiles must be of one kind, the background, and one word lists the
//! *places* of those few.

use super::canonical::Canonical;
use crate::loopover::model::{Axis, Drag, Measure, Place, Shape, carried};
use crate::memory::{Fallible, TryGrow};

/// Words that a packing does not use are 0.
pub(crate) type Key = [u64; MAX_WORDS];

const MAX_WORDS: usize = 4;

pub(super) const MAX_PLANE_CELLS: usize = u64::BITS as usize;
const MAX_KINDS: usize = 1 << MAX_WORDS;

/// The most places that a word lists. A place on a board of over 64 cells takes at least 7 bits.
const MAX_LISTED: usize = 9;

/// As `==`, but the words stay in registers.
#[inline(always)]
pub(super) fn is_same(a: Key, b: Key) -> bool {
    (0..MAX_WORDS).fold(0, |differing, word| differing | (a[word] ^ b[word])) == 0
}

#[derive(Clone, Copy)]
pub(crate) struct Packing {
    shape: Shape,
    measure: Measure,
    /// How many words of a key are in use.
    pub(super) words: usize,
    /// How many pictures moves can make, or `u64::MAX` if that is too many to work out.
    pub(crate) arrangements: u64,
    /// Whether half the tiles or more are of one kind.
    pub(super) is_mostly_alike: bool,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    /// For each axis, the bits of its first line.
    Planes {
        first_line: [u64; 2],
    },
    Places(Places),
}

/// Each listed tile has a field of the word: its row above its column. The fields are in order of
/// kind, and those of one kind in order of value.
#[derive(Clone, Copy)]
struct Places {
    background: u32,
    count: usize,
    /// For each field, whether its tile is of the same kind as the one before.
    repeats: [bool; MAX_LISTED],
    column_bits: usize,
    field_bits: usize,
}

impl Packing {
    /// A packing for all arrangements of `tiles`, whose kinds are numbered from 0. `None` if they
    /// fit no key.
    pub(crate) fn new(shape: Shape, measure: Measure, tiles: &[u32]) -> Option<Self> {
        let mut counts = [0; MAX_KINDS];
        for &kind in tiles {
            *counts.get_mut(kind as usize)? += 1;
        }
        let (words, form) = if shape.tiles() <= MAX_PLANE_CELLS {
            let last_kind = counts.iter().rposition(|&count| count > 0)?;
            let first_line = Axis::BOTH.map(|axis| {
                (0..shape.length(axis)).map(|along| 1 << (along * shape.strides(axis).1)).sum()
            });
            (last_kind.max(1).ilog2() as usize + 1, Form::Planes { first_line })
        } else {
            (1, Form::Places(Places::new(shape, &counts)?))
        };
        let is_mostly_alike = counts.iter().any(|&count| 2 * count >= shape.tiles());
        let arrangements = arrangements(shape, counts);
        Some(Self { shape, measure, words, arrangements, is_mostly_alike, form })
    }

    /// `tiles` is an arrangement, in reading order, of the tiles that the packing was made for.
    pub(crate) fn key(&self, tiles: &[u32]) -> Key {
        match &self.form {
            Form::Planes { .. } => std::array::from_fn(|plane| {
                tiles.iter().rfold(0, |bits, kind| bits << 1 | u64::from(kind >> plane & 1))
            }),
            Form::Places(places) => [places.word(self.shape, tiles), 0, 0, 0],
        }
    }

    /// The symmetries of `target`, if a key is one bit plane and there are any.
    pub(super) fn canonical(&self, target: Key) -> Fallible<Option<Canonical>> {
        let is_one_plane = self.words == 1 && matches!(self.form, Form::Planes { .. });
        if is_one_plane { Canonical::new(self.shape, target[0]) } else { Ok(None) }
    }

    /// The key after `drag`, whose amount must be less than a whole turn, and not 0.
    #[inline(always)]
    pub(crate) fn after(&self, key: Key, drag: Drag) -> Key {
        match &self.form {
            Form::Planes { first_line } => {
                let length = self.shape.length(drag.axis);
                let (across, step) = self.shape.strides(drag.axis);
                let line = first_line[drag.axis as usize] << (usize::from(drag.line) * across);
                let forward =
                    (drag.amount + if drag.amount < 0 { length as i32 } else { 0 }) as usize;
                key.map(|plane| {
                    let tiles = plane & line;
                    let turned = tiles << (forward * step) | tiles >> ((length - forward) * step);
                    plane & !line | turned & line
                })
            }
            Form::Places(places) => [places.after(self.shape, key[0], drag), 0, 0, 0],
        }
    }

    /// Sets `moves` to the single moves that change the picture, each with the key that it leads
    /// to. Of the two ways of making half a turn, only the forward one is listed.
    #[inline]
    pub(crate) fn list_moves(&self, key: Key, moves: &mut Vec<(Drag, Key)>) -> Fallible<()> {
        moves.clear();
        for axis in Axis::BOTH {
            match &self.form {
                Form::Planes { .. } => {
                    for line in 0..self.shape.lines(axis) as u16 {
                        self.add_moves(key, axis, line, moves)?;
                    }
                }
                Form::Places(places) => {
                    let line_of = |field| places.place(key[0], field).line(axis);
                    for (field, line) in (0..places.count).map(line_of).enumerate() {
                        if (0..field).all(|earlier| line_of(earlier) != line) {
                            self.add_moves(key, axis, line, moves)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn add_moves(
        &self,
        key: Key,
        axis: Axis,
        line: u16,
        moves: &mut Vec<(Drag, Key)>,
    ) -> Fallible<()> {
        let length = self.shape.length(axis);
        for amount in self.measure.amounts(length).filter(|&amount| 2 * amount != -(length as i32))
        {
            let drag = Drag { axis, line, amount };
            let child = self.after(key, drag);
            if !is_same(child, key) {
                moves.try_push((drag, child))?;
            }
        }
        Ok(())
    }

    /// The most single moves that change one picture.
    pub(super) fn max_moves(&self) -> u64 {
        let busy_lines = match &self.form {
            Form::Planes { .. } => usize::MAX,
            Form::Places(places) => places.count,
        };
        let along = |axis| {
            let amounts = self.measure.amounts(self.shape.length(axis)).len();
            self.shape.lines(axis).min(busy_lines) * amounts.min(self.shape.length(axis) - 1)
        };
        (along(Axis::Row) + along(Axis::Column)) as u64
    }
}

impl Places {
    /// `counts` has the number of tiles of each kind. `None` if the fields do not fit a word.
    fn new(shape: Shape, counts: &[usize]) -> Option<Self> {
        let (background, &background_count) =
            counts.iter().enumerate().max_by_key(|&(_, count)| count)?;
        let [row_bits, column_bits] =
            [shape.rows, shape.columns].map(|side| side.next_power_of_two().ilog2() as usize);
        let count = shape.tiles() - background_count;
        let field_bits = row_bits + column_bits;
        if count * field_bits > u64::BITS as usize {
            return None;
        }
        let listed = counts.iter().enumerate().filter(|&(kind, _)| kind != background);
        let mut ranks = listed.flat_map(|(_, &count)| 0..count);
        let repeats = std::array::from_fn(|_| ranks.next().is_some_and(|rank| rank > 0));
        Some(Self { background: background as u32, count, repeats, column_bits, field_bits })
    }

    fn word(&self, shape: Shape, tiles: &[u32]) -> u64 {
        let mut fields = [(0, 0); MAX_LISTED];
        let listed = tiles.iter().enumerate().filter(|&(_, &kind)| kind != self.background);
        for (field, (cell, &kind)) in fields.iter_mut().zip(listed) {
            *field = (kind as usize, cell);
        }
        fields[..self.count].sort_unstable();
        let values =
            fields[..self.count].iter().map(|&(_, cell)| self.value(shape.place(cell as u32)));
        values.rfold(0, |word, value| word << self.field_bits | value)
    }

    #[inline(always)]
    fn value(&self, place: Place) -> u64 {
        u64::from(place.row) << self.column_bits | u64::from(place.column)
    }

    #[inline(always)]
    fn place(&self, word: u64, field: usize) -> Place {
        let value = word >> (field * self.field_bits) & ((1 << self.field_bits) - 1);
        Place {
            row: (value >> self.column_bits) as u16,
            column: (value & ((1 << self.column_bits) - 1)) as u16,
        }
    }

    #[inline]
    fn after(&self, shape: Shape, word: u64, drag: Drag) -> u64 {
        let mut values = [0; MAX_LISTED];
        for field in 0..self.count {
            let value = self.value(carried(shape, self.place(word, field), drag));
            // An insertion sort, among the fields of one kind.
            let mut at = field;
            while self.repeats[at] && values[at - 1] > value {
                values[at] = values[at - 1];
                at -= 1;
            }
            values[at] = value;
        }
        values[..self.count].iter().rfold(0, |word, value| word << self.field_bits | value)
    }
}

/// The multinomial coefficient of `counts`. It is halved if the tiles are distinct and every move
/// is an even permutation.
fn arrangements(shape: Shape, mut counts: [usize; MAX_KINDS]) -> u64 {
    let commonest = (0..MAX_KINDS).max_by_key(|&kind| counts[kind]).unwrap_or(0);
    let max_count = std::mem::take(&mut counts[commonest]);
    // Each further tile has one more place to go, and can be swapped with those of its kind.
    let ranks = counts.iter().flat_map(|&count| 1..=count as u64);
    let product = ranks
        .zip(max_count as u64 + 1..)
        .try_fold(1_u64, |product, (rank, places)| Some(product.checked_mul(places)? / rank));
    let is_halved = max_count == 1 && !shape.allows_odd_boards();
    product.map_or(u64::MAX, |all| if is_halved { all / 2 } else { all })
}
