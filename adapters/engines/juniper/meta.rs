//! Registers a [`Model`]'s types, as Juniper's macros do for Rust types.

use std::sync::Arc;

use gqlconform_wiring::{Field, InputValue, Model, Type, TypeRef};
use juniper::meta::{
    self, Argument, DeprecationStatus, EnumMeta, EnumValue, InputObjectMeta, MetaType, ScalarMeta,
};
use juniper::{ArcStr, DefaultScalarValue, GraphQLType, ID, Registry};

use super::input::{OneOf, Unread};
use super::output::Composite;

/// Which of the model's types to register.
pub struct Info {
    model: Arc<Model>,
    name: ArcStr,
}

impl GraphQLType for Composite {
    fn name(info: &Info) -> Option<ArcStr> {
        Some(info.name.clone())
    }

    fn meta(info: &Info, registry: &mut Registry) -> MetaType {
        if info.name == info.model.query {
            // Nothing else leads to an object type that only an interface stands for.
            for name in info.model.types.keys() {
                info.named(name, registry);
            }
        }
        let name = info.name.clone();
        match info.model.types.get(name.as_str()) {
            Some(Type::Scalar) => ScalarMeta::new::<Unread>(name).into_meta(),
            Some(Type::Enum { values }) => {
                let values: Vec<_> = values.iter().map(EnumValue::new).collect();
                EnumMeta::new::<Unread>(name, &values).into_meta()
            }
            Some(Type::Input { fields, is_one_of }) => {
                let fields = info.arguments(fields, registry);
                if *is_one_of {
                    InputObjectMeta::new::<OneOf>(name, &fields).one_of()
                } else {
                    InputObjectMeta::new::<Unread>(name, &fields)
                }
                .into_meta()
            }
            Some(Type::Union { members }) => {
                let members = info.all_named(members, registry);
                let union = registry.build_union_type::<Self>(info, &members);
                union.into_meta()
            }
            Some(Type::Interface { interfaces, fields }) => {
                let interfaces = info.all_named(interfaces, registry);
                let fields = info.fields(fields, registry);
                let interface = registry.build_interface_type::<Self>(info, &fields);
                interface.interfaces(&interfaces).into_meta()
            }
            Some(Type::Object { interfaces, fields }) => {
                let interfaces = info.all_named(interfaces, registry);
                let fields = info.fields(fields, registry);
                let object = registry.build_object_type::<Self>(info, &fields);
                object.interfaces(&interfaces).into_meta()
            }
            None => registry.build_object_type::<Self>(info, &[]).into_meta(),
        }
    }
}

impl Info {
    pub fn new(model: &Arc<Model>, name: &str) -> Self {
        Self {
            model: Arc::clone(model),
            name: name.into(),
        }
    }

    /// Registers the type, and gives it as nullable.
    fn named(&self, name: &str, registry: &mut Registry) -> juniper::Type {
        match name {
            "Int" => registry.get_type::<i32>(&()),
            "Float" => registry.get_type::<f64>(&()),
            "Boolean" => registry.get_type::<bool>(&()),
            "String" => registry.get_type::<String>(&()),
            "ID" => registry.get_type::<ID>(&()),
            _ => registry.get_type::<Composite>(&Self::new(&self.model, name)),
        };
        juniper::Type::nullable(name)
    }

    fn all_named(&self, names: &[String], registry: &mut Registry) -> Vec<juniper::Type> {
        let types = names.iter().map(|name| self.named(name, registry));
        types.collect()
    }

    fn type_of(&self, ty: &TypeRef, registry: &mut Registry) -> juniper::Type {
        match ty {
            TypeRef::Named(name) => self.named(name, registry),
            TypeRef::List(item) => self.type_of(item, registry).wrap_list(None),
            TypeRef::NonNull(inner) => self.type_of(inner, registry).wrap_non_null(),
        }
    }

    fn fields(
        &self,
        fields: &[Field],
        registry: &mut Registry,
    ) -> Vec<meta::Field<DefaultScalarValue>> {
        let field = |field: &Field| meta::Field {
            name: field.name.as_str().into(),
            description: None,
            arguments: Some(self.arguments(&field.arguments, registry)).filter(|it| !it.is_empty()),
            field_type: self.type_of(&field.ty, registry),
            deprecation_status: DeprecationStatus::Current,
        };
        fields.iter().map(field).collect()
    }

    fn arguments(
        &self,
        definitions: &[InputValue],
        registry: &mut Registry,
    ) -> Vec<Argument<DefaultScalarValue>> {
        let argument = |definition: &InputValue| Argument {
            default_value: self.model.default_of(definition).map(|default| {
                serde_json::from_value(default).expect("any JSON is an input value")
            }),
            ..Argument::new(&definition.name, self.type_of(&definition.ty, registry))
        };
        definitions.iter().map(argument).collect()
    }
}
