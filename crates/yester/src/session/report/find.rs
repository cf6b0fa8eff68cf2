//! Reports of searches for still lifes, oscillators and spaceships.

use super::{Question, Report, Status};
use crate::{Behaviour, Census, Control, Find, Found, Outcome};

impl Question {
    /// What a [`Find`] was asked.
    pub fn of_find(find: &Find) -> Self {
        let (rule, smallest, _, outside_solver) = find.aims();
        Self { smallest, outside_solver, ..Self::new(rule, Some(find.steps())) }
    }
}

impl Report {
    /// The report of a [`Find`].
    pub fn of_find(find: &Find, outcome: Outcome) -> Self {
        let Outcome::Found(Found { start, steps, is_smallest, is_largest, later, .. }) = outcome
        else {
            return Self::without_target(&Question::of_find(find), outcome);
        };
        let (_, smallest, largest, _) = find.aims();
        let (is_smallest, is_largest) =
            (smallest.then_some(is_smallest), largest.then_some(is_largest));
        let proved =
            is_smallest.map(|it| (it, "smallest")).or(is_largest.map(|it| (it, "largest")));
        let remark = proved.map(|(is_proved, extreme)| {
            format!("{}proved the {extreme}", if is_proved { "" } else { "not " })
        });
        let (kind, population) = (find.kind(), start.population());
        let article = if kind.starts_with('o') { "an" } else { "a" };
        let details = remark.as_ref().map_or(String::new(), |remark| format!(", {remark}"));
        let message = format!("{article} {kind}, with population {population}{details}");
        let apgcode = match find.repeats() && later.is_empty() {
            true => start.behaviour_with(steps, &Control::new().threads(1)).ok(),
            false => None,
        };
        let apgcode = if let Some(Behaviour::Settles(it)) = apgcode { it.apgcode } else { None };
        let report = Self::new(&Question::new(start.rule(), Some(steps)), Status::Found, message);
        Self { start: Some(start), is_smallest, is_largest, later, apgcode, ..report }
    }

    /// The report of a count or a list of its answers. One that its visitor ended counts as found.
    pub fn of_find_census(find: &Find, census: Census) -> Self {
        Self::of_count(&Question::of_find(find), census, "pattern")
    }
}
