//! NumPy's `.npy`: a Python dict that describes an array, and then its items. Nothing is ever
//! unpickled.
//!
//! The header is parsed here because the maintained crates for this format, `npyz` and
//! `ndarray-npy`, need a C compiler: both reach `stacker` through `py_literal` and `pest`.

use std::io::Write;

use super::context::ReadContext;
use crate::board::Rect;
use crate::cursor::Cursor;
use crate::error::{Fault, quoted};
use crate::{Board, Edges, Error, Pattern, Result, Warning};

const MAGIC: &[u8] = b"\x93NUMPY";

pub(super) fn at_start(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// A type of item. Its values are compared as bits, so none need be converted.
#[derive(Clone, Copy)]
struct Item {
    bytes: usize,
    is_big_endian: bool,
    /// Any byte but 0 is true, and Pillow writes 255.
    is_bool: bool,
    one: u64,
    /// Zero has a second form among floats.
    minus_zero: u64,
}

impl Item {
    fn named(name: &str) -> Option<Self> {
        let kind = name.strip_prefix(['<', '>', '|', '=']).unwrap_or(name);
        let (bytes, one) = match kind {
            "b1" | "i1" | "u1" => (1, 1),
            "i2" | "u2" => (2, 1),
            "i4" | "u4" => (4, 1),
            "i8" | "u8" => (8, 1),
            "f2" => (2, 0x3C00),
            "f4" => (4, 1_f32.to_bits().into()),
            "f8" => (8, 1_f64.to_bits()),
            _ => return None,
        };
        let minus_zero = if one == 1 { 0 } else { 1 << (8 * bytes - 1) };
        Some(Self {
            bytes,
            is_big_endian: name.starts_with('>'),
            is_bool: kind == "b1",
            one,
            minus_zero,
        })
    }

    fn bits(self, bytes: &[u8]) -> u64 {
        let push = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        match self {
            Self { is_bool: true, .. } => u64::from(bytes[0] != 0),
            Self { is_big_endian: true, .. } => bytes.iter().fold(0, push),
            _ => bytes.iter().rfold(0, push),
        }
    }

    /// For a message about a value that is no cell.
    fn show(self, bits: u64, is_signed: bool) -> String {
        let spare = 64 - 8 * self.bytes;
        match (self.one, self.bytes) {
            (1, _) if is_signed => ((bits << spare) as i64 >> spare).to_string(),
            (1, _) => bits.to_string(),
            (_, 4) => f32::from_bits(bits as u32).to_string(),
            (_, 8) => f64::from_bits(bits).to_string(),
            _ => "neither".into(),
        }
    }
}

#[derive(Default)]
struct Header<'a> {
    kind: Option<&'a str>,
    is_by_columns: Option<bool>,
    shape: Option<Vec<u64>>,
}

fn string<'a>(input: &mut Cursor<'a>, wanted: &str) -> Result<&'a str, Fault> {
    let quote =
        input.peek().filter(|c| "'\"".contains(*c)).ok_or_else(|| input.expected(wanted))?;
    input.bump();
    Ok(input.take_until(quote).rest())
}

fn header(mut input: Cursor<'_>) -> Result<Header<'_>, Fault> {
    const KEYS: &str = "'descr', 'fortran_order' or 'shape'";
    let mut header = Header::default();
    input.require("{", "'{'")?;
    while !input.eat_spaced("}") {
        let (at_key, key) = (input, string(&mut input, KEYS)?);
        input.require(":", "':'")?;
        match key {
            "descr" => {
                header.kind = Some(string(&mut input, "a type of number, and not of record")?)
            }
            "fortran_order" if input.eat("True") => header.is_by_columns = Some(true),
            "fortran_order" if input.eat("False") => header.is_by_columns = Some(false),
            "shape" => {
                input.require("(", "'('")?;
                let shape = header.shape.insert(Vec::new());
                while !input.eat_spaced(")") {
                    shape.push(input.number("a length", u64::MAX)?);
                    // Python 2 marks a long integer.
                    input.eat("L");
                    input.eat_spaced(",");
                }
            }
            _ => return Err(at_key.expected(KEYS)),
        }
        input.eat_spaced(",");
    }
    Ok(header)
}

pub(super) fn read(bytes: &[u8], context: &mut ReadContext<'_>) -> Result<Pattern> {
    let invalid = |why: String| Error::Invalid(format!("this NumPy array {why}"));
    let parts = match bytes[MAGIC.len()..] {
        [1, _, a, b, ref rest @ ..] => rest.split_at_checked(u16::from_le_bytes([a, b]).into()),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => {
            rest.split_at_checked(u32::from_le_bytes([a, b, c, d]) as usize)
        }
        [version @ (0 | 4..=255), ..] => {
            return Err(invalid(format!("is of version {version}; 1 to 3 are read")));
        }
        _ => None,
    };
    let (text, data) = parts.ok_or_else(|| invalid("is cut short in its header".into()))?;
    let text = String::from_utf8_lossy(&text[..text.len().min(u16::MAX.into())]);
    let Header { kind: Some(kind), is_by_columns: Some(is_by_columns), shape: Some(shape) } =
        header(Cursor::new(&text)).map_err(|fault| fault.locate(&text))?
    else {
        return Err(invalid("does not state its descr, fortran_order and shape".into()));
    };
    let &[height, width] = &shape[..] else {
        return Err(invalid(format!(
            "has {} dimensions; a board has two, its rows and columns",
            shape.len()
        )));
    };
    let item = Item::named(kind).ok_or_else(|| {
        let what = if kind.contains('O') {
            "Python objects".into()
        } else {
            format!("the type {}", quoted(kind))
        };
        invalid(format!("holds {what}; save it with .astype('uint8')"))
    })?;
    let needed = Board::checked_rect_u64(width, height, Edges::Dead)?.area() * item.bytes as u64;
    let (width, height) = (width as usize, height as usize);
    if data.len() as u64 != needed {
        let why =
            if (data.len() as u64) < needed { "is cut short" } else { "is followed by more data" };
        return Err(invalid(format!(
            "{why}: its items take {needed} bytes, and there are {}",
            data.len()
        )));
    }

    // A file in column order is read in strips of 64 columns, so that those stay in the cache.
    let (across, down) = if is_by_columns { (height, 1) } else { (1, width) };
    let strip = if is_by_columns { 64 } else { width };
    for (left, y) in (0..width).step_by(strip).flat_map(|left| (0..height).map(move |y| (left, y)))
    {
        for x in left..width.min(left + strip) {
            let bits = item.bits(&data[(x * across + y * down) * item.bytes..][..item.bytes]);
            if (bits != 0) & (bits != item.one) & (bits != item.minus_zero) {
                let value = item.show(bits, kind.contains('i'));
                return Err(invalid(format!(
                    "must hold only 0 and 1, and the value at [{y}, {x}] is {value}"
                )));
            }
            context.live.add(x as i64, y as i64, bits == item.one);
        }
    }
    context.board(width, height)
}

/// What comes before a rectangle's numbers, whose type is `kind` in NumPy's notation.
pub(crate) fn preamble(kind: &str, rect: Rect) -> Vec<u8> {
    let shape = (rect.height, rect.width);
    // The data start at a multiple of 64 bytes.
    let header = format!(
        "{:117}\n",
        format!("{{'descr': '{kind}', 'fortran_order': False, 'shape': {shape:?}, }}")
    );
    [MAGIC, &[1, 0, header.len() as u8, 0], header.as_bytes()].concat()
}

pub(super) fn write(pattern: &Pattern, out: &mut impl Write) -> Result<Vec<Warning>> {
    pattern.require_decided()?;
    let frame = pattern.board_frame()?;
    out.write_all(&preamble("|u1", frame))?;
    frame
        .cells()
        .try_for_each(|(x, y)| out.write_all(&[u8::from(pattern.get(x, y) == Some(true))]))?;
    Ok(pattern.lost_in("a NumPy array"))
}
