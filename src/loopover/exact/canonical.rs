//! One key for all the pictures that a target's symmetries turn into each other.
//!
//! Those pictures are equally far from the target, so a table around it needs only the one with the
//! least key. That matters for plain regions in two colours, whose boards are far from the target:
//! two halves of 6x6 have 24 symmetries, which make room for nearly two more layers.

use super::symmetry::Symmetry;
use crate::loopover::model::{Shape, bits};
use crate::memory::{Fallible, collected, reserved};

const BYTE_VALUES: usize = 256;

pub(super) struct Canonical {
    symmetries: usize,
    /// By byte of a bit plane, by that byte's value, and by symmetry: where those bits go.
    images: Vec<u64>,
}

impl Canonical {
    /// `target` has a bit for each cell. `None` if its only symmetry is the identity.
    pub(super) fn new(shape: Shape, target: u64) -> Fallible<Option<Self>> {
        let image = |symmetry: Symmetry, plane: u64| -> u64 {
            let places = bits(plane).map(|cell| shape.place(cell as u32));
            places.map(|place| 1 << shape.index(symmetry.of_place(shape, place))).sum()
        };
        let keeps_target = |&symmetry: &Symmetry| image(symmetry, target) == target;
        let symmetries = collected(Symmetry::all(shape).filter(keeps_target))?;
        if symmetries.len() == 1 {
            return Ok(None);
        }
        let all_cells = u64::MAX >> (u64::BITS as usize - shape.tiles());
        let bytes = shape.tiles().div_ceil(8);
        let mut images = reserved(bytes * BYTE_VALUES * symmetries.len())?;
        for byte in 0..bytes {
            for value in 0..BYTE_VALUES as u64 {
                let plane = value << (8 * byte) & all_cells;
                images.extend(symmetries.iter().map(|&symmetry| image(symmetry, plane)));
            }
        }
        Ok(Some(Self { symmetries: symmetries.len(), images }))
    }

    /// The work of `of`, in about nanoseconds.
    pub(super) fn work(&self) -> u64 {
        self.symmetries as u64
    }

    /// The least image of a bit plane.
    pub(super) fn of(&self, plane: u64) -> u64 {
        let count = self.symmetries;
        // The bytes past the board's last cell are 0, and a 0 has the same images in any byte.
        let images_by_byte: [&[u64]; 8] = std::array::from_fn(|byte| {
            let value = usize::from(plane.to_le_bytes()[byte]);
            let row = if value == 0 { 0 } else { byte * BYTE_VALUES + value };
            &self.images[row * count..][..count]
        });
        let image = |symmetry| images_by_byte.iter().fold(0, |sum, images| sum | images[symmetry]);
        (0..count).map(image).fold(plane, u64::min)
    }
}
