//! Annealing a parent and its child together, with the rule as a penalty.
//!
//! A cell that does not become what it should costs more the further its count is from one that would do. To that
//! is added the [`Prior`], so that the parent looks natural. The child may change too, as long as it still becomes
//! its own child, which gets past many a Garden of Eden. A live cell is taken off, and put back anywhere beside its
//! place or nowhere, since a move changes far fewer counts than a flip. Sites that stay wrong gain weight, as in
//! P. Morris, "The breakout method for escaping from local minima" (1993).
//!
//! A *place* is the index of a cell of the region, row by row. One more stands for everything outside it.

use std::sync::Arc;

use rand_chacha::ChaCha8Rng;

use super::prior::{NEAR, Prior, TOUCHING, offset};
use crate::board::Rect;
use crate::chance::Chance;
use crate::reverse::stepwise::{Domain, Layer, Meter};
use crate::reverse::tuning::relaxation::*;
use crate::{Cancel, Result};

/// How many random numbers are drawn for a run. Each sweep reads them from another start.
const DRAWS: usize = 1 << 12;
/// The parts of a site's code: its next state, its own state, and each live neighbour.
const NEXT: u16 = 1;
const OWN: u16 = 2;
const NEIGHBOUR: u16 = 4;

#[derive(Clone, Copy, Default)]
struct Site {
    code: u16,
    is_free: bool,
    /// 0 if its next state does not matter.
    weight: f32,
    /// The energy of a live cell here.
    energy: f32,
}

struct LooseLayer {
    sites: Vec<Site>,
    /// What one more live neighbour would add to each site's penalty.
    births: Vec<f32>,
    prior_weight: f32,
}

pub(super) struct Relaxation<'a> {
    domain: &'a Domain,
    prior: &'a Prior,
    child: &'a Arc<Layer>,
    region: Rect,
    neighbours: usize,
    /// For each place in turn: the sites that count its cell, and the places that are near it.
    readers: Vec<u32>,
    near: Vec<[u32; NEAR]>,
    /// By code.
    penalties: Vec<f32>,
    /// The parent, and then the child unless that is the target.
    layers: Vec<LooseLayer>,
    wrong: usize,
}

impl<'a> Relaxation<'a> {
    /// There is none if it would take too much memory.
    pub(super) fn new(domain: &'a Domain, prior: &'a Prior, child: &'a Arc<Layer>) -> Option<Self> {
        let (rule, free) = (&domain.problem.target.rule, domain.extent(child));
        let region = domain.sites(free);
        let offsets: Vec<_> = rule.neighbourhood().offsets(rule.radius()).collect();
        if region.area() * (offsets.len() + NEAR) as u64 > domain.memory.trajectory_entries() {
            return None;
        }
        let index = |x, y| match domain.wrapped(x, y) {
            (x, y) if region.contains(x, y) => {
                ((y - region.y) * region.width + x - region.x) as u32
            }
            _ => region.area() as u32,
        };
        let (mut readers, mut near) = (Vec::new(), Vec::new());
        for (x, y) in region.cells() {
            readers.extend(offsets.iter().map(|(dx, dy)| index(x - dx, y - dy)));
            near.push(std::array::from_fn(|at| index(x + offset(at).0, y + offset(at).1)));
        }
        let penalty = |code: u16| {
            let (count, wanted) = (u32::from(code / NEIGHBOUR), code & NEXT != 0);
            let fitting = (0..=offsets.len() as u32)
                .filter(|&it| rule.next_by_sum(code & OWN != 0, it) == wanted);
            match fitting.map(|it| count.abs_diff(it)).min().unwrap_or(2) {
                0 => 0.0,
                distance => 1.0 + (distance - 1) as f32 * PENALTY_SLOPE,
            }
        };
        let penalties = (0..(offsets.len() as u16 + 2) * NEIGHBOUR).map(penalty).collect();
        let mut this = Self {
            domain,
            prior,
            child,
            region,
            neighbours: offsets.len(),
            readers,
            near,
            penalties,
            layers: Vec::new(),
            wrong: 0,
        };
        let mut blank = Layer::before(child);
        domain.pin(&mut blank, free).ok()?;
        for (layer, prior_weight) in
            [&blank, child].into_iter().zip(PRIOR_WEIGHTS).filter(|it| it.0.depth > 0)
        {
            let free = domain.clip(layer.depth, free);
            let site = |(x, y)| {
                let alive = |(dx, dy)| domain.is_alive(layer, x + dx, y + dy);
                let count = offsets.iter().filter(|&&it| alive(it)).count() as u16;
                let wanted = domain.wanted(layer.child(), x, y);
                let pairs = (0..NEAR).filter(|&at| alive(offset(at))).map(|at| prior.pairs[at]);
                Site {
                    code: count * NEIGHBOUR
                        + u16::from(alive((0, 0))) * OWN
                        + u16::from(wanted == Some(true)),
                    is_free: free.contains(x, y) && domain.pinned(layer.depth, x, y).is_none(),
                    weight: f32::from(wanted.is_some()),
                    energy: prior.cell + pairs.sum::<f32>(),
                }
            };
            let sites: Vec<_> = region.cells().map(site).chain([Site::default()]).collect();
            this.wrong += sites.iter().filter(|&&site| this.penalty(site, site.code) > 0.0).count();
            this.layers.push(LooseLayer { births: vec![0.0; sites.len()], sites, prior_weight });
        }
        this.reweigh(0.0);
        Some(this)
    }

    /// Cools over so many sweeps, and goes on for a while if it has no exact parent by then. Gives the most natural
    /// that it met.
    pub(super) async fn run(
        mut self,
        sweeps: usize,
        random: &mut ChaCha8Rng,
        meter: &Meter,
        stop: &Cancel,
    ) -> Result<Option<Layer>> {
        // The least of some energies, each with such a number added, is a draw from their Boltzmann distribution.
        let noise: Vec<_> = (0..DRAWS).map(|_| (-random.fraction().ln()).ln() as f32).collect();
        let mut best: Option<(f32, Vec<Vec<Site>>)> = None;
        for sweep in 0..sweeps * OVERTIME {
            if sweep >= sweeps && best.is_some() {
                break;
            }
            stop.check()?;
            let heat = HEAT.0 + (HEAT.1 - HEAT.0) * (sweep as f32 / sweeps as f32).min(1.0);
            let tried = self.sweep(heat, &noise, random.below(DRAWS));
            if self.wrong == 0 {
                let live =
                    self.layers[0].sites.iter().filter(|site| site.code & OWN != 0 && site.is_free);
                let energy = live.map(|site| site.energy + self.prior.cell).sum();
                if best.as_ref().is_none_or(|best| energy < best.0) {
                    best = Some((
                        energy,
                        self.layers.iter().map(|layer| layer.sites.clone()).collect(),
                    ));
                }
            }
            if sweep.is_multiple_of(SWEEPS_PER_REWEIGHING) {
                self.reweigh(WEIGHT_GAIN);
            }
            meter.pause_after(tried * self.neighbours as u64 / READS_PER_WORK).await;
        }
        best.map(|(_, layers)| self.history(&layers)).transpose()
    }

    /// Visits each free cell, and gives how many changes it priced.
    fn sweep(&mut self, heat: f32, noise: &[f32], mut drawn: usize) -> u64 {
        let (first, places) = (drawn, self.near.len());
        let mut draw = || {
            drawn += 1;
            heat * noise[drawn % DRAWS]
        };
        for layer in (0..self.layers.len()).rev() {
            for place in 0..places {
                let site = self.layers[layer].sites[place];
                if !site.is_free {
                    continue;
                }
                if site.code & OWN == 0 {
                    if self.price_of_birth(layer, place) + draw() < draw() {
                        self.flip(layer, place);
                    }
                    continue;
                }
                self.flip(layer, place);
                let mut chosen = (draw(), None);
                for at in 0..=TOUCHING {
                    let other = if at < TOUCHING { self.near[place][at] as usize } else { place };
                    let site = self.layers[layer].sites[other];
                    if site.is_free && site.code & OWN == 0 {
                        let price = self.price_of_birth(layer, other) + draw();
                        chosen = if price < chosen.0 { (price, Some(other)) } else { chosen };
                    }
                }
                chosen.1.into_iter().for_each(|other| self.flip(layer, other));
            }
        }
        (drawn - first) as u64
    }

    #[inline]
    fn penalty(&self, site: Site, code: u16) -> f32 {
        site.weight * self.penalties[usize::from(code)]
    }

    #[inline]
    fn readers(&self, place: usize) -> std::ops::Range<usize> {
        place * self.neighbours..(place + 1) * self.neighbours
    }

    #[inline]
    fn price_of_birth(&self, layer: usize, place: usize) -> f32 {
        let LooseLayer { sites, births, prior_weight } = &self.layers[layer];
        let change =
            |site: Site, part| self.penalty(site, site.code ^ part) - self.penalty(site, site.code);
        let mut sums = [change(sites[place], OWN), prior_weight * sites[place].energy, 0.0, 0.0];
        if layer > 0 {
            sums[2] = change(self.layers[layer - 1].sites[place], NEXT);
        }
        let (fours, rest) = self.readers[self.readers(place)].as_chunks::<4>();
        for four in fours {
            (0..4).for_each(|at| sums[at] += births[four[at] as usize]);
        }
        rest.iter().for_each(|&site| sums[3] += births[site as usize]);
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    fn flip(&mut self, layer: usize, place: usize) {
        let is_born = self.layers[layer].sites[place].code & OWN == 0;
        for reader in self.readers(place) {
            self.recode(layer, self.readers[reader] as usize, |it| {
                if is_born { it + NEIGHBOUR } else { it - NEIGHBOUR }
            });
        }
        self.recode(layer, place, |it| it ^ OWN);
        if layer > 0 {
            self.recode(layer - 1, place, |it| it ^ NEXT);
        }
        for (&other, pair) in self.near[place].iter().zip(self.prior.pairs) {
            self.layers[layer].sites[other as usize].energy += if is_born { pair } else { -pair };
        }
    }

    #[inline(always)]
    fn recode(&mut self, layer: usize, place: usize, change: impl Fn(u16) -> u16) {
        let LooseLayer { sites, births, .. } = &mut self.layers[layer];
        let Some((site, birth)) =
            sites.get_mut(place).zip(births[..self.near.len()].get_mut(place))
        else {
            return;
        };
        let old = self.penalties[usize::from(site.code)];
        site.code = change(site.code);
        let new = &self.penalties[usize::from(site.code)..=usize::from(site.code + NEIGHBOUR)];
        self.wrong = self.wrong + usize::from(site.weight * new[0] > 0.0)
            - usize::from(site.weight * old > 0.0);
        *birth = site.weight * (new[usize::from(NEIGHBOUR)] - new[0]);
    }

    /// Each wrong site gains so much weight, and all lose some of what they have gained.
    fn reweigh(&mut self, gain: f32) {
        for layer in 0..self.layers.len() {
            for place in 0..self.near.len() {
                let site = self.layers[layer].sites[place];
                if site.weight > 0.0 {
                    let gain = if self.penalty(site, site.code) > 0.0 { gain } else { 0.0 };
                    self.layers[layer].sites[place].weight +=
                        gain + (1.0 - site.weight) * WEIGHT_DECAY;
                    self.recode(layer, place, |code| code);
                }
            }
        }
    }

    fn history(&self, layers: &[Vec<Site>]) -> Result<Layer> {
        let filled = |mut layer: Layer, sites: &[Site]| -> Result<Layer> {
            let differs = |((x, y), site): &((i64, i64), &Site)| {
                (site.code & OWN != 0) != self.domain.is_alive(&layer, *x, *y)
            };
            let flips: Vec<_> =
                self.region.cells().zip(sites).filter(differs).map(|it| it.0).collect();
            self.domain.flip(&mut layer.cells, &flips)?;
            Ok(layer)
        };
        let child = match layers.get(1) {
            Some(sites) => Arc::new(filled(Layer::clone(self.child), sites)?),
            None => self.child.clone(),
        };
        filled(Layer::before(&child), &layers[0])
    }
}
