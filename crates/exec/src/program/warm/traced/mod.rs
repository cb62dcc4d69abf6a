//! A copy of a program that says what it does. It always runs warm, and nothing audits it, since it only steers.
//!
//! Its runtime adds one line to the output of each run: [`MARK`], and then numbers in hexadecimal.
//!
//! | | Numbers |
//! |---|---|
//! | First | The steps; 1 if the trace is whole; the number of edges |
//! | Each edge | From, to, how often |
//! | Each comparison | 64 times its place plus its number; how often it was equal; the sides of its nearest miss |

mod lines;
mod native;
mod python;

use std::time::Duration;

use dissent_engine::runner::{Compared, Edge, FallbackLevel, Limits, SourceMap, Trace, Tracer};
use dissent_engine::work::interrupted;

use super::seeds::{casts_an_address, names_a_seed};
use super::{Recipe, Warm};
use crate::program::build::Built;
use crate::program::languages::WarmRuntime;
use crate::program::{Invocation, NamedFiles, Program};

const MARK: &str = "\n#dissent-trace ";
const AT_ONE_PLACE: u64 = 64;
/// A run ends itself after a fixed number of steps. This limit is for one that is stuck in a library.
const TIME: Duration = Duration::from_secs(4);

pub struct Traced {
    program: Program,
    source_map: SourceMap,
    source: String,
    has_an_address_seed: bool,
}

impl Traced {
    /// `Err` says why there can be no traced copy.
    pub fn copy_of(original: &Program) -> Result<Self, String> {
        let built = original.built.as_ref().ok_or("it is not named as a source file")?;
        let (recipe, source_map) = build(built)?;
        let limits = Limits { time: TIME, ..original.limits.at_least(Limits::default()) };
        let program = Program {
            arguments: original.arguments.clone(),
            // The trace is in the standard output, whatever file the answers go to.
            files: NamedFiles { output: None, ..original.files.clone() },
            working_files: original.working_files.clone(),
            // A traced copy only steers the search, so sharing a set-up that draws a seed cannot change a verdict.
            warm: Some(Warm::unaudited(Recipe { may_share_set_up: true, ..recipe })),
            ..Program::from_command(Vec::new(), limits)
        };
        let source = built.source_text().unwrap_or_default();
        Ok(Self { program, source_map, source, has_an_address_seed: casts_an_address(built) })
    }
}

fn build(built: &Built) -> Result<(Recipe, SourceMap), String> {
    let language = built.compiler.language;
    let traced = match super::recipe::runtime_of(language) {
        Ok(WarmRuntime::Native) => native::traced(built),
        Ok(WarmRuntime::Python) => python::traced(built),
        Err(reason) if language.warm_runtime.is_some() => return Err(reason),
        _ => return Err(format!("it is in {}", language.name)),
    };
    traced.map_err(|error| {
        format!("a traced copy does not build: {}", error.lines().next().unwrap_or_default())
    })
}

impl Tracer for Traced {
    fn trace(&self, inputs: &[&str]) -> Vec<Option<Trace>> {
        let invocations: Vec<Invocation> =
            inputs.iter().map(|input| self.program.invocation(input)).collect();
        let mut traces = Vec::new();
        while traces.len() < invocations.len() && !interrupted() {
            let runs = self.program.run_warm(&invocations[traces.len()..]).into_iter();
            traces.extend(runs.map(|run| parse(&run?.successful().ok()?.stdout)));
        }
        traces.resize_with(invocations.len(), || None);
        traces
    }

    fn source_map(&self) -> &SourceMap {
        &self.source_map
    }

    fn why_lines_are_unknown(&self) -> Option<&'static str> {
        // Forks go on from one set-up, whether that is slow or not.
        let may_share_a_set_up = self.program.warm_status().is_some_and(|it| it.level == FallbackLevel::Fork);
        if self.has_an_address_seed || (may_share_a_set_up && names_a_seed(&self.source)) {
            Some("its traced runs may all share one seed, or one reading of the clock")
        } else {
            self.source.contains("__del__").then_some("`__del__` may run after the trace has ended")
        }
    }

    fn unavailable_reason(&self) -> Option<String> {
        self.program.warm_status().filter(|warm_status| warm_status.level == FallbackLevel::Fresh)?.reason
    }
}

fn parse(output: &str) -> Option<Trace> {
    let (_, rest) = output.split_once(MARK)?;
    let (line, _) = rest.split_once('\n')?;
    let numbers: Vec<u64> = line
        .split_ascii_whitespace()
        .map(|word| u64::from_str_radix(word, 16).ok())
        .collect::<Option<_>>()?;
    let (&[steps, is_whole, edge_count], rest) = numbers.split_first_chunk()?;
    let (edges, comparisons) = rest.split_at_checked((edge_count as usize).checked_mul(3)?)?;
    let edge = |&[from, to, count]: &[u64; 3]| Edge { from: from as u32, to: to as u32, count: count as u32 };
    let comparison = |&[site, times_equal, left, right]: &[u64; 4]| Compared {
        place: (site / AT_ONE_PLACE) as u32,
        number: (site % AT_ONE_PLACE) as u8,
        times_equal: times_equal as u32,
        near_miss: (left != right).then_some([left as i64, right as i64]),
    };
    Some(Trace {
        steps,
        is_whole: is_whole == 1,
        edges: edges.as_chunks().0.iter().map(edge).collect(),
        comparisons: comparisons.as_chunks().0.iter().map(comparison).collect(),
    })
}
