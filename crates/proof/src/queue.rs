//! Hands out a proof's units in order. A finished one counts once all before it are finished too.

use std::collections::HashMap;
use std::io;
use std::path::Path;
use std::time::{Duration, Instant};

use dissent_engine::work::interrupted;

use crate::Sums;
use crate::record::{ProofRecord, SizeProgress};

/// A kill loses at most this much work.
const SAVE_EVERY: Duration = Duration::from_secs(1);

#[derive(Debug, Clone, Copy)]
pub struct Unit {
    pub stage: usize,
    /// The unit's place among this shard's units of the stage.
    pub position: u64,
    /// The unit's place among the units that this run hands out.
    pub number: u64,
}

pub struct UnitQueue<'a> {
    record: &'a mut ProofRecord,
    path: &'a Path,
    /// For each stage, the first position that has not been handed out.
    unclaimed: Vec<u64>,
    claimed: u64,
    counted: u64,
    /// The finished units that wait for an earlier one, by their numbers.
    ahead: HashMap<u64, (usize, Sums)>,
    has_failed: bool,
    saved_at: Instant,
    save_error: Option<io::Error>,
}

impl<'a> UnitQueue<'a> {
    pub fn new(record: &'a mut ProofRecord, path: &'a Path) -> Self {
        Self {
            unclaimed: record.sizes.iter().map(|size| size.units_done).collect(),
            record,
            path,
            claimed: 0,
            counted: 0,
            ahead: HashMap::new(),
            has_failed: false,
            saved_at: Instant::now(),
            save_error: None,
        }
    }

    /// The next unit, unless there is none or one has failed.
    pub fn claim(&mut self) -> Option<Unit> {
        let has_more = |(size, &unclaimed): (&SizeProgress, &u64)| unclaimed < size.units;
        let stage = self.record.sizes.iter().zip(&self.unclaimed).position(has_more)?;
        if self.has_failed {
            return None;
        }
        let unit = Unit { stage, position: self.unclaimed[stage], number: self.claimed };
        self.unclaimed[stage] += 1;
        self.claimed += 1;
        Some(unit)
    }

    pub fn note_output(&mut self) {
        self.record.is_silent = false;
    }

    /// Records a finished unit. A unit without sums was not proved.
    pub fn enter(&mut self, unit: Unit, sums: Option<Sums>) {
        match sums {
            Some(sums) => _ = self.ahead.insert(unit.number, (unit.stage, sums)),
            None => self.has_failed = true,
        }
        while let Some((stage, sums)) = self.ahead.remove(&self.counted) {
            let progress = &mut self.record.sizes[stage];
            progress.units_done += 1;
            progress.inputs += sums.inputs;
            progress.answer_sum += sums.answer_sum;
            self.counted += 1;
        }
        if self.saved_at.elapsed() > SAVE_EVERY {
            self.save_error = self.record.save(self.path).err();
            self.saved_at = Instant::now();
        }
    }

    /// Stores the record for the last time. Returns a warning if that, or the time before, went wrong.
    pub fn close(&mut self) -> Option<String> {
        let concluded = self.record.conclude(self.path, self.has_failed && !interrupted());
        let error = concluded.err().or(self.save_error.take())?;
        Some(format!("progress could not be saved in {}: {error}", self.path.display()))
    }
}
