//! The conditions that are no equalities. Each limits how many of some terms hold.

use super::Spacetime;
use super::build::pairs;
use crate::reverse::cnf::Lit;
use crate::reverse::find::question::Change;

#[derive(Clone, Copy)]
pub(in crate::reverse::find) enum Term {
    Is(Lit),
    Both(Lit, Lit),
    Unequal(Lit, Lit),
}

#[derive(Clone)]
pub(in crate::reverse::find) struct Bound {
    pub(in crate::reverse::find) terms: Vec<Term>,
    /// Below 0, it never holds.
    pub(in crate::reverse::find) most: i64,
}

impl Bound {
    pub(in crate::reverse::find) fn at_most(
        lits: impl IntoIterator<Item = Lit>,
        most: i64,
    ) -> Self {
        Self { terms: lits.into_iter().map(Term::Is).collect(), most }
    }

    pub(in crate::reverse::find) fn at_least(
        lits: impl IntoIterator<Item = Lit>,
        least: i64,
    ) -> Self {
        let failing = Self::at_most(lits.into_iter().map(|lit| !lit), 0);
        Self { most: failing.terms.len() as i64 - least, ..failing }
    }

    /// The literals of some pair differ.
    fn unlike(pairs: impl IntoIterator<Item = (Lit, Lit)>) -> Self {
        let free = pairs.into_iter().filter(|(one, other)| one != other);
        let equal: Vec<_> = free.map(|(one, other)| Term::Unequal(one, !other)).collect();
        Self { most: equal.len() as i64 - 1, terms: equal }
    }

    /// Its terms, if they are all literals.
    pub(in crate::reverse::find) fn literals(&self) -> Option<Vec<Lit>> {
        self.terms.iter().map(|&it| if let Term::Is(lit) = it { Some(lit) } else { None }).collect()
    }

    pub(super) fn holds(&self, values: &[bool]) -> bool {
        let holds = |term: &&Term| match **term {
            Term::Is(lit) => lit.holds(values),
            Term::Both(one, other) => one.holds(values) && other.holds(values),
            Term::Unequal(one, other) => one.holds(values) != other.holds(values),
        };
        self.terms.iter().filter(holds).count() as i64 <= self.most
    }
}

impl Spacetime {
    pub(super) fn add_bounds(&mut self) {
        let (find, generations, mut bounds) = (&self.find, &self.generations, Vec::new());
        let (first, signed) = (&generations[0], |count: u64| count.min(1 << 62) as i64);
        // Only a waiver brings cells to an empty plane.
        let are_waived = self.waived.iter().any(|cells| cells.population() > 0);
        let inhabited = generations.iter().take(if are_waived { generations.len() } else { 1 });
        bounds.push(Bound::at_least(inhabited.flat_map(|it| it.marks.iter().copied()), 1));
        bounds.extend(
            find.conditions.max_population.map(|it| Bound::at_most(self.counted(), signed(it))),
        );
        bounds.extend(find.min_population.map(|it| Bound::at_least(self.counted(), signed(it))));

        // A shorter period divides the period over one of its primes, and the shift with it.
        let (period, (dx, dy)) = (find.period.unwrap_or(1) as i64, find.shift);
        let is_prime = |&number: &i64| (2..number).all(|factor| number % factor != 0);
        let divides = |&prime: &i64| [period, dx, dy].iter().all(|it| it % prime == 0);
        for prime in (2..=period).filter(divides).filter(is_prime) {
            let earlier = &generations[(period / prime) as usize];
            bounds.push(Bound::unlike(pairs(first, earlier, |x, y| {
                (x + dx / prime, y + dy / prime)
            })));
        }
        for &(one, other) in &find.differences {
            let [one, other] = [one, other].map(|it| &generations[it as usize]);
            bounds.push(Bound::unlike(pairs(one, other, |x, y| (x, y))));
        }
        for symmetry in &find.asymmetries {
            let images = |(x, y)| {
                symmetry
                    .images(self.frame, x, y)
                    .map(move |it| (first.mark(x, y), first.mark(it.0, it.1)))
            };
            bounds.push(Bound::unlike(self.frame.cells().flat_map(images)));
        }
        for (change, most) in Change::ALL.into_iter().zip(find.max_changes) {
            let term = |(before, after): (Lit, Lit)| match change {
                Change::Either => Term::Unequal(before, after),
                Change::Growth => Term::Both(!before, after),
                Change::Decay => Term::Both(before, !after),
            };
            for (later, most) in generations[1..].iter().filter_map(|it| Some((it, most?))) {
                let cells = first.rect.union(later.rect).cells();
                let terms =
                    cells.map(|(x, y)| term((first.mark(x, y), later.mark(x, y)))).collect();
                bounds.push(Bound { terms, most: signed(most) });
            }
        }
        self.bounds.append(&mut bounds);
    }
}
