//! The collisions that make a block, and those that erase one.
//!
//! They are among the 71 collisions of two gliders, and those of three. Each serves in its eight
//! images under turning and mirroring. At time 0 its objects first meet.

use std::sync::LazyLock;

use super::track::{ALWAYS, Phases, Track};
use crate::{Board, Edges, Rule};

pub(super) const BLOCK: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
const SE: [i64; 2] = [1, 1];
const SW: [i64; 2] = [-1, 1];
const NE: [i64; 2] = [1, -1];
const NW: [i64; 2] = [-1, -1];
pub(super) const HEADINGS: [[i64; 2]; 4] = [SE, SW, NE, NW];
/// A glider that heads south-east, in its four phases. The others are its mirror images.
const GLIDER: [[(i64, i64); 5]; 4] = [
    [(0, -1), (1, 0), (-1, 1), (0, 1), (1, 1)],
    [(-1, 0), (1, 0), (0, 1), (1, 1), (0, 2)],
    [(1, 0), (-1, 1), (1, 1), (0, 2), (1, 2)],
    [(0, 0), (1, 1), (2, 1), (0, 2), (1, 2)],
];

/// A glider at time 0: its heading, its place and its phase.
type Shot = ([i64; 2], [i64; 2], i64);

/// The gliders of each recipe, and the generations that it takes. At its pitches, the places where a
/// block would be in its way all lie to one side of a line. So any picture has a dot that it can make
/// last, and by induction it can print any picture.
const MAKING: [(&[Shot], usize); 3] = [
    // From a pitch of 4.
    (&[(SE, [-5, -3], 1), (NE, [-8, 2], 1), (NE, [-2, 3], 1)], 13),
    // From 5. At 4 it still serves most dots.
    (&[(SE, [-1, -1], 1), (NE, [-4, 4], 1)], 5),
    // From 10. The next can follow it soonest.
    (&[(SE, [0, 0], 0), (NE, [-5, 4], 3)], 25),
];
const IMAGES: usize = 8;
const ERASING: [(&[Shot], usize); 2] = [(&[(SE, [-3, -3], 0)], 6), (&[(SE, [-2, -4], 1)], 6)];

static GLIDERS: LazyLock<[Phases; 4]> = LazyLock::new(|| {
    HEADINGS.map(|[dx, dy]| Phases::new(GLIDER.map(|it| it.map(|(x, y)| (dx * x, dy * y)).into())))
});
pub(super) static STANDING: LazyLock<Phases> = LazyLock::new(|| Phases::new([BLOCK.into()]));
static COLLISIONS: LazyLock<[Vec<Collision>; 2]> =
    LazyLock::new(|| [collisions(&MAKING, &[]), collisions(&ERASING, &BLOCK)]);
static RECIPES: LazyLock<[Vec<Recipe>; 2]> = LazyLock::new(|| {
    [0, 1].map(|kind| COLLISIONS[kind].iter().map(|it| Recipe::new(it, kind == 1)).collect())
});

/// A recipe's gliders, and every generation of their reaction.
type Collision = (Vec<Track>, Phases);

/// For a block whose top-left cell is 0,0.
pub(super) struct Recipe {
    /// Its gliders until time 0, then their reaction, and then any block that stands until time 0.
    pub(super) tracks: Vec<Track>,
    glider_count: usize,
}

impl Recipe {
    pub(super) fn making(pitch: i64) -> &'static [Self] {
        let (first, end) = match pitch {
            ..5 => (0, 2),
            5..10 => (1, 2),
            10.. => (2, 3),
        };
        &RECIPES[0][IMAGES * first..IMAGES * end]
    }

    pub(super) fn erasing() -> &'static [Self] {
        &RECIPES[1]
    }

    fn new((gliders, phases): &'static Collision, has_block: bool) -> Self {
        let still =
            |phases, times| Track { phases, heading: [0; 2], place: [0; 2], epoch: 0, times };
        let mut tracks = gliders.clone();
        tracks.push(still(phases, 0..phases.sprites.len() as i64));
        tracks.extend(has_block.then(|| still(&STANDING, ALWAYS..0)));
        Self { tracks, glider_count: gliders.len() }
    }

    pub(super) fn gliders(&self) -> &[Track] {
        &self.tracks[..self.glider_count]
    }

    pub(super) fn reaction(&self) -> &Track {
        &self.tracks[self.glider_count]
    }

    /// The time at which it is done.
    pub(super) fn length(&self) -> i64 {
        self.reaction().times.end - 1
    }
}

fn glider((heading, place, phase): Shot) -> Track {
    let phases = &GLIDERS[HEADINGS.iter().position(|&it| it == heading).expect("it is a heading")];
    Track { phases, heading, place, epoch: -phase, times: ALWAYS..0 }
}

/// The glider that has these cells at time 0.
fn glider_with(mut cells: Vec<(i64, i64)>) -> Track {
    cells.sort_unstable();
    let mut all =
        HEADINGS.into_iter().flat_map(|heading| (0..4).map(move |phase| (heading, phase)));
    let found = all.find_map(|(heading, phase)| {
        let mut own: Vec<_> = glider((heading, [0; 2], phase)).cells(0).collect();
        own.sort_unstable();
        let (dx, dy) = (cells[0].0 - own[0].0, cells[0].1 - own[0].1);
        let is_same = own.iter().map(|&(x, y)| (x + dx, y + dy)).eq(cells.iter().copied());
        is_same.then(|| glider((heading, [dx, dy], phase)))
    });
    found.expect("any image of a glider is a glider")
}

fn collisions(recipes: &[(&[Shot], usize)], standing: &[(i64, i64)]) -> Vec<Collision> {
    let mut all = Vec::new();
    for &(shots, length) in recipes {
        let cells = shots.iter().flat_map(|&shot| glider(shot).cells(0));
        let generations = react(cells.chain(standing.iter().copied()), length);
        for image in 0..IMAGES {
            // About the middle of the block.
            let turn = |(x, y): (i64, i64)| {
                let (x, y) = if image & 4 == 0 { (x, y) } else { (y, x) };
                (if image & 1 == 0 { x } else { 1 - x }, if image & 2 == 0 { y } else { 1 - y })
            };
            let gliders =
                shots.iter().map(|&it| glider_with(glider(it).cells(0).map(turn).collect()));
            let turned = generations.iter().map(|cells| cells.iter().copied().map(turn).collect());
            all.push((gliders.collect(), Phases::new(turned)));
        }
    }
    all
}

/// These cells, and so many generations after them.
fn react(cells: impl Iterator<Item = (i64, i64)>, length: usize) -> Vec<Vec<(i64, i64)>> {
    const MIDDLE: i64 = 32;
    let side = 2 * MIDDLE as usize;
    let mut board = Board::new(side, side, Edges::Dead).expect("it is small");
    cells.for_each(|(x, y)| board.set(x + MIDDLE, y + MIDDLE, true));
    let next = |_| {
        let cells = board.grid.ones().map(|(x, y)| (x - MIDDLE, y - MIDDLE)).collect();
        board.step(&Rule::LIFE, 1);
        cells
    };
    (0..=length).map(next).collect()
}
