//! C#, as one file: under .NET, or else under Mono.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use dissent_engine::text::about;
use serde_json::json;

use super::super::tools::Tool;
use super::{Language, SourceBuild, ToolName};

const MONO_RUNTIME: ToolName = ToolName::runtime("MONO", "mono");
const FRAMEWORK: &str = "Microsoft.NETCore.App";
/// The namespaces that a new project has without asking.
const USUAL_NAMESPACES: [&str; 6] = [
    "System",
    "System.Collections.Generic",
    "System.IO",
    "System.Linq",
    "System.Threading",
    "System.Threading.Tasks",
];

/// The .NET compiler is called directly, since `dotnet build` wants a project and takes several times as long.
pub const DOTNET: Language = Language {
    signs_of_chance: &["dictionary"],
    flag_variables: &["CSFLAGS"],
    arguments: &[
        "{flags}",
        "-nologo",
        "-optimize",
        "-unsafe",
        "-define:{defined}",
        "-out:{out}/program.dll",
        "{source}",
    ],
    probes: &[&["--list-sdks"], &["--list-runtimes"]],
    ..Language::new("C#", &["cs"], ToolName::compiler("DOTNET", "dotnet"), under_dotnet)
};

pub const MONO: Language = Language {
    signs_of_chance: DOTNET.signs_of_chance,
    suits: |_| DOTNET.tool.find("").is_err() && MONO.tool.find("").is_ok(),
    flag_variables: &["CSFLAGS"],
    arguments: &[
        "-optimize",
        "-unsafe",
        "-define:{defined}",
        "-r:System.Numerics",
        "-out:{out}/program.exe",
        "{flags}",
        "{source}",
    ],
    probes: &[&["--version"]],
    ..Language::new("C#", &["cs"], ToolName::compiler("MCS", "mcs"), under_mono)
};

fn under_mono(build: &SourceBuild) -> Result<Vec<OsString>, String> {
    let program = build.compiled_alone()?.join("program.exe");
    Ok(MONO_RUNTIME.find("C#")?.words().chain([program.into()]).collect())
}

fn under_dotnet(build: &SourceBuild) -> Result<Vec<OsString>, String> {
    let dotnet = &build.compiler.tool;
    let (_, sdk) =
        newest(dotnet, "--list-sdks", "").ok_or("`dotnet` has no SDK, and so no C# compiler; install one")?;
    let (version, runtime) = newest(dotnet, "--list-runtimes", FRAMEWORK).ok_or("`dotnet` has no runtime")?;
    let out = build.cached(|out| {
        let usings: String = USUAL_NAMESPACES.map(|name| format!("global using {name};\n")).concat();
        fs::write(out.join("usings.cs"), usings).map_err(about(out))?;
        fs::write(out.join("program.runtimeconfig.json"), runtime_settings(&version)).map_err(about(out))?;
        let files =
            [sdk.join("Roslyn/bincore/csc.dll"), out.join("usings.cs")].map(|it| it.display().to_string());
        let flags = [files.to_vec(), references(&runtime)?].concat();
        build.compiler.compile(build.source, out, &Vec::from_iter(flags.iter().map(String::as_str)))?;
        Ok(Vec::new())
    })?;
    Ok(dotnet.words().chain([out.join("program.dll").into()]).collect())
}

/// A version and its folder, from lines such as `NAME 8.0.1 [/folder]`. They are listed oldest first.
fn newest(dotnet: &Tool, listing: &str, name: &str) -> Option<(String, PathBuf)> {
    let listed = String::from_utf8(dotnet.command().arg(listing).output().ok()?.stdout).ok()?;
    let (version, folder) =
        listed.lines().rev().find_map(|line| line.strip_prefix(name))?.trim().split_once(" [")?;
    Some((version.to_owned(), Path::new(folder.strip_suffix(']')?).join(version)))
}

fn references(runtime: &Path) -> Result<Vec<String>, String> {
    let files = fs::read_dir(runtime).map_err(about(runtime))?.flatten().map(|file| file.path());
    let libraries = files.filter(|file| file.extension().is_some_and(|extension| extension == "dll"));
    Ok(libraries.map(|library| format!("-r:{}", library.display())).collect())
}

/// Numbers are written the same in every locale, as on a judge.
fn runtime_settings(version: &str) -> String {
    let properties = json!({ "System.Globalization.Invariant": true, "System.GC.Concurrent": false });
    json!({ "runtimeOptions": { "framework": { "name": FRAMEWORK, "version": version }, "configProperties": properties } })
        .to_string()
}
