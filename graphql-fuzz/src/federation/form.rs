//! The federation generators, by form and by name.

use rand::Rng;
use strum::Display;

use super::design::{Company, Design};
use super::directives::Resolvable;
use super::model::{MAIN, PARTNER, Standing};
use super::walk::{Flaws, Version, Walk};
use crate::generators::Dice;
use crate::{Edition, Feature, Options, Schema, SchemaAwareGenerator};

/// Whether a generator's output keeps to the federation spec. Its syntax is valid either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[strum(serialize_all = "kebab-case")]
pub enum FederationForm {
    /// It keeps to the federation spec.
    WellFormed,
    /// One argument is missing, unknown, of the wrong type, or out of its range.
    Malformed,
    /// One or the other, with equal odds.
    Either,
}

/// A subgraph, as a composer takes it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subgraph {
    /// Its name in the supergraph.
    pub name: String,
    /// Its schema.
    pub sdl: String,
}

/// Each generator as a method of [`FederationForm`], and as a function that makes either form.
macro_rules! generators {
    ($(
        $(#[$doc:meta])*
        $function:ident, $method:ident($($parameter:ident)?) => $production:expr;
    )*) => {
        impl FederationForm {$(
            $(#[$doc])*
            pub fn $method(self, r: &mut impl Rng $(, $parameter: usize)?) -> String {
                Walk::new(Dice::new(r)).run(self, $production)
            }
        )*}
        $(
            /// **Valid.**
            $(#[$doc])*
            ///
            #[doc = concat!("[`FederationForm::", stringify!($method), "`] makes only one form.")]
            pub fn $function(r: &mut impl Rng $(, $parameter: usize)?) -> String {
                FederationForm::Either.$method(r $(, $parameter)?)
            }
        )*
    };
}

generators! {
    /// A query on `_entities`, with fragments and key variables. It nests `max_depth` deep at
    /// most, or the 3 levels that it needs. Malformed: its `representations`.
    gen_federated_operation, federated_operation(max_depth) => |walk| walk.entities_query(max_depth);

    /// An object type with keys and field directives. Malformed: one of its directives.
    gen_entity_type, entity_type() => |walk| walk.lone_entity(Standing::Shared);

    /// `extend type` with `@key` and `@external`. Malformed: one of its directives.
    gen_federated_extension_type, federated_extension_type() => |walk| walk.lone_entity(Standing::Extension);

    /// A type with `@extends`, `@key` and `@external`. Malformed: one of its directives.
    gen_federated_extends_type, federated_extends_type() => |walk| walk.lone_entity(Standing::Extends);

    /// A type with `@interfaceObject` and keys. Malformed: one of its directives.
    gen_interface_object_type, interface_object_type() => |walk| walk.lone_entity(Standing::InterfaceObject);

    /// `@key`, at times repeated. Malformed: `fields` is empty, unparsable, not a string or
    /// absent, or names a field `unknown_…` that no generated type has; or `resolvable` is no
    /// Boolean.
    gen_key_directive, key_directive() => |walk| {
        let most = walk.dice.pick(&[1, 1, 3]);
        let keys = walk.several(1, most, |walk| {
            let fields = walk.field_set(3);
            walk.key(&fields, Resolvable::AtWill)
        });
        keys.join(" ")
    };

    /// `@requires`. Malformed: `fields`, as for a key.
    gen_requires_directive, requires_directive() => |walk| walk.with_any_field_set("requires");

    /// `@provides`. Malformed: `fields`, as for a key.
    gen_provides_directive, provides_directive() => |walk| walk.with_any_field_set("provides");

    /// `@override`. Malformed: `from` is empty, not a string or absent; or `label` is no label.
    gen_override_directive, override_directive() => |walk| {
        let (subgraph, label) = (walk.slug(), walk.override_label());
        walk.override_from(&subgraph, label)
    };

    /// `@tag`, at times repeated. Malformed: `name` is empty, not a string or absent.
    gen_tag_directive, tag_directive() => Walk::tags;

    /// `@link` to the federation, link or join spec, at times with a long import list. Malformed:
    /// `url` is empty, not a string or absent; or `import` or `for` is wrong.
    gen_link_directive, link_directive() => Walk::any_link;

    /// `@composeDirective`. Malformed: `name` is empty, not a string or absent.
    gen_compose_directive, compose_directive() => |walk| {
        let name = walk.field_name();
        walk.compose(&name)
    };

    /// `@cost`. Malformed: `weight` is negative, beyond 32 bits, not an Int, null or absent.
    gen_cost_directive, cost_directive() => Walk::cost;

    /// `@listSize`. Malformed: an argument has the wrong type, `assumedSize` is out of range, or
    /// an entry of `slicingArguments` or `sizedFields` does not name one argument or field.
    gen_listsize_directive, listsize_directive() => |walk| {
        let slicing = walk.several(0, 2, Walk::field_name);
        let sized = walk.several(0, 2, Walk::field_name);
        walk.list_size(&slicing, &sized)
    };
}

/// As `generators!`, for directives that take no argument, and so have one well-formed text.
macro_rules! bare_directives {
    ($($function:ident, $method:ident => $name:literal;)*) => {
        impl FederationForm {$(
            #[doc = concat!("`@", $name, "`. Malformed: it has an argument.")]
            pub fn $method(self, r: &mut impl Rng) -> String {
                Walk::new(Dice::new(r)).run(self, |walk| walk.bare($name))
            }
        )*}
        $(
            #[doc = concat!("**Valid.** `@", $name, "`, bare.")]
            ///
            #[doc = concat!("[`FederationForm::", stringify!($method), "`] can malform it.")]
            pub fn $function(r: &mut impl Rng) -> String {
                FederationForm::WellFormed.$method(r)
            }
        )*
    };
}

bare_directives! {
    gen_external_directive, external_directive => "external";
    gen_extends_directive, extends_directive => "extends";
    gen_shareable_directive, shareable_directive => "shareable";
    gen_inaccessible_directive, inaccessible_directive => "inaccessible";
    gen_interface_object_directive, interface_object_directive => "interfaceObject";
}

impl FederationForm {
    /// A whole subgraph. Malformed: one of its directives.
    ///
    /// A well-formed one composes alone, but for one in 32, which leaves fields or types to
    /// another subgraph. [`FederationForm::subgraphs`] is rich in those, and gives the other too.
    pub fn federated_schema(self, r: &mut impl Rng) -> String {
        let mut dice = Dice::new(r);
        let form = self.decide(&mut dice);
        let company = if form == Self::Malformed || dice.one_in(32) {
            Company::WithPartner
        } else {
            Company::Alone
        };
        Walk::new(dice).run(form, |walk| walk.subgraph(company, 3))
    }

    /// A subgraph, and an operation that validates against it, `max_depth` deep at most.
    /// Malformed: one directive of the subgraph.
    pub fn federated_schema_and_operation(
        self,
        r: &mut impl Rng,
        max_depth: usize,
    ) -> (String, String) {
        let sdl = self.federated_schema(r);
        let schema = Schema::parse(&sdl).expect("a subgraph defines all the types that it uses");
        // Composers and routers parse with older editions.
        let options = Options::default()
            .with_edition(Edition::October2021)
            .with_max_depth(max_depth)
            .without(Feature::MultipleOperations);
        let request = SchemaAwareGenerator::new(options).request(r, &schema);
        (sdl, request.document)
    }

    /// Subgraphs that compose with each other, and use `@external`, `@requires`, `@provides`,
    /// `@interfaceObject` and extensions freely. Malformed: one directive in one of them.
    pub fn subgraphs(self, r: &mut impl Rng) -> Vec<Subgraph> {
        Walk::new(Dice::new(r)).run(self, |walk| {
            walk.choose_version();
            let graph = Design::new(walk).graph(Company::WithPartner, 3);
            let subgraphs = [
                (MAIN, walk.main_subgraph(&graph)),
                (PARTNER, walk.partner_subgraph(&graph)),
            ];
            let subgraph = |(name, sdl): (&str, _)| Subgraph {
                name: name.into(),
                sdl,
            };
            subgraphs.map(subgraph).into()
        })
    }

    /// The supergraph of two subgraphs like those of [`FederationForm::subgraphs`], as a query
    /// planner reads it. Malformed: one of its directives.
    pub fn supergraph(self, r: &mut impl Rng) -> String {
        Walk::new(Dice::new(r)).run(self, |walk| {
            walk.choose_version();
            let graph = Design::new(walk).graph(Company::WithPartner, 3);
            walk.supergraph(&graph)
        })
    }

    /// A subgraph with one `@cost` or `@listSize` at least. Malformed: every one of those.
    pub fn federation_cost_schema(self, r: &mut impl Rng) -> String {
        let mut walk = Walk::new(Dice::new(r));
        if self.decide(&mut walk.dice) == Self::Malformed {
            walk.flaws = Flaws::EveryCostDirective;
        }
        walk.cost_subgraph()
    }

    /// A field set, without quotes, `depth` levels deep at most and at times exactly. It does not
    /// recurse, so a million works. Malformed: it is empty.
    pub fn field_set(self, r: &mut impl Rng, depth: usize) -> String {
        let mut walk = Walk::new(Dice::new(r));
        match self.decide(&mut walk.dice) {
            Self::Malformed => walk.empty_field_set(),
            _ => walk.field_set(depth).to_string(),
        }
    }

    /// This form, or one of the two that [`FederationForm::Either`] stands for.
    pub(super) fn decide(self, dice: &mut Dice) -> Self {
        match self {
            Self::Either => dice.pick(&[Self::WellFormed, Self::Malformed]),
            form => form,
        }
    }
}

/// **Valid.** A whole subgraph, of either form: see [`FederationForm::federated_schema`].
pub fn gen_federated_schema(r: &mut impl Rng) -> String {
    FederationForm::Either.federated_schema(r)
}

/// **Valid.** A `(schema, operation)` pair, of either form: see
/// [`FederationForm::federated_schema_and_operation`].
pub fn gen_federated_schema_and_operation(r: &mut impl Rng, max_depth: usize) -> (String, String) {
    FederationForm::Either.federated_schema_and_operation(r, max_depth)
}

/// **Valid.** A subgraph in which every `@cost` and `@listSize` is malformed, and nothing else.
/// [`FederationForm::federation_cost_schema`] makes a well-formed one too.
pub fn gen_malformed_federation_cost_schema(r: &mut impl Rng) -> String {
    FederationForm::Malformed.federation_cost_schema(r)
}

/// **Valid** inside a string. A field set, of either form: see [`FederationForm::field_set`].
pub fn gen_field_set(r: &mut impl Rng, depth: usize) -> String {
    FederationForm::Either.field_set(r, depth)
}

/// **Valid.** Case number `index` of the run `seed`, for a query planner: a small subgraph or
/// supergraph, which is malformed three times in four. It is a pure function of its arguments.
pub fn gen_federation_case(seed: u64, index: u64) -> String {
    use FederationForm::{Malformed, WellFormed};
    // Scrambled first, so that runs with nearby seeds share no cases.
    let mut dice = Dice::seeded(Dice::seeded(seed).bits().wrapping_add(index));
    let form = dice.pick(&[WellFormed, Malformed, Malformed, Malformed]);
    let production: fn(&mut Walk) -> String = match dice.below(8) {
        0 => |walk| walk.subgraph(Company::WithPartner, 1),
        1 | 2 => Walk::cost_subgraph,
        _ => |walk| {
            walk.choose_version();
            let graph = Design::new(walk).graph(Company::WithPartner, 1);
            walk.supergraph(&graph)
        },
    };
    Walk::new(dice).run(form, production)
}

impl Walk {
    fn subgraph(&mut self, company: Company, size: usize) -> String {
        self.choose_version();
        let graph = Design::new(self).graph(company, size);
        self.main_subgraph(&graph)
    }

    fn cost_subgraph(&mut self) -> String {
        self.version = Version::V2_9;
        let graph = Design::new(self).costly_graph();
        self.main_subgraph(&graph)
    }

    fn lone_entity(&mut self, standing: Standing) -> String {
        let entity = Design::new(self).lone_entity(standing);
        self.main_definition(&entity)
    }

    fn with_any_field_set(&mut self, directive: &'static str) -> String {
        let fields = self.field_set(3);
        self.with_field_set(directive, &fields)
    }
}
