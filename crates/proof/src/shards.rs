//! Adds up the records of a proof's shards.

use std::collections::BTreeMap;
use std::path::Path;

use dissent_engine::store::listing;
use dissent_engine::text::{about, clipped};
use dissent_engine::work::Shard;

use super::record::{Census, ProofRecord};

/// The records of one way to split a proof, by the shard's index.
type Split = BTreeMap<u64, ProofRecord>;

/// The records of a proof that a folder holds.
#[derive(Default)]
struct Found {
    /// The records, by the number of shards.
    splits: BTreeMap<u64, Split>,
    by_other_builds: usize,
}

/// Fills in `whole`, a proof that has not begun, from the records in `folder`, if together they are
/// all of it. Returns the number of shards.
pub fn add_up_shards(whole: &mut ProofRecord, folder: &Path, census: Census) -> Result<u64, String> {
    let found = find(whole, folder)?;
    let others = match found.by_other_builds {
        0 => String::new(),
        count => format!(
            " ({count} made by another build of the solver, or with other judges or limits, did not count)"
        ),
    };
    let fullest = found.splits.iter().min_by_key(|&(&count, split)| missing(count, split).len());
    let Some((&count, split)) = fullest else {
        let hint = if others.is_empty() { "; one that is not split leaves none when it ends" } else { "" };
        return Err(format!("{} has no records of this proof{others}{hint}", folder.display()));
    };
    let missing = missing(count, split);
    if !missing.is_empty() {
        let list = clipped(&missing.join(", "), 200);
        return Err(format!("the proof is not complete; shards missing or unfinished: {list}{others}"));
    }
    for shard in split.values() {
        shard.check_counts(census).map_err(|error| format!("the record of shard {} {error}", shard.shard))?;
        whole.is_silent &= shard.is_silent;
        for (sum, part) in whole.sizes.iter_mut().zip(&shard.sizes) {
            sum.units_done += part.units_done;
            sum.inputs = sum.inputs.saturating_add(part.inputs);
            sum.answer_sum = sum.answer_sum.saturating_add(part.answer_sum);
        }
    }
    Ok(count)
}

fn find(whole: &ProofRecord, folder: &Path) -> Result<Found, String> {
    let mut found = Found::default();
    for record in read_all(folder)? {
        if !record.claim.is_like(&whole.claim) {
            continue;
        }
        let fresh = ProofRecord::new(whole.claim.clone(), record.shard, whole.division());
        if !record.claim.is_by_the_build_of(&whole.claim) {
            found.by_other_builds += 1;
        } else if record.has_units_of(&fresh) {
            found.splits.entry(record.shard.count).or_default().insert(record.shard.index, record);
        }
    }
    Ok(found)
}

fn read_all(folder: &Path) -> Result<Vec<ProofRecord>, String> {
    let mut records = Vec::new();
    for path in listing(folder).map_err(about(folder))? {
        if path.extension().is_some_and(|extension| extension == "json") {
            records.extend(ProofRecord::read(&path)?);
        }
    }
    Ok(records)
}

/// The shards that have no record, or an unfinished one.
fn missing(count: u64, split: &Split) -> Vec<String> {
    let is_missing = |index: &u64| !split.get(index).is_some_and(ProofRecord::is_complete);
    (0..count).filter(is_missing).map(|index| Shard { index, count }.to_string()).collect()
}
