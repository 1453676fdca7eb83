//! Results as JSON. They are streamed to the output, as a solution may have 50 million moves.

use std::io::{self, Write};

use puzzles::Error;
use puzzles::loopover::{Move, Options, Solution};
use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::output::Output;

/// The keys and values of a JSON object. A batch puts its own keys before those of a result.
pub trait Entries {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error>;
}

/// Writes an object on a line of its own.
pub fn write_object(entries: impl Entries, out: &mut Output) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Object(entries))?;
    writeln!(out)
}

pub struct Object<E>(pub E);

impl<E: Entries> Serialize for Object<E> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_map(None)?;
        self.0.add_to(&mut object)?;
        object.end()
    }
}

/// An array with one object for each of an iterator's items.
pub struct Objects<I>(pub I);

impl<I: Iterator<Item: Entries> + Clone> Serialize for Objects<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone().map(Object))
    }
}

/// A single key and its value.
impl<V: Serialize> Entries for (&str, V) {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry(self.0, &self.1)
    }
}

/// A solution, with its moves written in the notation that was asked for.
pub struct WrittenSolution {
    solution: Solution,
    pub text: String,
    drags: bool,
}

impl WrittenSolution {
    pub fn new(solution: Solution, options: &Options) -> Result<Self, Error> {
        Ok(Self { text: solution.text(options.notation)?, solution, drags: options.drags })
    }
}

impl Entries for WrittenSolution {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        let Solution { moves, lower_bound, stopped, .. } = &self.solution;
        let items = moves.iter().map(|&step| Item { step, has_amount: self.drags });
        object.serialize_entry("count", &moves.len())?;
        object.serialize_entry("lower_bound", lower_bound)?;
        object.serialize_entry("stopped", stopped)?;
        object.serialize_entry("text", &self.text)?;
        object.serialize_entry("items", &Objects(items))
    }
}

/// A move as the C interface gives it, whatever the notation: L, R, U or D, and an index from 0.
struct Item {
    step: Move,
    has_amount: bool,
}

impl Entries for Item {
    fn add_to<M: SerializeMap>(&self, object: &mut M) -> Result<(), M::Error> {
        object.serialize_entry("direction", &char::from(self.step.direction as u8))?;
        object.serialize_entry("index", &self.step.index)?;
        if self.has_amount {
            object.serialize_entry("amount", &self.step.amount)?;
        }
        Ok(())
    }
}
