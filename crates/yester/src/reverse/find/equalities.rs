//! Merging literals that must be equal, so that each class of them is one variable.
//!
//! This is a union-find structure (Tarjan, 1975) whose links may negate.

use crate::reverse::cnf::Lit;

pub(super) struct Equalities {
    /// For each variable, a literal that it equals: itself, a constant or one of an earlier variable.
    links: Vec<Lit>,
    /// Whether some literal must equal its own negation.
    pub(super) is_contradictory: bool,
}

impl Equalities {
    pub(super) fn new(variables: usize) -> Self {
        Self { links: (1..=variables).map(Lit::variable).collect(), is_contradictory: false }
    }

    /// The literal that stands for all those equal to this one.
    fn root(&mut self, lit: Lit) -> Lit {
        let mut root = lit;
        while let next = replaced(root, &self.links)
            && next != root
        {
            root = next;
        }
        if let Some(index) = lit.index() {
            self.links[index] = root.is(lit.number() > 0);
        }
        root
    }

    pub(super) fn merge(&mut self, one: Lit, other: Lit) {
        let mut roots = [self.root(one), self.root(other)];
        roots.sort_by_key(|root| root.index());
        let [earlier, later] = roots;
        self.is_contradictory |= earlier == !later;
        if let Some(index) = later.index().filter(|_| earlier.index() != later.index()) {
            self.links[index] = earlier.is(later.number() > 0);
        }
    }

    /// Numbers the classes from 1. Gives each old variable's new literal, and how many there are.
    pub(super) fn renumbered(&self) -> (Vec<Lit>, usize) {
        let (mut new, mut count) = (Vec::with_capacity(self.links.len()), 0);
        for (index, &link) in self.links.iter().enumerate() {
            let is_root = link.index() == Some(index);
            count += usize::from(is_root);
            new.push(if is_root { Lit::variable(count) } else { replaced(link, &new) });
        }
        (new, count)
    }
}

/// A literal with its variable replaced, by index.
pub(super) fn replaced(lit: Lit, replacements: &[Lit]) -> Lit {
    lit.index().map_or(lit, |index| replacements[index].is(lit.number() > 0))
}
