//! SDL as a dynamic schema. An error says what that API can't express.

use std::sync::Arc;

use async_graphql::dynamic::{
    self, Enum, EnumItem, FieldFuture, InputObject, Interface, InterfaceField, Object, Scalar,
    Schema, SchemaBuilder, Subscription, SubscriptionField, Union,
};
use async_graphql::{Name, Value};
use gqlconform_wiring::{Field, InputValue, Literal, Sdl, Type, TypeRef};

use super::resolver::{Resolver, from_json};

type Expressed<T> = Result<T, &'static str>;

/// The builders have methods of these names, and no trait for them.
macro_rules! described {
    ($item:expr, $about:expr) => {
        ($about.description.into_iter()).fold($item, |item, text| item.description(text))
    };
}

macro_rules! annotated {
    ($item:expr, $about:expr) => {{
        let about = $about;
        (about.deprecation.into_iter()).fold(described!($item, about), |item, reason| {
            item.deprecation(Some(reason))
        })
    }};
}

/// Any of the three sorts of field, with its arguments.
macro_rules! completed {
    ($bare:expr, $sdl:expr, $parent:expr, $field:expr) => {{
        let mut field = annotated!($bare, $sdl.about(&[$parent, &$field.name]));
        for argument in &$field.arguments {
            field = field.argument(input_value(
                $sdl,
                &[$parent, &$field.name, &argument.name],
                argument,
            )?);
        }
        field
    }};
}

/// Stands in for the method that releases before 7.0.13 lack.
trait Lacking: Sized {
    fn deprecation(self, _: Option<&str>) -> Option<Self> {
        None
    }
}

impl Lacking for dynamic::InputValue {}

pub fn builder(sdl: &Arc<Sdl>) -> Expressed<SchemaBuilder> {
    let mut builder = Schema::build(&sdl.query, sdl.mutation.as_deref(), subscription_root(sdl));
    for (name, ty) in &sdl.types {
        builder = builder.register(named_type(sdl, name, ty)?);
    }
    Ok(builder)
}

fn named_type(sdl: &Arc<Sdl>, name: &str, ty: &Type) -> Expressed<dynamic::Type> {
    let about = sdl.about(&[name]);
    Ok(match ty {
        Type::Scalar => {
            let scalar =
                (about.specified_by.into_iter()).fold(Scalar::new(name), Scalar::specified_by_url);
            described!(scalar, about).into()
        }
        Type::Enum { values } => {
            let items =
                (values.iter()).map(|it| annotated!(EnumItem::new(it), sdl.about(&[name, it])));
            described!(Enum::new(name).items(items), about).into()
        }
        Type::Union { members } => {
            let union = members.iter().fold(Union::new(name), Union::possible_type);
            described!(union, about).into()
        }
        Type::Input { fields, is_one_of } => {
            let mut input = described!(InputObject::new(name), about);
            for field in fields {
                input = input.field(input_value(sdl, &[name, &field.name], field)?);
            }
            if *is_one_of { input.oneof() } else { input }.into()
        }
        Type::Interface { interfaces, fields } => {
            let mut interface = described!(Interface::new(name), about);
            for field in fields {
                let bare = InterfaceField::new(&field.name, type_ref(&field.ty));
                interface = interface.field(completed!(bare, sdl, name, field));
            }
            interfaces
                .iter()
                .fold(interface, Interface::implement)
                .into()
        }
        Type::Object { fields, .. }
            if sdl.subscription() == Some(name) && subscription_root(sdl).is_some() =>
        {
            let mut root = described!(Subscription::new(name), about);
            for field in fields {
                let bare = SubscriptionField::new(&field.name, type_ref(&field.ty), |_| {
                    unreachable!("no suite executes a subscription")
                });
                root = root.field(completed!(bare, sdl, name, field));
            }
            root.into()
        }
        Type::Object { interfaces, fields } => {
            let mut object = described!(Object::new(name), about);
            for field in fields {
                object = object.field(completed!(wired_field(sdl, name, field), sdl, name, field));
            }
            interfaces.iter().fold(object, Object::implement).into()
        }
    })
}

/// A subscription's root type can be nothing else. One that is becomes a plain object type.
pub fn subscription_root(sdl: &Sdl) -> Option<&str> {
    let name = sdl.subscription()?;
    let uses_it = |ty: &Type| match ty {
        Type::Union { members } => members.iter().any(|it| it == name),
        _ => ty.fields().iter().any(|it| it.ty.name() == name),
    };
    let implements = sdl
        .types
        .get(name)
        .is_some_and(|it| !it.interfaces().is_empty());
    (!implements && !sdl.types.values().any(uses_it)).then_some(name)
}

fn type_ref(ty: &TypeRef) -> dynamic::TypeRef {
    match ty {
        TypeRef::Named(name) => dynamic::TypeRef::named(name),
        TypeRef::List(item) => dynamic::TypeRef::List(Box::new(type_ref(item))),
        TypeRef::NonNull(inner) => dynamic::TypeRef::NonNull(Box::new(type_ref(inner))),
    }
}

fn input_value(
    sdl: &Sdl,
    path: &[&str],
    definition: &InputValue,
) -> Expressed<dynamic::InputValue> {
    let about = sdl.about(path);
    let mut input = described!(
        dynamic::InputValue::new(&definition.name, type_ref(&definition.ty)),
        about
    );
    if let Some(default) = sdl.literal_default(definition) {
        input = input.default_value(value_of(default));
    }
    let input: Option<_> = match about.deprecation {
        Some(reason) => input.deprecation(Some(reason)).into(),
        None => Some(input),
    };
    input.ok_or("this release deprecates no argument or input field")
}

fn value_of(literal: Literal) -> Value {
    match literal {
        Literal::Plain(json) => from_json(json),
        Literal::Enum(name) => Value::Enum(Name::new(name)),
        Literal::List(items) => Value::List(items.into_iter().map(value_of).collect()),
        Literal::Object(fields) => Value::Object(
            fields
                .into_iter()
                .map(|(name, it)| (Name::new(name), value_of(it)))
                .collect(),
        ),
    }
}

fn wired_field(sdl: &Arc<Sdl>, type_name: &str, field: &Field) -> dynamic::Field {
    let resolver = Arc::new(Resolver {
        model: Arc::clone(sdl),
        type_name: type_name.to_owned(),
        field_name: field.name.clone(),
    });
    dynamic::Field::new(&field.name, type_ref(&field.ty), move |context| {
        let resolver = Arc::clone(&resolver);
        FieldFuture::new(async move { resolver.resolve(context).await })
    })
}
