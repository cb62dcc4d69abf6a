//! `Choices` as a generator of rand's, so that code which was written for rand is searched and shrunk as it is.

use std::convert::Infallible;

use rand::TryRng;

use super::{Choices, Domain};

impl Choices<'_> {
    /// rand scales a word to its range, so a lower word makes a lower number.
    fn word(&mut self, bits: u32) -> u64 {
        let domain = Domain { low: 0, high: (1 << bits) - 1 };
        let word = match self.recorder() {
            Some(recorder) => recorder.number_by(domain, |sampler| (sampler.word() >> (64 - bits)).into()),
            None => self.within(domain),
        };
        word as u64
    }
}

impl TryRng for Choices<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.word(32) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.word(64))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| self.word(8) as u8);
        Ok(())
    }
}
