//! A macrocell file that opens in Golly as the same thing.

use std::io::Write;

use super::layout::{MIDDLE, SIGNATURE};
use super::states::write_states;
use crate::pattern::Cells;
use crate::pattern::formats::{golly, metadata};
use crate::pattern::tree::{BLOCK_LEVEL, Block, Node};
use crate::{Format, Pattern, Result, Warning};

pub(in super::super) fn write(pattern: &Pattern, out: &mut impl Write) -> Result<Vec<Warning>> {
    pattern.require_decided()?;
    let (x, y) = golly::origin(pattern);
    let middle = (MIDDLE.0 + i128::from(x), MIDDLE.1 + i128::from(y));
    let states = match &pattern.marks {
        Some(marks) => marks.all_states(&pattern.cells, pattern.frame)?,
        None => Vec::new(),
    };
    let rect = states.iter().fold(pattern.bounds(), |all, (_, cells)| all.union(cells.bounds()));
    let nodes =
        |cells: &Cells| cells.to_tree()?.map(|it| it.nodes_around(middle, rect)).transpose();
    let plain = if states.is_empty() { nodes(&pattern.cells)? } else { None };
    let (mut layers, mut level) = (Vec::new(), 0);
    for (state, cells) in &states {
        if let Some(tree) = nodes(cells)? {
            level = tree.1;
            layers.push((*state, tree.0));
        }
    }

    let (rule, extension) = golly::rule_line(pattern);
    writeln!(out, "{SIGNATURE} (yester)\n#R {rule}")?;
    metadata::write(pattern, &extension, ["#N ", "#C "], out)?;
    write_states(&layers, level, out)?;
    let mut levels = vec![0];
    for node in plain.iter().flat_map(|(nodes, _)| nodes).skip(1) {
        match *node {
            Node::Block(block) => {
                levels.push(BLOCK_LEVEL);
                out.write_all(&leaf(block))?;
            }
            Node::Branch(children @ [a, b, c, d]) => {
                let level = children.iter().fold(0, |most, &id| levels[id as usize].max(most)) + 1;
                levels.push(level);
                writeln!(out, "{level} {a} {b} {c} {d}")?;
            }
        }
    }
    Ok([extension.warnings("a macrocell file"), golly::caveats(pattern, Format::Macrocell)]
        .concat())
}

fn leaf(block: Block) -> Vec<u8> {
    let mut line = Vec::with_capacity(73);
    for row in &block.to_le_bytes()[..=block.ilog2() as usize / 8] {
        let marks =
            (0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { b'*' } else { b'.' });
        line.extend(marks.chain([b'$']));
    }
    line.push(b'\n');
    line
}
