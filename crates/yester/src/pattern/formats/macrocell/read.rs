//! From lines to a tree, without ever spelling out its cells.

use super::layout::MIDDLE;
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::pattern::Cells;
use crate::pattern::formats::context::{Failure, ReadContext};
use crate::pattern::formats::golly;
use crate::pattern::formats::metadata::{Metadata, tag};
use crate::pattern::marks::Marks;
use crate::pattern::tree::{BLOCK_LEVEL, Block, Builder, EMPTY, Id};
use crate::{Error, Pattern, Result, RuleSpec};

const MAX_LEVEL: u64 = 1000;

/// A node of the file.
#[derive(Clone, Copy)]
struct Entry {
    level: u32,
    /// Up to the level of blocks, its cells in a block's top-left corner.
    block: Block,
    /// From the level of blocks.
    id: Id,
    has_parent: bool,
}

pub(in super::super) fn read(
    mut input: Cursor<'_>,
    context: &mut ReadContext<'_>,
) -> Result<Pattern, Failure> {
    input.take_until('\n');
    let (mut spec, mut metadata) = (RuleSpec::default(), Metadata::default());
    let lines = input.lines().map(Cursor::trim).filter(|line| !line.is_done());
    for mut line in lines.clone() {
        if line.eat("#") {
            match tag(line) {
                (Some('R' | 'r'), rule) => spec = context.rule(rule)?,
                (Some('G'), _) => {}
                _ if line.eat("FRAME") => {
                    return Err(line
                        .fault_here("this is a timeline of many generations; save one")
                        .into());
                }
                _ => metadata.read_tagged(line)?,
            }
        }
    }
    let nodes = lines.filter(|line| line.peek() != Some('#'));
    let (mut has_wall, mut occurs) = (false, [false; 256]);
    let (live, has_strays) = read_cells(nodes.clone(), &mut |state| match state {
        0..256 if spec.family.is_some() => {
            occurs[state] = true;
            Some(golly::is_alive(state, &mut has_wall))
        }
        _ => (state == 1).then_some(true),
    })?;
    let mut states = Vec::new();
    for state in (2..=u8::MAX).filter(|&it| occurs[usize::from(it)]) {
        states
            .push((state, read_cells(nodes.clone(), &mut |it| Some(it == usize::from(state)))?.0));
    }
    if has_strays {
        context.warn("some nodes are no part of the last, so the file may be cut short");
    }
    if has_wall {
        context.warn(golly::WALL);
    }
    // The nodes hold the cells that differ from the background, so there is nothing to flip.
    let background = std::mem::take(&mut metadata.extension.background);
    if background && spec.size.is_some() {
        let message = "a board has no background; only the open plane does";
        return Err(Fault::new(spec.suffix, message).into());
    }
    let mut pattern = Pattern { background, ..Pattern::around(live) };
    golly::add_marks(&mut pattern, spec.family.map(|family| Marks { family, states }), context);
    golly::finish(pattern, spec, metadata, context)
}

/// The cells of the states that `is_wanted` takes, and whether some node is no part of the last. A state
/// for which that has no answer is refused.
fn read_cells<'a>(
    lines: impl Iterator<Item = Cursor<'a>>,
    is_wanted: &mut dyn FnMut(usize) -> Option<bool>,
) -> Result<(Cells, bool), Failure> {
    let (mut builder, mut entries, has_leaves) =
        (Builder::new(), Vec::new(), is_wanted(1) == Some(true));
    for line in lines {
        let entry = if line.at_digit() {
            branch(line, &mut entries, &mut builder, &mut *is_wanted)?
        } else {
            let block = if has_leaves { leaf(line)? } else { 0 };
            Entry { level: BLOCK_LEVEL, block, id: builder.block(block)?, has_parent: false }
        };
        let no_room = |_| Error::TooLarge("the nodes do not fit in memory".into());
        entries.try_reserve(1).map_err(no_room)?;
        entries.push(entry);
    }
    let tree = match entries.pop() {
        None => None,
        Some(Entry { level: level @ ..BLOCK_LEVEL, block, .. }) => {
            let centred = builder.block(block << (9 * (4 - (1 << (level - 1)))))?;
            builder.finish(centred, BLOCK_LEVEL, MIDDLE)?
        }
        Some(root) => builder.finish(root.id, root.level, MIDDLE)?,
    };
    Ok((Cells::of_tree(tree)?, entries.iter().any(|entry| !entry.has_parent)))
}

/// `.*$..*$***$`
fn leaf(mut line: Cursor<'_>) -> Result<Block, Fault> {
    let (mut block, mut x, mut y) = (0, 0, 0);
    while let Some(mark) = line.peek() {
        match mark {
            '.' | '*' | '$' if y == 8 => return Err(line.fault_here("a leaf has at most 8 rows")),
            '.' | '*' if x == 8 => return Err(line.fault_here("a leaf has at most 8 columns")),
            '.' | '*' => (block, x) = (block | u64::from(mark == '*') << (8 * y + x), x + 1),
            '$' => (x, y) = (0, y + 1),
            _ => {
                return Err(
                    line.expected("a leaf such as .*$..*$***$, or a node such as 4 1 0 0 2")
                );
            }
        }
        line.bump();
    }
    Ok(block)
}

/// `4 1 0 0 2`: a level, and four earlier nodes. At level 1 they are states.
fn branch(
    mut line: Cursor<'_>,
    entries: &mut [Entry],
    builder: &mut Builder,
    mut is_alive: impl FnMut(usize) -> Option<bool>,
) -> Result<Entry, Failure> {
    let start = line.position();
    let level = line.number("a level", MAX_LEVEL)? as u32;
    if level == 0 {
        return Err(line.fault_since(start, "a level is at least 1").into());
    }
    let (mut block, mut children) = (0, [EMPTY; 4]);
    for (index, child) in children.iter_mut().enumerate() {
        line.skip_spaces();
        let start = line.position();
        let number = line.number("the number of a child", u32::MAX.into())? as usize;
        let fault = |message: String| Err(line.fault_since(start, message).into());
        let cells = match entries.get_mut(number.wrapping_sub(1)) {
            _ if number == 0 => continue,
            _ if level == 1 => match is_alive(number) {
                Some(is_alive) => is_alive.into(),
                None => return fault("multi-state cells; yester reads two states, 0 and 1".into()),
            },
            None => {
                return fault(format!(
                    "child node not defined: only {} come before this line",
                    entries.len()
                ));
            }
            Some(entry) if entry.level != level - 1 => {
                return fault(format!(
                    "node {number} has level {}, and a child here has level {}",
                    entry.level,
                    level - 1
                ));
            }
            Some(entry) => {
                (entry.has_parent, *child) = (true, entry.id);
                entry.block
            }
        };
        if level <= BLOCK_LEVEL {
            block |= cells << ((index / 2 * 8 + index % 2) << (level - 1));
        }
    }
    line.require_end("the end of the line, after a level and four children")?;
    let id = if level == BLOCK_LEVEL { builder.block(block)? } else { builder.branch(children)? };
    Ok(Entry { level, block, id, has_parent: false })
}
