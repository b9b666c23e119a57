//! The rules of section 3 of the September 2025 spec, on a schema whose structure is sound.

use std::collections::HashSet;

use super::Problem::{self, *};
use super::reader::root_definitions;
use super::structure::repeat;
use super::{
    Directive, Field, InputValue, Schema, SchemaError, Type, TypeRef, USUAL_ROOTS, is_built_in_type,
};
use crate::validation::{self, ValidationRule};
use crate::{Kind, Node};

pub(super) struct Rules<'s> {
    pub schema: &'s Schema,
    errors: Vec<SchemaError>,
}

impl Schema {
    /// Why the schema is not valid, with what is harmless last. After errors of
    /// [`Schema::check_structure`] no others are looked for.
    pub fn errors(&self) -> Vec<SchemaError> {
        let of_structure = self.errors_of_structure();
        if !of_structure.is_empty() {
            return of_structure;
        }
        let syntax = self
            .foreign_syntax
            .map(|it| SchemaError::new(it.describe(), Some(it.offset)));
        let mut rules = Rules {
            schema: self,
            errors: Vec::from_iter(syntax),
        };
        rules.roots();
        rules.names();
        rules.directive_definitions();
        self.types()
            .for_each(|(name, ty)| rules.named_type(name, ty));
        rules.cycles();
        rules.errors.sort_by_key(|it| (it.is_harmless, it.offset));
        rules.errors
    }
}

fn has_directive(holder: Node<'_>, name: &str) -> bool {
    (holder.children_of(Kind::Directive)).any(|it| it.name() == Some(name))
}

impl<'s> Rules<'s> {
    /// The message is the node's name, and then `predicate`.
    pub fn forbid(
        &mut self,
        node: Node<'_>,
        problem: Problem,
        predicate: &str,
    ) -> &mut SchemaError {
        let subject = match node.kind() {
            Kind::SchemaDefinition | Kind::SchemaExtension => "the schema".into(),
            Kind::OperationTypeDefinition => format!("the {} root type", node.operation()),
            Kind::DirectiveDefinition => format!("`@{}`", node.name_or_empty()),
            _ => format!("`{}`", node.name_or_empty()),
        };
        self.errors
            .push(SchemaError::at(node, format!("{subject} {predicate}")).of(problem));
        self.errors.last_mut().expect("one was just added")
    }

    fn roots(&mut self) {
        let (schema, document) = (self.schema, self.schema.tree.root());
        if let Some(second) = document.children_of(Kind::SchemaDefinition).nth(1) {
            self.forbid(second, RepeatedSchema, "is defined twice");
        }
        let mut operations = HashSet::new();
        for root in root_definitions(&schema.tree).filter(|it| !operations.insert(it.operation())) {
            self.forbid(root, RepeatedRoot, "is named twice");
        }
        let mut roots = HashSet::new();
        for root in USUAL_ROOTS.iter().filter_map(|it| schema.root(it.0)) {
            let place = schema.parts(root).next().unwrap_or(document);
            if !schema.is_object(root) {
                self.forbid(
                    place,
                    RootIsNoObject,
                    "is a root type, and not an object type",
                );
            } else if !roots.insert(root) {
                self.forbid(
                    place,
                    SharedRoot,
                    "is the root type of two kinds of operation",
                );
            }
        }
        let parts = document.children();
        let parts =
            parts.filter(|it| matches!(it.kind(), Kind::SchemaDefinition | Kind::SchemaExtension));
        self.directives(parts, "SCHEMA");
    }

    fn names(&mut self) {
        for part in self.schema.tree.root().children() {
            if part.kind().type_defined().is_some() && is_built_in_type(part.name_or_empty()) {
                self.forbid(part, BuiltInDefinition, "is built in")
                    .is_harmless = true;
                continue;
            }
            for node in part.descendants() {
                let is_a_use = matches!(
                    node.kind(),
                    Kind::NamedType | Kind::Directive | Kind::Argument | Kind::ObjectField
                );
                if !is_a_use && node.name_or_empty().starts_with("__") {
                    self.forbid(
                        node,
                        ReservedName,
                        "starts with `__`, which is kept for introspection",
                    );
                }
            }
        }
    }

    fn directive_definitions(&mut self) {
        let definitions = self
            .schema
            .tree
            .root()
            .children_of(Kind::DirectiveDefinition);
        if let Some(second) = repeat(definitions.clone()) {
            self.forbid(second, RepeatedDirectiveDefinition, "is defined twice");
        }
        for (definition, directive) in definitions.zip(&self.schema.directives) {
            self.arguments(definition, WrongOtherDefault);
            // Older servers print the others with fewer locations, or a nullable argument.
            let is_a_condition = matches!(directive.name.as_str(), "skip" | "include");
            let built_in = Directive::built_in(&directive.name).filter(|_| is_a_condition);
            if built_in.is_some_and(|it| it.arguments != directive.arguments) {
                self.forbid(
                    definition,
                    BuiltInDefinition,
                    "has other arguments than the spec gives it",
                );
            }
        }
    }

    fn named_type(&mut self, name: &str, ty: &Type) {
        let (schema, parts) = (self.schema, self.schema.parts(name));
        let mut extensions = parts.clone().filter(|it| it.kind().extends_a_type());
        let Some(definition) = parts.clone().find(|it| !it.kind().extends_a_type()) else {
            return extensions.for_each(|it| {
                _ = self.forbid(it, UnknownExtended, "is extended, and never defined")
            });
        };
        for kind in [Kind::NamedType, Kind::EnumValueDefinition] {
            if let Some(second) = repeat(schema.members(name, kind)) {
                let problem = match ty {
                    Type::Enum { .. } => RepeatedValue,
                    Type::Union { .. } => RepeatedMember,
                    _ => RepeatedInterface,
                };
                self.forbid(second, problem, &format!("is listed twice in `{name}`"));
            }
        }
        for field in schema.members(name, Kind::FieldDefinition) {
            let is_of_an_object = matches!(ty, Type::Object { .. });
            self.arguments(
                field,
                if is_of_an_object {
                    WrongDefault
                } else {
                    WrongOtherDefault
                },
            );
            self.directives([field].into_iter(), "FIELD_DEFINITION");
        }
        for value in schema.members(name, Kind::EnumValueDefinition) {
            self.directives([value].into_iter(), "ENUM_VALUE");
        }
        for field in schema.members(name, Kind::InputValueDefinition) {
            self.input_value(field, "INPUT_FIELD_DEFINITION", WrongOtherDefault);
            let is_optional = !TypeRef::of(field).is_non_null() && field.value().is_none();
            if matches!(
                ty,
                Type::Input {
                    is_one_of: true,
                    ..
                }
            ) && !is_optional
            {
                self.forbid(
                    field,
                    RequiredOneOfField,
                    "is a `@oneOf` field, and is non-null or has a default value",
                );
            }
        }
        if let Some(extension) = extensions.find(|it| has_directive(*it, "oneOf")) {
            self.forbid(
                extension,
                OneOfByExtension,
                "gets `@oneOf` from an extension",
            );
        }
        if matches!(ty, Type::Union { members } if members.is_empty()) {
            self.forbid(definition, NoMembers, "has no members");
        }
        for interface in ty.interfaces() {
            self.implementation(definition, ty, interface);
        }
        let location = match ty {
            Type::Scalar => "SCALAR",
            Type::Enum { .. } => "ENUM",
            Type::Object { .. } => "OBJECT",
            Type::Interface { .. } => "INTERFACE",
            Type::Union { .. } => "UNION",
            Type::Input { .. } => "INPUT_OBJECT",
        };
        self.directives(parts, location);
    }

    /// `IsValidImplementation()`
    fn implementation(&mut self, definition: Node<'s>, ty: &Type, interface: &str) {
        let (schema, name) = (self.schema, definition.name_or_empty());
        let implemented = &schema.model.types[interface];
        if interface == name {
            self.forbid(definition, ImplementsItself, "implements itself");
        }
        for inherited in implemented
            .interfaces()
            .iter()
            .filter(|it| !ty.interfaces().contains(it))
        {
            self.forbid(
                definition,
                MissingInterface,
                &format!("implements `{interface}`, and not `{inherited}`"),
            );
        }
        let wanted = schema
            .members(interface, Kind::FieldDefinition)
            .zip(implemented.fields());
        for (wanted_node, wanted) in wanted {
            let whole_name = || format!("`{interface}.{}`", wanted.name);
            let mut own = schema.members(name, Kind::FieldDefinition).zip(ty.fields());
            let Some((node, field)) = own.find(|it| it.1.name == wanted.name) else {
                self.forbid(
                    definition,
                    MissingField,
                    &format!("lacks the field {}", whole_name()),
                );
                continue;
            };
            if let Some(problem) = problem_of_arguments(field, wanted) {
                self.forbid(
                    node,
                    problem,
                    &format!("has arguments that do not suit {}", whole_name()),
                );
            }
            if !self.narrows(&field.ty, &wanted.ty) {
                self.forbid(
                    node,
                    OtherFieldType,
                    &format!("has a type that does not suit {}", whole_name()),
                );
            }
            if has_directive(node, "deprecated") && !has_directive(wanted_node, "deprecated") {
                let predicate = format!("is deprecated, and {} is not", whole_name());
                self.forbid(node, DeprecatedImplementation, &predicate)
                    .is_harmless = true;
            }
        }
    }

    /// `IsValidImplementationFieldType()`
    fn narrows(&self, ty: &TypeRef, wanted: &TypeRef) -> bool {
        match (ty, wanted) {
            (TypeRef::NonNull(inner), _) => self.narrows(inner, wanted.nullable()),
            (TypeRef::List(item), TypeRef::List(wanted)) => self.narrows(item, wanted),
            (TypeRef::Named(name), TypeRef::Named(wanted)) => self.schema.is_within(name, wanted),
            _ => false,
        }
    }

    fn arguments(&mut self, holder: Node<'s>, of_a_default: Problem) {
        for argument in holder.children_of(Kind::InputValueDefinition) {
            self.input_value(argument, "ARGUMENT_DEFINITION", of_a_default);
        }
    }

    fn input_value(&mut self, definition: Node<'s>, location: &str, of_a_default: Problem) {
        let ty = TypeRef::of(definition);
        if let Some(default) = definition.value() {
            if let Some(problem) = validation::of_constant(self.schema, default, &ty) {
                let predicate = format!("has a default value that is wrong: {}", problem.phrase());
                self.forbid(definition, of_a_default, &predicate);
            }
        } else if ty.is_non_null() && has_directive(definition, "deprecated") {
            self.forbid(
                definition,
                DeprecatedRequired,
                "is required, and deprecated",
            )
            .is_harmless = true;
        }
        self.directives([definition].into_iter(), location);
    }

    /// The directives of a definition and its extensions.
    fn directives(&mut self, holders: impl Iterator<Item = Node<'s>> + Clone, location: &str) {
        let applied = holders
            .clone()
            .flat_map(|it| it.children_of(Kind::Directive));
        let Some(holder) = holders
            .clone()
            .find(|it| it.child(Kind::Directive).is_some())
        else {
            return;
        };
        for problem in validation::of_directives(self.schema, applied, location) {
            let own = match problem {
                validation::Problem::UnknownDirective => UnknownDirective,
                validation::Problem::MisplacedDirective => MisplacedDirective,
                validation::Problem::RepeatedDirective => RepeatedDirective,
                _ => DirectiveArguments,
            };
            self.forbid(holder, own, &format!("has {}", problem.phrase()))
                .is_harmless = problem.rule() == ValidationRule::ValuesOfCorrectType;
        }
    }
}

fn problem_of_arguments(field: &Field, wanted: &Field) -> Option<Problem> {
    let (own, wanted) = (&field.arguments, &wanted.arguments);
    let of_wanted =
        wanted.iter().find_map(
            |wanted| match own.iter().find(|it| it.name == wanted.name) {
                Some(own) => (own.ty != wanted.ty).then_some(OtherArgumentType),
                None => Some(MissingArgument),
            },
        );
    let mut further = own
        .iter()
        .filter(|own| wanted.iter().all(|it| it.name != own.name));
    of_wanted.or(further
        .any(InputValue::is_required)
        .then_some(FurtherRequiredArgument))
}
