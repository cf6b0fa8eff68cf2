//! Golly's macrocell format: the nodes of a quadtree, one to a line, with the root last.

mod layout;
mod read;
mod states;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use self::layout::SIGNATURE;
use crate::cursor::Cursor;

pub(super) fn at_start(mut input: Cursor<'_>) -> bool {
    input.eat(SIGNATURE)
}
