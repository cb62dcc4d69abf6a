//! What Java needs beyond a row in the table: a file named after its class, and a class to start.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Limits, build};

/// Copies `source` into `out` under the name of its public class, as `javac` insists.
pub fn named_copy(source: &Path, out: &Path) -> Result<PathBuf, String> {
    let trouble = |error| format!("{}: {error}", source.display());
    let bytes = fs::read(source).map_err(trouble)?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let public_class = |line: &str| {
        let mut words =
            line.trim_start().strip_prefix("public ")?.split(|c: char| !c.is_alphanumeric() && c != '_');
        let mut words = words.by_ref().filter(|word| !["", "final", "abstract"].contains(word));
        let indent = line.len() - line.trim_start().len();
        (words.next()? == "class").then_some((indent, words.next()?.to_owned()))
    };
    let outermost = text.lines().filter_map(public_class).min_by_key(|&(indent, _)| indent);
    let copy = out.join(outermost.map_or_else(|| "Main".to_owned(), |(_, name)| name)).with_extension("java");
    fs::write(&copy, text).map_err(trouble)?;
    Ok(copy)
}

pub fn command(classes: &Path, limits: Limits) -> Result<Vec<OsString>, String> {
    let (java, leading) = build::tool(("JAVA", "java"), "Java runtime")?;
    let mut mains = main_classes(classes, "");
    mains.sort_by_key(|name| (!classes.join(name).with_extension("java").exists(), name.clone()));
    let main = mains.into_iter().next().ok_or("the Java source has no class with a `main` method")?;
    // The JVM refuses a stack above 1 GiB.
    let (heap, stack) =
        (format!("-Xmx{}k", limits.memory >> 10), format!("-Xss{}k", limits.memory.min(1 << 30) >> 10));
    let options = [&heap, &stack, "-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true", "-cp"]
        .map(String::from);
    let options = leading.into_iter().chain(options).map(OsString::from);
    Ok(std::iter::once(java.into()).chain(options).chain([classes.into(), main.into()]).collect())
}

/// The classes below `folder` whose constants hold the name and the type of `main`.
fn main_classes(folder: &Path, package: &str) -> Vec<String> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder).into_iter().flatten().flatten().map(|file| file.path()) {
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().to_string_lossy());
        let class = fs::read(&path).unwrap_or_default();
        let holds = |constant: &[u8]| class.windows(constant.len()).any(|window| window == constant);
        if path.is_dir() {
            found.extend(main_classes(&path, &format!("{name}.")));
        } else if holds(b"\x00\x04main") && holds(b"([Ljava/lang/String;)V") {
            found.push(name);
        }
    }
    found
}
