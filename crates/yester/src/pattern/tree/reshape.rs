//! New trees from old ones. Each node is worked on once, however often it occurs.

use rustc_hash::FxHashMap;

use super::builder::four_of;
use super::{BLOCK_LEVEL, Block, Builder, Corner, EMPTY, Id, Node, Square, Tree};
use crate::Result;
use crate::board::Rect;

/// A bit in the first column of each row of a block.
const COLUMN: Block = 0x0101_0101_0101_0101;

/// The reflections of which every turn and flip is made.
#[derive(Clone, Copy)]
pub(in crate::pattern) enum Reflection {
    /// Column `x` becomes `-1 - x`.
    Columns,
    /// Row `y` becomes `-1 - y`.
    Rows,
    /// Rows become columns.
    Swap,
}

impl Reflection {
    fn of_block(self, block: Block) -> Block {
        match self {
            Self::Columns => block.reverse_bits().swap_bytes(),
            Self::Rows => block.swap_bytes(),
            // The product gathers one column's bits in the top byte.
            Self::Swap => (0..8).fold(0, |swapped, x| {
                swapped | (block >> x & COLUMN).wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * x)
            }),
        }
    }

    fn of_quadrants(self, [a, b, c, d]: [Id; 4]) -> [Id; 4] {
        match self {
            Self::Columns => [b, a, d, c],
            Self::Rows => [c, d, a, b],
            Self::Swap => [a, c, b, d],
        }
    }

    pub(in crate::pattern) fn of_rect(self, rect: Rect) -> Rect {
        match self {
            Self::Columns => Rect { x: -rect.right(), ..rect },
            Self::Rows => Rect { y: -rect.bottom(), ..rect },
            Self::Swap => Rect::new(rect.y, rect.x, rect.height, rect.width),
        }
    }
}

impl Square {
    pub(crate) fn middle(self) -> Corner {
        self.quadrant(3, EMPTY).corner
    }
}

impl Tree {
    /// The tree reflected, and then moved.
    pub(in crate::pattern) fn reflected(
        &self,
        reflection: Reflection,
        (dx, dy): (i64, i64),
    ) -> Result<Option<Self>> {
        let mut builder = Builder::new();
        let root = builder.copy(self, Some(reflection))?;
        let (x, y) = match (reflection, self.root().middle()) {
            (Reflection::Columns, (x, y)) => (-x, y),
            (Reflection::Rows, (x, y)) => (x, -y),
            (Reflection::Swap, (x, y)) => (y, x),
        };
        builder.finish(root, self.level, (x + i128::from(dx), y + i128::from(dy)))
    }

    pub(in crate::pattern) fn cropped(&self, rect: Rect) -> Result<Option<Self>> {
        let mut builder = Builder::new();
        let root = Square { id: builder.copy(self, None)?, ..self.root() };
        let cropped = builder.crop(root, rect, &mut FxHashMap::default())?;
        builder.finish(cropped, self.level, root.middle())
    }

    /// Each block of the result is `merge` of the two trees' blocks. That of two empty ones is empty.
    pub(in crate::pattern) fn merged(
        &self,
        other: &Self,
        merge: &impl Fn(Block, Block) -> Block,
    ) -> Result<Option<Self>> {
        // The common square has the middle of this tree's root, so that this tree's nodes need no
        // shifting.
        let (both, mut builder) = (self.bounds().union(other.bounds()), Builder::new());
        let square = enclosing(both, self.root().middle(), self.level);
        let pair = (builder.place(self, square)?, builder.place(other, square)?);
        let merged = builder.merge(pair, square.level, merge, &mut FxHashMap::default())?;
        builder.finish(merged, square.level, square.middle())
    }

    /// The nodes of the same cells under a root whose fourth quadrant starts at `middle`, and its level.
    /// It is just large enough for `rect`, which must enclose them.
    pub(in crate::pattern) fn nodes_around(
        &self,
        middle: Corner,
        rect: Rect,
    ) -> Result<(Vec<Node>, u32)> {
        let mut builder = Builder::new();
        let square = enclosing(rect, middle, BLOCK_LEVEL + 1);
        let root = builder.place(self, square)?;
        Ok((builder.into_parts_of(root), square.level))
    }
}

/// The smallest square with this middle, and of this level or more, that encloses `rect`.
fn enclosing(rect: Rect, (x, y): Corner, level: u32) -> Square {
    let reach =
        |middle: i128, from: i64, to: i64| (middle - i128::from(from)).max(i128::from(to) - middle);
    let reach = reach(x, rect.x, rect.right()).max(reach(y, rect.y, rect.bottom())) as u128;
    let level = level.max(reach.next_power_of_two().ilog2() + 1);
    Square { id: EMPTY, level, corner: (x - (1 << (level - 1)), y - (1 << (level - 1))) }
}

impl Builder {
    /// Adds a tree's nodes, and gives its root.
    fn copy(&mut self, tree: &Tree, reflection: Option<Reflection>) -> Result<Id> {
        let mut copies = Vec::with_capacity(tree.nodes.len());
        for node in tree.nodes() {
            copies.push(match *node {
                Node::Block(block) => {
                    self.block(reflection.map_or(block, |it| it.of_block(block)))?
                }
                Node::Branch(children) => {
                    let children = children.map(|id| copies[id as usize]);
                    self.branch(reflection.map_or(children, |it| it.of_quadrants(children)))?
                }
            });
        }
        Ok(copies[tree.root().id as usize])
    }

    /// The node for the cells of `tree` that lie in `square`, which need not be aligned with its
    /// nodes.
    fn place(&mut self, tree: &Tree, square: Square) -> Result<Id> {
        let mut root = self.copy(tree, None)?;
        for _ in tree.level..square.level {
            root = self.branch([root, EMPTY, EMPTY, EMPTY])?;
        }
        let depth = tree.level.saturating_sub(square.level);
        let (x, y) = (square.corner.0 - tree.corner.0, square.corner.1 - tree.corner.1);
        // The four of the tree's own squares that it overlaps.
        let four = [0, 1, 2, 3].map(|index| {
            let (column, row) = ((x >> square.level) + index % 2, (y >> square.level) + index / 2);
            let top = if (column | row) >> depth == 0 { root } else { EMPTY };
            (0..depth).rev().fold(top, |id, bit| {
                self.children(id)[((row >> bit & 1) * 2 + (column >> bit & 1)) as usize]
            })
        });
        self.offset_square(four, square.level, (x, y), &mut FxHashMap::default())
    }

    /// Given four adjacent squares, the square of the same size that starts at `offset`, modulo
    /// their side, within the first.
    fn offset_square(
        &mut self,
        four: [Id; 4],
        level: u32,
        offset: Corner,
        known: &mut FxHashMap<[Id; 4], Id>,
    ) -> Result<Id> {
        let (x, y) = (offset.0 & ((1 << level) - 1), offset.1 & ((1 << level) - 1));
        if (x, y) == (0, 0) || four == [EMPTY; 4] {
            return Ok(four[0]);
        }
        if level == BLOCK_LEVEL {
            let [a, b, c, d] = four.map(|id| self.cells(id));
            let kept = COLUMN * (0xFF >> x);
            let across = |west: Block, east: Block| west >> x & kept | east << (8 - x) & !kept;
            let both = u128::from(across(c, d)) << 64 | u128::from(across(a, b));
            return self.block((both >> (8 * y)) as Block);
        }
        if let Some(&id) = known.get(&four) {
            return Ok(id);
        }
        let (all, mut children) = (self.sixteenths(four), [EMPTY; 4]);
        let (column, row) = ((x >> (level - 1)) as usize, (y >> (level - 1)) as usize);
        for (index, child) in children.iter_mut().enumerate() {
            let four = four_of(&all, column + index % 2, row + index / 2);
            *child = self.offset_square(four, level - 1, offset, known)?;
        }
        let id = self.branch(children)?;
        known.insert(four, id);
        Ok(id)
    }

    fn crop(
        &mut self,
        square: Square,
        rect: Rect,
        known: &mut FxHashMap<(Id, [u64; 4]), Id>,
    ) -> Result<Id> {
        let ((x, y), side) = (square.corner, 1_u64 << square.level);
        let within = |at: i64, from: i128| (i128::from(at) - from).clamp(0, side.into()) as u64;
        let kept @ [left, right, top, bottom] = [
            within(rect.x, x),
            within(rect.right(), x),
            within(rect.y, y),
            within(rect.bottom(), y),
        ];
        if square.id == EMPTY || left == right || top == bottom {
            return Ok(EMPTY);
        }
        if kept == [0, side, 0, side] {
            return Ok(square.id);
        }
        if square.level == BLOCK_LEVEL {
            let rows =
                (top..bottom).fold(0, |rows, y| rows | ((1 << right) - (1 << left)) << (8 * y));
            return self.block(self.cells(square.id) & rows);
        }
        if let Some(&id) = known.get(&(square.id, kept)) {
            return Ok(id);
        }
        let mut children = self.children(square.id);
        for (index, child) in children.iter_mut().enumerate() {
            *child = self.crop(square.quadrant(index, *child), rect, known)?;
        }
        let id = self.branch(children)?;
        known.insert((square.id, kept), id);
        Ok(id)
    }

    fn merge(
        &mut self,
        pair: (Id, Id),
        level: u32,
        merge: &impl Fn(Block, Block) -> Block,
        known: &mut FxHashMap<(Id, Id), Id>,
    ) -> Result<Id> {
        if pair == (EMPTY, EMPTY) {
            return Ok(EMPTY);
        }
        if level == BLOCK_LEVEL {
            return self.block(merge(self.cells(pair.0), self.cells(pair.1)));
        }
        if let Some(&id) = known.get(&pair) {
            return Ok(id);
        }
        let mut children = self.children(pair.0);
        for (child, other) in children.iter_mut().zip(self.children(pair.1)) {
            *child = self.merge((*child, other), level - 1, merge, known)?;
        }
        let id = self.branch(children)?;
        known.insert(pair, id);
        Ok(id)
    }
}
