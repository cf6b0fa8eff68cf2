//! Writing cells of several states, for which a macrocell file has nodes right down to 2×2 cells.

use std::io::{self, Write};

use rustc_hash::FxHashMap;

use crate::pattern::tree::{BLOCK_LEVEL, EMPTY, Id, Node};

/// Each layer is a state, and the nodes of its cells. Their roots are the same square, of this level.
pub(super) fn write_states(
    layers: &[(u8, Vec<Node>)],
    level: u32,
    out: &mut dyn Write,
) -> io::Result<()> {
    let roots = layers.iter().map(|(_, nodes)| nodes.len() as Id - 1).collect();
    let mut writer =
        Writer { layers, out, lines: FxHashMap::default(), squares: FxHashMap::default() };
    writer.square(level, roots).map(drop)
}

struct Writer<'a> {
    layers: &'a [(u8, Vec<Node>)],
    out: &'a mut dyn Write,
    /// The number of each line that has been written: by its level and its children.
    lines: FxHashMap<(u32, [usize; 4]), usize>,
    /// The same, by a square's node in each layer.
    squares: FxHashMap<Vec<Id>, usize>,
}

impl Writer<'_> {
    /// Writes a square, given its node in each layer, and gives its line's number.
    fn square(&mut self, level: u32, ids: Vec<Id>) -> io::Result<usize> {
        if ids.iter().all(|&id| id == EMPTY) {
            return Ok(0);
        } else if let Some(&known) = self.squares.get(&ids) {
            return Ok(known);
        }
        let layers = self.layers;
        let nodes =
            || layers.iter().zip(&ids).map(|((state, nodes), &id)| (*state, nodes[id as usize]));
        let number = if level == BLOCK_LEVEL {
            let has = |node, at: usize| matches!(node, Node::Block(block) if block >> at & 1 == 1);
            let states =
                std::array::from_fn(|at| nodes().find(|it| has(it.1, at)).map_or(0, |it| it.0));
            self.cells(level, 0, &states)?
        } else {
            let mut children = [0; 4];
            for (index, child) in children.iter_mut().enumerate() {
                let quadrant =
                    |(_, node)| if let Node::Branch(all) = node { all[index] } else { EMPTY };
                *child = self.square(level - 1, nodes().map(quadrant).collect())?;
            }
            self.line(level, children)?
        };
        self.squares.insert(ids, number);
        Ok(number)
    }

    /// The same for a square within a block, from its top-left cell. A single cell is its state.
    fn cells(&mut self, level: u32, first: usize, states: &[u8; 64]) -> io::Result<usize> {
        if level == 0 {
            return Ok(states[first].into());
        }
        let mut children = [0; 4];
        for (child, offset) in children.iter_mut().zip([0, 1, 8, 9]) {
            *child = self.cells(level - 1, first + (offset << (level - 1)), states)?;
        }
        self.line(level, children)
    }

    fn line(&mut self, level: u32, children @ [a, b, c, d]: [usize; 4]) -> io::Result<usize> {
        if children == [0; 4] {
            return Ok(0);
        }
        let next = self.lines.len() + 1;
        let number = *self.lines.entry((level, children)).or_insert(next);
        if number == next {
            writeln!(self.out, "{level} {a} {b} {c} {d}")?;
        }
        Ok(number)
    }
}
