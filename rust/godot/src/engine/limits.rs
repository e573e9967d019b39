//! The ranges of exported numbers.

use std::ops::RangeInclusive;

use godot::classes::ClassDb;
use godot::prelude::*;

use super::ToCore;

/// An export made of numbers.
pub trait Figure: FromGodot + std::fmt::Display {
    fn is_within(&self, range: &RangeInclusive<f64>) -> bool;
}

impl Figure for f64 {
    fn is_within(&self, range: &RangeInclusive<f64>) -> bool {
        range.contains(self)
    }
}

impl Figure for i64 {
    fn is_within(&self, range: &RangeInclusive<f64>) -> bool {
        range.contains(&(*self as f64))
    }
}

impl Figure for Vector3 {
    fn is_within(&self, range: &RangeInclusive<f64>) -> bool {
        self.core().to_array().iter().all(|axis| range.contains(axis))
    }
}

/// Puts the export `name` of the class `C`, which is out of `range`, back to its default, and says so.
#[cold]
pub fn mend_one<C: GodotClass>(name: &str, value: &mut impl Figure, range: RangeInclusive<f64>) -> Option<String> {
    let default = ClassDb::singleton().class_get_property_default_value(&C::class_id().to_string_name(), name);
    let wrong = std::mem::replace(value, default.try_to().ok()?);
    Some(format!("`{name}` was {wrong}, and must be from {} to {}. It is now {value}.", range.start(), range.end()))
}

/// A resource whose exports the rules take as one value.
pub trait Settings: Inherits<Object> + godot::obj::Bounds<Declarer = godot::obj::bounds::DeclUser> {
    type Read;

    /// Puts each export that is out of its range back to its default, and says which.
    fn mend_exports(&mut self) -> Vec<String>;

    fn read(&self) -> Self::Read;
}

/// Reads `resource`, once each export that is out of its range is reported and mended.
pub fn read_settings<T: Settings>(mut resource: Gd<T>) -> T::Read {
    let faults = resource.bind_mut().mend_exports();
    faults.into_iter().for_each(|fault| super::report(&resource, fault));
    resource.bind().read()
}

/// Mends the listed fields of `self`, and gives a sentence for each that was out of its range.
macro_rules! mend {
    ($self:ident, $($range:expr => $($field:ident)+;)+) => {{
        let mut faults = Vec::new();
        $($(if !$crate::engine::limits::Figure::is_within(&$self.$field, &$range) {
            faults.extend($crate::engine::limits::mend_one::<Self>(stringify!($field), &mut $self.$field, $range));
        })+)+
        faults
    }};
}

pub(crate) use mend;
