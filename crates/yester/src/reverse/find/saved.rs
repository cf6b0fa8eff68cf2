//! A search's state in a checkpoint. The names of the fields are part of the format.
//!
//! Answers are replayed as they are read. That a part of a tree has been searched is taken on the
//! checksum's word. An outside solver's word that there are no more answers is not saved at all.

use serde::{Deserialize, Serialize};

use super::backtrack::{Branch, Path, Plan};
use super::spacetime::Place;
use super::state::{End, Goal, State, Tree};
use crate::resume::{Identity, SavedCells, damaged};
use crate::{Checkpoint, Result};

#[derive(Serialize, Deserialize)]
struct SavedFind {
    /// Each with all its generations.
    answers: Vec<Vec<SavedCells>>,
    trees: Vec<SavedTree>,
    /// The number of answers, once it is known that there are no more, or no better.
    complete: Option<u128>,
    streams: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedTree {
    side: String,
    paths: Vec<Vec<SavedBranch>>,
    count: u128,
    work: u64,
}

/// A cell's generation, column and row; its variable's value; and whether the other is still to be tried.
type SavedBranch = (usize, i64, i64, bool, bool);

impl State {
    fn identity(&self) -> Identity {
        self.spacetime.find.identity(match self.goal {
            Goal::One => "for a pattern",
            Goal::Count => "for the number of patterns",
            Goal::List => "for all patterns",
        })
    }

    pub(super) fn checkpoint(&self) -> Result<Checkpoint> {
        let findings = self.findings();
        let (answers, trees) = (findings.answers.clone(), findings.trees.clone());
        let (end, streams) = (findings.end.clone(), findings.streams);
        drop(findings);
        let answer = |values: &[bool]| -> Result<_> {
            let generations = self.spacetime.cells(values)?;
            Ok(generations
                .iter()
                .map(|it| SavedCells::new(it.bounds(), it.ones(), false))
                .collect())
        };
        let saved = SavedFind {
            answers: answers.iter().map(|values| answer(values)).collect::<Result<_>>()?,
            trees: self
                .plans
                .iter()
                .zip(&trees)
                .map(|(plan, tree)| SavedTree::of(plan, tree))
                .collect(),
            complete: match end {
                Some(End::Complete(count)) if self.spacetime.find.solver.is_none() => Some(count),
                _ => None,
            },
            streams,
        };
        Checkpoint::new(self.identity(), &saved)
    }

    pub(super) fn merge(&self, other: &Checkpoint) -> Result<()> {
        let saved: SavedFind = other.state(&self.identity())?;
        let unsound = || damaged("a pattern in it is no answer");
        for generations in &saved.answers {
            let cells = generations.iter().map(SavedCells::grid).collect::<Result<Vec<_>>>()?;
            let values = self.spacetime.values(&cells).ok_or_else(unsound)?;
            self.spacetime.replay(&values)?.ok_or_else(unsound)?;
            self.offer(&mut self.findings(), values.into());
        }
        let mut findings = self.findings();
        for tree in &saved.trees {
            let Some(at) = self.plans.iter().position(|plan| plan.name == tree.side) else {
                continue;
            };
            if tree.work > findings.trees[at].work && !tree.paths.is_empty() {
                findings.trees[at] = tree.restore(&self.plans[at])?;
            }
        }
        findings.streams = findings.streams.max(saved.streams);
        if let Some(count) = saved.complete {
            let is_beaten =
                self.goal == Goal::One && saved.answers.is_empty() && !findings.answers.is_empty();
            if is_beaten || (self.goal != Goal::One && count < findings.answers.len() as u128) {
                return Err(damaged("it rules out a pattern that exists"));
            }
            findings.end(End::Complete(count));
        }
        Ok(())
    }
}

impl SavedTree {
    fn of(plan: &Plan, tree: &Tree) -> Self {
        let branch = |&Branch { literal, is_open }: &Branch| {
            let Place { generation, x, y } = plan.places[literal as usize / 2];
            (generation, x, y, literal % 2 == 1, is_open)
        };
        let paths =
            tree.paths.iter().map(|(path, _)| path.0.iter().map(branch).collect()).collect();
        Self { side: plan.name.into(), paths, count: tree.count, work: tree.work }
    }

    fn restore(&self, plan: &Plan) -> Result<Tree> {
        let branch = |&(generation, x, y, value, is_open): &SavedBranch| {
            let rank = plan.rank(Place { generation, x, y });
            Some(Branch { literal: 2 * rank? + u32::from(value), is_open })
        };
        let path =
            |saved: &Vec<_>| Some((Path(saved.iter().map(branch).collect::<Option<_>>()?), None));
        let paths = self.paths.iter().map(path).collect::<Option<_>>();
        let paths =
            paths.ok_or_else(|| damaged("a path in it names a cell that is not unknown"))?;
        Ok(Tree { paths, count: self.count, work: self.work, ..Tree::default() })
    }
}
