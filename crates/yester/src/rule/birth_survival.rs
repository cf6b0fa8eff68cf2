//! `B3/S23`; the older `23/3`, in which survival comes first; and either with Hensel's letters.

use std::ops::Range;

use super::counts::above_max;
use super::fields::two_states;
use super::hensel::{self, Arrangements};
use super::{Counts, Neighbourhood, Rule, dashes, foreign};
use crate::Warning;
use crate::cursor::Cursor;
use crate::error::Fault;

const SUFFIXES: [(&str, Neighbourhood); 3] = [
    ("V", Neighbourhood::VonNeumann),
    ("H", Neighbourhood::GollyHexagonal),
    ("", Neighbourhood::Moore),
];

/// One list of digits, and the letter before it.
#[derive(Default)]
struct Side<'a> {
    is_birth: Option<bool>,
    /// The list as it is written.
    text: &'a str,
    arrangements: Arrangements,
    /// The same as Golly reads it. There, a count that is repeated changes its earlier letters, and
    /// does not add to them.
    in_golly: Arrangements,
    /// The highest count, and where it is.
    highest: Option<(u32, usize)>,
    first_letters: Option<Range<usize>>,
}

pub(super) fn parse(mut input: Cursor<'_>, warnings: &mut Vec<Warning>) -> Result<Rule, Fault> {
    foreign::refuse_other_grids(input)?;
    // apgsearch puts the number of states first.
    if input.eat("G") {
        two_states(&mut input)?;
    }
    let first = Side::read(&mut input)?;
    let separated = input.eat_spaced("/") || input.eat_spaced("_");
    let before_second = input;
    let second = Side::read(&mut input)?;
    if !separated
        && second.is_birth.is_none()
        && (first.is_birth.is_none() || second.highest.is_some())
    {
        return Err(before_second.expected("'/' and a second list of counts, as in B3/S23 or 23/3"));
    }
    let sides = match (first.is_birth, second.is_birth) {
        (Some(a), Some(b)) if a == b => {
            let other = if a { "S and the survival counts" } else { "B and the birth counts" };
            return Err(before_second.expected(&format!("{other}, as in B3/S23")));
        }
        (Some(true), _) | (_, Some(false)) => [first, second],
        _ => [second, first],
    };
    if input.eat_spaced("/") {
        let _ = input.eat("C") || input.eat("G");
        two_states(&mut input)?;
    }
    let suffix = SUFFIXES.iter().find(|(letter, _)| input.eat(letter));
    let shape = suffix.map_or(Neighbourhood::Moore, |&(_, shape)| shape);
    input.require_end(match input.peek() {
        Some(',') => "a digit: each is one count, as in B3/S23. For lists, write M,1/2,3/3",
        _ => "a digit, a final V or H, or the end of the rule, as in B3/S23",
    })?;

    let max = shape.size(1);
    if let Some((count, at)) = sides.iter().filter_map(|side| side.highest).find(|it| it.0 > max) {
        return Err(Fault::new(at..at + 1, above_max(count, max)));
    }
    let [birth, survival] = &sides;
    let lettered = |sides| Rule::from_table(hensel::to_table(sides));
    let rule = match sides.iter().find_map(|side| side.first_letters.clone()) {
        None => Rule::from_ranges(shape, 1, birth.counts(), survival.counts()),
        Some(_) if shape == Neighbourhood::Moore => {
            lettered([birth.arrangements, survival.arrangements])
        }
        Some(letters) => {
            let message =
                "Hensel's letters are for the eight Moore neighbours, and do not go with V or H";
            return Err(Fault::new(letters, message));
        }
    };
    warnings.extend(dashes::warning(&rule, shape, birth.text, survival.text));
    if sides.iter().any(|side| side.in_golly != side.arrangements) {
        warnings.push(Warning(format!(
            "a count is repeated, and its letters are added up to give {rule}; Golly reads {}",
            lettered([birth.in_golly, survival.in_golly])
        )));
    }
    Ok(rule)
}

impl<'a> Side<'a> {
    fn read(input: &mut Cursor<'a>) -> Result<Self, Fault> {
        let is_birth = if input.eat("B") { Some(true) } else { input.eat("S").then_some(false) };
        let (mut side, mut whole) = (Self { is_birth, ..Self::default() }, *input);
        let mut is_seen = [false; 9];
        while let Some(count) = input.peek().and_then(|digit| digit.to_digit(10)) {
            let at = input.position();
            input.bump();
            if count > 8 {
                return Err(input.fault_since(at, above_max(count, 8)));
            }
            side.highest = side.highest.max(Some((count, at)));
            let (count, is_excluding) = (count as usize, input.eat("-"));
            let (start, all) = (input.position(), hensel::all(count));
            let named = letters(input, count)?;
            if named != 0 {
                side.first_letters.get_or_insert(start..input.position());
            }
            let is_repeat = std::mem::replace(&mut is_seen[count], true);
            if is_excluding || named == 0 {
                side.arrangements[count] |= all & !named;
                side.in_golly[count] = if is_repeat { side.in_golly[count] } else { all } & !named;
            } else {
                side.arrangements[count] |= named;
                side.in_golly[count] |= named;
            }
            if input.peek() == Some('-') {
                return Err(input.fault_here("'-' comes directly after a count, as in B2-ac"));
            }
        }
        side.text = whole.take(input.position() - whole.position()).rest();
        Ok(side)
    }

    fn counts(&self) -> Vec<(u32, u32)> {
        (0..).zip(self.arrangements).filter(|it| it.1 != 0).map(|(n, _)| (n, n)).collect()
    }
}

/// The bits of the letters that follow a count.
fn letters(input: &mut Cursor<'_>, count: usize) -> Result<u16, Fault> {
    let mut named = 0;
    while let Some(letter) =
        input.peek().map(|it| it.to_ascii_lowercase()).filter(|&it| hensel::LETTERS.contains(it))
    {
        let Some(index) = hensel::letters(count).position(|known| known == letter) else {
            let known: String = hensel::letters(count).collect();
            let known = if known.is_empty() { "none".into() } else { format!("only {known}") };
            return Err(input.fault_here(format!(
                "there is no arrangement {count}{letter}: of Hensel's letters, {count} has {known}"
            )));
        };
        named |= 1 << index;
        input.bump();
    }
    Ok(named)
}

pub(super) fn print(rule: &Rule) -> Option<String> {
    let (suffix, _) = SUFFIXES.iter().find(|&&(_, shape)| shape == rule.neighbourhood)?;
    let digits = |counts: &Counts| {
        String::from_iter(('0'..='8').zip(0..).filter(|it| counts.contains(it.1)).map(|it| it.0))
    };
    (rule.radius == 1)
        .then(|| format!("B{}/S{}{suffix}", digits(&rule.birth), digits(&rule.survival)))
}

pub(super) fn print_hensel(rule: &Rule) -> Option<String> {
    // Hensel's notation implies the Moore neighbourhood, so a rule that would be read back with
    // another shape has no such spelling.
    let table = rule.to_table().filter(|&table| Rule::from_table(table) == *rule)?;
    let [birth, survival] = hensel::from_table(table)?.map(hensel::spell);
    Some(format!("B{birth}/S{survival}"))
}
