//! A formula as DIMACS, with comments that say which variables are the start.

use std::io::Write;

use super::{Extent, Formula};
use crate::board::Rect;
use crate::reverse::memory::Memory;
use crate::{Cancel, Result};

pub(in crate::reverse) fn write_dimacs(formula: &Formula, writer: &mut dyn Write) -> Result<()> {
    let (cnf, start) = formula.build(Memory::FULL.for_formula(), &Cancel::new())?;
    let Formula { problem, steps, extent, encoding, .. } = formula;
    let place = |Rect { x, y, width, height }| format!("{width}x{height} cells at {x},{y}");
    let scope = match *extent {
        Extent::Box(rect) => format!("every generation lies within the {}", place(rect)),
        Extent::Cone(rect) => format!("only the target's {} are checked", place(rect)),
    };
    let state = |is_alive| if is_alive { "alive" } else { "dead" };
    let first = start.marks.first().map_or(1, |mark| mark.number());
    write!(
        writer,
        "c yester: a start{} at depth {steps}, under {} with {} edges, in the {encoding} encoding\n\
         c {scope}\n\
         c the start is the {}, row by row from variable {first}; true is {}\n",
        problem.wording(),
        problem.target.rule,
        problem.target.edges,
        place(start.rect),
        state(!start.background.usual),
    )?;
    if let Some(choice) = start.background.choice() {
        let (number, other) = (choice.number(), state(!start.background.usual));
        writeln!(writer, "c variable {number} is true if the plane around the start is {other}")?;
    }
    Ok(cnf.write_dimacs(writer)?)
}
