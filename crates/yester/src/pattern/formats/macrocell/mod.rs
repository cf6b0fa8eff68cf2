//! Golly's macrocell format: the nodes of a quadtree, one to a line, with the root last.

mod read;
mod write;

pub(super) use read::read;
pub(super) use write::write;

use crate::cursor::Cursor;
use crate::pattern::tree::Corner;

const SIGNATURE: &str = "[M2]";
/// Where the root's fourth quadrant starts.
const MIDDLE: Corner = (0, 1);

pub(super) fn at_start(mut input: Cursor<'_>) -> bool {
    input.eat(SIGNATURE)
}
