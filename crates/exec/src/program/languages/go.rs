//! Go, as one file.

use std::ffi::OsString;
use std::fs;

use dissent_engine::text::about;

use super::super::online_judge::definitions;
use super::{Language, SourceBuild, ToolName};

pub const GO: Language = Language {
    signs_of_chance: &["map[", "go "],
    probes: &[&["version"], &["env", "GOFLAGS"]],
    ..Language::new("Go", &["go"], ToolName::compiler("GO", "go"), start)
};

/// The file is built away from any module around it, whose packages the cache would know nothing of.
fn start(build: &SourceBuild) -> Result<Vec<OsString>, String> {
    let tool = &build.compiler.tool;
    let out = build.cached(|out| {
        // Under its own name the file would be taken for a package's tests, and left out.
        let is_like_a_test = build.source.to_string_lossy().ends_with("_test.go");
        let source = if is_like_a_test { out.join("main.go") } else { build.source.to_owned() };
        if is_like_a_test {
            fs::copy(build.source, &source).map_err(about(build.source))?;
        }
        let mut command = tool.command();
        command
            .args(["build", &format!("-tags={}", definitions().join(",")), "-o", "program"])
            .arg(source)
            .args(&build.setup.companions);
        tool.complete(command.env("GO111MODULE", "off").env("GOPATH", out).current_dir(out))
            .map(|()| Vec::new())
    })?;
    Ok(vec![out.join("program").into()])
}
