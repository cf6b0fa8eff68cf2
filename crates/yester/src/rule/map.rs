//! MAP: the whole truth table in base64. It is the only way to tell Golly about
//! [`Neighbourhood::Hexagonal`].

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};

use super::table::{Table, bit};
use super::{Neighbourhood, Rule};
use crate::cursor::Cursor;
use crate::error::Fault;

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, NO_PAD.with_decode_allow_trailing_bits(true));

/// One of the three sizes of table.
struct Form {
    shape: Neighbourhood,
    characters: usize,
    /// The cells that make an index, from its highest bit.
    cells: &'static [(i64, i64)],
}

const FORMS: [Form; 3] = [
    Form {
        shape: Neighbourhood::Moore,
        characters: 86,
        cells: &[(-1, -1), (0, -1), (1, -1), (-1, 0), (0, 0), (1, 0), (-1, 1), (0, 1), (1, 1)],
    },
    // Golly really does put the bottom row first in this one.
    Form {
        shape: Neighbourhood::GollyHexagonal,
        characters: 22,
        cells: &[(0, 1), (1, 1), (-1, 0), (0, 0), (1, 0), (-1, -1), (0, -1)],
    },
    Form {
        shape: Neighbourhood::VonNeumann,
        characters: 6,
        cells: &[(0, -1), (-1, 0), (0, 0), (1, 0), (0, 1)],
    },
];

impl Form {
    fn of(payload: &str) -> Option<&'static Self> {
        FORMS.iter().find(|form| form.characters == payload.trim_end_matches('=').len())
    }

    /// A block's byte in the table, and its bit there.
    fn place(&self, block: usize) -> (usize, u8) {
        let live = self.cells.iter().map(|&(dx, dy)| usize::from(block & bit(dx, dy) != 0));
        let index = live.fold(0, |index, is_live| 2 * index + is_live);
        (index / 8, 0x80 >> (index % 8))
    }
}

/// Whether the text is `MAP` and a payload of a right length, whatever letters that ends in.
pub(super) fn is_whole(mut input: Cursor<'_>) -> bool {
    input.eat("MAP") && Form::of(input.rest()).is_some()
}

pub(super) fn parse(mut input: Cursor<'_>) -> Result<Rule, Fault> {
    input.eat("MAP");
    let span = input.span();
    let payload = input.take_while(|c| c.is_ascii_alphanumeric() || matches!(c, '+' | '/'));
    input.take_while(|c| c == '=');
    input.require_end("base64: letters, digits, '+' and '/'")?;
    let Some((form, bytes)) = Form::of(payload).zip(BASE64.decode(payload).ok()) else {
        let message = format!(
            "MAP is followed by 86 characters of base64, or 22 for a hexagon, or 6 for von \
             Neumann; here there are {}",
            payload.len()
        );
        return Err(Fault::new(span, message));
    };
    Ok(Rule::from_table(Table::new(|block| {
        let (byte, bit) = form.place(block);
        bytes[byte] & bit != 0
    })))
}

pub(super) fn print(rule: &Rule) -> Option<String> {
    let table = rule.to_table()?;
    let form = FORMS.iter().find(|form| form.shape == rule.neighbourhood).unwrap_or(&FORMS[0]);
    let mut bytes = vec![0; 1 << (form.cells.len() - 3)];
    for block in (0..super::table::BLOCKS).filter(|&block| table.get(block)) {
        let (byte, bit) = form.place(block);
        bytes[byte] |= bit;
    }
    Some(format!("MAP{}", BASE64.encode(bytes)))
}
