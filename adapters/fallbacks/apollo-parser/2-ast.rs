// Before 0.7.

use apollo_parser::ast::{AstNode as Node, Value};

type Int = i32;

include!("subject.rs");
