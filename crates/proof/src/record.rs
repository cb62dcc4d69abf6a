//! The file in which a proof records how far it is.

use std::fs::{self, File};
use std::io;
use std::ops::Not;
use std::path::{Path, PathBuf};

use crate::versioned::{Unreadable, Versioned};
use dissent_engine::store::{draft, hash, is_absent};
use dissent_engine::text::{about, decode};
use dissent_engine::work::Shard;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ProofRecord {
    format: u32,
    #[serde(flatten)]
    pub(super) claim: ProofClaim,
    #[serde(with = "shard_as_text")]
    pub shard: Shard,
    pub sizes: Vec<SizeProgress>,
    /// The hash of all the rest. Format 1 has none.
    seal: Option<String>,
    /// No solver has printed anything yet, so its passes may be worth nothing.
    #[serde(default, skip_serializing_if = "Not::not")]
    pub is_silent: bool,
}

/// Given a shard, the place of a size and the units done, the inputs that those hold, if that is known.
pub type Census<'a> = &'a dyn Fn(Shard, usize, u64) -> Option<u64>;

/// What is being proved.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ProofClaim {
    pub problem: String,
    pub solver: String,
    /// The hash of the solver's build.
    pub build: String,
    /// The hash of the modules that it imports. Format 1 has none.
    pub modules: Option<String>,
    /// The hash of a problem file's description, programs and limits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub judges: Option<String>,
    pub bounds: Bounds,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    pub size: usize,
    pub max_value: Option<u64>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct SizeProgress {
    pub n: usize,
    pub inputs: u64,
    pub answer_sum: u64,
    /// The units of work that are this shard's. The first `units_done` of them are finished.
    pub units: u64,
    pub units_done: u64,
}

impl Versioned for ProofRecord {
    const FORMAT: u32 = 2;
}

impl ProofClaim {
    pub(super) fn is_by_the_build_of(&self, present: &Self) -> bool {
        let has_same_modules = self.modules.is_none() || self.modules == present.modules;
        self.build == present.build && has_same_modules && self.judges == present.judges
    }

    /// Whether two claims differ in nothing but, perhaps, the build.
    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.problem == other.problem && self.solver == other.solver && self.bounds == other.bounds
    }
}

impl ProofRecord {
    /// A proof that has not begun. `sizes` gives each n with its units of work, over all shards.
    pub fn new(claim: ProofClaim, shard: Shard, sizes: impl Iterator<Item = (usize, u64)>) -> Self {
        let not_started = |(n, units)| SizeProgress {
            n,
            inputs: 0,
            answer_sum: 0,
            units: shard.share_of(units),
            units_done: 0,
        };
        Self {
            format: Self::FORMAT,
            claim,
            shard,
            sizes: sizes.map(not_started).collect(),
            seal: None,
            is_silent: true,
        }
    }

    pub fn solver(&self) -> &str {
        &self.claim.solver
    }

    pub fn inputs(&self) -> u64 {
        self.sizes.iter().map(|size| size.inputs).sum()
    }

    pub fn units(&self) -> u64 {
        self.sizes.iter().map(|size| size.units).sum()
    }

    pub fn units_done(&self) -> u64 {
        self.sizes.iter().map(|size| size.units_done).sum()
    }

    pub fn rests_on_silence(&self) -> bool {
        self.is_silent && self.inputs() > 0
    }

    pub fn is_complete(&self) -> bool {
        self.sizes.iter().all(|size| size.units_done == size.units)
    }

    /// The record's path in `folder`, a name that no other solver, size or shard has.
    pub fn path(&self, folder: &Path) -> PathBuf {
        let Bounds { size, max_value } = self.claim.bounds;
        let values = max_value.map(|value| format!("-v{value}")).unwrap_or_default();
        let Shard { index, count } = self.shard;
        folder.join(format!("{}-n{size}{values}-{index}of{count}.json", hash(&self.claim.solver)))
    }

    /// The progress stored at `path`, if there is any and it is of this very proof.
    pub fn resumed(self, path: &Path, census: Census) -> Result<Self, String> {
        let Some(stored) = Self::read(path)? else { return Ok(self) };
        let path = path.display();
        if stored.claim.judges != self.claim.judges {
            let changed = "another description, reference or limit, or by a version of dissent that read them differently";
            return Err(format!("{path} holds progress made with {changed}"));
        }
        if !stored.claim.is_by_the_build_of(&self.claim) {
            return Err(format!("{path} holds progress made by another build of the solver"));
        }
        if !stored.claim.is_like(&self.claim) || stored.shard != self.shard || !stored.has_units_of(&self) {
            return Err(format!("{path} holds the progress of another proof"));
        }
        stored.check_counts(census).map_err(|error| format!("{path} {error}"))?;
        Ok(Self { sizes: stored.sizes, is_silent: stored.is_silent, ..self })
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        let sealed = Self { seal: Some(self.due_seal()), ..self.clone() };
        draft(folder, &sealed.to_json()?)?.persist(path)?;
        Ok(())
    }

    /// Keeps the record if it is still of use: to resume from, or to confirm a split proof with.
    /// After a failure, it stays as it was last saved.
    pub fn conclude(&self, path: &Path, has_failed: bool) -> io::Result<()> {
        if self.shard == Shard::WHOLE && self.is_complete() {
            remove(path)
        } else if has_failed {
            Ok(())
        } else {
            self.save(path)
        }
    }

    /// Makes the record that of a proof that has not begun, here and at `path`.
    pub fn take_back(&mut self, path: &Path) -> Result<(), String> {
        for size in &mut self.sizes {
            size.inputs = 0;
            size.answer_sum = 0;
            size.units_done = 0;
        }
        remove(path).map_err(about(path))
    }

    /// Checks the numbers of inputs. The error is worded to follow the record's name.
    pub(super) fn check_counts(&self, census: Census) -> Result<(), String> {
        if self.format > 1 && self.seal != Some(self.due_seal()) {
            return Err("has been changed since it was saved".to_owned());
        }
        for (at, size) in self.sizes.iter().enumerate() {
            // A unit may well be empty, but no units hold nothing.
            let due = if size.units_done == 0 { Some(0) } else { census(self.shard, at, size.units_done) };
            if due.is_some_and(|due| due != size.inputs) {
                return Err(format!(
                    "counts {} inputs with n = {}, which is not what its work holds",
                    size.inputs, size.n
                ));
            }
        }
        Ok(())
    }

    fn due_seal(&self) -> String {
        hash(&serde_json::json!(Self { seal: None, ..self.clone() }).to_string())
    }

    /// Whether the record divides the work as `fresh` does, and claims no more of it than there is.
    pub(super) fn has_units_of(&self, fresh: &Self) -> bool {
        self.division().eq(fresh.division()) && self.sizes.iter().all(|size| size.units_done <= size.units)
    }

    /// Each n, with its units.
    pub(super) fn division(&self) -> impl Iterator<Item = (usize, u64)> {
        self.sizes.iter().map(|size| (size.n, size.units))
    }

    pub(super) fn read(path: &Path) -> Result<Option<Self>, String> {
        let shown = path.display();
        let damaged = |error: String| format!("{shown} is not a readable record: {error}");
        let text = match File::open(path).and_then(decode) {
            Ok(text) => text,
            Err(error) if is_absent(&error) => return Ok(None),
            Err(error) => return Err(damaged(error.to_string())),
        };
        match Self::from_json(&text) {
            Ok(record) => Ok(Some(record)),
            Err(Unreadable::Damaged(error)) => Err(damaged(error.to_string())),
            Err(Unreadable::Newer(format)) => {
                Err(format!("{shown} was written in format {format} by a newer dissent"))
            }
        }
    }
}

fn remove(path: &Path) -> io::Result<()> {
    if path.exists() {
        fs::remove_file(path)?;
        // This fails, rightly, if other records are there.
        _ = path.parent().map(fs::remove_dir);
    }
    Ok(())
}

/// A shard is stored as it is typed, such as `0/4`.
mod shard_as_text {
    use dissent_engine::work::Shard;
    use serde::{Deserialize, Deserializer, Serializer, de};

    pub fn serialize<S: Serializer>(shard: &Shard, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(shard)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Shard, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}
