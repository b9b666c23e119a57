//! Juniper validates an enum value by asking the enum's Rust type, which gets no context. So each
//! of a schema's enums has a type of its own, [`Nth`], which finds its values by its number.

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::Arc;

use gqlconform_wiring::{Sdl, Type};
use juniper::meta::{EnumMeta, EnumValue};
use juniper::{FieldError, FieldResult, FromInputValue, InputValue};

use super::super::juniper_api::MetaType;
use super::input::enum_name;

const ROW: usize = 24;

thread_local!(static CURRENT: RefCell<Option<Arc<Sdl>>> = const { RefCell::new(None) });

/// Says which schema the next request is on.
pub fn enter(sdl: &Arc<Sdl>) {
    CURRENT.set(Some(Arc::clone(sdl)));
}

fn enums(sdl: &Sdl) -> impl Iterator<Item = (&String, &Vec<String>)> {
    sdl.types.iter().filter_map(|(name, ty)| match ty {
        Type::Enum { values } => Some((name, values)),
        _ => None,
    })
}

struct Nth<const HIGH: usize, const LOW: usize>;

impl<const HIGH: usize, const LOW: usize> FromInputValue for Nth<HIGH, LOW> {
    type Error = FieldError;

    fn from_input_value(value: &InputValue) -> FieldResult<Self> {
        check(HIGH * ROW + LOW, value).map(|()| Self)
    }
}

/// As `derive(GraphQLEnum)` does.
fn check(number: usize, value: &InputValue) -> FieldResult<()> {
    let name = enum_name(value)?;
    let is_known =
        CURRENT.with_borrow(|sdl| Some(enums(sdl.as_ref()?).nth(number)?.1.contains(&name)));
    (is_known == Some(true))
        .then_some(())
        .ok_or_else(|| "Unknown enum value".into())
}

/// Calls `$function` with `$number`, which is less than [`ROW`], as its last constant.
macro_rules! with_constant {
    (@call $function:ident [$($earlier:ident)?] $constant:literal $arguments:tt) => {
        $function::<$($earlier,)? $constant> $arguments
    };
    ($number:expr, $function:ident $earlier:tt $arguments:tt) => {
        with_constant!($number, $function $earlier $arguments; 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23)
    };
    ($number:expr, $function:ident $earlier:tt $arguments:tt; $($constant:literal)*) => {
        match $number {
            $($constant => with_constant!(@call $function $earlier $constant $arguments),)*
            _ => None,
        }
    };
}

/// `None` past the 576th enum.
pub fn meta<'r>(
    sdl: &Sdl,
    name: &str,
    values: &[EnumValue],
    description: Option<&str>,
) -> Option<MetaType<'r>> {
    let number = enums(sdl).position(|it| it.0 == name)?;
    let mut meta = with_constant!(number / ROW, in_row[](number % ROW, name, values))?;
    if let MetaType::Enum(meta) = &mut meta {
        meta.description = description.map(Into::into);
    }
    Some(meta)
}

fn in_row<'r, const HIGH: usize>(
    low: usize,
    name: &str,
    values: &[EnumValue],
) -> Option<MetaType<'r>> {
    with_constant!(low, nth[HIGH](name, values))
}

fn nth<'r, const HIGH: usize, const LOW: usize>(
    name: &str,
    values: &[EnumValue],
) -> Option<MetaType<'r>> {
    Some(EnumMeta::new::<Nth<HIGH, LOW>>(Cow::<str>::Owned(name.into()), values).into_meta())
}
