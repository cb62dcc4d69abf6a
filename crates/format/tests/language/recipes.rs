//! Every description in `docs/recipes.md`, as it stands there.

use std::collections::HashSet;

use dissent_engine::space::{
    Choices, Scaling, Space, ValueProfile, candidates, generated, read_all, write_all,
};

use super::problem;

pub fn recipes() -> Vec<String> {
    let page = include_str!("../../../../docs/recipes.md");
    let recipes: Vec<String> =
        page.split("```text\n").skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect();
    assert_eq!(recipes.len(), 36);
    recipes
}

#[test]
fn each_reads_its_example_however_that_is_saved() {
    for recipe in recipes() {
        let problem = problem(&recipe);
        assert_eq!(problem.warnings(), [], "{recipe}");
        let clean = recipe.rsplit_once("\n# ").unwrap().1.replace(" / ", "\n");
        let padded = format!("\n{}\n", clean.replace('\n', "\n\n"));
        let marked = format!("\u{feff}{clean}");
        for text in [&clean, &clean.replace('\n', "\r\n"), clean.trim_end(), &padded, &marked] {
            let cases = read_all(&problem, text.as_bytes()).map(|cases| write_all(&problem, &cases));
            // A blank line is an array without elements, where one may be.
            if text != padded || !recipe.contains("let n: 0..") {
                assert_eq!(cases.as_ref(), Ok(&clean), "{recipe}{text:?}");
            }
        }
    }
}

/// Whatever `input` generates, and whatever that shrinks to, reads back.
pub fn assert_reads_back(input: &str) {
    let problem = problem(input);
    let mut distinct = HashSet::new();
    for index in 0..120 {
        let size = [1, 2, 3, 5, 8, 40][index as usize % 6].min(problem.max_size());
        let case = generated(&problem, &mut Choices::seeded(1, index), size).unwrap().remove(0);
        let smaller =
            if index < 17 && problem.bulk(&case) < 60 { candidates(&problem, &case) } else { Vec::new() };
        for case in smaller.iter().chain([&case]) {
            let text = write_all(&problem, std::slice::from_ref(case));
            let read = read_all(&problem, text.as_bytes());
            assert_eq!(read.map(|read| read[0] == *case), Ok(true), "{input}\n{text}");
        }
        distinct.insert(write_all(&problem, &[case]));
    }
    assert!(distinct.len() > 25, "{} distinct inputs of\n{input}", distinct.len());
}

#[test]
fn whatever_each_generates_or_shrinks_to_reads_back() {
    recipes().iter().for_each(|recipe| assert_reads_back(recipe));
}

#[test]
fn each_is_met_by_construction_at_large_sizes_too() {
    for recipe in recipes() {
        let problem = problem(&recipe);
        let size = problem.max_size().min(if recipe.contains("grid") || recipe.contains("  d[j") {
            50
        } else {
            300
        });
        let sizes = (0..10).map(|index| {
            problem.size(&generated(&problem, &mut Choices::seeded(2, index), size).unwrap()[0])
        });
        assert!(sizes.filter(|&made| made == size).count() >= 4, "{recipe}");
        let sizes = &problem.dimensions().into_iter().map(|most| most.min(size)).collect::<Vec<_>>();
        for profile in [ValueProfile::Mixed, ValueProfile::Highest]
            .into_iter()
            .chain((0..problem.hard_shapes().len()).map(ValueProfile::Hard))
        {
            let made = problem.scaled(&mut Choices::seeded(3, 0), sizes, profile).unwrap();
            assert!(made.is_some(), "{recipe}");
        }
    }
}
