//! The class files of a build.

use std::fs;
use std::path::{Path, PathBuf};

use cafebabe::attributes::{AttributeData, AttributeInfo};
use cafebabe::{MethodAccessFlags, MethodInfo, ParseOptions, parse_class_with_options};
use walkdir::WalkDir;

/// The descriptors of `main`: with its arguments, and without them as Java 25 allows.
const MAIN_TYPES: [&str; 2] = ["([Ljava/lang/String;)V", "()V"];

pub struct Class {
    /// The class's name with its package, as in `app/Main`.
    pub name: String,
    /// The source file's name without its folder, unless the compiler was told to leave it out.
    source_file: Option<String>,
    pub has_main: bool,
}

impl Class {
    pub fn is_from_the_copy(&self, out: &Path) -> bool {
        self.source_file.as_ref().is_none_or(|file| out.join(file).exists())
    }

    pub fn source_path(&self) -> PathBuf {
        Path::new(&self.name).with_file_name(self.source_file.as_deref().unwrap_or_default())
    }

    pub fn names_its_file(&self) -> bool {
        self.source_path().with_extension("") == Path::new(&self.name)
    }
}

pub fn all_in(folder: &Path) -> Vec<Class> {
    WalkDir::new(folder).into_iter().flatten().filter_map(|file| read(file.path())).collect()
}

fn read(path: &Path) -> Option<Class> {
    let bytes = fs::read(path).ok()?;
    let class = parse_class_with_options(&bytes, ParseOptions::default().parse_bytecode(false)).ok()?;
    Some(Class {
        name: class.this_class.to_string(),
        source_file: class.attributes.iter().find_map(source_file),
        has_main: class.methods.iter().any(is_main),
    })
}

fn source_file(attribute: &AttributeInfo) -> Option<String> {
    if let AttributeData::SourceFile(name) = &attribute.data { Some(name.to_string()) } else { None }
}

fn is_main(method: &MethodInfo) -> bool {
    method.name == "main"
        && MAIN_TYPES.contains(&method.descriptor.to_string().as_str())
        && !method.access_flags.contains(MethodAccessFlags::PRIVATE)
}
