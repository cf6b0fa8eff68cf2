//! Many generations as one array.

use crate::board::Rect;
use crate::forward::{Evolution, SampleTimes};
use crate::{Control, Edges, Error, Pattern, Result};

/// The most cells in all generations together, and the most generations.
const MAX_CELLS: u64 = 1 << 33;
const MAX_COUNT: u64 = 1 << 24;

/// The generations of a pattern within one rectangle, with a byte for each cell.
///
/// ```
/// use yester::Control;
/// use yester::session::Stack;
///
/// let stack = Stack::new(&"3o!".parse()?, 1, 1, None, &Control::new())?;
/// assert_eq!((stack.shape, stack.position), ([2, 3, 3], (0, -1)));
/// assert_eq!(stack.cells[9..], [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// # Ok::<(), yester::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stack {
    /// The generations, the rows and the columns.
    pub shape: [usize; 3],
    /// The rectangle's top-left cell.
    pub position: (i64, i64),
    /// 1 for a live cell and 0 for a dead one: row by row, one generation after another.
    pub cells: Vec<u8>,
}

impl Stack {
    /// `start`, and `every` so many of the `generations` after it, and the last.
    ///
    /// The `window` is a top-left cell, a width and a height. By default it is the board or, on the
    /// open plane, what holds every cell of these generations. Fails past 2^33 cells in all.
    pub fn new(
        start: &Pattern,
        generations: u64,
        every: u64,
        window: Option<(i64, i64, u64, u64)>,
        control: &Control<'_>,
    ) -> Result<Self> {
        let times = SampleTimes::new(generations, every)?;
        let count = times.count().saturating_add(1);
        let each = |visit: &mut dyn FnMut(&Pattern) -> Result<()>| {
            let (mut evolution, quiet) = (Evolution::new(start)?, control.silent());
            visit(start)?;
            times.strides().try_for_each(|(from, to)| {
                evolution.step(to - from, &quiet)?;
                visit(&evolution.to_pattern()?)
            })
        };
        let mut rect = match window {
            Some((x, y, width, height)) => Rect::on_plane(x, y, width, height)?,
            None if start.edges == Edges::Open => Rect::default(),
            None => start.frame,
        };
        if window.is_none() && start.edges == Edges::Open {
            each(&mut |pattern| {
                rect = rect.union(pattern.bounds());
                bytes(count, rect).map(drop)
            })?;
        }
        let mut cells = Vec::new();
        let no_room = |_| Error::TooLarge("these generations do not fit in memory".into());
        cells.try_reserve_exact(bytes(count, rect)?).map_err(no_room)?;
        each(&mut |pattern| {
            let (grid, is_inside) = (pattern.cells.reframed(rect)?, pattern.frame.encloses(rect));
            // Beyond a board, its edges say what a cell is.
            let is_alive = |(x, y)| match is_inside || pattern.edges == Edges::Open {
                true => grid.get(x, y) != pattern.background,
                false => pattern.get(x, y) == Some(true),
            };
            cells.extend(rect.cells().map(is_alive).map(u8::from));
            control.cancel.check()
        })?;
        let shape = [count as usize, rect.height as usize, rect.width as usize];
        Ok(Self { shape, position: (rect.x, rect.y), cells })
    }
}

fn bytes(count: u64, rect: Rect) -> Result<usize> {
    let cells =
        Some(count.saturating_mul(rect.area())).filter(|&it| it <= MAX_CELLS && count <= MAX_COUNT);
    cells.and_then(|cells| cells.try_into().ok()).ok_or_else(|| {
        Error::TooLarge(format!(
            "{count} generations of {}x{} cells are too many: the limit is 2^33 cells in all, and \
             2^24 generations",
            rect.width, rect.height
        ))
    })
}
