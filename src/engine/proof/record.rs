//! The file in which a proof records how far it is.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use crate::engine::Shard;
use crate::engine::corpus::{draft, hash};
use crate::problem::{Bounds, Stage};
use crate::text::decode;

/// The version that this release writes, and the newest that it reads.
const FORMAT: u32 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Record {
    format: u32,
    problem: String,
    solver: String,
    /// The hash of the solver's build.
    build: String,
    bounds: Bounds,
    pub shard: Shard,
    pub sizes: Vec<Progress>,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub struct Progress {
    pub n: usize,
    pub inputs: u64,
    pub answer_sum: u64,
    /// The units of work that are this shard's. The first `units_done` of them are finished.
    pub units: u64,
    pub units_done: u64,
}

impl Record {
    /// A proof that has not begun.
    pub fn new(
        problem: &str,
        solver: &str,
        build: String,
        bounds: Bounds,
        shard: Shard,
        stages: &[Stage],
    ) -> Self {
        let start = |stage: &Stage| Progress {
            n: stage.n,
            inputs: 0,
            answer_sum: 0,
            units: shard.share_of(stage.units),
            units_done: 0,
        };
        let (problem, solver) = (problem.to_owned(), solver.to_owned());
        Self {
            format: FORMAT,
            problem,
            solver,
            build,
            bounds,
            shard,
            sizes: stages.iter().map(start).collect(),
        }
    }

    pub fn is_complete(&self) -> bool {
        self.sizes.iter().all(|size| size.units_done == size.units)
    }

    /// Its place in `folder`, a name that no other solver, size or shard has.
    pub fn path(&self, folder: &Path) -> PathBuf {
        let Bounds { size, max_value } = self.bounds;
        let values = max_value.map(|value| format!("-v{value}")).unwrap_or_default();
        let Shard { index, count } = self.shard;
        folder.join(format!("{}-n{size}{values}-{index}of{count}.json", hash(&self.solver)))
    }

    /// The progress stored at `path`, if there is any and it is of this very proof.
    pub fn resumed(self, path: &Path) -> Result<Self, String> {
        let Some(stored) = Self::read(path)? else { return Ok(self) };
        let path = path.display();
        if stored.build != self.build {
            return Err(format!("{path} holds progress made by another build of the solver"));
        }
        if !stored.is_part_of(&self) || stored.shard != self.shard || !stored.has_units_of(&self) {
            return Err(format!("{path} holds the progress of another proof"));
        }
        Ok(stored)
    }

    /// Adds up the shards' records in `folder`, if together they are the whole of this proof.
    pub fn confirmed(mut self, folder: &Path, stages: &[Stage]) -> Result<(Self, u64), String> {
        let mut splits: BTreeMap<u64, BTreeMap<u64, Self>> = BTreeMap::new();
        let mut other_builds = 0;
        for file in fs::read_dir(folder).into_iter().flatten().flatten() {
            let is_record = file.path().extension().is_some_and(|extension| extension == "json");
            let record = if is_record { Self::read(&file.path())? } else { None };
            let Some(record) = record.filter(|record| record.is_part_of(&self)) else { continue };
            let fresh = Self::new("", "", String::new(), self.bounds, record.shard, stages);
            if record.build != self.build {
                other_builds += 1;
            } else if record.has_units_of(&fresh) {
                splits.entry(record.shard.count).or_default().insert(record.shard.index, record);
            }
        }
        let missing = |count: u64, shards: &BTreeMap<u64, Self>| -> Vec<String> {
            let is_missing = |index: &u64| !shards.get(index).is_some_and(Self::is_complete);
            (0..count).filter(is_missing).map(|index| Shard { index, count }.to_string()).collect()
        };
        let others = match other_builds {
            0 => String::new(),
            _ => format!(" ({other_builds} made by another build of the solver did not count)"),
        };
        let Some((&count, shards)) =
            splits.iter().min_by_key(|&(&count, shards)| missing(count, shards).len())
        else {
            return Err(format!("{} has no records of this proof{others}", folder.display()));
        };
        let missing = missing(count, shards);
        if !missing.is_empty() {
            let list = crate::text::clipped(&missing.join(", "), 200);
            return Err(format!("the proof is not complete; shards missing or unfinished: {list}{others}"));
        }
        for shard in shards.values() {
            for (sum, part) in self.sizes.iter_mut().zip(&shard.sizes) {
                sum.units_done += part.units_done;
                sum.inputs = sum.inputs.saturating_add(part.inputs);
                sum.answer_sum = sum.answer_sum.saturating_add(part.answer_sum);
            }
        }
        Ok((self, count))
    }

    pub(super) fn save(&self, path: &Path) -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        fs::create_dir_all(folder)?;
        draft(folder, &(serde_json::to_string_pretty(self)? + "\n"))?.persist(path)?;
        Ok(())
    }

    /// Keeps the record if it is still of use: to resume from, or to confirm a split proof with.
    /// A proof that failed adds nothing to what is stored.
    pub(super) fn conclude(&self, path: &Path, has_failed: bool) -> io::Result<()> {
        if self.shard == Shard::WHOLE && self.is_complete() {
            if path.exists() {
                fs::remove_file(path)?;
                // This fails, rightly, if other records are there.
                _ = path.parent().map(fs::remove_dir);
            }
            return Ok(());
        }
        if has_failed { Ok(()) } else { self.save(path) }
    }

    fn is_part_of(&self, proof: &Self) -> bool {
        (&self.problem, &self.solver, self.bounds) == (&proof.problem, &proof.solver, proof.bounds)
    }

    fn has_units_of(&self, fresh: &Self) -> bool {
        let units = |record: &Self| record.sizes.iter().map(|size| (size.n, size.units)).collect::<Vec<_>>();
        units(self) == units(fresh) && self.sizes.iter().all(|size| size.units_done <= size.units)
    }

    fn read(path: &Path) -> Result<Option<Self>, String> {
        let damaged =
            |error: &dyn std::fmt::Display| format!("{} is not a readable record: {error}", path.display());
        let text = match File::open(path).and_then(decode) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(None);
            }
            text => text.map_err(|error| damaged(&error))?,
        };
        let value: serde_json::Value = serde_json::from_str(&text).map_err(|error| damaged(&error))?;
        if let Some(format) = value["format"].as_u64().filter(|&format| format > FORMAT.into()) {
            return Err(format!("{} was written in format {format} by a newer dissent", path.display()));
        }
        serde_json::from_value(value).map_err(|error| damaged(&error))
    }
}
