//! The crates that a Rust source in a cargo project may use.
//!
//! Cargo builds only those. The source itself is compiled by `rustc` like any other, so it has warm and traced copies too.

use std::path::{Path, PathBuf};

use dissent_engine::store::hash;
use serde_json::Value;

use super::build_step::output_of;
use super::tools::{Tool, ToolName};

const CARGO: ToolName = ToolName::compiler("CARGO", "cargo");
const MANIFEST: &str = "Cargo.toml";
/// A crate that is built with either of the project's own settings could not be linked into a plain build.
const PROFILE: [(&str, &str); 2] =
    [("CARGO_PROFILE_RELEASE_PANIC", "unwind"), ("CARGO_PROFILE_RELEASE_LTO", "off")];

pub struct CargoProject {
    pub edition_flag: String,
    pub flags: Vec<String>,
    /// The files of all the crates, which keep their names when they are built again.
    pub libraries: Vec<PathBuf>,
}

/// The folder of the cargo project that a source may belong to.
pub fn cargo_folder_of(source: &Path) -> Option<&Path> {
    let is_rust = source.extension().is_some_and(|extension| extension == "rs");
    source.ancestors().skip(1).find(|folder| is_rust && folder.join(MANIFEST).is_file())
}

impl CargoProject {
    /// Builds the crates, if the source is a program of a project or lies beside one.
    pub fn of(source: &Path) -> Result<Option<Self>, String> {
        let (Some(folder), Ok(tool)) = (cargo_folder_of(source), CARGO.find("Rust")) else { return Ok(None) };
        let cargo = &Cargo { tool, manifest: folder.join(MANIFEST) };
        let workspace = match cargo.metadata(&["--no-deps"]) {
            Err(error) if source.starts_with(folder.join("src")) => return Err(error),
            workspace => workspace.unwrap_or_default(),
        };
        let real_folder = |file: &Path| file.parent()?.canonicalize().ok();
        let is_beside = |target: &&Value| {
            is_a(target, "bin") && real_folder(Path::new(text(&target["src_path"]))) == real_folder(source)
        };
        let Some((package, program)) = items(&workspace["packages"])
            .find_map(|package| Some((package, items(&package["targets"]).find(is_beside)?)))
        else {
            return Ok(None);
        };
        let edition_flag = format!("--edition={}", text(&program["edition"]));
        let has_crates = items(&package["dependencies"]).next().is_some()
            || items(&package["targets"]).any(|it| is_a(it, "lib"));
        if !has_crates {
            return Ok(Some(Self { edition_flag, flags: Vec::new(), libraries: Vec::new() }));
        }
        // Two revisions of a project may have the same target folder, and cargo would take their libraries for one.
        let own_name = hash(text(&workspace["workspace_root"]));
        let target_folder = Path::new(text(&workspace["target_directory"])).join("dissent").join(own_name);
        let messages = cargo.build_crates(package, program, &target_folder)?;
        let mut flags = cargo.flags_for(package, &messages)?;
        flags.push(format!("-Ldependency={}", target_folder.join("release/deps").display()));
        let libraries = messages.iter().filter_map(library_of).map(PathBuf::from).collect();
        Ok(Some(Self { edition_flag, flags, libraries }))
    }
}

struct Cargo {
    tool: Tool,
    manifest: PathBuf,
}

impl Cargo {
    /// Cargo builds a program's crates before the program, which `--print` then keeps `rustc` from compiling.
    fn build_crates(
        &self,
        package: &Value,
        program: &Value,
        target_folder: &Path,
    ) -> Result<Vec<Value>, String> {
        let arguments = [
            ["--release", "--message-format=json-render-diagnostics"],
            ["--package", text(&package["id"])],
            ["--bin", text(&program["name"])],
            ["--target-dir", &target_folder.to_string_lossy()],
            ["--", "--print=sysroot"],
        ]
        .concat()
        .into_iter()
        .map(String::from)
        .collect::<Vec<_>>();
        let printed = self.run("rustc", &arguments)?;
        Ok(printed.lines().filter_map(|line| serde_json::from_str(line).ok()).collect())
    }

    /// The flags that name the package's direct dependencies and its own library.
    fn flags_for(&self, package: &Value, messages: &[Value]) -> Result<Vec<String>, String> {
        let version = self.tool.messages_of(self.tool.command().arg("-vV"))?;
        let host = version.lines().find_map(|line| line.strip_prefix("host: ")).unwrap_or_default();
        let resolved = self.metadata(&["--filter-platform", host])?;
        let node = items(&resolved["resolve"]["nodes"]).find(|node| node["id"] == package["id"]);
        let dependencies = node.into_iter().flat_map(|node| items(&node["deps"]));
        let is_normal = |dependency: &&Value| items(&dependency["dep_kinds"]).any(|it| it["kind"].is_null());
        let own =
            items(&package["targets"]).filter(|it| is_a(it, "lib")).map(|it| (&it["name"], &package["id"]));
        let crates = dependencies.filter(is_normal).map(|it| (&it["name"], &it["pkg"])).chain(own);
        let extern_flag = |(name, id): (&Value, &Value)| {
            let builds = messages.iter().filter(|it| it["package_id"] == *id && library_of(it).is_some());
            // A crate that a macro uses too is built a second time, without optimization.
            let build = builds.max_by_key(|it| it["profile"]["opt_level"] != "0")?;
            Some(format!("--extern={}={}", text(name).replace('-', "_"), library_of(build)?))
        };
        let of_build_scripts = messages.iter().flat_map(|it| items(&it["linked_paths"]));
        let features = node.into_iter().flat_map(|node| items(&node["features"]));
        Ok(crates
            .filter_map(extern_flag)
            .chain(of_build_scripts.map(|folder| format!("-L{}", text(folder))))
            .chain(features.map(|feature| format!("--cfg=feature={feature}")))
            .collect())
    }

    fn metadata(&self, arguments: &[&str]) -> Result<Value, String> {
        let printed = self.run("metadata", &[&["--format-version=1"], arguments].concat())?;
        serde_json::from_str(&printed).map_err(|error| format!("cargo's metadata cannot be read: {error}"))
    }

    fn run(&self, name: &str, arguments: &[impl AsRef<std::ffi::OsStr>]) -> Result<String, String> {
        let mut command = self.tool.command();
        command.args([name, "--quiet", "--color=never", "--manifest-path"]).arg(&self.manifest);
        let cannot =
            |why: &str| format!("cargo cannot build the crates of {}:\n{why}", self.manifest.display());
        let output =
            output_of(command.args(arguments).envs(PROFILE)).map_err(|it| cannot(&it.to_string()))?;
        match output.status.success() {
            true => Ok(String::from_utf8_lossy(&output.stdout).into_owned()),
            false => Err(cannot(String::from_utf8_lossy(&output.stderr).trim_end())),
        }
    }
}

/// The library or the macros that one of cargo's messages says it has built.
fn library_of(message: &Value) -> Option<&str> {
    let ending = if is_a(&message["target"], "proc-macro") { std::env::consts::DLL_SUFFIX } else { ".rlib" };
    items(&message["filenames"]).map(text).find(|file| file.ends_with(ending))
}

fn is_a(target: &Value, kind: &str) -> bool {
    items(&target["kind"]).any(|own| own == kind)
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
