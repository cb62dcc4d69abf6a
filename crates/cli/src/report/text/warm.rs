//! How each program was run, and why not in a faster way.

use dissent_engine::runner::FallbackLevel;
use dissent_engine::text::counted;

use crate::load::ProgramStatus;
use crate::report::{Page, Section};

pub fn write(page: &mut Page, section: &Section) {
    for ProgramStatus { program, warm_status, .. } in &section.warm_statuses {
        let way = match warm_status.level {
            FallbackLevel::SameProcess => {
                "many inputs in one process, which was reset between them".to_owned()
            }
            FallbackLevel::Fork => "each input in a fork of one process".to_owned(),
            FallbackLevel::Fresh if warm_status.warm_runs == 0 => "each input in a new process".to_owned(),
            FallbackLevel::Fresh => {
                format!(
                    "each input in a new process, after the first {}",
                    counted(warm_status.warm_runs, "run")
                )
            }
        };
        let reason = warm_status.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        page.line(&format!("  {program} ran {way}{reason}"));
    }
    if !section.warm_statuses.is_empty() {
        page.text("\n");
    }
}
