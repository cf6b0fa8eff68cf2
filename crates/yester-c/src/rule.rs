//! Rules.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use yester::{Counts, Rule};

use crate::boundary::{YesterStatus, c_text, fill, give, given, guard, invalid, text};

/// A two-state rule.
pub struct YesterRule {
    pub(crate) rule: Rule,
    text: CString,
    neighbourhood: CString,
}

/// What a rule is. Its texts last as long as the rule.
#[repr(C)]
pub struct YesterRuleInfo {
    /// The rule in its usual notation.
    pub text: *const c_char,
    /// Such as "moore", "von-neumann" or "hexagonal".
    pub neighbourhood: *const c_char,
    /// How far a cell sees.
    pub radius: u32,
    /// How many cells it sees, apart from itself.
    pub neighbours: u32,
    /// How many counts `yester_rule_birth` gives.
    pub birth_counts: usize,
    /// How many `yester_rule_survival` gives.
    pub survival_counts: usize,
    /// Whether only the number of live neighbours matters, and not where they are.
    pub is_totalistic: bool,
}

fn length(counts: &Counts) -> usize {
    counts.ranges().map(Iterator::count).sum()
}

/// Reads a rule in any notation, such as "B3/S23", "Life" or "M,2/12-/13-".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_rule_parse(
    notation: *const c_char,
    rule: Option<&mut MaybeUninit<Box<YesterRule>>>,
) -> YesterStatus {
    give(rule, || {
        let rule: Rule = unsafe { text(notation, "the rule's text") }?.parse()?;
        let neighbourhood = c_text(&rule.neighbourhood().to_string());
        Ok(Box::new(YesterRule { text: c_text(&rule.to_string()), neighbourhood, rule }))
    })
}

/// Frees a rule.
#[unsafe(no_mangle)]
pub extern "C" fn yester_rule_free(rule: Option<Box<YesterRule>>) {
    drop(rule);
}

/// Describes a rule.
#[unsafe(no_mangle)]
pub extern "C" fn yester_rule_info(
    rule: Option<&YesterRule>,
    info: Option<&mut MaybeUninit<YesterRuleInfo>>,
) -> YesterStatus {
    give(info, || {
        let YesterRule { rule, text, neighbourhood } = given(rule, "the rule")?;
        Ok(YesterRuleInfo {
            text: text.as_ptr(),
            neighbourhood: neighbourhood.as_ptr(),
            radius: rule.radius(),
            neighbours: rule.neighbours(),
            birth_counts: length(rule.birth()),
            survival_counts: length(rule.survival()),
            is_totalistic: rule.is_totalistic(),
        })
    })
}

/// The numbers of live neighbours with which a dead cell comes alive, in rising order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_rule_birth(
    rule: Option<&YesterRule>,
    counts: *mut u32,
    room: usize,
) -> YesterStatus {
    guard(|| {
        let birth = given(rule, "the rule")?.rule.birth();
        unsafe { fill((counts, room), length(birth), birth.iter()) }
    })
}

/// Those with which a live cell stays alive.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn yester_rule_survival(
    rule: Option<&YesterRule>,
    counts: *mut u32,
    room: usize,
) -> YesterStatus {
    guard(|| {
        let survival = given(rule, "the rule")?.rule.survival();
        unsafe { fill((counts, room), length(survival), survival.iter()) }
    })
}

/// Whether a cell with so many live neighbours is alive next. The rule must be totalistic.
#[unsafe(no_mangle)]
pub extern "C" fn yester_rule_next_state(
    rule: Option<&YesterRule>,
    is_alive: bool,
    live_neighbours: u32,
    is_alive_next: Option<&mut MaybeUninit<bool>>,
) -> YesterStatus {
    give(is_alive_next, || {
        let rule = &given(rule, "the rule")?.rule;
        if !rule.is_totalistic() {
            return Err(invalid(format!(
                "under {rule} it matters where the neighbours are; ask of a board"
            )));
        }
        if live_neighbours > rule.neighbours() {
            return Err(invalid(format!(
                "a cell has {} neighbours, not {live_neighbours}",
                rule.neighbours()
            )));
        }
        Ok(if is_alive { rule.survival() } else { rule.birth() }.contains(live_neighbours))
    })
}
