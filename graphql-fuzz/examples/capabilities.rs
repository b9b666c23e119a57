//! The capability traits on graphql-parser: `cargo run -p graphql_fuzz --example capabilities`.

use graphql_fuzz::{
    BorrowsInput, Candidate, Goal, Kind, Loss, Place, Print, Rejection, Suite, SuiteFailure,
    Target, ToTree, TreeBuilder,
};
use graphql_parser::query::{
    Definition, Document, OperationDefinition, Selection, SelectionSet, TypeCondition,
};

struct GraphqlParser;

impl Target for GraphqlParser {
    type Ast<'a> = Document<'a, &'a str>;

    fn parse<'a>(&self, input: &'a str, _: Goal) -> Result<Self::Ast<'a>, Rejection> {
        Ok(graphql_parser::parse_query(input)?)
    }
}

impl Print for GraphqlParser {
    fn print(&self, ast: &Self::Ast<'_>) -> String {
        ast.to_string()
    }
}

impl BorrowsInput for GraphqlParser {
    fn borrowed_names<'a>(&self, ast: &Self::Ast<'a>) -> Vec<&'a str> {
        let name = |definition: &Definition<'a, &'a str>| match definition {
            Definition::Fragment(fragment) => Some(fragment.name),
            Definition::Operation(operation) => parts(operation).1,
        };
        ast.definitions.iter().filter_map(name).collect()
    }
}

/// A tree can be mapped bit by bit: what is left out is declared as a loss.
impl ToTree for GraphqlParser {
    fn build_tree(&self, ast: &Self::Ast<'_>, tree: &mut TreeBuilder) {
        tree.node(Kind::Document, |tree| {
            ast.definitions
                .iter()
                .for_each(|each| definition(tree, each))
        });
    }

    #[rustfmt::skip]
    fn losses(&self) -> &[Loss] {
        &[
            Loss::Omitted { parent: Kind::OperationDefinition, child: Kind::VariableDefinition },
            Loss::Omitted { parent: Kind::OperationDefinition, child: Kind::Directive },
            Loss::Omitted { parent: Kind::FragmentDefinition, child: Kind::Directive },
            Loss::Omitted { parent: Kind::Field, child: Kind::Argument },
            Loss::Omitted { parent: Kind::Field, child: Kind::Directive },
            Loss::Omitted { parent: Kind::FragmentSpread, child: Kind::Directive },
            Loss::Omitted { parent: Kind::InlineFragment, child: Kind::Directive },
        ]
    }
}

fn parts<'o, 'a>(
    operation: &'o OperationDefinition<'a, &'a str>,
) -> (&'static str, Option<&'a str>, &'o SelectionSet<'a, &'a str>) {
    match operation {
        OperationDefinition::SelectionSet(set) => ("query", None, set),
        OperationDefinition::Query(it) => ("query", it.name, &it.selection_set),
        OperationDefinition::Mutation(it) => ("mutation", it.name, &it.selection_set),
        OperationDefinition::Subscription(it) => ("subscription", it.name, &it.selection_set),
    }
}

fn definition<'a>(tree: &mut TreeBuilder, definition: &Definition<'a, &'a str>) {
    match definition {
        Definition::Operation(operation) => tree.node(Kind::OperationDefinition, |tree| {
            let (keyword, name, set) = parts(operation);
            tree.leaf(Kind::Operation, keyword);
            if let Some(name) = name {
                tree.leaf(Kind::Name, name);
            }
            selection_set(tree, set);
        }),
        Definition::Fragment(fragment) => tree.node(Kind::FragmentDefinition, |tree| {
            let TypeCondition::On(condition) = fragment.type_condition;
            tree.leaf(Kind::Name, fragment.name);
            tree.named(Kind::NamedType, condition);
            selection_set(tree, &fragment.selection_set);
        }),
    };
}

fn selection_set<'a>(tree: &mut TreeBuilder, set: &SelectionSet<'a, &'a str>) {
    if !set.items.is_empty() {
        tree.node(Kind::SelectionSet, |tree| {
            set.items.iter().for_each(|each| selection(tree, each))
        });
    }
}

fn selection<'a>(tree: &mut TreeBuilder, selection: &Selection<'a, &'a str>) {
    match selection {
        Selection::Field(field) => {
            let node = tree.node(Kind::Field, |tree| {
                if let Some(alias) = field.alias {
                    tree.leaf(Kind::Alias, alias);
                }
                tree.leaf(Kind::Name, field.name);
                selection_set(tree, &field.selection_set);
            });
            // A place unlocks the offsets gate for this node.
            node.at(Place::line(field.position.line, field.position.column));
        }
        Selection::FragmentSpread(spread) => {
            _ = tree.named(Kind::FragmentSpread, spread.fragment_name)
        }
        Selection::InlineFragment(fragment) => {
            tree.node(Kind::InlineFragment, |tree| {
                if let Some(TypeCondition::On(condition)) = fragment.type_condition {
                    tree.named(Kind::NamedType, condition);
                }
                selection_set(tree, &fragment.selection_set);
            });
        }
    }
}

fn main() -> Result<(), SuiteFailure> {
    let parser = Candidate::new(GraphqlParser)
        .with_tree()
        .with_print()
        .with_borrows_input();
    let report = Suite::new(parser)
        .with_known_failures(["Rejects a directive on a variable definition"])
        .run()?;
    println!("{report}");
    Ok(())
}
