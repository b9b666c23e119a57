//! A [`Target`] together with the capabilities that are switched on for it.

use std::cell::Cell;

use gqlconform_reference::{Goal, Loss, Tree, TreeBuilder};

use crate::{
    BorrowedName, BorrowsInput, Capabilities, Coordinates, Death, Lossless, Manner, Observation,
    PlacedText, Print, PrintValues, Recovers, Rejection, SecondEntry, Stage, Subject, Target,
    ToTree, catch_panic,
};

type BuildTree<T> = for<'a> fn(&T, &<T as Target>::Ast<'a>, &mut TreeBuilder);
type ToText<T> = for<'a> fn(&T, &<T as Target>::Ast<'a>) -> String;
type BorrowedNames<T> = for<'a> fn(&T, &<T as Target>::Ast<'a>, &'a str) -> Vec<BorrowedName>;
type PrintedValues<T> = for<'a> fn(&T, &<T as Target>::Ast<'a>) -> Vec<PlacedText>;
type RecoveredNames<T> = fn(&T, &str, Goal) -> Vec<PlacedText>;
type ParseCoordinate<T> = fn(&T, &str) -> Result<String, Rejection>;
type Parse<T> = fn(&T, &str, Goal) -> Result<Tree, Rejection>;

/// A [`Target`] as a [`Subject`]. Each `with_` method compiles only if the target has that trait.
pub struct Candidate<T: Target> {
    target: T,
    losses: Vec<Loss>,
    build_tree: Option<BuildTree<T>>,
    print: Option<ToText<T>>,
    source_text: Option<ToText<T>>,
    borrowed_names: Option<BorrowedNames<T>>,
    second_entry: Option<Parse<T>>,
    print_values: Option<PrintedValues<T>>,
    recovered_names: Option<RecoveredNames<T>>,
    parse_coordinate: Option<ParseCoordinate<T>>,
}

impl<T: Target> Candidate<T> {
    /// A parser that offers only its verdict, until more is switched on.
    pub fn new(target: T) -> Self {
        Self {
            target,
            losses: Vec::new(),
            build_tree: None,
            print: None,
            source_text: None,
            borrowed_names: None,
            second_entry: None,
            print_values: None,
            recovered_names: None,
            parse_coordinate: None,
        }
    }

    /// Switches [`ToTree`] on.
    #[must_use]
    pub fn with_tree(self) -> Self
    where
        T: ToTree,
    {
        Self {
            losses: self.target.losses().to_vec(),
            build_tree: Some(T::build_tree),
            ..self
        }
    }

    /// Switches [`Print`] on.
    #[must_use]
    pub fn with_print(self) -> Self
    where
        T: Print,
    {
        Self {
            print: Some(T::print),
            ..self
        }
    }

    /// Switches [`Lossless`] on.
    #[must_use]
    pub fn with_lossless(self) -> Self
    where
        T: Lossless,
    {
        Self {
            source_text: Some(T::source_text),
            ..self
        }
    }

    /// Switches [`BorrowsInput`] on.
    #[must_use]
    pub fn with_borrows_input(self) -> Self
    where
        T: BorrowsInput,
    {
        Self {
            borrowed_names: Some(locate_borrowed_names::<T>),
            ..self
        }
    }

    /// Switches the tree on too, which the second entry point is compared with.
    #[must_use]
    pub fn with_second_entry(self) -> Self
    where
        T: SecondEntry,
    {
        Self {
            second_entry: Some(T::parse_through_second_entry),
            ..self.with_tree()
        }
    }

    /// Switches [`PrintValues`] on, and the tree, which its prints are compared with.
    #[must_use]
    pub fn with_print_values(self) -> Self
    where
        T: PrintValues,
    {
        Self {
            print_values: Some(T::print_values),
            ..self.with_tree()
        }
    }

    /// Switches [`Recovers`] on.
    #[must_use]
    pub fn with_recovery(self) -> Self
    where
        T: Recovers,
    {
        Self {
            recovered_names: Some(T::recovered_names),
            ..self
        }
    }

    /// Switches [`Coordinates`] on.
    #[must_use]
    pub fn with_coordinates(self) -> Self
    where
        T: Coordinates,
    {
        Self {
            parse_coordinate: Some(T::parse_coordinate),
            ..self
        }
    }

    fn fill(
        &self,
        seen: &mut Observation,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: impl Fn(Stage),
    ) {
        enter(Stage::Parse);
        let ast = match self.target.parse(input, goal) {
            Ok(ast) => {
                seen.verdict = Some(Ok(()));
                Some(ast)
            }
            Err(rejection) => {
                seen.verdict = Some(Err(rejection));
                None
            }
        };
        if let Some(ast) = &ast {
            enter(Stage::Read);
            seen.tree = self.build_tree.filter(|_| wanted.tree).map(|build| {
                let mut tree = TreeBuilder::for_input(input);
                build(&self.target, ast, &mut tree);
                tree.finish()
            });
            seen.borrowed_names = self
                .borrowed_names
                .filter(|_| wanted.borrows_input)
                .map(|names| names(&self.target, ast, input));
            enter(Stage::Print);
            seen.source_text = self
                .source_text
                .filter(|_| wanted.lossless)
                .map(|text| text(&self.target, ast));
            seen.printed = self
                .print
                .filter(|_| wanted.print)
                .map(|print| print(&self.target, ast));
            seen.printed_values = (self.print_values.filter(|_| wanted.print_values))
                .map(|print| print(&self.target, ast));
        } else {
            seen.recovered_names = (self.recovered_names.filter(|_| wanted.recovers))
                .map(|names| names(&self.target, input, goal));
        }
        enter(Stage::Drop);
        drop(ast);
        if let Some(parse) = self.second_entry.filter(|_| wanted.second_entry) {
            enter(Stage::SecondEntry);
            seen.second_entry = Some(parse(&self.target, input, goal));
        }
        if let Some(parse) = self.parse_coordinate.filter(|_| wanted.coordinates) {
            enter(Stage::SecondEntry);
            seen.coordinate = Some(parse(&self.target, input));
        }
    }
}

impl<T: Target> From<T> for Candidate<T> {
    fn from(target: T) -> Self {
        Self::new(target)
    }
}

fn locate_borrowed_names<'a, T: BorrowsInput>(
    target: &T,
    ast: &T::Ast<'a>,
    input: &'a str,
) -> Vec<BorrowedName> {
    let locate = |name: &str| {
        let offset = name.as_ptr().addr().checked_sub(input.as_ptr().addr());
        BorrowedName {
            offset: offset.filter(|offset| offset + name.len() <= input.len()),
            length: name.len(),
        }
    };
    target.borrowed_names(ast).into_iter().map(locate).collect()
}

impl<T: Target> Subject for Candidate<T> {
    fn goals(&self) -> &[Goal] {
        self.target.goals()
    }

    fn offers(&self) -> Capabilities {
        Capabilities {
            tree: self.build_tree.is_some(),
            print: self.print.is_some(),
            lossless: self.source_text.is_some(),
            borrows_input: self.borrowed_names.is_some(),
            second_entry: self.second_entry.is_some(),
            print_values: self.print_values.is_some(),
            recovers: self.recovered_names.is_some(),
            coordinates: self.parse_coordinate.is_some(),
        }
    }

    fn losses(&self) -> &[Loss] {
        &self.losses
    }

    fn observe(
        &self,
        input: &str,
        goal: Goal,
        wanted: Capabilities,
        enter: &dyn Fn(Stage),
    ) -> Observation {
        let mut seen = Observation::default();
        let stage = Cell::new(Stage::Parse);
        let note_stage = |next| {
            stage.set(next);
            enter(next);
        };
        if let Err(panic) = catch_panic(|| self.fill(&mut seen, input, goal, wanted, note_stage)) {
            seen.death = Some(Death {
                stage: stage.get(),
                manner: Manner::Panic(panic),
            });
        }
        seen
    }
}
