//! Drawing one string: from an earlier one, from the dictionary, or from a palette of letters.

use super::generator::Generator;
use super::tactics::{arrangements, from_dictionary, numerals, palettes};
use crate::fit::Fit;
use crate::language::{Id, Interval, Sort, Tally, Word, length_of};
use crate::walk::{At, Row};

/// A word of such a length can overlap itself, and is still short enough to occur in a text by chance.
const SEARCH_WORD_LENGTHS: Interval = Interval { low: 3, high: 6 };

impl Generator<'_, '_> {
    pub(super) fn string(&mut self, word: &Word, lengths: Interval, at: At) -> Vec<i128> {
        let id = word.letters;
        let fit = Fit::of_length(self.description, word, lengths, at.known);
        self.begin_pass(word.length, &fit, at);
        let usual = word.roomy_length(self.length(word, &fit, at.row), lengths, at.known);
        let possible = fit.hull().filter(|_| word.rule.is_none());
        let lengths = possible
            .map_or(Interval::only(usual as i128), |possible| self.room(word.length, possible, 1, at.row));
        if at.row.retries > 1 {
            self.columns[id].palette = (0..word.alphabet.len() as i128).collect();
        } else if self.columns[id].palette.is_empty() || self.context.choices.one_in(16) {
            self.columns[id].palette = palettes::any(&mut self.context, &word.alphabet);
        }
        let mut letters = match at.row.is_retry() {
            true => self.plain_letters(id, usual),
            false => (self.in_shape(id, usual, Interval::below(word.alphabet.len()), at.row.position))
                .unwrap_or_else(|| self.letters(id, &word.alphabet, lengths, usual)),
        };
        self.meet_counts(id, &mut letters, word.alphabet.len(), at);
        if let Some(rule) = &word.rule {
            rule.make(&mut letters, at.known, self.context.choices);
        }
        self.context.remember(letters.len() as i128);
        letters
    }

    fn length(&mut self, word: &Word, fit: &Fit, row: Row) -> i128 {
        let candidate = match self.is_a_search_word(word, row) {
            true => fit.range.nearest(self.context.uniform(SEARCH_WORD_LENGTHS)),
            false => self.suggest(word.length, fit.range, row),
        };
        if fit.allows(candidate) {
            candidate
        } else {
            self.search(word.length, fit, candidate, row).unwrap_or(candidate)
        }
    }

    /// Decides whether a string is to be short, like a word that is searched for in the string that has the case's size.
    fn is_a_search_word(&mut self, word: &Word, row: Row) -> bool {
        let is_another_length = |leader: Id| {
            leader != word.length
                && self.description.all(Sort::Letters).any(|letters| length_of(letters) == leader)
        };
        self.swarm.leader.is_some_and(is_another_length)
            && self.swarm.pattern.is_none()
            && !row.is_retry()
            && self.context.choices.one_in(3)
    }

    /// Draws a string's letters. There are `usual` many, unless what they are made from suggests another of the
    /// `lengths`.
    pub(super) fn letters(
        &mut self,
        id: Id,
        alphabet: &[char],
        lengths: Interval,
        usual: usize,
    ) -> Vec<i128> {
        let letters = (self.copy_of_letters(id, alphabet, lengths, usual))
            .or_else(|| from_dictionary::letters(&mut self.context, alphabet, lengths))
            .or_else(|| {
                numerals::digits(&mut self.context, &mut self.columns[id].distribution, alphabet, usual)
            })
            .unwrap_or_else(|| self.arranged_letters(id, alphabet.len(), usual));
        self.originals.note_string(id, letters.iter().map(|&letter| alphabet[letter as usize]));
        letters
    }

    fn arranged_letters(&mut self, id: Id, kinds: usize, length: usize) -> Vec<i128> {
        let mut letters = self.plain_letters(id, length);
        if self.context.choices.one_in(16) {
            palettes::use_all(self.context.choices, &mut letters, kinds);
        }
        if let Some(arrange) = arrangements::any(&mut self.context, false) {
            arrange(self.context.choices, &mut letters);
        }
        letters
    }

    fn plain_letters(&mut self, id: Id, length: usize) -> Vec<i128> {
        (0..length).map(|_| self.context.choices.pick(&self.columns[id].palette)).collect()
    }

    /// Changes letters until each `count` of them that is bound can come out right. There are `kinds` of letter.
    pub(super) fn meet_counts(&mut self, id: Id, letters: &mut [i128], kinds: usize, at: At) {
        let fit = Fit::of_variable(self.description, id, Interval::below(kinds), at.known);
        for (list, total) in fit.totals() {
            let share = self.share_of_count(list, total, letters.len() as i128, at);
            let list = &self.description.lists[list];
            let count: i128 = letters.iter().map(|&letter| list.worth(letter)).sum();
            let missing = share.nearest(count) - count;
            let is_wanted = |letter: i128| (list.worth(letter) == 1) == (missing > 0);
            let wanted: Vec<i128> = (0..kinds as i128).filter(|&letter| is_wanted(letter)).collect();
            let mut places: Vec<usize> = (0..letters.len()).filter(|&at| !is_wanted(letters[at])).collect();
            self.context.choices.shuffle(&mut places);
            for at in places.into_iter().take(missing.unsigned_abs() as usize).filter(|_| !wanted.is_empty())
            {
                letters[at] = self.context.choices.pick(&wanted);
            }
        }
    }

    /// How much of a `total` may fall to a string of `length`, with others before and after it.
    fn share_of_count(
        &mut self,
        list: usize,
        total: Interval,
        length: i128,
        At { row, known }: At,
    ) -> Interval {
        let so_far = Some(known.tally(list)).filter(|tally| tally.is_open).unwrap_or(Tally::EMPTY);
        let all = self.description.lists[list].length.as_ref().and_then(|all| all.value(known));
        let later_strings = if so_far.is_open { (row.count - row.position - 1) as i128 } else { 0 };
        let later_letters = all.map_or(later_strings, |all| (all - so_far.length as i128 - length).max(0));
        let least = total.low - so_far.sum - later_letters;
        let most = total.high - so_far.sum;
        // The string may have up to twice its proportional share, rounded at random.
        let letters_left = (length + later_letters).max(1);
        let generous = (2 * most.max(0) * length + self.context.between(0, letters_left - 1)) / letters_left;
        Interval { low: least, high: generous.min(most).max(least) }
    }
}
