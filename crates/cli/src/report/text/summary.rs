//! What the searches of one problem have covered, in at most three lines. With the lines that come before and after
//! them, that keeps a pass to eight.

use dissent_engine::execution::Tally;
use dissent_engine::text::{counted, grouped};

use super::coverage;
use super::tallies::fullest_clean_tally;
use crate::load::SlowReference;
use crate::report::{Against, BETWEEN_ITEMS, Page, Section};

/// `sections` has one search for each source of inputs. If there are warnings, they take one of the lines.
pub fn write(page: &mut Page, sections: &[Section], has_warnings: bool) {
    let tallied = Vec::from_iter(sections.iter().filter_map(|it| Some((it, fullest_clean_tally(it)?))));
    let mut details = Vec::new();
    if let Some(&(first, tally)) = tallied.first() {
        let names = Vec::from_iter(first.solvers.iter().map(|solver| solver.name.as_str())).join(", ");
        page.line(&format!("{}{names}{}", first.title_prefix(), answers_by_source(&tallied)));
        details.extend(tallied.iter().filter_map(|&(section, tally)| {
            let source = section.inputs_from.map(|source| format!("from the {}: ", source.name()));
            Some(source.unwrap_or_default() + &larger_inputs(section, tally)?)
        }));
        details.extend(slowest(sections));
        if first.has_only_a_generator && first.inputs_from.is_none() && tally.total().all() > tally.given {
            let advice = if first.naming.has("statement") {
                "give the limits as --input"
            } else {
                "to try the limits, give --statement or --input"
            };
            details.push(format!("the inputs were only as large as the generator makes them; {advice}"));
        }
    }
    details.extend(coverage::in_brief(sections));
    details.extend(sections.iter().flat_map(|section| &section.against).flat_map(Against::lines));
    let most_lines = if has_warnings { 1 } else { 2 };
    for line in details.chunks(details.len().div_ceil(most_lines).max(1)) {
        page.line(&format!("  {}", line.join(BETWEEN_ITEMS)));
    }
}

fn answers_by_source(tallied: &[(&Section, &Tally)]) -> String {
    let of_one = |(at, &(section, tally)): (usize, &(&Section, &Tally))| {
        let lead = if at == 0 { ", on inputs" } else { ";" };
        let source = section.inputs_from.map(|source| format!("{lead} from the {}", source.name()));
        format!("{}: {}", source.unwrap_or_default(), answers(section, tally))
    };
    tallied.iter().enumerate().map(of_one).collect()
}

fn answers(section: &Section, tally: &Tally) -> String {
    let counts = tally.total();
    let right = format!("right on {}", counted(counts.judged(), "case"));
    match section.results.exhausted {
        _ if section.shortfall().is_some() => {
            let result = if counts.compared > 0 { "the same answers" } else { "no crash or time-out" };
            let of_stored = (counts.judged() > 0).then(|| format!("{right} with a stored answer, and "));
            format!("{}{result} on {}", of_stored.unwrap_or_default(), counted(counts.all(), "case"))
        }
        Some(_) if counts.unjudged == 0 => format!("{right}, which cover {}", section.every_case()),
        _ if section.has_sizes() => {
            format!("{right}, with counts and lengths up to {}", grouped(tally.largest_judged))
        }
        _ => right,
    }
}

fn larger_inputs(section: &Section, tally: &Tally) -> Option<String> {
    let largest = tally.largest_size();
    let unjudged = tally.total().unjudged;
    let largest_value = section.slow_reference.as_ref().and_then(|it| it.largest_value);
    let large_values = largest_value
        .filter(|_| unjudged > 0)
        .map(|value| format!("some values above about {}", rounded(value)));
    let inputs = match (section.has_sizes(), large_values) {
        _ if section.shortfall().is_some() => return None,
        (true, large_values) if largest > tally.largest_judged => {
            let also = large_values.map(|values| format!(", and for {values}")).unwrap_or_default();
            format!("larger ones, up to {}{also}", grouped(largest))
        }
        (_, Some(values)) => format!("{} more, with {values}", grouped(unjudged)),
        (_, None) if unjudged > 0 => format!("{} more", grouped(unjudged)),
        _ => return None,
    };
    Some(match &section.slow_reference {
        Some(SlowReference { name, .. }) => {
            format!("{name} is too slow for {inputs}, so only crashes and time were checked there")
        }
        None => format!("only crashes and time were checked on {inputs}"),
    })
}

/// One digit of a number, as `20` or `2e9`.
fn rounded(value: f64) -> String {
    let short = format!("{value:.0e}");
    short.parse().ok().filter(|&value: &f64| value < 1e5).map_or(short, grouped)
}

fn slowest(sections: &[Section]) -> Option<String> {
    let runs = sections.iter().flat_map(Section::tallied).flat_map(|(solver, tally)| {
        [&tally.slowest, &tally.slowest_file]
            .into_iter()
            .flatten()
            .filter_map(|it| Some((it.cpu, solver.time_limit?)))
    });
    runs.max().map(|(time, limit)| format!("the slowest input took {:.3}s of {limit:?}", time.as_secs_f64()))
}
