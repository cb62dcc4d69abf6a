//! Kotlin, as one file on the JVM.

use std::ffi::OsString;

use super::{Language, SourceBuild, ToolName, WarmRuntime, java};

/// Kotlin has no probe, since the compiler takes seconds even to tell its version.
pub const KOTLIN: Language = Language {
    signs_of_chance: &["setof", "mapof"],
    flag_variables: &["KOTLINCFLAGS"],
    arguments: &["-include-runtime", "-d", "{out}/program.jar", "{flags}", "{source}"],
    warm_runtime: Some(WarmRuntime::Kotlin),
    ..Language::new("Kotlin", &["kt"], ToolName::compiler("KOTLINC", "kotlinc"), start)
};

fn start(build: &SourceBuild) -> Result<Vec<OsString>, String> {
    let jar = build.compiled_alone()?.join("program.jar");
    Ok([java::virtual_machine(build.setup)?, vec!["-jar".into(), jar.into()]].concat())
}
