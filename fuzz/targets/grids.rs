#![no_main]

use yester::{Find, Grids};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(grids) = Grids::read(bytes) else { return };
    // Any answer is replayed, and one that does not is an error of this kind.
    let outcome = Find::in_grids(&grids).work(1000).run();
    assert!(!matches!(outcome, Err(yester::Error::Internal(_))));
});
