//! Drawing a schema that validates.

use gqlconform_reference::{DIRECTIVE_LOCATIONS, Edition};

use super::numbering::BUILT_IN;
use super::schema::{
    Directive, Field, ID, InputValue, OperationType, Schema, Type, TypeId, TypeRef,
};
use crate::generators::Dice;
use crate::type_kind::TypeKind;
use crate::{Feature, Options};

/// There are few, so that types have fields of one name, which an operation must keep apart.
const FIELD_NAMES: &[&str] = &[
    "id", "name", "owner", "items", "next", "size", "kind", "state",
];
const KEYWORD_NAMES: &[&str] = &["type", "on", "query", "input", "fragment", "schema"];

/// The directive locations of executable documents come first in the spec's list.
const EXECUTABLE_LOCATIONS: usize = 8;

struct Design<'o> {
    dice: Dice,
    options: &'o Options,
    schema: Schema,
    /// The scalars and enums, the input objects and the composite types, without the built-in
    /// types of introspection.
    leaves: Vec<TypeId>,
    inputs: Vec<TypeId>,
    composites: Vec<TypeId>,
}

/// A schema with its root types and `count` others.
pub(super) fn design(dice: Dice, options: &Options, count: usize) -> Schema {
    let mut design = Design {
        dice,
        options,
        schema: BUILT_IN.clone(),
        leaves: (0..=ID).collect(),
        inputs: Vec::new(),
        composites: Vec::new(),
    };
    design.declare_types(count);
    for id in BUILT_IN.types.len()..design.schema.types.len() {
        design.fill(id);
    }
    design.directives();
    let mut schema = design.schema;
    schema
        .measure_inputs()
        .expect("an input object requires only earlier ones");
    schema
}

impl Design<'_> {
    fn sometimes(&mut self, feature: Feature, odds: usize) -> bool {
        self.options.allows(feature) && self.dice.one_in(odds)
    }

    /// Each type comes after those that it implements or has as members.
    fn declare_types(&mut self, count: usize) {
        use TypeKind::{Enum, Input, Interface, Object, Scalar, Union};
        let menu = [
            Scalar, Enum, Input, Input, Interface, Interface, Object, Object, Object, Union,
        ];
        let kinds: Vec<_> = (0..count).map(|_| self.dice.pick(&menu)).collect();
        let stems = [
            (Scalar, "Scalar"),
            (Enum, "Enum"),
            (Input, "Input"),
            (Interface, "Node"),
            (Object, "Object"),
        ];
        for (kind, stem) in stems.into_iter().chain([(Union, "Union")]) {
            let has_members = kinds.contains(&Object);
            let wanted = kinds
                .iter()
                .filter(|&&it| it == kind && (it != Union || has_members));
            for number in 1..=wanted.count() {
                self.declare(format!("{stem}{number}"), kind);
            }
        }
        let prefix = if self.sometimes(Feature::SchemaDefinitions, 4) {
            "Root"
        } else {
            ""
        };
        for operation in OperationType::ALL {
            let is_present = match operation {
                OperationType::Query => true,
                OperationType::Mutation => self.sometimes(Feature::Mutations, 2),
                OperationType::Subscription => self.sometimes(Feature::Subscriptions, 2),
            };
            if is_present {
                let id = self.declare(format!("{prefix}{}", operation.default_type_name()), Object);
                self.schema.roots.push((operation, id));
            }
        }
    }

    fn declare(&mut self, name: String, kind: TypeKind) -> TypeId {
        let id = self.schema.types.len();
        self.schema.types.push(Type::new(name, kind));
        match kind {
            TypeKind::Scalar | TypeKind::Enum => self.leaves.push(id),
            TypeKind::Input => self.inputs.push(id),
            _ => self.composites.push(id),
        }
        id
    }

    fn fill(&mut self, id: TypeId) {
        match self.schema.types[id].kind {
            TypeKind::Scalar => {}
            TypeKind::Enum => {
                let names = self.names(1, 4).into_iter();
                self.schema.types[id].enum_values = names.map(|it| it.to_uppercase()).collect();
            }
            TypeKind::Input => self.fill_input(id),
            TypeKind::Object | TypeKind::Interface => self.fill_fields(id),
            TypeKind::Union => {
                self.schema.types[id].possible_types = self.earlier(id, TypeKind::Object, 1);
            }
        }
    }

    /// From `least` to three of the types of that kind that come before `id`, if there are any.
    fn earlier(&mut self, id: TypeId, kind: TypeKind, least: usize) -> Vec<TypeId> {
        let candidates = self.composites.iter().copied();
        let candidates = candidates.filter(|&it| it < id && self.schema.types[it].kind == kind);
        let count = self.dice.between(least, 3);
        let mut chosen: Vec<_> = (0..count)
            .filter_map(|_| self.dice.choose(candidates.clone()))
            .collect();
        chosen.sort_unstable();
        chosen.dedup();
        chosen
    }

    /// From `least` to `most` different names, or fewer where the draw repeats one.
    fn names(&mut self, least: usize, most: usize) -> Vec<String> {
        let mut names = Vec::new();
        for _ in 0..self.dice.between(least, most) {
            let words = if self.sometimes(Feature::KeywordNames, 10) {
                KEYWORD_NAMES
            } else {
                FIELD_NAMES
            };
            let name = self.dice.pick(words).to_owned();
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    fn fill_input(&mut self, id: TypeId) {
        let is_one_of =
            self.options.edition != Edition::October2021 && self.sometimes(Feature::Directives, 4);
        let mut fields = Vec::new();
        for name in self.names(1, 5) {
            // A leaf comes first, so that a one-of has a finite value.
            let is_leaf = fields.is_empty() || !self.dice.one_in(3);
            let named = self
                .dice
                .pick(if is_leaf { &self.leaves } else { &self.inputs });
            let mut ty = self.input_type(named);
            // What is required has no cycle, and is a few levels deep at most.
            let may_be_required = is_leaf || (ty.lists == 0 && named < id.min(self.inputs[0] + 3));
            if is_one_of || !may_be_required {
                ty = ty.nullable();
            }
            // The default of an input object could lead back to itself through other defaults.
            let has_default = is_leaf && !is_one_of && self.sometimes(Feature::DefaultValues, 4);
            fields.push(InputValue {
                name,
                ty,
                has_default,
            });
        }
        let ty = &mut self.schema.types[id];
        (ty.input_fields, ty.is_one_of) = (fields, is_one_of);
    }

    fn fill_fields(&mut self, id: TypeId) {
        let is_object = self.schema.types[id].kind == TypeKind::Object;
        let mut interfaces = Vec::new();
        if self.options.allows(Feature::ImplementsInterfaces)
            && (is_object || self.sometimes(Feature::InterfaceHierarchies, 2))
        {
            for interface in self.earlier(id, TypeKind::Interface, 0) {
                interfaces.extend(&self.schema.types[interface].supertypes);
                interfaces.push(interface);
            }
        }
        interfaces.sort_unstable();
        interfaces.dedup();
        let mut fields: Vec<Field> = Vec::new();
        for inherited in interfaces
            .iter()
            .flat_map(|&it| &self.schema.types[it].fields)
        {
            if fields.iter().all(|it| it.name != inherited.name) {
                fields.push(inherited.clone());
            }
        }
        for field in fields.iter_mut().filter(|_| is_object) {
            if self.sometimes(Feature::NonNullTypes, 5) {
                field.ty = field.ty.non_null();
            }
        }
        for (at, name) in self
            .names(1, if is_object { 7 } else { 2 })
            .into_iter()
            .enumerate()
        {
            let is_leaf = at == 0 || self.dice.one_in(3);
            let named = self.dice.pick(if is_leaf {
                &self.leaves
            } else {
                &self.composites
            });
            fields.push(Field {
                // No two interfaces have a field of one name, so a type can implement any of them.
                name: if is_object {
                    name
                } else {
                    format!("{name}{id}")
                },
                arguments: if at > 0 && self.dice.one_in(2) {
                    self.arguments()
                } else {
                    Vec::new()
                },
                ty: self.wrapped(named),
            });
        }
        let ty = &mut self.schema.types[id];
        (ty.fields, ty.supertypes) = (fields, interfaces);
    }

    fn arguments(&mut self) -> Vec<InputValue> {
        let most = if self.options.allows(Feature::Arguments) {
            3
        } else {
            0
        };
        let argument = |name| {
            let is_leaf = self.inputs.is_empty() || self.dice.one_in(2);
            let named = self
                .dice
                .pick(if is_leaf { &self.leaves } else { &self.inputs });
            let ty = self.input_type(named);
            let has_default = (is_leaf || self.options.allows(Feature::Objects))
                && self.sometimes(Feature::DefaultValues, 4);
            InputValue {
                name,
                ty,
                has_default,
            }
        };
        let names = FIELD_NAMES.iter().take(most).map(|it| it.to_string());
        let mut arguments: Vec<_> = names.map(argument).collect();
        arguments.truncate(self.dice.between(1, 3));
        arguments
    }

    /// It is a list only if a value may be one.
    fn input_type(&mut self, named: TypeId) -> TypeRef {
        let ty = self.wrapped(named);
        if ty.lists == 0 || self.options.allows(Feature::Lists) {
            ty
        } else {
            TypeRef::named(named)
        }
    }

    fn wrapped(&mut self, named: TypeId) -> TypeRef {
        let mut ty = TypeRef::named(named);
        loop {
            if self.sometimes(Feature::NonNullTypes, 3) {
                ty = ty.non_null();
            }
            if usize::from(ty.lists) >= self.options.max_depth.min(3)
                || !self.sometimes(Feature::ListTypes, 5)
            {
                return ty;
            }
            ty = ty.list();
        }
    }

    fn directives(&mut self) {
        if !self.options.allows(Feature::DirectiveDefinitions) {
            return;
        }
        for number in 1..=self.dice.below(4) {
            let mut arguments = if self.dice.one_in(3) {
                Vec::new()
            } else {
                self.arguments()
            };
            let mut choices = DIRECTIVE_LOCATIONS.to_vec();
            if self.dice.one_in(2) {
                choices.truncate(EXECUTABLE_LOCATIONS);
            } else {
                // It may be applied to any type, so it must not refer to one.
                arguments.retain(|it| it.ty.named <= ID);
            }
            let surely = self.dice.pick(&choices);
            choices.retain(|&it| it == surely || self.dice.one_in(2));
            let is_repeatable = self.sometimes(Feature::RepeatableDirectives, 3);
            self.schema.directives.push(Directive {
                name: format!("directive{number}"),
                arguments,
                locations: choices.into_iter().map(str::to_owned).collect(),
                is_repeatable,
            });
        }
    }
}
