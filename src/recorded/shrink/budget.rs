//! When to stop trying on a tape that has to stay long. Each edit costs as many choices as the tape has, so going through
//! all of them would take quadratic time. Work is counted in choices, which keeps the result the same on any machine.

use std::sync::Mutex;

use dissent_engine::work::locked;

/// One kind of edit is given up after this much work without a gain, but not before a few edits.
const WORK_OF_A_KIND: usize = 30_000;
const FEWEST_EDITS: usize = 8;
/// All shrinking of a long tape ends after this much work that has not made it much simpler, but not before some edits.
const WORK_IN_ALL: usize = 1_200_000;
const FEWEST_EDITS_IN_ALL: usize = 250;
const FEWEST_EDITS_OF_A_SHARE: usize = 60;
const LONG_TAPE: usize = 200;
/// One kind of edit gets one part in this many of that, so that lowering numbers leaves time for deleting what it has freed.
const SHARE_OF_A_KIND: usize = 8;

#[derive(Default)]
pub struct ShrinkBudget(Mutex<Edits>);

#[derive(Default)]
struct Edits {
    length: usize,
    since_a_gain: usize,
    /// The edits of this kind since one last made the tape shorter.
    of_this_kind: usize,
    /// The tape's bulk when that last fell by much, and the edits since then. A rank above 1 counts twice.
    earlier_bulk: usize,
    since_much_simpler: usize,
}

impl ShrinkBudget {
    pub fn tries_on(length: usize) -> usize {
        FEWEST_EDITS.max(WORK_OF_A_KIND / length.max(1))
    }

    pub fn note_edit(&self) {
        let edits = &mut *locked(&self.0);
        edits.since_a_gain += 1;
        edits.of_this_kind += 1;
        edits.since_much_simpler += 1;
    }

    /// Notes the start of another kind of edit.
    pub fn begin_again(&self, tape: &[u64]) {
        self.note_gain(tape);
        locked(&self.0).of_this_kind = 0;
    }

    pub fn note_gain(&self, tape: &[u64]) {
        let edits = &mut *locked(&self.0);
        let bulk = tape.len() + tape.iter().filter(|&&rank| rank > 1).count();
        // A tape that is much bulkier is another failure's.
        if bulk < edits.earlier_bulk / 8 * 7 || bulk > 2 * edits.earlier_bulk {
            edits.earlier_bulk = bulk;
            edits.since_much_simpler = 0;
        }
        if tape.len() < edits.length {
            edits.of_this_kind = 0;
        }
        edits.length = tape.len();
        edits.since_a_gain = 0;
    }

    pub fn is_spent_for_now(&self) -> bool {
        let edits = locked(&self.0);
        edits.since_a_gain >= Self::tries_on(edits.length)
            || edits.of_this_kind >= (edits.tries_in_all() / SHARE_OF_A_KIND).max(FEWEST_EDITS_OF_A_SHARE)
            || edits.have_run_out()
    }

    /// Whether shrinking has ended before its passes did.
    pub fn has_run_out(&self) -> bool {
        locked(&self.0).have_run_out()
    }
}

impl Edits {
    fn tries_in_all(&self) -> usize {
        if self.length > LONG_TAPE { FEWEST_EDITS_IN_ALL.max(WORK_IN_ALL / self.length) } else { usize::MAX }
    }

    fn have_run_out(&self) -> bool {
        self.since_much_simpler >= self.tries_in_all()
    }
}
