//! What Java needs beyond a row in the table: a file named after its class, and a class to start.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::tools::ToolName;
use crate::runner::Limits;
use crate::text::about;

const RUNTIME: ToolName = ToolName { variable: "JAVA", default: "java" };
const OPTIONS: [&str; 3] = ["-XX:+UseSerialGC", "-XX:-UsePerfData", "-DONLINE_JUDGE=true"];
/// The JVM refuses more.
const LARGEST_STACK: u64 = 1 << 30;

/// Copies `source` into `out` under the name of its public class, as `javac` insists.
pub fn named_copy(source: &Path, out: &Path) -> Result<PathBuf, String> {
    let bytes = fs::read(source).map_err(about(source))?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let copy = out.join(outermost_public_class(text).unwrap_or("Main")).with_extension("java");
    fs::write(&copy, text).map_err(about(source))?;
    Ok(copy)
}

fn outermost_public_class(source: &str) -> Option<&str> {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let declarations = source.lines().filter(|line| public_class(line).is_some());
    public_class(declarations.min_by_key(|line| indent(line))?)
}

/// The name that a line such as `public final class Main {` declares.
fn public_class(line: &str) -> Option<&str> {
    let declaration = line.trim_start().strip_prefix("public ")?;
    let words = declaration.split(|c: char| !c.is_alphanumeric() && c != '_');
    let mut words = words.filter(|word| !["", "final", "abstract"].contains(word));
    if words.next()? == "class" { words.next() } else { None }
}

pub fn command(classes: &Path, limits: Limits) -> Result<Vec<OsString>, String> {
    let java = RUNTIME.find("Java runtime")?;
    let main = class_to_start(classes).ok_or("the Java source has no class with a `main` method")?;
    let mut command: Vec<OsString> = vec![java.path.into()];
    command.extend(java.leading.into_iter().map(OsString::from));
    command.push(format!("-Xmx{}k", limits.memory >> 10).into());
    command.push(format!("-Xss{}k", limits.memory.min(LARGEST_STACK) >> 10).into());
    command.extend(OPTIONS.map(OsString::from));
    command.extend(["-cp".into(), classes.into(), main.into()]);
    Ok(command)
}

/// The class that the file is named after, if it has a `main`, or else the first that has.
fn class_to_start(classes: &Path) -> Option<String> {
    let mut mains = main_classes(classes, "");
    mains.sort();
    let names_the_file = |name: &&String| classes.join(name).with_extension("java").exists();
    mains.iter().find(names_the_file).or(mains.first()).cloned()
}

fn main_classes(folder: &Path, package: &str) -> Vec<String> {
    let Ok(listing) = fs::read_dir(folder) else { return Vec::new() };
    let mut found = Vec::new();
    for path in listing.flatten().map(|file| file.path()) {
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().to_string_lossy());
        if path.is_dir() {
            found.extend(main_classes(&path, &format!("{name}.")));
        } else if has_main(&fs::read(&path).unwrap_or_default()) {
            found.push(name);
        }
    }
    found
}

/// Whether a class file's constants hold the name and the type of `main`.
fn has_main(class: &[u8]) -> bool {
    let holds = |constant: &[u8]| class.windows(constant.len()).any(|window| window == constant);
    holds(b"\x00\x04main") && holds(b"([Ljava/lang/String;)V")
}
