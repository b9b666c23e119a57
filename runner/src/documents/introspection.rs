//! An introspection result, printed as SDL. Each line of it leads back to the type, field or value
//! in the JSON.

use gqlconform_reference::schema::BUILT_IN_SCALARS;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::json::{Json, Members};
use super::{Document, Found, Place, Reason, Skip};

const BUILT_IN_DIRECTIVES: [&str; 5] = ["skip", "include", "deprecated", "specifiedBy", "oneOf"];
const ROOTS: [(&str, &str); 3] = [
    ("query", "Query"),
    ("mutation", "Mutation"),
    ("subscription", "Subscription"),
];

/// A `__Type`, `__Field`, `__InputValue`, `__EnumValue` or `__Directive`. Older servers and shorter
/// queries leave most of these out.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Element {
    name: String,
    kind: Option<String>,
    description: Option<String>,
    #[serde(rename = "type")]
    type_: Option<TypeRef>,
    args: Option<Vec<Element>>,
    default_value: Option<String>,
    is_deprecated: Option<bool>,
    deprecation_reason: Option<String>,
    interfaces: Option<Vec<Named>>,
    possible_types: Option<Vec<Named>>,
    #[serde(rename = "specifiedByURL", alias = "specifiedByUrl")]
    specified_by_url: Option<String>,
    is_one_of: Option<bool>,
    is_repeatable: Option<bool>,
    locations: Option<Vec<String>>,
    /// Early servers give these three in place of `locations`.
    on_operation: Option<bool>,
    on_fragment: Option<bool>,
    on_field: Option<bool>,
}

#[derive(Deserialize)]
struct Named {
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TypeRef {
    kind: Option<String>,
    name: Option<String>,
    of_type: Option<Box<TypeRef>>,
}

pub fn to_sdl(schema: Json, place_at: &dyn Fn(usize) -> Place) -> Found {
    let mut printer = Printer {
        sdl: Document::at(place_at(schema.offset), String::new()),
        place_at,
    };
    printer.schema(schema)?;
    Ok(printer.sdl)
}

struct Printer<'p> {
    sdl: Document,
    place_at: &'p dyn Fn(usize) -> Place,
}

impl Printer<'_> {
    fn schema(&mut self, json: Json) -> Result<(), Skip> {
        let schema = json.members();
        let types = self.elements(&schema, "types")?;
        if types.is_empty() {
            return Err(self.damaged(json, "it lists no types"));
        }
        let description = schema
            .get("description")
            .map(|it| self.decode(it))
            .transpose()?;
        let (mut roots, mut is_implied) = (String::new(), description.is_none());
        for (operation, usual) in ROOTS {
            let root = schema.get(&format!("{operation}Type"));
            let name = root
                .map(|it| self.decode::<Named>(it))
                .transpose()?
                .map(|it| it.name);
            let implied = types
                .iter()
                .any(|(_, it)| it.name == usual)
                .then_some(usual);
            is_implied &= name.as_deref() == implied;
            roots.extend(name.map(|name| format!(" {operation}: {name}")));
        }
        if !is_implied && !roots.is_empty() {
            self.line(
                json,
                format!("{}schema {{{roots} }}", described(&description)),
            );
        }
        for (json, directive) in self.elements(&schema, "directives")? {
            if !BUILT_IN_DIRECTIVES.contains(&&*directive.name) {
                self.directive(json, &directive)?;
            }
        }
        for (json, type_) in types {
            if !type_.name.starts_with("__") && !BUILT_IN_SCALARS.contains(&&*type_.name) {
                self.type_definition(json, &type_)?;
            }
        }
        Ok(())
    }

    fn directive(&mut self, json: Json, directive: &Element) -> Result<(), Skip> {
        let by_flag = [
            (directive.on_operation, "QUERY | MUTATION | SUBSCRIPTION"),
            (
                directive.on_fragment,
                "FRAGMENT_DEFINITION | FRAGMENT_SPREAD | INLINE_FRAGMENT",
            ),
            (directive.on_field, "FIELD"),
        ];
        let flagged = by_flag.into_iter().filter(|it| it.0 == Some(true));
        let locations = (directive.locations.clone())
            .unwrap_or_else(|| flagged.map(|it| it.1.into()).collect());
        if locations.is_empty() {
            return Err(self.damaged(json, "a directive has no `locations`"));
        }
        let line = format!(
            "{}directive @{}{}{} on {}",
            described(&directive.description),
            directive.name,
            directive
                .arguments()
                .map_err(|why| self.damaged(json, why))?,
            if directive.is_repeatable == Some(true) {
                " repeatable"
            } else {
                ""
            },
            locations.join(" | ")
        );
        self.line(json, line);
        Ok(())
    }

    fn type_definition(&mut self, json: Json, type_: &Element) -> Result<(), Skip> {
        let list = |lead: &str, types: &Option<Vec<Named>>, between: &str| {
            let names: Vec<_> = types.iter().flatten().map(|it| &*it.name).collect();
            if names.is_empty() {
                String::new()
            } else {
                format!(" {lead} {}", names.join(between))
            }
        };
        let implements = list("implements", &type_.interfaces, " & ");
        let url = type_.specified_by_url.as_deref();
        let specified_by = url.map(|url| format!(" @specifiedBy(url: {})", quoted(url)));
        let one_of = (type_.is_one_of == Some(true)).then(|| " @oneOf".to_owned());
        let (keyword, rest, key) = match type_.kind.as_deref() {
            Some("SCALAR") => ("scalar", specified_by.unwrap_or_default(), None),
            Some("OBJECT") => ("type", implements, Some("fields")),
            Some("INTERFACE") => ("interface", implements, Some("fields")),
            Some("UNION") => ("union", list("=", &type_.possible_types, " | "), None),
            Some("ENUM") => ("enum", String::new(), Some("enumValues")),
            Some("INPUT_OBJECT") => ("input", one_of.unwrap_or_default(), Some("inputFields")),
            _ => return Err(self.damaged(json, "a type has no known `kind`")),
        };
        let head = format!(
            "{}{keyword} {}{rest}",
            described(&type_.description),
            type_.name
        );
        let members = key.map_or(Ok(Vec::new()), |key| self.elements(&json.members(), key))?;
        if members.is_empty() {
            self.line(json, head);
            return Ok(());
        }
        self.line(json, head + " {");
        for (json, member) in members {
            let line = member
                .definition(keyword != "enum")
                .map_err(|why| self.damaged(json, why))?;
            self.line(json, format!("  {line}"));
        }
        self.line(json, "}".into());
        Ok(())
    }

    fn line(&mut self, from: Json, text: String) {
        self.sdl
            .push(&(text + "\n"), (self.place_at)(from.offset).line);
    }

    fn elements<'t>(&self, of: &Members<'t>, key: &str) -> Result<Vec<(Json<'t>, Element)>, Skip> {
        let items = of.get(key).into_iter().flat_map(Json::items);
        items.map(|json| Ok((json, self.decode(json)?))).collect()
    }

    fn decode<T: DeserializeOwned>(&self, json: Json) -> Result<T, Skip> {
        json.decode().map_err(|error| {
            // The position in serde_json's message is within the value, not the file.
            let message = error.to_string();
            self.damaged(json, message.split(" at line ").next().unwrap_or_default())
        })
    }

    fn damaged(&self, json: Json, why: &str) -> Skip {
        let detail = format!("is not a whole introspection result: {why}");
        Skip::at(&(self.place_at)(json.offset), Reason::Unreadable, detail)
    }
}

impl Element {
    /// A field, an argument, or with no type an enum's value.
    fn definition(&self, has_type: bool) -> Result<String, &'static str> {
        let mut text = described(&self.description) + &self.name + &self.arguments()?;
        if has_type {
            let type_ = self.type_.as_ref().and_then(TypeRef::to_sdl);
            text += &format!(": {}", type_.ok_or("a `type` is missing or cut short")?);
        }
        text.extend(self.default_value.iter().map(|value| format!(" = {value}")));
        if self.is_deprecated == Some(true) {
            let reason = self.deprecation_reason.as_deref();
            text += " @deprecated";
            text.extend(reason.map(|reason| format!("(reason: {})", quoted(reason))));
        }
        Ok(text)
    }

    fn arguments(&self) -> Result<String, &'static str> {
        let arguments = self.args.iter().flatten().map(|it| it.definition(true));
        let arguments = arguments.collect::<Result<Vec<_>, _>>()?.join(", ");
        Ok(if arguments.is_empty() {
            arguments
        } else {
            format!("({arguments})")
        })
    }
}

impl TypeRef {
    fn to_sdl(&self) -> Option<String> {
        let inner = || self.of_type.as_ref()?.to_sdl();
        match self.kind.as_deref() {
            Some("LIST") => Some(format!("[{}]", inner()?)),
            Some("NON_NULL") => Some(inner()? + "!"),
            _ => self.name.clone(),
        }
    }
}

fn described(description: &Option<String>) -> String {
    description
        .as_deref()
        .map_or(String::new(), |text| quoted(text) + " ")
}

/// A JSON string is a GraphQL string too. The reference's own quoting writes an emoji as a pair of
/// escapes, which would test parsers on something that the user never wrote.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
