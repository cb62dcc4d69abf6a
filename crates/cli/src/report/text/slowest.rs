//! The slowest input that a search for a time-out has met, beside a random one.

use dissent_engine::text::{counted, grouped, labelled};

use crate::report::{HEADING, Page, Section};
use crate::task::SlowestSearch;

pub fn write(page: &mut Page, section: &Section, SlowestSearch { times, path }: &SlowestSearch) {
    let (Some(slowest), solver) = (&times.slowest, &section.solvers[0]) else { return };
    let limit = solver.time_limit.map(|limit| format!(" of {limit:?}")).unwrap_or_default();
    let cases =
        if slowest.cases > 1 { format!("{} of ", counted(slowest.cases, "case")) } else { String::new() };
    let seconds = slowest.cpu.as_secs_f64();
    let size = grouped(slowest.size);
    let rows = [
        ("slowest", Some(format!("{seconds:.3}s{limit}, on {cases}size {size}, with {}", slowest.shape))),
        ("random", times.random.map(|cpu| format!("{:.3}s", cpu.as_secs_f64()))),
        (
            "tried",
            Some(format!(
                "{} at full size, and {} at a cheap one",
                counted(times.timed, "pattern"),
                grouped(times.estimated)
            )),
        ),
        ("saved", path.clone()),
    ];
    page.styled(HEADING, &section.problem).line(&format!(": {} stayed within its time limit", solver.name));
    for (label, text) in rows {
        if let Some(text) = text {
            page.text(&labelled(label, &text));
        }
    }
    page.text("\n");
}
