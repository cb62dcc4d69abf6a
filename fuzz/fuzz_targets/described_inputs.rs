//! Whatever a description generates, enumerates or stretches, and whatever that shrinks to, reads back.
//! The bytes are the description, then `---`, then the generator's choices.
#![no_main]

use dissent::Choices;
use dissent_engine::space::{Scaling, Space, ValueProfile, candidates, generated};
use dissent_format::{CaseBounds, Described, Mutation, Pattern};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (description, choices) =
        bytes.split_at(bytes.windows(3).position(|at| at == b"---").unwrap_or(bytes.len()));
    let Ok(problem) = Described::parse(&String::from_utf8_lossy(description)) else { return };
    let choices = &mut Choices::from_bytes(choices.get(3..).unwrap_or_default());
    let size = 1 + choices.below(problem.max_size().min(12));
    let case = generated(&problem, choices, size).unwrap().remove(0);
    let smaller = if problem.bulk(&case) < 30 { candidates(&problem, &case) } else { Vec::new() };
    let sizes = &vec![size; problem.dimensions().len()];
    let profile = choices.pick(&[
        ValueProfile::Mixed,
        ValueProfile::Highest,
        ValueProfile::Hard(0),
        ValueProfile::Hard(1),
        ValueProfile::Hard(2),
    ]);
    let stretched = problem.scaled(choices, sizes, profile).unwrap();
    let ways = if problem.bulk(&case) < 30 { 20 } else { 0 };
    let first_few: Vec<_> =
        problem.enumerator().every_case(CaseBounds { size: 3, value: 2 }).take(ways).flatten().collect();
    let aim = choices.one_in(2).then(|| [(); 2].map(|()| choices.edgy(i64::MIN..=i64::MAX)));
    let mutant = problem.mutated(&Mutation { parent: &case, donor: &case, aim }, choices);
    let description = problem.description();
    let pattern = Pattern::random(description, 0).varied(description, choices);
    let patterned = (ways > 0).then(|| pattern.up_to(&problem, 6)).flatten();
    for case in
        smaller.into_iter().chain([case]).chain(mutant).chain(patterned).chain(stretched).chain(first_few)
    {
        dissent_fuzz::reads_back(&problem, &[case]);
    }
});
