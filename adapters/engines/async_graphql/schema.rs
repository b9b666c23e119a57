//! A [`Model`] as a dynamic schema whose resolvers are the wiring's.

use std::sync::Arc;

use async_graphql::dynamic::{
    self, Enum, FieldFuture, FieldValue, InputObject, Interface, InterfaceField, Object,
    ResolverContext, Scalar, Schema, SchemaBuilder, Union,
};
use gqlconform_wiring::{
    Arguments, Field, InputValue, Leaf, Model, Position, Type, TypeRef, Value, pause,
};

use super::Progress;

pub fn builder(model: &Arc<Model>) -> SchemaBuilder {
    let empty = Schema::build(&model.query, model.mutation.as_deref(), None);
    model.types.iter().fold(empty, |builder, (name, ty)| {
        builder.register(named_type(model, name, ty))
    })
}

fn named_type(model: &Arc<Model>, name: &str, ty: &Type) -> dynamic::Type {
    match ty {
        Type::Scalar => Scalar::new(name).into(),
        Type::Enum { values } => Enum::new(name).items(values).into(),
        Type::Union { members } => {
            let union = members.iter().fold(Union::new(name), Union::possible_type);
            union.into()
        }
        Type::Input { fields, is_one_of } => {
            let fields = fields.iter().map(|it| input_value(model, it));
            let input = fields.fold(InputObject::new(name), InputObject::field);
            if *is_one_of { input.oneof() } else { input }.into()
        }
        Type::Interface { interfaces, fields } => {
            let fields = fields.iter().map(|field| {
                let bare = InterfaceField::new(&field.name, type_ref(&field.ty));
                let arguments = field.arguments.iter().map(|it| input_value(model, it));
                arguments.fold(bare, InterfaceField::argument)
            });
            let interface = fields.fold(Interface::new(name), Interface::field);
            let interface = interfaces.iter().fold(interface, Interface::implement);
            interface.into()
        }
        Type::Object { interfaces, fields } => {
            let fields = fields.iter().map(|field| wired_field(model, name, field));
            let object = fields.fold(Object::new(name), Object::field);
            interfaces.iter().fold(object, Object::implement).into()
        }
    }
}

fn type_ref(ty: &TypeRef) -> dynamic::TypeRef {
    match ty {
        TypeRef::Named(name) => dynamic::TypeRef::named(name),
        TypeRef::List(item) => dynamic::TypeRef::List(Box::new(type_ref(item))),
        TypeRef::NonNull(inner) => dynamic::TypeRef::NonNull(Box::new(type_ref(inner))),
    }
}

fn input_value(model: &Model, definition: &InputValue) -> dynamic::InputValue {
    let bare = dynamic::InputValue::new(&definition.name, type_ref(&definition.ty));
    match model.default_of(definition) {
        Some(default) => bare.default_value(from_json(default)),
        None => bare,
    }
}

fn from_json(json: serde_json::Value) -> async_graphql::Value {
    async_graphql::Value::from_json(json).expect("any JSON is a value")
}

fn wired_field(model: &Arc<Model>, type_name: &str, field: &Field) -> dynamic::Field {
    let resolver = Arc::new(Resolver {
        model: Arc::clone(model),
        type_name: type_name.to_owned(),
        field_name: field.name.clone(),
    });
    let bare = dynamic::Field::new(&field.name, type_ref(&field.ty), move |context| {
        let resolver = Arc::clone(&resolver);
        FieldFuture::new(async move { resolver.resolve(context).await })
    });
    let arguments = field.arguments.iter().map(|it| input_value(model, it));
    arguments.fold(bare, dynamic::Field::argument)
}

struct Resolver {
    model: Arc<Model>,
    type_name: String,
    field_name: String,
}

impl Resolver {
    async fn resolve<'a>(
        &self,
        context: ResolverContext<'a>,
    ) -> async_graphql::Result<Option<FieldValue<'a>>> {
        let (type_name, name) = (&self.type_name, &self.field_name);
        let parent = context.parent_value.downcast_ref::<Position>();
        let Some(parent) = parent else {
            // The parent was a null item, and the case is skipped for that.
            return Ok(None);
        };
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
                // `FieldValue::NULL` is a scalar's null. As an object it stands for one with no data.
                if !matches!(named, Some(None | Some(Type::Scalar))) {
                    let why = "a dynamic schema has no null for a list item that is not a scalar";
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
