//! Golly's conventions for rules and boards, which its formats share, and where it differs from
//! yester.

use super::Format;
use super::context::{Failure, ReadContext};
use super::extension::Extension;
use super::metadata::Metadata;
use crate::board::Rect;
use crate::error::Fault;
use crate::pattern::marks::Marks;
use crate::rule::Motion;
use crate::{Board, Edges, Notation, Pattern, Rule, RuleSpec, Warning};

/// The rule with its board's suffix, and what that cannot express.
pub(super) fn rule_line(pattern: &Pattern) -> (String, Extension) {
    let (Rect { width, height, .. }, golly_rule) = (pattern.frame, pattern.rule.to_golly());
    let extension = Extension {
        rule: golly_rule.is_none().then(|| pattern.rule.clone()),
        edges: Some(pattern.edges).filter(|&edges| edges == Edges::Live),
        background: pattern.background,
        ..Extension::default()
    };
    // A rule that Golly cannot run stays as it is, so that Golly refuses it and runs no other.
    let rule = golly_rule.unwrap_or_else(|| pattern.rule.to_string());
    let rule = match &pattern.marks {
        Some(marks) if pattern.rule == Rule::LIFE => format!("Life{}", marks.family),
        Some(marks) => rule + marks.family,
        None => rule,
    };
    let line = match pattern.edges {
        Edges::Open => rule,
        Edges::Wrap => format!("{rule}:T{width},{height}"),
        Edges::Dead | Edges::Live => format!("{rule}:P{width},{height}"),
    };
    (line, extension)
}

/// The middle of a board, which is 0,0 in a file.
pub(super) fn origin(pattern: &Pattern) -> (i64, i64) {
    match pattern.edges {
        Edges::Open => (0, 0),
        _ => (pattern.frame.width / 2, pattern.frame.height / 2),
    }
}

/// The marks go with the file's own rule, so they are dropped if the user gives another.
pub(super) fn add_marks(pattern: &mut Pattern, marks: Option<Marks>, context: &ReadContext<'_>) {
    if let Some(marks) = marks.filter(|_| context.replacement.is_none() && !pattern.background) {
        pattern.frame = pattern.frame.union(marks.bounds());
        pattern.marks = Some(Box::new(marks));
    }
}

/// Gives cells in the file's coordinates their rule, the board that its suffix states, and their notes.
pub(super) fn finish(
    mut pattern: Pattern,
    mut spec: RuleSpec,
    mut metadata: Metadata,
    context: &mut ReadContext<'_>,
) -> Result<Pattern, Failure> {
    if let (Some((columns, rows)), Some(edges)) = (spec.size, spec.edges) {
        let at_suffix = |error: crate::Error| Fault::new(spec.suffix.clone(), error.to_string());
        let board = Board::checked_rect(columns, rows, edges).map_err(at_suffix)?;
        pattern.put_on_board(board, edges, board.width / 2, board.height / 2).map_err(at_suffix)?;
    }
    context.warnings.append(&mut spec.warnings);
    let (rule, ours) = (&spec.rule, metadata.extension.rule.take());
    let is_inverted =
        metadata.is_odd && !spec.is_replaced && !metadata.extension.background && alternates(rule);
    if is_inverted && rule.radius() == 1 {
        context.warn(format!(
            "under {rule} Golly stores an odd generation inverted, so the file's cells are read as \
             the dead ones"
        ));
        (pattern.background, pattern.marks) = (true, None);
    } else if is_inverted {
        context.warn(format!(
            "under {rule} Golly may have stored this odd generation inverted; it is read as it is"
        ));
    }
    if context.replacement.is_some() && spec.family.is_some() {
        context.warn("odd states are live, even ones are dead, and the markings are dropped");
    }
    if context.replacement.is_none() && ours.is_some_and(|ours| ours != *rule) {
        context.warn(format!("a comment states another rule; {rule} is used"));
    }
    let pattern = metadata.apply(pattern.with_rule(spec.rule), context)?;
    if context.replacement.is_none() {
        context.warnings.extend(differences(&pattern));
    }
    Ok(pattern)
}

/// Whether an empty plane fills and empties in turn.
fn alternates(rule: &Rule) -> bool {
    rule.next_background(false) && !rule.next_background(true)
}

/// The ways in which Golly would evolve this pattern differently.
fn differences(pattern: &Pattern) -> Vec<Warning> {
    let Pattern { rule, edges, frame, background, .. } = pattern;
    let (is_born_on_0, least) = (rule.next_background(false), 2 * i64::from(rule.radius()));
    let warnings = [
        (is_born_on_0 && !alternates(rule) && !background).then(|| {
            format!(
                "under {rule} Golly takes a file's cells as holes in a live background; \
                 yester takes them as live cells on a dead one"
            )
        }),
        (is_born_on_0 && *edges == Edges::Dead).then(|| {
            format!(
                "under {rule}, with birth on 0, what lies beyond a :P board comes alive in Golly; \
                 in yester it stays dead, so the two differ at the edge"
            )
        }),
        (rule.radius() > 1 && *edges != Edges::Open && frame.width.min(frame.height) < least).then(
            || {
                format!(
                    "Golly enlarges a board that is narrower than twice the radius, to {}x{}; \
                     yester keeps it {}x{}",
                    frame.width.max(least),
                    frame.height.max(least),
                    frame.width,
                    frame.height
                )
            },
        ),
    ];
    warnings.into_iter().flatten().map(Warning).collect()
}

/// For a file that is written: each way in which Golly will not open it as the same thing.
pub(super) fn caveats(pattern: &Pattern, format: Format) -> Vec<Warning> {
    let (rule, is_tree) = (&pattern.rule, format == Format::Macrocell);
    let Some(text) = rule.to_golly() else { return Vec::new() };
    let (x, y) = origin(pattern);
    let used = if format == Format::Rle { pattern.frame } else { pattern.bounds() }.moved(-x, -y);
    let ends = [used.x, used.y, used.right() - 1, used.bottom() - 1, used.width, used.height];
    let older = rule.to_notation(Notation::LargerThanLife).filter(|_| text.starts_with('R'));
    let warnings = [
        (!is_tree && ends.iter().any(|&it| i32::try_from(it).is_err())).then(|| {
            "Golly wraps coordinates past 2^31 in this format; give it macrocell (.mc)".to_owned()
        }),
        (is_tree && rule.radius() > 1)
            .then(|| "Golly opens macrocell only at radius 1; give it RLE".to_owned()),
        (is_tree && rule.radius() == 1 && alternates(rule)).then(|| {
            format!("under {rule}, whose background alternates, Golly does not open macrocell; give it RLE")
        }),
        (is_tree && text.starts_with("MAP") && !rule.is_kept_by(Motion::UP_DOWN)).then(|| {
            "Golly 3.3 turns a MAP rule upside down in any macrocell file; give it RLE".to_owned()
        }),
        (rule.radius() > 1 && rule.next_background(false) && pattern.edges == Edges::Open)
            .then(|| "Golly 3.3 runs birth on 0 past radius 1 only on a board".to_owned()),
        older.filter(|older| *older != text).map(|older| {
            format!("Golly reads {text} from version 4; version 3.3 needs {older}, which 5 refuses")
        }),
    ];
    warnings.into_iter().flatten().map(Warning).chain(differences(pattern)).collect()
}

/// Whether a state under a History or Super rule is alive. State 6, the only marking that affects
/// its neighbours, sets `has_wall`.
pub(super) fn is_alive(state: usize, has_wall: &mut bool) -> bool {
    *has_wall |= state == 6;
    state % 2 == 1
}

pub(super) const WALL: &str = "state 6 is a wall that kills the cells beside it; here it is just \
                               dead, so the evolution may differ from Golly's";
