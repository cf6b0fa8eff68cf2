//! The cells of an apgcode, the name that Catagolue gives to an object.

use crate::Neighbourhood;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";
/// The rows in a strip, and the most empty columns that `y` and a digit stand for.
const STRIP: i64 = 5;
const LONGEST_GAP: i64 = 39;

/// Of two spellings of an object, the canonical one has the lesser of these.
pub(crate) fn rank(code: &str) -> (usize, &str) {
    (code.len(), code)
}

/// The canonical spelling of some cells, over every way to turn and mirror their lattice.
pub(crate) fn spell(cells: &[(i64, i64)], shape: Neighbourhood) -> String {
    let turned = |(x, y): (i64, i64)| match shape {
        Neighbourhood::Moore | Neighbourhood::VonNeumann => (-y, x),
        Neighbourhood::GollyHexagonal => (x - y, x),
        Neighbourhood::Hexagonal => (-y, x + y),
    };
    let is_hexagonal = matches!(shape, Neighbourhood::Hexagonal | Neighbourhood::GollyHexagonal);
    let (mut cells, mut codes) = (cells.to_vec(), Vec::new());
    for _ in 0..if is_hexagonal { 6 } else { 4 } {
        cells.iter_mut().for_each(|cell| *cell = turned(*cell));
        codes.push(as_they_lie(cells.iter().copied()));
        codes.push(as_they_lie(cells.iter().map(|&(x, y)| (y, x))));
    }
    codes.into_iter().min_by(|a, b| rank(a).cmp(&rank(b))).unwrap_or_default()
}

fn as_they_lie(cells: impl Iterator<Item = (i64, i64)> + Clone) -> String {
    let (left, top) =
        cells.clone().fold((i64::MAX, i64::MAX), |(a, b), (x, y)| (a.min(x), b.min(y)));
    let mut places: Vec<_> =
        cells.map(|(x, y)| ((y - top) / STRIP, x - left, (y - top) % STRIP)).collect();
    places.sort_unstable();
    let (mut code, mut next) = (String::new(), (0, 0));
    for column in places.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (strip, x, _) = column[0];
        code.extend((next.0..strip).map(|_| 'z'));
        let mut gap = if strip == next.0 { x - next.1 } else { x };
        while gap > 0 {
            match gap.min(LONGEST_GAP) as usize {
                few @ ..4 => code.push(['0', 'w', 'x'][few - 1]),
                many => code.extend(['y', DIGITS[many - 4].into()]),
            }
            gap -= LONGEST_GAP;
        }
        code.push(DIGITS[column.iter().map(|&(_, _, row)| 1 << row).sum::<usize>()].into());
        next = (strip, x + 1);
    }
    code
}
