//! What is measured, and beside what.

use yester::{Board, Edges, Rule};

use crate::common::Result;

const LIFE: &str = "B3/S23";
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";
// At the largest radii every count in a soup is about the same. Under a majority vote the board still lives on.
const MOORE_200: &str = "R200,C0,M1,S80401..160801,B80401..160801,NM";
const CIRCLE_200: &str = "R200,C0,M1,S63147..126000,B63147..126000,NC";
const LETTERS: &str = "B2ein3cijn4cnrwy5cnq6e/S1c2-ai3acny4anqy5c6ek8";
const RANDOM_MAP: &str =
    "MAPNTi05lLkTafyNw2eJg4nE2VQpKOm0H9cDDMvixIkCD/SK5AviRHoGBj4yZ1dXZgxlXUE2Q6UXeLo9U7ngXX2Ng";

#[derive(Clone, Copy)]
pub(crate) struct Workload {
    pub(crate) rule: &'static str,
    pub(crate) size: (usize, usize),
    pub(crate) edges: Edges,
    pub(crate) boards: usize,
    pub(crate) generations: u64,
    /// Whether each generation is a call of its own.
    pub(crate) is_one_by_one: bool,
    pub(crate) threads: usize,
    /// At the end, where another program has given it.
    pub(crate) population: Option<u64>,
}

#[derive(Clone, Copy)]
pub(crate) enum Peer {
    GolEngines,
    Golly,
    Own(&'static str, Workload),
    /// A run on one thread for each of the workload's, all at once.
    SeparateRuns,
}

pub(crate) struct Comparison {
    pub(crate) name: &'static str,
    pub(crate) workload: Workload,
    pub(crate) peer: Peer,
    /// The logic instructions for a vector of cells: with AVX-512, and with two inputs each.
    pub(crate) instructions: Option<[u32; 2]>,
}

const fn torus(rule: &'static str, side: usize, generations: u64) -> Workload {
    Workload {
        rule,
        size: (side, side),
        edges: Edges::Wrap,
        boards: 1,
        generations,
        is_one_by_one: false,
        threads: 1,
        population: None,
    }
}

pub(crate) fn soup(side: usize) -> Result<Board> {
    Ok(torus(LIFE, side, 0).start()?.remove(0))
}

pub(crate) fn comparisons() -> Vec<Comparison> {
    let known = |workload, population| Workload { population: Some(population), ..workload };
    let large = known(torus(LIFE, 4096, 1024), 721_801);
    let huge = known(torus(LIFE, 16384, 64), 29_687_067);
    let wide = |rule, population| known(torus(rule, 1024, 200), population);
    let bosco = wide(BOSCO, 44_730);
    let shaped = |size, edges| Workload { size, edges, ..torus(LIFE, 0, 1024) };
    let batch = |side, boards| Workload { boards, ..torus(LIFE, side, 256) };
    let (life, own_bosco) = (Peer::Own("Life 4096²", large), Peer::Own("Bosco", bosco));
    let two = |name, one| (name, Workload { threads: 2, ..one }, Peer::SeparateRuns, None);
    let far =
        |name, rule, side, generations| (name, torus(rule, side, generations), Peer::Golly, None);
    // Golly stops at radius 500.
    let farthest = |name, rule, nearer| {
        (name, torus(rule, 4096, 2), Peer::Own("radius 200", torus(nearer, 4096, 2)), None)
    };
    [
        ("Life 4096²", large, Peer::GolEngines, Some([9, 17])),
        ("Life 16384²", huge, Peer::GolEngines, Some([9, 17])),
        (
            "Life 4096², a generation a call",
            Workload { is_one_by_one: true, ..large },
            Peer::GolEngines,
            Some([11, 23]),
        ),
        ("Moore, radius 2", wide("R2,C0,M1,S7..12,B8..11,NM", 40_111), Peer::Golly, Some([44, 64])),
        ("Bosco, radius 5", bosco, Peer::Golly, Some([50, 77])),
        (
            "Moore, radius 10",
            wide("R10,C0,M1,S221..441,B221..441,NM", 737_780),
            Peer::Golly,
            Some([45, 82]),
        ),
        (
            "Moore, radius 50",
            wide("R50,C0,M1,S2866..5100,B2866..5100,NM", 357_387),
            Peer::Golly,
            Some([76, 127]),
        ),
        (
            "von Neumann, radius 3",
            wide("R3,C0,M1,S7..12,B8..11,NN", 29_080),
            Peer::Golly,
            Some([63, 101]),
        ),
        (
            "Hexagonal, radius 3",
            wide("R3,C2,S10-17,B11-15,NH", 209_309),
            own_bosco,
            Some([71, 115]),
        ),
        (
            "Radius 5, ten ranges",
            torus("M,5/20,22-25,30-41,47,50-58/31,34-38,41-43,45,60", 1024, 200),
            own_bosco,
            None,
        ),
        ("Circular, radius 5", torus("R5,C0,M1,S26..45,B26..34,NC", 1024, 50), Peer::Golly, None),
        far("Moore, radius 200, on 4096²", MOORE_200, 4096, 16),
        far(
            "Moore, radius 500, on 4096²",
            "R500,C0,M1,S501001..1002001,B501001..1002001,NM",
            4096,
            16,
        ),
        far("von Neumann, radius 200", "R200,C0,M1,S40201..80401,B40201..80401,NN", 1024, 4),
        far("Circular, radius 200", CIRCLE_200, 1024, 1),
        farthest(
            "Moore, radius 1000, on 4096²",
            "R1000,C0,M1,S2002001..4004001,B2002001..4004001,NM",
            MOORE_200,
        ),
        farthest(
            "Circular, radius 1000, on 4096²",
            "R1000,C0,M1,S1572368..3140000,B1572368..3140000,NC",
            CIRCLE_200,
        ),
        ("Table: tlife", torus("B3/S2-i34q", 1024, 200), Peer::Golly, None),
        ("Table: many letters", torus(LETTERS, 1024, 200), Peer::Golly, None),
        ("Table: a random MAP", torus(RANDOM_MAP, 1024, 200), Peer::Golly, None),
        ("Star, radius 5", torus("R5,C2,S12-20,B13-16,N*", 1024, 200), own_bosco, None),
        ("Checkerboard, radius 5", torus("R5,C2,S17-29,B17-23,NB", 1024, 200), own_bosco, None),
        ("HighLife", torus("B36/S23", 4096, 1024), life, Some([11, 25])),
        ("Day & Night", torus("B3678/S34678", 4096, 1024), life, Some([14, 29])),
        ("B2/S34H", torus("B2/S34H", 4096, 1024), life, None),
        ("1000×1000, dead edges", shaped((1000, 1000), Edges::Dead), life, None),
        ("1920×1080, live edges", shaped((1920, 1080), Edges::Live), life, None),
        ("4097×4097", shaped((4097, 4097), Edges::Wrap), life, None),
        ("100×100,000", shaped((100, 100_000), Edges::Wrap), life, None),
        ("10,000 boards of 25×25", batch(25, 10_000), life, None),
        ("4000 boards of 64×64", batch(64, 4000), life, None),
        two("Life 4096², two threads", large),
        two("Life 16384², two threads", huge),
        two("Bosco 2048², two threads", torus(BOSCO, 2048, 200)),
        two(
            "A 4096² soup on the open plane, two threads",
            Workload { edges: Edges::Open, ..torus(LIFE, 4096, 4096) },
        ),
    ]
    .map(|(name, workload, peer, instructions)| Comparison { name, workload, peer, instructions })
    .into()
}

impl Workload {
    pub(crate) fn rule(&self) -> Result<Rule> {
        Ok(self.rule.parse()?)
    }

    pub(crate) fn updates(&self) -> f64 {
        (self.size.0 * self.size.1 * self.boards) as f64 * self.generations as f64
    }

    /// SplitMix64 from seed 1, as cells in row order, lowest bit first.
    pub(crate) fn soup(&self) -> Vec<u8> {
        let word = |index: u64| {
            let z = index.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(1);
            let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
            let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
            z ^ z >> 31
        };
        let words = (self.size.0 * self.size.1 * self.boards).div_ceil(64) as u64;
        (1..=words).flat_map(|index| word(index).to_le_bytes()).collect()
    }

    pub(crate) fn start(&self) -> Result<Vec<Board>> {
        let ((width, height), soup) = (self.size, self.soup());
        let mut cells = soup.iter().flat_map(|byte| (0..8).map(move |bit| byte >> bit & 1 == 1));
        let edges = if self.edges == Edges::Open { Edges::Dead } else { self.edges };
        let board = |_| {
            let mut board = Board::new(width, height, edges)?;
            for y in 0..height as i64 {
                (0..width as i64).zip(&mut cells).for_each(|(x, alive)| board.set(x, y, alive));
            }
            Ok(board)
        };
        (0..self.boards).map(board).collect()
    }
}
