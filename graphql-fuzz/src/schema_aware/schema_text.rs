//! Writing a drawn schema as SDL, with default values, descriptions, directives and extensions.

use gqlconform_reference::Edition;

use super::numbering::BUILT_IN;
use super::schema::{Directive, Field, InputValue, Type};
use super::values::{Notation, Position};
use super::walk::Walk;
use crate::Feature;
use crate::type_kind::TypeKind;

/// The room for one default value, or for the directives in one place.
const ROOM: usize = 40;

/// What a directive definition holds has no directives, so none refers to itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Field,
    InputObject,
    Directive,
}

impl Walk<'_> {
    pub fn schema_text(&mut self, edition: Edition) -> String {
        let schema = self.schema;
        let mut texts = Vec::from_iter(self.schema_definition());
        for directive in &schema.directives[BUILT_IN.directives.len()..] {
            texts.push(self.directive_definition(directive));
        }
        for ty in schema.types[BUILT_IN.types.len()..].iter().rev() {
            texts.push(self.type_definition(ty, edition));
        }
        texts.join("\n")
    }

    fn schema_definition(&mut self) -> Option<String> {
        let roots = self.schema.roots.iter();
        let roots: Vec<_> = roots
            .map(|&(it, id)| (it, &self.schema.types[id].name))
            .collect();
        let is_needed = roots
            .iter()
            .any(|(it, name)| *name != it.default_type_name());
        (is_needed || self.wants(Feature::SchemaDefinitions, 4)).then(|| {
            let description = if self.has(Feature::SchemaDescriptions) {
                self.description()
            } else {
                String::new()
            };
            let roots: Vec<_> = roots
                .iter()
                .map(|(it, name)| format!("{it}: {name}"))
                .collect();
            format!(
                "{description}schema{}{}",
                self.applied("SCHEMA"),
                block(&roots)
            )
        })
    }

    fn directive_definition(&mut self, directive: &Directive) -> String {
        let arguments = self.argument_definitions(&directive.arguments, Owner::Directive);
        format!(
            "{}directive @{}{arguments}{} on {}\n",
            self.description(),
            directive.name,
            if directive.is_repeatable {
                " repeatable"
            } else {
                ""
            },
            directive.locations.join(" | "),
        )
    }

    fn type_definition(&mut self, ty: &Type, edition: Edition) -> String {
        let keyword = ty.kind.keyword();
        let location = match ty.kind {
            TypeKind::Scalar => "SCALAR",
            TypeKind::Enum => "ENUM",
            TypeKind::Input => "INPUT_OBJECT",
            TypeKind::Object => "OBJECT",
            TypeKind::Interface => "INTERFACE",
            TypeKind::Union => "UNION",
        };
        let types = &self.schema.types;
        let names = |ids: &[usize]| {
            ids.iter()
                .map(|&id| types[id].name.clone())
                .collect::<Vec<_>>()
        };
        let mut head = format!("{}{keyword} {}", self.description(), ty.name);
        if !ty.supertypes.is_empty() {
            head = format!("{head} implements {}", names(&ty.supertypes).join(" & "));
        }
        if ty.is_one_of {
            head += " @oneOf";
        }
        if ty.kind == TypeKind::Scalar
            && self.has(Feature::Arguments)
            && self.wants(Feature::Directives, 3)
        {
            head += &format!(" @specifiedBy(url: \"https://example.com/{}\")", ty.name);
        }
        head += &self.applied(location);

        let mut members = names(&ty.possible_types);
        for value in &ty.enum_values {
            let directives = self.applied("ENUM_VALUE") + &self.deprecation();
            members.push(format!("{}{value}{directives}", self.description()));
        }
        for field in &ty.input_fields {
            let mut text = self.input_value_definition(field, Owner::InputObject);
            if !field.is_required() && edition != Edition::October2021 {
                text += &self.deprecation();
            }
            members.push(text);
        }
        members.extend(
            ty.fields
                .iter()
                .map(|field| self.field_definition(ty, field)),
        );

        let body = |members: &[String]| match ty.kind {
            TypeKind::Scalar => "\n".to_owned(),
            TypeKind::Union => format!(" = {}\n", members.join(" | ")),
            _ => block(members),
        };
        if members.len() < 2 || !self.wants(Feature::TypeExtensions, 6) {
            return head + &body(&members);
        }
        let (first, rest) = members.split_at(self.dice.between(1, members.len() - 1));
        format!(
            "{head}{}\nextend {keyword} {}{}",
            body(first),
            ty.name,
            body(rest)
        )
    }

    fn field_definition(&mut self, parent: &Type, field: &Field) -> String {
        let arguments = self.argument_definitions(&field.arguments, Owner::Field);
        let (description, ty) = (self.description(), self.schema.spell(field.ty));
        let mut text = format!("{description}{}{arguments}: {ty}", field.name);
        text += &self.applied("FIELD_DEFINITION");
        // A field may be deprecated only if the one that it implements is.
        if parent.supertypes.is_empty() {
            text += &self.deprecation();
        }
        text
    }

    fn argument_definitions(&mut self, arguments: &[InputValue], owner: Owner) -> String {
        let texts: Vec<_> = arguments
            .iter()
            .map(|it| self.input_value_definition(it, owner))
            .collect();
        self.parenthesized(&texts)
    }

    fn input_value_definition(&mut self, input: &InputValue, owner: Owner) -> String {
        let ty = self.schema.spell(input.ty);
        let mut text = format!("{}{}: {ty}", self.description(), input.name);
        if input.has_default {
            self.room = ROOM;
            let default = self.value(input.ty, Position::Plain, Notation::Const);
            text = format!("{text} = {}", default.literal(self.separator()));
        }
        match owner {
            Owner::Field => text + &self.applied("ARGUMENT_DEFINITION"),
            Owner::InputObject => text + &self.applied("INPUT_FIELD_DEFINITION"),
            Owner::Directive => text,
        }
    }

    fn applied(&mut self, location: &str) -> String {
        self.room = ROOM;
        let text = self.directives_among(location, Notation::Const, |it| it.name != "deprecated");
        self.room = ROOM;
        text
    }

    fn deprecation(&mut self) -> String {
        if !self.wants(Feature::Directives, 12) {
            String::new()
        } else if self.wants(Feature::Arguments, 2) {
            format!(" @deprecated(reason: {})", self.string_literal())
        } else {
            " @deprecated".to_owned()
        }
    }
}

fn block(members: &[String]) -> String {
    format!(" {{\n  {}\n}}\n", members.join("\n  "))
}
