//! The search backwards, which its caller advances.

use std::ffi::{CString, c_char};
use std::mem::MaybeUninit;

use yester::session::{Question, Report, Status};
use yester::{Control, Pattern, Resumable, Search, SearchState};

use crate::board::YesterBoard;
use crate::boundary::{YesterStatus, c_text, give, given, guard};
use crate::rule::YesterRule;

/// In bytes. The game needs the rest.
const MEMORY: u64 = 256 << 20;

/// A search for a start that evolves into a target.
// Rust keeps a `SearchState` on one thread because it counts references without atomics. None of those
// leaves it, so C may hand the whole to another thread.
pub struct YesterSearch {
    state: SearchState,
    question: Question,
    target: Pattern,
    message: CString,
}

/// What a search has come to.
#[repr(C)]
pub enum YesterVerdict {
    /// There is a start, which has been replayed.
    Found = 0,
    /// It is proved that there is none on this board.
    Impossible = 1,
    /// There is neither a start nor a proof, so far.
    GaveUp = 2,
}

/// A search's best so far.
#[repr(C)]
pub struct YesterAnswer {
    /// The generations from the start to the target.
    pub steps: u64,
    /// The answer in words. It lasts until the search is asked again, or freed.
    pub message: *const c_char,
    /// Whether there is a start.
    pub verdict: YesterVerdict,
}

/// Begins a search for a board, of the target's size and edges, that becomes the target after `steps`
/// generations. With 0 for that, it goes as far back as it can for as long as it is advanced.
#[unsafe(no_mangle)]
pub extern "C" fn yester_search_begin(
    target: Option<&YesterBoard>,
    rule: Option<&YesterRule>,
    steps: u64,
    seed: u64,
    search: Option<&mut MaybeUninit<Box<YesterSearch>>>,
) -> YesterStatus {
    give(search, || {
        let (rule, steps) = (&given(rule, "the rule")?.rule, (steps > 0).then_some(steps));
        let target = Pattern::from(given(target, "the target")?.0.clone()).with_rule(rule.clone());
        let search = steps.into_iter().fold(Search::new(&target).seed(seed), Search::steps);
        // Its caller says when it has had enough.
        let state = search.work(u64::MAX).begin_with(&Control::new().threads(1).memory(MEMORY))?;
        let (question, message) = (Question::new(rule, steps), CString::default());
        Ok(Box::new(YesterSearch { state, question, target, message }))
    })
}

/// Frees a search.
#[unsafe(no_mangle)]
pub extern "C" fn yester_search_free(search: Option<Box<YesterSearch>>) {
    drop(search);
}

/// Does at least so much work on the caller's thread, and says whether the search has finished. A unit is
/// about a microsecond, but it is counted and not timed, so it gives the same result on any machine.
#[unsafe(no_mangle)]
pub extern "C" fn yester_search_advance(
    search: Option<&mut YesterSearch>,
    work: u64,
    is_finished: Option<&mut MaybeUninit<bool>>,
) -> YesterStatus {
    give(is_finished, || {
        let state = &mut given(search, "the search")?.state;
        state.advance(work)?;
        Ok(state.is_finished())
    })
}

/// Gives its best so far. `start` may be null. Otherwise it gets a new board, or null if there is no start.
#[unsafe(no_mangle)]
pub extern "C" fn yester_search_best(
    search: Option<&mut YesterSearch>,
    answer: Option<&mut MaybeUninit<YesterAnswer>>,
    start: Option<&mut MaybeUninit<Option<Box<YesterBoard>>>>,
) -> YesterStatus {
    guard(|| {
        let (search, answer) = (given(search, "the search")?, given(answer, "the answer")?);
        let report = Report::of_outcome(&search.question, &search.target, search.state.best()?);
        let verdict = match report.status {
            Status::Found => YesterVerdict::Found,
            Status::Impossible => YesterVerdict::Impossible,
            Status::Approximate | Status::GaveUp => YesterVerdict::GaveUp,
        };
        if let Some(start) = start {
            let found = report.start.as_ref().filter(|_| report.status == Status::Found);
            start.write(
                found.map(Pattern::to_board).transpose()?.map(|it| Box::new(YesterBoard(it))),
            );
        }
        search.message = c_text(&report.message);
        answer.write(YesterAnswer {
            steps: report.steps,
            message: search.message.as_ptr(),
            verdict,
        });
        Ok(())
    })
}
