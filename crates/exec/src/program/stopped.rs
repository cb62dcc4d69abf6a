//! Which programs were running when the work was interrupted, so that a report can say what held it up.

use std::collections::BTreeSet;
use std::sync::Mutex;

use dissent_engine::work::{interrupted, locked};

use super::Program;

static STOPPED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());

pub fn stopped_programs() -> Vec<String> {
    locked(&STOPPED).iter().cloned().collect()
}

impl Program {
    pub(super) fn noting_if_stopped<T>(&self, run: impl FnOnce() -> T) -> T {
        let has_begun = !interrupted();
        let result = run();
        if has_begun && interrupted() {
            locked(&STOPPED).insert(self.short_name());
        }
        result
    }

    fn short_name(&self) -> String {
        match self.built.as_ref().and_then(|built| built.source.file_name()) {
            Some(source) => source.display().to_string(),
            None => self.command_line().join(" ".as_ref()).display().to_string(),
        }
    }
}
