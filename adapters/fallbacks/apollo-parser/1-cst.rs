// From 0.7 on.

use apollo_parser::cst::{CstNode as Node, Value};

type Int = i32;

include!("subject.rs");
