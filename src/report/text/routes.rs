//! How each program was run, and why not in a faster way.

use crate::load::Routed;
use crate::report::{Page, Section};
use crate::runner::Step;

pub fn write(page: &mut Page, section: &Section) {
    for Routed { program, route, .. } in &section.routes {
        let way = match route.step {
            Step::SameProcess => "warm, in one process",
            Step::Fork => "warm, in forks",
            Step::Fresh => "in fresh processes",
        };
        let reason = route.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        page.line(&format!("  {program} ran {way}{reason}"));
    }
    if !section.routes.is_empty() {
        page.text("\n");
    }
}
