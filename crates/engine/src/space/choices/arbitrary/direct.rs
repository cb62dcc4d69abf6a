//! The commonest types are made without the detour through bytes, from the same choices that their grammar would take.

use std::any::TypeId;

use crate::space::choices::{Choices, Domain};

/// A value of `T`, if that is a string, an integer or a list of integers.
#[inline(always)]
pub fn value<T>(choices: &mut Choices) -> Option<T> {
    let mut value: Option<T> = None;
    let place = Place { id: typeid::of::<Option<T>>(), address: (&raw mut value).cast() };
    fill(place, choices);
    value
}

/// An `Option` of some type. `Any` cannot do this, since it needs a type that is known not to borrow.
struct Place {
    id: TypeId,
    address: *mut (),
}

impl Place {
    #[expect(unsafe_code, reason = "the standard library has no cast for a type that may borrow")]
    fn set<V: 'static>(&self, value: V) {
        assert!(self.is_for::<V>());
        // SAFETY: The address is that of a live `Option`, whose type has the id of `Option<V>`. No `V` in this file has a
        // lifetime in it, so the two are the same type.
        unsafe { *self.address.cast() = Some(value) };
    }

    #[inline(always)]
    fn is_for<V: 'static>(&self) -> bool {
        self.id == TypeId::of::<Option<V>>()
    }
}

#[inline]
fn fill(place: Place, choices: &mut Choices) {
    macro_rules! integers {
        ($($integer:ty)*) => {$(
            let domain = Domain { low: <$integer>::MIN as i128, high: <$integer>::MAX as i128 };
            if place.is_for::<$integer>() {
                return place.set(choices.within(domain) as $integer);
            }
            if place.is_for::<Vec<$integer>>() {
                let distances = choices.number_list(0..=usize::MAX, domain);
                let values = distances.iter().map(|&distance| <$integer>::MIN.wrapping_add(distance as $integer));
                return place.set::<Vec<$integer>>(values.collect());
            }
        )*};
    }
    integers!(u8 i32 u32 i64 u64 usize u16 i16 i8);
    if place.is_for::<String>() {
        place.set(choices.any_string());
    }
}
