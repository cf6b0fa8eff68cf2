//! Searches backwards, which JavaScript advances a slice at a time.

use std::time::Duration;

use serde::Deserialize;
use wasm_bindgen::prelude::*;
use yester::session::{Question, Report};
use yester::{Image, PhotoSearch, PhotoState, Resumable, SearchState};

use crate::host::{self, clock, control};
use crate::pattern::Pattern;

type Result<T> = std::result::Result<T, JsError>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Options {
    steps: Option<u64>,
    time: Option<f64>,
    work: Option<u64>,
    seed: Option<String>,
    size: Option<(usize, usize)>,
}

impl Options {
    fn time(&self) -> Result<Option<Duration>> {
        let refusal = |it| JsError::new(&format!("time is 0 or more seconds, not {it}"));
        self.time.map(|it| Duration::try_from_secs_f64(it).map_err(|_| refusal(it))).transpose()
    }
}

enum State {
    Exact(Box<(SearchState, Question, yester::Pattern)>),
    Photo(Box<PhotoState>),
}

#[wasm_bindgen]
pub struct Search {
    state: State,
    began: Duration,
}

#[wasm_bindgen]
impl Search {
    pub fn exact(target: &Pattern, options: &str) -> Result<Self> {
        let (options, began): (Options, _) = (host::options(options)?, clock());
        if options.size.is_some() {
            return Err(JsError::new("only a photograph takes a size"));
        }
        let mut search = yester::Search::new(&target.0).seed(host::seed(options.seed.as_deref())?);
        search = options.steps.into_iter().fold(search, yester::Search::steps);
        search = options.time()?.into_iter().fold(search, yester::Search::time);
        search = options.work.into_iter().fold(search, yester::Search::work);
        let question = Question::new(target.0.rule(), options.steps);
        let state =
            State::Exact((search.begin_with(&control())?, question, target.0.clone()).into());
        Ok(Self { state, began })
    }

    pub fn photo(file: &[u8], options: &str) -> Result<Self> {
        let (options, began): (Options, _) = (host::options(options)?, clock());
        let mut search = PhotoSearch::new(Image::read(file)?).for_portrait();
        search =
            options.size.into_iter().fold(search, |it, (width, height)| it.size(width, height));
        search = options.steps.into_iter().fold(search, PhotoSearch::steps);
        search = options.time()?.into_iter().fold(search, PhotoSearch::time);
        search = options.work.into_iter().fold(search, PhotoSearch::work);
        search = search.seed(host::seed(options.seed.as_deref())?);
        Ok(Self { state: State::Photo(search.begin_with(&control())?.into()), began })
    }

    /// Says whether it has finished.
    pub fn advance(&mut self, work: u32) -> Result<bool> {
        fn advance(state: &mut impl Resumable, work: u32) -> Result<bool> {
            Ok(state.advance(work.into()).map(|()| state.is_finished())?)
        }
        match &mut self.state {
            State::Exact(exact) => advance(&mut exact.0, work),
            State::Photo(state) => advance(&mut **state, work),
        }
    }

    /// The JSON of its report, if it ended now.
    pub fn best(&self) -> Result<String> {
        let report = match &self.state {
            State::Exact(exact) => Report::of_outcome(&exact.1, &exact.2, exact.0.best()?),
            State::Photo(state) => Report::of_portrait(state.best()?),
        };
        Ok(report.to_json(clock().saturating_sub(self.began).as_secs_f64()).to_string())
    }
}
