//! The layout of a QR code of one version, and the codewords that spell a message in it.

use std::ops::RangeInclusive;

use qrcode::bits::Bits;
use qrcode::canvas::{Canvas, MaskPattern, Module};
use qrcode::types::QrResult;
use qrcode::{EcLevel, Version, ec};

use crate::board::{Grid, Rect};

pub(super) const VERSIONS: RangeInclusive<i16> = 1..=40;
/// Two check words free only one codeword, where two words of padding free two.
const LEVEL: EcLevel = EcLevel::L;
pub(super) const MASKS: [MaskPattern; 8] = [
    MaskPattern::Checkerboard,
    MaskPattern::HorizontalLines,
    MaskPattern::VerticalLines,
    MaskPattern::DiagonalLines,
    MaskPattern::LargeCheckerboard,
    MaskPattern::Fields,
    MaskPattern::Diamonds,
    MaskPattern::Meadow,
];
const TERMINATOR_BITS: usize = 4;
const ECI_UTF_8: u32 = 26;

/// Codewords that are corrected together.
pub(super) struct Block {
    /// Their places in the sequence: the data, and then the checks.
    pub(super) words: Vec<usize>,
    pub(super) checks: usize,
    /// How many of its first bits the message takes. A reader ignores the data after them.
    pub(super) message_bits: usize,
    /// How many wrong codewords a reader corrects.
    pub(super) tolerance: usize,
}

pub(super) struct Symbol {
    version: Version,
    /// The sequence of codewords, with the usual padding.
    pub(super) words: Vec<u8>,
    pub(super) blocks: Vec<Block>,
    /// The module of each bit of the sequence, highest first; and then a few that mean nothing.
    pub(super) places: Vec<(i64, i64)>,
}

impl Symbol {
    /// Unless the message does not fit.
    pub(super) fn new(message: &str, version: i16) -> Option<Self> {
        Self::encode(message, Version::Normal(version)).ok()
    }

    fn encode(message: &str, version: Version) -> QrResult<Self> {
        let mut bits = Bits::new(version);
        // The crate's own choice of modes would take some UTF-8 for Kanji.
        if message.is_ascii() {
            bits.push_optimal_data(message.as_bytes())?;
        } else {
            bits.push_eci_designator(ECI_UTF_8)?;
            bits.push_byte_data(message.as_bytes())?;
        }
        let mut message_bits = bits.len() + TERMINATOR_BITS;
        bits.push_terminator(LEVEL)?;
        let plain = bits.into_bytes();
        let (data, checks) = ec::construct_codewords(&plain, version, LEVEL)?;

        // The blocks are interleaved, so the second codeword of the first comes after one of each.
        let mut marked = vec![0; plain.len()];
        marked[1] = 1;
        let marked = ec::construct_codewords(&marked, version, LEVEL)?.0;
        let count = marked.iter().position(|&word| word == 1).unwrap_or(1);
        let (shortest, short_count) = (data.len() / count, count - data.len() % count);
        let tolerance = ec::max_allowed_errors(version, LEVEL)? / count;
        let block = |index: usize| {
            let mut words: Vec<_> = (0..shortest).map(|at| at * count + index).collect();
            words.extend(index.checked_sub(short_count).map(|long| shortest * count + long));
            let own_bits = message_bits.min(8 * words.len());
            message_bits -= own_bits;
            words.extend((data.len() + index..data.len() + checks.len()).step_by(count));
            Block { words, checks: checks.len() / count, message_bits: own_bits, tolerance }
        };
        let blocks = (0..count).map(block).collect();
        Ok(Self { version, words: [data, checks].concat(), blocks, places: places(version) })
    }

    /// In modules.
    pub(super) fn side(&self) -> i64 {
        self.version.width().into()
    }

    /// The dark modules, with `words` under `mask`.
    pub(super) fn draw(&self, words: &[u8], mask: MaskPattern) -> Grid {
        let mut canvas = self.unmasked(words);
        canvas.apply_mask(mask);
        self.dark_modules(&canvas)
    }

    /// The same as any other program would draw it.
    pub(super) fn draw_plain(&self) -> Grid {
        self.dark_modules(&self.unmasked(&self.words).apply_best_mask())
    }

    fn unmasked(&self, words: &[u8]) -> Canvas {
        let mut canvas = Canvas::new(self.version, LEVEL);
        canvas.draw_all_functional_patterns();
        canvas.draw_data(words, &[]);
        canvas
    }

    fn dark_modules(&self, canvas: &Canvas) -> Grid {
        let is_dark = |x, y| canvas.get(x as i16, y as i16).is_dark();
        Grid::from_fn(Rect::new(0, 0, self.side(), self.side()), is_dark)
            .expect("a symbol is small")
    }

    /// The modules of one codeword, its highest bit first.
    pub(super) fn modules(&self, word: usize) -> &[(i64, i64)] {
        &self.places[8 * word..][..8]
    }
}

/// The sequence winds up and down in columns two wide, from the right, around the fixed patterns.
fn places(version: Version) -> Vec<(i64, i64)> {
    const TIMING_COLUMN: i16 = 6;
    let mut canvas = Canvas::new(version, LEVEL);
    canvas.draw_all_functional_patterns();
    let side = version.width();
    let columns: Vec<_> = (0..side).rev().filter(|&x| x != TIMING_COLUMN).collect();
    let mut places = Vec::new();
    for (index, pair) in columns.chunks(2).enumerate() {
        for y in (0..side).map(|step| if index % 2 == 0 { side - 1 - step } else { step }) {
            let open = pair.iter().filter(|&&x| canvas.get(x, y) == Module::Empty);
            places.extend(open.map(|&x| (x.into(), y.into())));
        }
    }
    places
}
