//! Go, as one file.

use std::ffi::OsString;

use super::{Language, Site, ToolName};

pub const GO: Language = Language {
    probes: &[&["version"], &["env", "GOFLAGS"]],
    ..Language::new("Go", &["go"], ToolName::compiler("GO", "go"), start)
};

/// It is built away from any module around it, whose packages the cache would know nothing of.
fn start(site: &Site) -> Result<Vec<OsString>, String> {
    let tool = &site.compiler.tool;
    let out = site.cached(|out| {
        let mut command = tool.command();
        command.args(["build", "-tags=ONLINE_JUDGE", "-o", "program"]).arg(site.source);
        tool.complete(command.env("GO111MODULE", "off").env("GOPATH", out).current_dir(out))
            .map(|()| Vec::new())
    })?;
    Ok(vec![out.join("program").into()])
}
