//! What must hold for any bytes: they are read or refused, and what is read survives a conversion.

use libfuzzer_sys::Corpus;
use yester::{Edges, Format, Pattern, Reader, Rule};

/// A few bytes can ask for a gigabyte of cells, which is allowed, but slow.
const MAX_DIGITS: usize = 5;
/// Longer numbers are past most limits, and so quick again.
const MIN_HUGE_DIGITS: usize = 11;
const MAX_CELLS: u64 = 1 << 12;

/// Reads the bytes. Those that start or turn out as another format are not kept.
pub fn check(bytes: &[u8], start: &[u8], formats: &[Format]) -> Corpus {
    let mut numbers = bytes.split(|byte| !byte.is_ascii_digit() && !byte.is_ascii_whitespace());
    let is_slow = |number: &[u8]| {
        let digits = number.iter().filter(|it| it.is_ascii_digit()).skip_while(|it| **it == b'0');
        (MAX_DIGITS + 1..MIN_HUGE_DIGITS).contains(&digits.count())
    };
    let may_be_rle =
        formats == [Format::Rle] || (bytes.contains(&b'$') && formats != [Format::Macrocell]);
    if !bytes.starts_with(start) || (may_be_rle && numbers.any(is_slow)) {
        return Corpus::Reject;
    }
    match Reader::new().read(bytes) {
        Err(error) => assert!(!error.to_string().contains(['\x1B', '\r'])),
        Ok(loaded) if formats.contains(&loaded.format) => convert(&loaded.pattern),
        Ok(_) => return Corpus::Reject,
    }
    Corpus::Keep
}

fn convert(pattern: &Pattern) {
    let is_small = pattern.width().max(1).saturating_mul(pattern.height().max(1)) <= MAX_CELLS;
    if pattern.population() > MAX_CELLS.into()
        || (!is_small && (pattern.background() || !pattern.is_decided()))
    {
        return;
    }
    let spelt = [Format::Plaintext, Format::Pbm].into_iter().filter(|_| is_small);
    for format in [Format::Rle, Format::Macrocell, Format::Life106].into_iter().chain(spelt) {
        let mut bytes = Vec::new();
        if pattern.write(format, &mut bytes).is_err() {
            assert!(!pattern.is_decided() || pattern.background(), "{format:?} was refused");
            continue;
        }
        let back = Reader::new().read(&bytes).unwrap().pattern;
        assert!(back.cells().eq(pattern.cells()), "{format:?}");
        assert_eq!((back.edges(), back.background()), (pattern.edges(), pattern.background()));
        assert!(back.rule() == pattern.rule() || act_alike(back.rule(), pattern.rule()));
        assert!(
            pattern.edges() == Edges::Open
                || (back.width(), back.height()) == (pattern.width(), pattern.height())
        );
    }
}

/// Whether two rules of radius 1 have the same table.
pub fn act_alike(a: &Rule, b: &Rule) -> bool {
    let table = |rule: &Rule| {
        Rule::from_fn(|block| rule.next_state(|dx, dy| block[(dy + 1) as usize][(dx + 1) as usize]))
    };
    a.radius() == 1 && b.radius() == 1 && table(a) == table(b)
}
