//! The resolvers of the "Wiring Spec" in the `SPEC.md` of jbellenger/graphql-conformance.

use super::{Leaf, Object, Position, Value};
use crate::Kind;
use crate::schema::{Schema, Type, TypeRef};

/// A value doubles with each list.
const MOST_LISTS: usize = 12;

impl Schema {
    /// The value of any field of this type. `None` for an interface that no object implements,
    /// or too many lists.
    pub(crate) fn constant(&self, ty: &TypeRef) -> Option<Value> {
        self.constant_within(ty, 0)
    }

    #[expect(clippy::approx_constant, reason = "the wiring's `Float` is 3.14")]
    fn constant_within(&self, ty: &TypeRef, lists: usize) -> Option<Value> {
        let name = match ty {
            TypeRef::NonNull(inner) => return self.constant_within(inner, lists),
            TypeRef::List(_) if lists == MOST_LISTS => return None,
            TypeRef::List(item) => {
                let item = || self.constant_within(item, lists + 1);
                return Some(Value::List(vec![item()?, item()?]));
            }
            TypeRef::Named(name) => name.as_str(),
        };
        let object = |type_name: &str| {
            Value::Object(Object {
                type_name: type_name.into(),
                position: Position::default(),
            })
        };
        Some(Value::Leaf(match (name, self.named(name)?) {
            ("Int", _) => Leaf::Int(2),
            ("Float", _) => Leaf::Float(3.14),
            ("Boolean", _) => Leaf::Boolean(true),
            ("ID", _) => Leaf::Text("id".into()),
            (_, Type::Enum { .. }) => {
                let first = self.members(name, Kind::EnumValueDefinition).next()?;
                Leaf::Enum(first.name_or_empty().into())
            }
            (_, Type::Union { .. }) => return self.objects_within(name).min().map(object),
            (_, Type::Interface { .. }) => return self.objects_within(name).max().map(object),
            (_, Type::Object { .. }) => return Some(object(name)),
            _ => Leaf::Text("str".into()),
        }))
    }
}
