//! The best stable filling of a strip, by a beam search from its top row down.
//!
//! A *state* is a filling's last two rows, which are all that decide what can follow. Of the fillings
//! with one state only the cheapest is kept. The state that the strip has now is always kept, so there
//! is always an answer.

use super::stability::{STABILITY, Sets, earlier};
use super::weights::{REACH, Row, STIFFNESS, WEIGHTS, WIDTH, add, dot};

/// The cost of four live cells in a diagonal line, and in a row or a column, where a lone cell has 1.
/// Without it, long still lifes look like scratches.
pub(super) const LINES: (f32, f32) = (0.4, 0.15);
/// Fixed cells on each side of a strip that share such a line with its own.
pub(super) const BESIDE: usize = 3;
/// Fixed rows before a strip and after it.
pub(super) const ENDS: usize = 3;

/// One row of a strip.
#[derive(Clone, Copy, Default)]
pub(super) struct Line {
    /// Its cells as they are now, with those beside it.
    pub(super) cells: u16,
    /// Those of its own cells that may change.
    pub(super) free: u8,
    /// Half the cost of each cell, if all else in the strip were dead.
    pub(super) prices: Row,
    /// The wanted densities, blurred along the row.
    pub(super) wanted: Row,
}

impl Line {
    #[inline(always)]
    pub(super) fn own(&self) -> u8 {
        (self.cells >> BESIDE) as u8
    }

    #[inline(always)]
    pub(super) fn with(&self, own: u8) -> u16 {
        self.cells & !(0xFF << BESIDE) | u16::from(own) << BESIDE
    }

    /// The two fixed cells next to one half.
    #[inline(always)]
    fn beside(&self, side: usize) -> u8 {
        (self.cells >> [BESIDE - 2, BESIDE + WIDTH][side] & 3) as u8
    }
}

#[derive(Clone, Copy)]
struct Filling {
    /// Its last rows, with the latest in the lowest byte.
    rows: u64,
    cost: f32,
    /// The place of the filling that it continues.
    parent: u32,
}

#[derive(Default)]
pub(super) struct Beam {
    /// For each row and each half, by the half above: those that can reach the end.
    onward: Vec<[Sets; 2]>,
    /// For each row, the prices as the causal filter meets them.
    whitened: Vec<Row>,
    /// For each row, where its fillings begin; and the parent and the last row of each.
    firsts: Vec<usize>,
    steps: Vec<(u32, u8)>,
    kept: Vec<Filling>,
    next: Vec<Filling>,
    /// For each state, where it was last put in `next`.
    places: Vec<u16>,
}

impl Beam {
    /// Gives the cells of each line, keeping at most `width` fillings at a time.
    #[inline(always)]
    pub(super) fn search(&mut self, lines: &[Line], width: usize) -> Vec<u8> {
        self.look_ahead(lines);
        self.places.resize(1 << 16, 0);
        self.firsts.clear();
        self.steps.clear();
        self.kept.clear();
        let rows = lines[..ENDS].iter().fold(0, |rows, line| rows << 8 | u64::from(line.own()));
        self.kept.push(Filling { rows, cost: 0.0, parent: 0 });
        // How much dearer than the cheapest a filling can be, and still have a chance to be kept.
        let mut margin = 4.0;
        for y in ENDS..lines.len() {
            self.extend(lines, y, margin);
            margin *= if self.next.len() > width + width / 2 { 0.93 } else { 1.07 };
            margin = margin.min(30.0);
            self.select(state_of(lines, y), width);
        }
        let cheapest = self.kept.iter().zip(0..).min_by(|a, b| a.0.cost.total_cmp(&b.0.cost));
        let (mut place, mut cells) =
            (cheapest.map_or(0, |it| it.1), Vec::from_iter(lines.iter().map(Line::own)));
        for (own, first) in cells[ENDS..].iter_mut().zip(&self.firsts).rev() {
            (place, *own) = self.steps[first + place as usize];
        }
        cells
    }

    /// Works up from the end of the strip.
    #[inline(always)]
    fn look_ahead(&mut self, lines: &[Line]) {
        let (weights, stability) = (&*WEIGHTS, &*STABILITY);
        self.onward.resize(lines.len(), Default::default());
        self.whitened.clear();
        self.whitened.resize(lines.len() + REACH, [0.0; WIDTH]);
        for y in (ENDS..lines.len()).rev() {
            let line = &lines[y];
            for side in 0..2 {
                let (own, free) = (line.own() >> (4 * side) & 15, line.free >> (4 * side) & 15);
                let allowed = match free {
                    15 => u16::MAX,
                    _ => (0..16).map(|half| u16::from((half ^ own) & !free == 0) << half).sum(),
                };
                let onward = match lines.get(y + 1) {
                    Some(below) => {
                        let fixed =
                            [lines[y - 1].beside(side), line.beside(side), below.beside(side)];
                        earlier(stability.side(side, fixed), &self.onward[y + 1][side])
                    }
                    None => [u16::MAX; 16],
                };
                self.onward[y][side] = onward.map(|set| set & allowed);
            }
            let mut rest = line.prices;
            add(&mut rest, -STIFFNESS, &line.wanted);
            for back in 1..=REACH {
                add(&mut rest, -weights.filter[back], &self.whitened[y + back]);
            }
            self.whitened[y] = rest.map(|it| it / weights.filter[0]);
        }
    }

    /// Continues each kept filling by every row that can follow it.
    #[inline(always)]
    fn extend(&mut self, lines: &[Line], y: usize, margin: f32) {
        let (weights, stability, line) = (&*WEIGHTS, &*STABILITY, &lines[y]);
        let (table, own_costs) = (&weights.rows[..256], &weights.own);
        let fixed = |side| [y - 2, y - 1, y].map(|y| lines[y].beside(side));
        let sides = [stability.side(0, fixed(0)), stability.side(1, fixed(1))];
        let (onward, whitened, first) = (&self.onward[y], &self.whitened[y], weights.filter[0]);
        let (present, own_weight) = (state_of(lines, y - 1), first * first - STIFFNESS);
        let mut common = line.wanted.map(|it| 2.0 * STIFFNESS * it);
        add(&mut common, 2.0 * first, whitened);
        let places = &mut self.places[..1 << 16];
        let mut limit = f32::INFINITY;
        self.next.clear();
        for (parent, filling) in (0..).zip(&self.kept) {
            let past = filling.rows.to_le_bytes();
            let (mut plain, mut blurred) = ([0.0; WIDTH], [0.0; WIDTH]);
            for back in 1..=REACH {
                let [cells, spread] = &table[usize::from(past[back - 1])];
                add(&mut plain, weights.filter[back], cells);
                add(&mut blurred, weights.filter[back], spread);
            }
            let mut prices = common;
            add(&mut prices, 2.0 * first, &blurred);
            add(&mut blurred, 2.0, whitened);
            let mut base = filling.cost + dot(&plain, &blurred);

            let above = [1, 2, 3].map(|back| lines[y - back].with(past[back - 1]));
            let ends = line_ends(above);
            if ends[0] | ends[1] | ends[2] != 0 {
                for (ends, cost) in ends.into_iter().zip([LINES.0, LINES.0, LINES.1]) {
                    base += cost * (ends & line.with(0)).count_ones() as f32;
                    add(&mut prices, cost, &table[usize::from((ends >> BESIDE) as u8)][0]);
                }
            }

            let (row, before) = (usize::from(past[0]), usize::from(past[1]));
            let mut lefts = sides[0][before & 15][row & 15] & onward[0][row & 15];
            let all_rights = sides[1][before >> 4][row >> 4] & onward[1][row >> 4];
            let middle = &stability.middle[before >> 2 & 15][row >> 2 & 15];
            let is_present = filling.rows as u16 == present;
            while lefts != 0 {
                let left = lefts.trailing_zeros() as usize;
                lefts &= lefts - 1;
                let mut rights = all_rights & middle[left >> 2 & 3];
                while rights != 0 {
                    let own = (left | (rights.trailing_zeros() as usize) << 4) & 255;
                    rights &= rights - 1;
                    let cost = base + dot(&prices, &table[own][0]) + own_weight * own_costs[own];
                    if cost > limit && !(is_present && own == usize::from(line.own())) {
                        continue;
                    }
                    let cost = cost + LINES.1 * in_a_row(line.with(own as u8)) as f32;
                    limit = limit.min(cost + margin);
                    let new = Filling { rows: filling.rows << 8 | own as u64, cost, parent };
                    let place = &mut places[usize::from(new.rows as u16)];
                    match self
                        .next
                        .get_mut(usize::from(*place))
                        .filter(|it| it.rows as u16 == new.rows as u16)
                    {
                        Some(old) if old.cost > cost => *old = new,
                        Some(_) => {}
                        None => {
                            *place = self.next.len() as u16;
                            self.next.push(new);
                        }
                    }
                }
            }
        }
    }

    /// Keeps the cheapest of the next fillings, and that with the `present` state.
    #[inline(always)]
    fn select(&mut self, present: u16, width: usize) {
        let safe = self.next[usize::from(self.places[usize::from(present)])];
        debug_assert_eq!(safe.rows as u16, present);
        let (least, most) =
            self.next.iter().fold((f32::INFINITY, f32::MIN), |(least, most), it| {
                (
                    if it.cost < least { it.cost } else { least },
                    if it.cost > most { it.cost } else { most },
                )
            });
        // A counting sort, in so many bins. The cheapest come first, and so set the next row's limit.
        const BINS: usize = 64;
        let scale = (BINS - 1) as f32 / (most - least).clamp(1e-3, 16.0);
        let bin = |filling: &Filling| (((filling.cost - least) * scale) as usize).min(BINS - 1);
        let mut starts = [0_u16; BINS];
        self.next.iter().for_each(|filling| starts[bin(filling)] += 1);
        starts.iter_mut().fold(0, |total, count| total + std::mem::replace(count, total));
        let count = width.min(self.next.len());
        self.kept.clear();
        self.kept.resize(count + 1, safe);
        let mut is_safe = false;
        for filling in &self.next {
            let start = &mut starts[bin(filling)];
            let place = usize::from(*start).min(count);
            self.kept[place] = *filling;
            is_safe |= place < count && filling.rows as u16 == present;
            *start += 1;
        }
        self.kept[count] = safe;
        self.kept.truncate(count + usize::from(!is_safe));
        self.firsts.push(self.steps.len());
        self.steps.extend(self.kept.iter().map(|it| (it.parent, it.rows as u8)));
        self.kept.iter_mut().for_each(|filling| filling.cost -= least);
    }
}

#[inline(always)]
fn state_of(lines: &[Line], y: usize) -> u16 {
    u16::from(lines[y - 1].own()) << 8 | u16::from(lines[y].own())
}

/// From the three rows above, the nearest first: the cells that would end a line of four, along
/// each diagonal and down a column.
#[inline(always)]
pub(super) fn line_ends([first, second, third]: [u16; 3]) -> [u16; 3] {
    [
        first << 1 & second << 2 & third << 3,
        first >> 1 & second >> 2 & third >> 3,
        first & second & third,
    ]
}

/// The lines of four live cells in a row.
#[inline(always)]
pub(super) fn in_a_row(cells: u16) -> u32 {
    (cells & cells >> 1 & cells >> 2 & cells >> 3).count_ones()
}
