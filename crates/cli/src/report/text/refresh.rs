//! What became of each entry of a corpus.

use dissent_engine::text::grouped;

use crate::report::{HEADING, Page, Section};
use crate::task::{Action, Refreshed};

pub fn write(page: &mut Page, section: &Section, entries: &[Refreshed]) {
    page.styled(HEADING, &section.problem).text("\n");
    let mut kept = 0;
    for Refreshed { path, action } in entries {
        let line = match action {
            Action::Kept => {
                kept += 1;
                continue;
            }
            Action::OutOfReach => "left as it is, beyond the reference's reach".to_owned(),
            Action::Rewritten(None) => "its answer is written".to_owned(),
            Action::Rewritten(Some(old)) => format!("its answer is rewritten, and the old one is {old}"),
            Action::Retired { to, why } => format!("moved to {to}: {why}"),
        };
        page.line(&format!("  {path}: {line}"));
    }
    page.line(&format!("  up to date already: {}", grouped(kept))).text("\n");
}
