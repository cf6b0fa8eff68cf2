#![no_main]

use yester::{Notation, Rule, RuleSpec};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(RuleSpec { rule, .. }) = text.parse() else { return };
    assert_eq!(rule.to_string().parse::<Rule>().as_ref(), Ok(&rule));
    for &notation in Notation::ALL {
        let Some(written) = rule.to_notation(notation) else { continue };
        let back: Rule = written.parse().unwrap();
        // A table that ignores the neighbours does not tell their shape.
        assert!(back == rule || notation == Notation::Map && yester_fuzz::act_alike(&back, &rule));
    }
});
