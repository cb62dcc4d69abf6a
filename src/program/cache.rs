//! Builds, kept by content.
//!
//! `KEY.json` lists the other files that the last build of a source read. The hash of the key and of
//! those files' contents names the folder with the result. Both appear by an atomic rename, so any
//! number of runs can share the cache.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};

use crate::store::draft;

/// Stands for the source's folder in the list, so that a copy of a project hits the same entry.
const BESIDE: &str = "{source-folder}";

/// The folder in which `source` is built, calling `build` to fill it if need be.
pub fn built(
    source: &Path,
    compiler: &str,
    build: impl Fn(&Path) -> Result<(), String>,
) -> Result<PathBuf, String> {
    let root =
        env::var_os("DISSENT_CACHE").map(PathBuf::from).or_else(|| Some(dirs::cache_dir()?.join("dissent")));
    let root = root
        .and_then(|root| std::path::absolute(root).ok())
        .ok_or("set DISSENT_CACHE to a folder for builds")?;
    let trouble = |error: io::Error| {
        format!("the build cache {}: {error}; set DISSENT_CACHE to another folder", root.display())
    };
    let (folder, start) = (source.parent().unwrap_or(source), SystemTime::now());
    let contents = fs::read(source).map_err(|error| format!("{}: {error}", source.display()))?;
    let key = blake3::Hasher::new().update(compiler.as_bytes()).update(&contents).finalize();
    let list = root.join(&key.to_hex()[..32]).with_extension("json");
    let entry = |files: &[PathBuf]| {
        let mut hasher = blake3::Hasher::new_keyed(key.as_bytes());
        for file in files {
            let path = file.strip_prefix(BESIDE).map_or_else(|_| file.clone(), |rest| folder.join(rest));
            hasher.update(blake3::hash(&fs::read(path).unwrap_or_default()).as_bytes());
        }
        root.join(&hasher.finalize().to_hex()[..32])
    };
    let known = fs::read(&list).ok().and_then(|list| serde_json::from_slice::<Vec<PathBuf>>(&list).ok());
    if let Some(entry) = known.map(|files| entry(&files)).filter(|entry| entry.is_dir()) {
        return Ok(entry);
    }

    fs::create_dir_all(&root).map_err(trouble)?;
    let out = tempfile::tempdir_in(&root).map_err(trouble)?;
    build(out.path())?;
    let mut read =
        prerequisites(&String::from_utf8_lossy(&fs::read(out.path().join("deps")).unwrap_or_default()));
    let was_edited = |file: &Path| {
        file.metadata().and_then(|m| m.modified()).is_ok_and(|at| (start..SystemTime::now()).contains(&at))
    };
    if was_edited(source) || read.iter().any(|file| was_edited(file)) {
        // The result may be of either version, so it is good for this run only.
        return Ok(out.keep());
    }
    read.retain(|file| file != source);
    let relative = |file: PathBuf| {
        file.strip_prefix(folder).map_or_else(|_| file.clone(), |rest| Path::new(BESIDE).join(rest))
    };
    let files: Vec<PathBuf> = read.into_iter().map(relative).collect();
    let entry = entry(&files);
    // If another run got there first, its result is as good.
    fs::rename(out.path(), &entry)
        .or_else(|error| if entry.is_dir() { Ok(()) } else { Err(trouble(error)) })?;
    let listed =
        serde_json::to_string(&files).map_err(io::Error::from).and_then(|files| draft(&root, &files));
    listed.and_then(|file| Ok(file.persist(list)?)).map_err(trouble)?;
    Ok(entry)
}

/// The files after the colon in the first rule of a makefile.
fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    let joined = makefile.replace("\\\n", " ");
    let files = joined.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, files)| files);
    let unescaped = |word: &str| word.replace('\0', " ").replace("\\#", "#").replace("$$", "$").into();
    files.replace("\\ ", "\0").split(' ').filter(|word| !word.is_empty()).map(unescaped).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn escaped_names_are_read_from_a_makefile() {
        let files = super::prerequisites("/out/program: /a\\ b/x.cpp \\\n /a\\ b/\\#1$$.h\n\nother: z\n");
        assert_eq!(files, ["/a b/x.cpp", "/a b/#1$.h"].map(std::path::PathBuf::from));
    }
}
