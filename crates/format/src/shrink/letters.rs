//! The pass for letters that can go only in twos, such as matching brackets or the ends of a palindrome.

use dissent_engine::space::Shrinker;

use super::Passes;
use crate::Case;
use crate::language::{Id, Sort, length_of};

/// Only strings up to this length are tried, since each pair takes a run.
const LONGEST: usize = 16;

impl Passes<'_> {
    pub(super) fn delete_letters_in_twos(&self, shrinker: &mut Shrinker<Case>) {
        for letters in
            self.description.all(Sort::Letters).filter(|&id| self.description.variables[id].is_letters())
        {
            let [length] = shrinker.best().columns()[length_of(letters)][..] else { continue };
            let length @ ..=LONGEST = length as usize else { continue };
            let pairs =
                (0..length).flat_map(|last| (0..last.saturating_sub(1)).map(move |first| [last, first]));
            for pair in pairs {
                if self.delete_two(shrinker, letters, pair) {
                    break;
                }
            }
        }
    }

    /// A fixed length rests on a count, of which it may be twice as much.
    fn delete_two(&self, shrinker: &mut Shrinker<Case>, letters: Id, places: [usize; 2]) -> bool {
        let counts = self.description.variables[length_of(letters)]
            .fixed
            .as_ref()
            .map_or(Vec::new(), |length| length.names());
        [2, 1].into_iter().any(|loss| {
            self.edit(shrinker, |columns| {
                places.iter().for_each(|&at| _ = columns[letters].remove(at));
                columns[length_of(letters)][0] -= 2;
                if let Some(&count) = counts.first() {
                    columns[count].iter_mut().for_each(|count| *count -= loss);
                }
            })
        })
    }
}
