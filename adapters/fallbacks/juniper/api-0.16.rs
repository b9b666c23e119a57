//! `engines/juniper_api.rs`, for releases whose types borrow their names.

use std::collections::BTreeSet;
use std::sync::Mutex;

use juniper::{DefaultScalarValue, GraphQLType, meta};
pub use juniper::{Registry, Type, meta::MetaType};

use super::juniper::{Composite, Info};

pub type RootNode = juniper::RootNode<'static, Composite, Composite, Composite>;
pub type Field<'r> = meta::Field<'r, DefaultScalarValue>;
pub type Argument<'r> = meta::Argument<'r, DefaultScalarValue>;
pub type Name = &'static str;

impl GraphQLType for Composite {
    fn name(info: &Info) -> Option<&str> {
        Some(&info.name)
    }

    fn meta<'r>(info: &Info, registry: &mut Registry<'r>) -> MetaType<'r>
    where
        DefaultScalarValue: 'r,
    {
        info.meta(registry)
    }
}

/// A Rust type's name is static, so each is kept for good, once.
pub fn name(text: &str) -> Name {
    static NAMES: Mutex<BTreeSet<Name>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().expect("nothing here panics");
    names.get(text).copied().unwrap_or_else(|| {
        let name = String::from(text).leak();
        names.insert(name);
        names.get(text).expect("it was just added")
    })
}

pub fn nullable<'r>(name: &str) -> Type<'r> {
    Type::Named(name.to_owned().into())
}

pub fn list(item: Type<'_>) -> Type<'_> {
    Type::List(Box::new(item), None)
}

pub fn non_null(inner: Type<'_>) -> Type<'_> {
    match inner {
        Type::Named(name) => Type::NonNullNamed(name),
        Type::List(item, size) => Type::NonNullList(item, size),
        non_null => non_null,
    }
}
