//! Telling a text's format from its content.

use super::reading::Failure;
use super::{Format, apgcode, art, life, macrocell, pbm, plaintext, rle, rows, sheet};
use crate::cursor::Cursor;
use crate::error::Fault;
use crate::pattern::signature::refuse_foreign;
use crate::{Error, Result};

const KNOWN: &str = "yester reads RLE, plaintext, macrocell, Life 1.05 and 1.06, apgcodes, lists \
                     of rows such as [[0,1],[1,0]], CSV, ASCII art, .npy and images";
pub(super) fn text_format(content: Cursor<'_>) -> Result<Format, Failure> {
    let start = content.trim();
    if start.is_done() {
        return Err(Error::Invalid(format!("the file is empty; {KNOWN}")).into());
    }
    refuse_foreign(start.rest().as_bytes())?;
    let mut data = start;
    while data.eat("#") {
        data.take_until('\n');
        data.skip_spaces();
    }
    Ok(if macrocell::at_start(start) {
        Format::Macrocell
    } else if pbm::at_start(start.rest().as_bytes()) {
        Format::Pbm
    } else if let Some(version) = life::version(start) {
        version
    } else if rle::at_header(data) {
        Format::Rle
    } else if data.rest().starts_with('!') {
        Format::Plaintext
    } else if apgcode::at_start(data) {
        Format::Apgcode
    } else if rows::at_start(data) {
        Format::Rows
    } else if life::is_all_blocks(start) {
        Format::Life105
    } else if data.lines().any(rle::at_header) || rle::at_body(data) {
        // A greeting, or the heading of a forum's box for code, may come before the header.
        Format::Rle
    } else if let Some(format) = sheet::format(content) {
        format
    } else if plaintext::has_late_comment(content) {
        Format::Plaintext
    } else if art::is_mostly_drawn(content) {
        Format::AsciiArt
    } else {
        return Err(unrecognised(data).into());
    })
}

fn unrecognised(data: Cursor<'_>) -> Fault {
    let is_tag = |c: char| matches!(c, 'b' | 'o' | '0'..='9') || c.is_whitespace();
    match data.rest() {
        "" => data.fault_here("there are only comments, and no cells"),
        text if text.chars().all(is_tag) => data.fault_here(
            "this could be one row of RLE, or a picture in 'b' and 'o'; end RLE with '!', or draw \
             dead cells as '.'",
        ),
        _ => {
            // If the text starts as a drawing, the fault is where that ends.
            let stray = data.lines().find(|&line| !art::is_all_drawn(line)).unwrap_or(data);
            stray.fault_here(format!("format not recognised; {KNOWN}"))
        }
    }
}
