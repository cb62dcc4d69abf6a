//! Python, under its own tracing hook.

use dissent_engine::runner::{Place, SourceMap};

use crate::program::build::Built;
use crate::program::warm::recipe::{Recipe, python_runtime};

/// `python3 SCRIPT` becomes `python3 serve.py --traced SCRIPT`.
pub fn traced(built: &Built) -> Result<(Recipe, SourceMap), String> {
    let runtime = python_runtime()?;
    let mut command = built.command.clone();
    let script_at = command.len() - 1;
    command.splice(script_at..script_at, [runtime.join("serve.py").into(), "--traced".into()]);

    let mut lister = built.compiler.tool.command();
    let listed =
        lister.arg(runtime.join("tracing.py")).arg(&built.source).output().map_err(|it| it.to_string())?;
    if !listed.status.success() {
        return Err(String::from_utf8_lossy(&listed.stderr).lines().last().unwrap_or_default().to_owned());
    }
    let lines = String::from_utf8_lossy(&listed.stdout);
    let lines =
        lines.split_whitespace().filter_map(|line| line.parse().ok()).map(|line| (line, line)).collect();
    let everywhere = 0..Place::MAX;
    Ok((Recipe::of(command), SourceMap { source: built.source.clone(), own: vec![everywhere], lines }))
}
