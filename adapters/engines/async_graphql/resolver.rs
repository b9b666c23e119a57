//! The wiring's values as a dynamic schema's resolvers give them.

use std::sync::Arc;

use async_graphql::dynamic::{FieldValue, ResolverContext};
use gqlconform_wiring::{Arguments, Leaf, Position, Sdl, Type, TypeRef, Value, pause};

use super::Progress;

pub fn from_json(json: serde_json::Value) -> async_graphql::Value {
    async_graphql::Value::from_json(json).expect("any JSON is a value")
}

pub struct Resolver {
    pub model: Arc<Sdl>,
    pub type_name: String,
    pub field_name: String,
}

impl Resolver {
    pub async fn resolve<'a>(
        &self,
        context: ResolverContext<'a>,
    ) -> async_graphql::Result<Option<FieldValue<'a>>> {
        let (type_name, name) = (&self.type_name, &self.field_name);
        // It resolves the fields of a list's null item too.
        let of_null = Position::default();
        let parent = (context.parent_value.downcast_ref::<Position>()).unwrap_or(&of_null);
        let arguments: Arguments = (context.args.as_index_map().iter())
            .map(|(name, value)| Ok((name.to_string(), value.clone().into_json()?)))
            .collect::<serde_json::Result<_>>()?;
        pause(parent, name).await;
        let field = self.model.field(type_name, name).expect("it was wired");
        let progress = context.data_unchecked::<Arc<Progress>>();
        Ok(
            match self.model.resolve(type_name, parent, name, &arguments)? {
                Value::Null => None,
                value => Some(self.field_value(&field.ty, value, progress)),
            },
        )
    }

    fn field_value<'a>(&self, ty: &TypeRef, value: Value, progress: &Progress) -> FieldValue<'a> {
        let (item, named) = match ty.nullable() {
            TypeRef::List(item) => (&**item, None),
            TypeRef::Named(name) => (ty, Some(self.model.types.get(name))),
            TypeRef::NonNull(_) => unreachable!("no type is non-null twice"),
        };
        match value {
            Value::Null => {
                // `FieldValue::NULL` is the API's one null, and only scalars and objects take it.
                let is_nullable_object =
                    !ty.is_non_null() && matches!(named, Some(Some(Type::Object { .. })));
                if !is_nullable_object && !matches!(named, Some(None | Some(Type::Scalar))) {
                    let why = "a dynamic schema has no null for a list item of this type";
                    let _ = progress.inexpressible.set(why);
                }
                FieldValue::NULL
            }
            Value::Leaf(Leaf::Enum(name)) => FieldValue::value(async_graphql::Name::new(name)),
            Value::Leaf(leaf) => FieldValue::value(from_json(leaf.into())),
            Value::List(items) => {
                let items = items.into_iter();
                FieldValue::list(items.map(|it| self.field_value(item, it, progress)))
            }
            Value::Object(object) => {
                let value = FieldValue::owned_any(object.position);
                match named {
                    Some(Some(Type::Object { .. })) => value,
                    _ => value.with_type(object.type_name),
                }
            }
        }
    }
}
