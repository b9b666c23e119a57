// The first releases.

use apollo_parser::ast::{AstNode as Node, Value};

type Int = i64;

include!("subject.rs");
