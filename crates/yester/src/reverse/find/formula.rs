//! A spacetime as clauses. Its variables are the formula's first.

use std::fmt;
use std::io::Write;

use super::spacetime::{Bound, Place, Spacetime, Term};
use crate::reverse::cnf::{self, Cnf, Encoder, Lit, Ranged, Site, encoder};
use crate::reverse::memory::Memory;
use crate::reverse::proof::Refuted;
use crate::{Cancel, Result};

impl Refuted for Spacetime {
    fn cnf(&self, max_bytes: u64, stop: &Cancel) -> Result<Cnf> {
        self.bytes(max_bytes)?;
        let mut cnf = Cnf::default();
        cnf.variables = self.variables as i32;
        let mut encoder: Box<dyn Encoder> = match &self.rule_range {
            Some([least, greatest]) => Box::new(Ranged::new(&mut cnf, least, greatest)),
            None => encoder(self.encoding(), &self.find.rule),
        };
        for place @ Place { generation, x, y } in self.sites() {
            stop.check()?;
            let at = |x, y| self.generations[generation].alive(x, y);
            encoder.encode(&mut cnf, &Site { at: &at, x, y, next: self.next(place) });
        }
        self.bounds.iter().for_each(|bound| add_bound(&mut cnf, bound));
        Ok(cnf)
    }

    fn write_dimacs(&self, writer: &mut dyn Write) -> Result<()> {
        let cnf = self.cnf(Memory::FULL.for_formula(), &Cancel::new())?;
        let (sought, rule, encoding) = (self.find.wording(), &self.find.rule, self.encoding());
        writeln!(
            writer,
            "c yester: whether some {sought}, under {rule}, in the {encoding} encoding"
        )?;
        writeln!(
            writer,
            "c each cell's literal holds if it differs from the background; + always does, and - never"
        )?;
        let word = |mark: &Lit| match *mark {
            Lit::TRUE => "+".into(),
            Lit::FALSE => "-".into(),
            mark => mark.number().to_string(),
        };
        for (number, generation) in self.generations.iter().enumerate() {
            writeln!(
                writer,
                "c generation {number}, from {},{}",
                generation.rect.x, generation.rect.y
            )?;
            for row in generation.marks.chunks(generation.rect.width as usize) {
                writeln!(writer, "c {}", row.iter().map(word).collect::<Vec<_>>().join(" "))?;
            }
        }
        Ok(cnf.write_dimacs(writer)?)
    }
}

impl fmt::Display for Spacetime {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "no {}", self.find.wording())
    }
}

pub(super) fn add_bound(cnf: &mut Cnf, bound: &Bound) {
    // Such a literal may hold where its term does not, which does no harm to an upper limit.
    let mut implied = |premises: &[[Lit; 2]]| {
        let lit = cnf.variable();
        premises.iter().for_each(|&[one, other]| cnf.add([!one, !other, lit]));
        lit
    };
    let lit = |&term: &Term| match term {
        Term::Is(lit) => lit,
        Term::Both(one, other) => implied(&[[one, other]]),
        Term::Unequal(one, other) => implied(&[[one, !other], [!one, other]]),
    };
    let mut lits: Vec<_> = bound.terms.iter().map(lit).collect();
    let most = bound.most - lits.iter().filter(|&&lit| lit == Lit::TRUE).count() as i64;
    lits.retain(|lit| lit.index().is_some());
    match u64::try_from(most) {
        Err(_) => cnf.add([]),
        Ok(most) if most + 1 == lits.len() as u64 => cnf.add(lits.iter().map(|&lit| !lit)),
        Ok(most) => cnf::limit(cnf, &lits, most),
    }
}
