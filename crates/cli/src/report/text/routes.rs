//! How each program was run, and why not in a faster way.

use dissent_engine::runner::FallbackLevel;
use dissent_engine::text::counted;

use crate::load::Routed;
use crate::report::{Page, Section};

pub fn write(page: &mut Page, section: &Section) {
    for Routed { program, route, .. } in &section.routes {
        let way = match route.level {
            FallbackLevel::SameProcess => "warm, in one process".to_owned(),
            FallbackLevel::Fork => "warm, in forks".to_owned(),
            FallbackLevel::Fresh if route.warm_runs == 0 => "in fresh processes".to_owned(),
            FallbackLevel::Fresh => {
                format!("in fresh processes after {}", counted(route.warm_runs, "warm run"))
            }
        };
        let reason = route.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        page.line(&format!("  {program} ran {way}{reason}"));
    }
    if !section.routes.is_empty() {
        page.text("\n");
    }
}
