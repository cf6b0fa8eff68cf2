//! Boards, and stepping them.

use std::ffi::c_char;
use std::mem::MaybeUninit;

use yester::{Board, Control};

use crate::boundary::{self, Result, YesterStatus, give, given, guard, invalid, text};
use crate::rule::YesterRule;

/// A finite rectangle of cells.
pub struct YesterBoard(pub(crate) Board);

/// What a board is.
#[repr(C)]
pub struct YesterBoardInfo {
    /// Its columns.
    pub width: usize,
    /// Its rows.
    pub height: usize,
    /// Its live cells.
    pub population: u64,
}

/// A board's rows are its caller's bytes, which in 32 bits may be too many.
pub(crate) fn area(width: usize, height: usize) -> usize {
    width.saturating_mul(height)
}

fn rows(cells: &[u8], width: usize) -> Vec<&[u8]> {
    cells.chunks(width.max(1)).collect()
}

fn rows_mut(cells: &mut [u8], width: usize) -> Vec<&mut [u8]> {
    cells.chunks_mut(width.max(1)).collect()
}

fn control(threads: u32) -> Result<Control<'static>> {
    match threads {
        0 => Err(invalid("a step takes at least 1 thread, which is the caller's own")),
        _ => Ok(Control::new().threads(threads as usize)),
    }
}

/// Steps your own cells in place. Beyond them the `edges` are "dead", "live" or "wrap". With 1 for
/// `threads`, all is done on the caller's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_step(
    cells: *mut u8,
    room: usize,
    width: usize,
    height: usize,
    edges: *const c_char,
    rule: Option<&YesterRule>,
    generations: u64,
    threads: u32,
) -> YesterStatus {
    guard(|| {
        let cells = unsafe { boundary::cells_mut(cells, (room, area(width, height)), false) }?;
        let (mut rows, edges) = (rows_mut(cells, width), unsafe { text(edges, "edges") }?.parse()?);
        let mut board = Board::from_rows(&rows, edges)?;
        board.step_with(&given(rule, "the rule")?.rule, generations, &control(threads)?)?;
        Ok(board.copy_to_rows(&mut rows)?)
    })
}

/// Makes a board of dead cells, with `edges` as for `yester_step`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_board_new(
    width: usize,
    height: usize,
    edges: *const c_char,
    board: Option<&mut MaybeUninit<Box<YesterBoard>>>,
) -> YesterStatus {
    give(board, || {
        let edges = unsafe { text(edges, "edges") }?.parse()?;
        Ok(Box::new(YesterBoard(Board::new(width, height, edges)?)))
    })
}

/// Frees a board.
#[unsafe(no_mangle)]
pub extern "C" fn yester_board_free(board: Option<Box<YesterBoard>>) {
    drop(board);
}

/// Describes a board.
#[unsafe(no_mangle)]
pub extern "C" fn yester_board_info(
    board: Option<&YesterBoard>,
    info: Option<&mut MaybeUninit<YesterBoardInfo>>,
) -> YesterStatus {
    give(info, || {
        let board = &given(board, "the board")?.0;
        Ok(YesterBoardInfo {
            width: board.width(),
            height: board.height(),
            population: board.population(),
        })
    })
}

/// Whether a cell is alive. Off the board, the edges decide.
#[unsafe(no_mangle)]
pub extern "C" fn yester_board_get(
    board: Option<&YesterBoard>,
    x: i64,
    y: i64,
    is_alive: Option<&mut MaybeUninit<bool>>,
) -> YesterStatus {
    give(is_alive, || Ok(given(board, "the board")?.0.get(x, y)))
}

/// Sets a cell, which must be on the board.
#[unsafe(no_mangle)]
pub extern "C" fn yester_board_set(
    board: Option<&mut YesterBoard>,
    x: i64,
    y: i64,
    is_alive: bool,
) -> YesterStatus {
    guard(|| {
        let board = &mut given(board, "the board")?.0;
        let (width, height) = (board.width() as i64, board.height() as i64);
        if !(0..width).contains(&x) || !(0..height).contains(&y) {
            return Err(invalid(format!("cell {x},{y} is off the board of {width}x{height}")));
        }
        board.set(x, y, is_alive);
        Ok(())
    })
}

/// Copies all its cells to a buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_board_get_cells(
    board: Option<&YesterBoard>,
    cells: *mut u8,
    room: usize,
) -> YesterStatus {
    guard(|| {
        let board = &given(board, "the board")?.0;
        let needed = area(board.width(), board.height());
        let cells = unsafe { boundary::cells_mut(cells, (room, needed), true) }?;
        Ok(board.copy_to_rows(&mut rows_mut(cells, board.width()))?)
    })
}

/// Sets all its cells from a buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_board_set_cells(
    board: Option<&mut YesterBoard>,
    cells: *const u8,
    room: usize,
) -> YesterStatus {
    guard(|| {
        let board = &mut given(board, "the board")?.0;
        let cells = unsafe { boundary::cells(cells, room, area(board.width(), board.height())) }?;
        *board = Board::from_rows(&rows(cells, board.width()), board.edges())?;
        Ok(())
    })
}

/// Makes each cell alive with a chance from 0 to 1. A seed gives the same cells on every platform.
#[unsafe(no_mangle)]
pub extern "C" fn yester_board_fill_random(
    board: Option<&mut YesterBoard>,
    density: f64,
    seed: u64,
) -> YesterStatus {
    guard(|| Ok(given(board, "the board")?.0.fill_random(density, seed)?))
}

/// Steps a board. With 1 for `threads`, all is done on the caller's.
#[unsafe(no_mangle)]
pub extern "C" fn yester_board_step(
    board: Option<&mut YesterBoard>,
    rule: Option<&YesterRule>,
    generations: u64,
    threads: u32,
) -> YesterStatus {
    guard(|| {
        let (board, rule) = (given(board, "the board")?, given(rule, "the rule")?);
        Ok(board.0.step_with(&rule.rule, generations, &control(threads)?)?)
    })
}

/// Whether one cell of a board would be alive after a step, under any rule.
#[unsafe(no_mangle)]
pub extern "C" fn yester_board_next_state(
    board: Option<&YesterBoard>,
    rule: Option<&YesterRule>,
    x: i64,
    y: i64,
    is_alive_next: Option<&mut MaybeUninit<bool>>,
) -> YesterStatus {
    give(is_alive_next, || {
        Ok(given(rule, "the rule")?.rule.next_cell(&given(board, "the board")?.0, x, y))
    })
}
