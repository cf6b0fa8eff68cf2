//! From lines to a tree, without ever spelling out its cells.

use super::MIDDLE;
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::pattern::extension::Extension;
use crate::pattern::reader::Failure;
use crate::pattern::tree::{BLOCK_LEVEL, Block, Builder, EMPTY, Id};
use crate::pattern::{Cells, golly};
use crate::{Pattern, Result, Rule, RuleSpec, Warning};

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

pub(in crate::pattern) fn read(
    mut input: Cursor<'_>,
    replacement: Option<&Rule>,
    warnings: &mut Vec<Warning>,
) -> Result<Pattern, Failure> {
    input.take_until('\n');
    let (mut spec, mut extension) = (RuleSpec::default(), Extension::default());
    let (mut name, mut comments) = (None, Vec::new());
    let (mut builder, mut entries) = (Builder::new(), Vec::new());
    while !input.is_done() {
        let mut line = input.take_until('\n').trim();
        if line.eat("#") {
            let whole = line.rest();
            let kind = line.bump().filter(|_| line.peek().is_none_or(char::is_whitespace));
            let text = line.rest().strip_prefix(' ').unwrap_or(line.rest());
            match kind {
                Some('R') => spec = RuleSpec::parse(line.trim(), replacement)?,
                Some('G') => {}
                Some('N') if name.is_none() => name = Some(text.trim().to_owned()),
                Some('C') if Extension::matches(text) => extension.read(line)?,
                Some('C' | 'D' | 'N' | 'O') => comments.push(text.to_owned()),
                _ => comments.push(whole.trim().to_owned()),
            }
        } else if line.at_digit() {
            let entry = branch(line, &mut entries, &mut builder)?;
            entries.push(entry);
        } else if !line.is_done() {
            let block = leaf(line)?;
            let id = builder.block(block)?;
            entries.push(Entry { level: BLOCK_LEVEL, block, id, has_parent: false });
        }
    }

    let tree = match entries.pop() {
        None => None,
        Some(Entry { level: level @ ..BLOCK_LEVEL, block, .. }) => {
            let centred = builder.block(block << (9 * (4 - (1 << (level - 1)))))?;
            builder.finish(centred, BLOCK_LEVEL, MIDDLE)?
        }
        Some(root) => builder.finish(root.id, root.level, MIDDLE)?,
    };
    warnings.append(&mut spec.warnings);
    if entries.iter().any(|entry| !entry.has_parent) {
        let text = "some nodes are no part of the last, so the file may be cut short";
        warnings.push(Warning(text.into()));
    }
    if replacement.is_none() && !extension.background {
        warnings.extend(golly::holes_warning(&spec.rule));
    }
    // The nodes hold the cells that differ from the background, so there is nothing to flip.
    let background = std::mem::take(&mut extension.background);
    let pattern = Pattern { name, comments, background, ..Pattern::around(Cells::of_tree(tree)?) };
    if background && spec.size.is_some() {
        return Err(crate::Error::Invalid(
            "a board has no background; only the open plane does".into(),
        )
        .into());
    }
    // The rule in a comment is for one that `#R` cannot express, and `#R` then has it too.
    extension.rule = None;
    Ok(extension.apply(pattern.under(spec)?)?)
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
            _ if level == 1 && number == 1 => 1,
            _ if level == 1 => {
                return fault("multi-state cells; yester reads two states, 0 and 1".into());
            }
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
