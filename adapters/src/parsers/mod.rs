//! One module for each parser crate.

pub(crate) mod graphql_parser {
    use graphql_fuzz::{Candidate, Goal, Rejection, Subject, Target};
    struct Parser;
    impl Target for Parser {
        type Ast<'a> = ();
        fn goals(&self) -> &[Goal] {
            &[Goal::Executable, Goal::Schema]
        }
        fn parse(&self, input: &str, goal: Goal) -> Result<(), Rejection> {
            match goal {
                Goal::Schema => drop(graphql_parser::parse_schema::<&str>(input)?),
                _ => drop(graphql_parser::parse_query::<&str>(input)?),
            }
            Ok(())
        }
    }
    pub(crate) fn subject() -> Box<dyn Subject> {
        Box::new(Candidate::new(Parser))
    }
}

pub(crate) mod graphql_tools {
    use graphql_fuzz::{Candidate, Goal, Rejection, Subject, Target};
    struct Parser;
    impl Target for Parser {
        type Ast<'a> = ();
        fn goals(&self) -> &[Goal] {
            &[Goal::Executable, Goal::Schema]
        }
        fn parse(&self, input: &str, goal: Goal) -> Result<(), Rejection> {
            match goal {
                Goal::Schema => drop(graphql_tools::parser::parse_schema::<&str>(input)?),
                _ => drop(graphql_tools::parser::parse_query::<&str>(input)?),
            }
            Ok(())
        }
    }
    pub(crate) fn subject() -> Box<dyn Subject> {
        Box::new(Candidate::new(Parser))
    }
}

pub(crate) mod async_graphql_parser {
    use graphql_fuzz::{Candidate, Goal, Rejection, Subject, Target};
    struct Parser;
    impl Target for Parser {
        type Ast<'a> = ();
        fn goals(&self) -> &[Goal] {
            &[Goal::Executable, Goal::Schema]
        }
        fn parse(&self, input: &str, goal: Goal) -> Result<(), Rejection> {
            match goal {
                Goal::Schema => drop(async_graphql_parser::parse_schema(input)?),
                _ => drop(async_graphql_parser::parse_query(input)?),
            }
            Ok(())
        }
    }
    pub(crate) fn subject() -> Box<dyn Subject> {
        Box::new(Candidate::new(Parser))
    }
}

pub(crate) mod cynic_parser {
    use graphql_fuzz::{Candidate, Goal, Rejection, Subject, Target};
    struct Parser;
    impl Target for Parser {
        type Ast<'a> = ();
        fn goals(&self) -> &[Goal] {
            &[Goal::Executable, Goal::Schema]
        }
        fn parse(&self, input: &str, goal: Goal) -> Result<(), Rejection> {
            match goal {
                Goal::Schema => drop(cynic_parser::parse_type_system_document(input)?),
                _ => drop(cynic_parser::parse_executable_document(input)?),
            }
            Ok(())
        }
    }
    pub(crate) fn subject() -> Box<dyn Subject> {
        Box::new(Candidate::new(Parser))
    }
}

pub(crate) mod apollo_parser {
    use graphql_fuzz::{Candidate, Goal, Rejection, Subject, Target};
    struct Parser;
    impl Target for Parser {
        type Ast<'a> = ();
        fn goals(&self) -> &[Goal] {
            &[Goal::Document]
        }
        fn parse(&self, input: &str, _: Goal) -> Result<(), Rejection> {
            match apollo_parser::Parser::new(input).parse().errors().next() {
                Some(error) => Err(Rejection::new(error.message())),
                None => Ok(()),
            }
        }
    }
    pub(crate) fn subject() -> Box<dyn Subject> {
        Box::new(Candidate::new(Parser))
    }
}
