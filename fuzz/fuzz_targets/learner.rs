//! Any examples are learned from or refused without a panic. `---` parts them.
#![no_main]

use dissent_infer::{Generalization, Unlearned, learn};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let examples: Vec<&str> = text.split("---").collect();
    for generalization in [Generalization::Seen, Generalization::Rounded] {
        match learn(&examples, generalization) {
            Ok(learned) => dissent_fuzz::parse(&learned.space, examples[0].as_bytes()),
            Err(Unlearned::StrayLine(misfit)) => assert!(misfit.example < examples.len()),
            Err(Unlearned::Inexpressible(_)) => {}
        }
    }
});
