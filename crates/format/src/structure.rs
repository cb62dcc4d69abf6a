//! The fields of a space's cases, for the searches that edit them.

use dissent_engine::space::{Space, read_all, write_all};

use crate::{Case, Described};

/// A description of the cases of `S`, and the way there and back.
pub trait Structure<S: Space>: Sync {
    fn described(&self) -> &Described;

    fn fields_of(&self, case: &S::Case) -> Option<Case>;

    fn case_of(&self, fields: &Case) -> Option<S::Case>;
}

impl Structure<Described> for &Described {
    fn described(&self) -> &Described {
        self
    }

    fn fields_of(&self, case: &Case) -> Option<Case> {
        Some(case.clone())
    }

    fn case_of(&self, fields: &Case) -> Option<Case> {
        Some(fields.clone())
    }
}

/// The structure of any other space whose text a description can read.
pub struct ByText<'a, S> {
    pub space: &'a S,
    pub described: Described,
}

impl<S: Space> Structure<S> for ByText<'_, S> {
    fn described(&self) -> &Described {
        &self.described
    }

    fn fields_of(&self, case: &S::Case) -> Option<Case> {
        translated(self.space, case, &self.described)
    }

    fn case_of(&self, fields: &Case) -> Option<S::Case> {
        translated(&self.described, fields, self.space)
    }
}

fn translated<A: Space, B: Space>(from: &A, case: &A::Case, to: &B) -> Option<B::Case> {
    read_all(to, write_all(from, std::slice::from_ref(case)).as_bytes()).ok()?.pop()
}
