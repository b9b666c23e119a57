//! What differs between Juniper's releases, as it is since 0.17. Before, its types borrowed their
//! names: see `fallbacks/juniper/`.

use juniper::{ArcStr, DefaultScalarValue, GraphQLType, meta};

use super::juniper::{Composite, Info};

pub type RootNode = juniper::RootNode<Composite, Composite, Composite>;
pub type Registry<'r> = juniper::Registry;
pub type Type<'r> = juniper::Type;
pub type MetaType<'r> = meta::MetaType;
pub type Field<'r> = meta::Field<DefaultScalarValue>;
pub type Argument<'r> = meta::Argument<DefaultScalarValue>;
pub type Name = ArcStr;

impl GraphQLType for Composite {
    fn name(info: &Info) -> Option<ArcStr> {
        Some(info.name.as_str().into())
    }

    fn meta(info: &Info, registry: &mut juniper::Registry) -> meta::MetaType {
        info.meta(registry)
    }
}

pub fn name(text: &str) -> Name {
    text.into()
}

pub fn nullable(name: &str) -> juniper::Type {
    juniper::Type::nullable(name)
}

pub fn list(item: juniper::Type) -> juniper::Type {
    item.wrap_list(None)
}

pub fn non_null(inner: juniper::Type) -> juniper::Type {
    inner.wrap_non_null()
}
