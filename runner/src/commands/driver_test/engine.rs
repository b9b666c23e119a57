//! The checks of an engine's driver, on cases so plain that a wrong answer is the driver's.

use std::cell::RefCell;
use std::time::Duration;

use gqlconform_adapters::driver::Manifest;
use gqlconform_adapters::driver::manifest::{Protocol, Transport};
use gqlconform_adapters::engine::{self, Answer, Case, Engine, Stage};
use gqlconform_adapters::suite::SuiteName;
use graphql_fuzz::Status;
use serde_json::{Value, json};

use super::check::{Check, Finding, ends_with_its_input};
use crate::suites::SMALL_SUPERGRAPH;
use crate::terminal::message_excerpt;

const SCHEMA: &str = "type Query{a(x:String):String b:[B] error:Int} type B{id:ID n:Int}";

struct Bench<'b> {
    manifest: &'b Manifest,
    engine: RefCell<Box<dyn Engine>>,
    timeout: Duration,
}

pub(super) fn run(manifest: &Manifest, timeout: Duration) -> Vec<Check> {
    let bench = Bench {
        manifest,
        engine: RefCell::new(engine::of_manifest(manifest)),
        timeout,
    };
    let exit = || match manifest.transport {
        Transport::Stdio => ends_with_its_input(manifest, timeout),
        _ => Ok(None),
    };
    let if_offered = |suite, check: fn(&Bench<'_>) -> Result<&'static str, String>| {
        let seen = manifest.all_suites.contains(&suite).then(|| check(&bench));
        Ok(seen.transpose()?.map(str::to_owned))
    };
    Check::all(&[
        ("hello", &|| bench.hello()),
        ("schema", &|| {
            if_offered(SuiteName::Schema, |it| it.schema())
        }),
        ("validate", &|| {
            if_offered(SuiteName::Validate, |it| it.validate())
        }),
        ("plan", &|| if_offered(SuiteName::Plan, |it| it.plan())),
        ("execute", &|| {
            if_offered(SuiteName::Execute, |it| it.execute())
        }),
        ("exit", &exit),
    ])
}

impl Bench<'_> {
    fn hello(&self) -> Finding {
        let hello = self.engine.borrow_mut().hello()?;
        let mut listed = self.manifest.all_suites.iter();
        match listed.find(|suite| !hello.all_suites.contains(suite)) {
            Some(suite) => Err(format!("it does not offer the manifest's suite `{suite}`")),
            None => Ok(Some(format!("{} {}", hello.name, hello.version))),
        }
    }

    /// With no `refusal`, the case must be accepted.
    fn ask(&self, suite: SuiteName, case: &Case, refusal: Option<Stage>) -> Result<Answer, String> {
        let answer = self.engine.borrow_mut().ask_in(suite, case, self.timeout);
        let expected = match refusal {
            Some(stage) if !answer.is_rejected_at(stage) => format!("`rejected` at `{stage}`"),
            None if answer.status != Status::Accepted => "`accepted`".into(),
            _ => return Ok(answer),
        };
        let stage = answer.stage.map(|stage| format!(" at `{stage}`"));
        Err(format!(
            "on `{}`, it should be {expected} but is `{}`{}: {}",
            if case.operation.is_empty() {
                &case.schema
            } else {
                &case.operation
            },
            answer.status,
            stage.unwrap_or_default(),
            answer.message
        ))
    }

    fn schema(&self) -> Result<&'static str, String> {
        self.ask(SuiteName::Schema, &Case::new(SCHEMA, ""), None)?;
        self.ask(
            SuiteName::Schema,
            &Case::new("type Query{a:B}", ""),
            Some(Stage::Schema),
        )?;
        Ok("it takes a plain schema, and refuses one that uses an undefined type")
    }

    fn validate(&self) -> Result<&'static str, String> {
        let ask = |schema, operation, refusal| {
            self.ask(SuiteName::Validate, &Case::new(schema, operation), refusal)
        };
        ask(SCHEMA, "{a(x:\"é中\")}", None)?;
        ask(SCHEMA, "{c}", Some(Stage::Validate))?;
        ask(SCHEMA, "{a", Some(Stage::Parse))?;
        ask("type Query{c:Int}", "{c}", None)?;
        Ok("it names the stage, and follows a change of schema")
    }

    fn plan(&self) -> Result<&'static str, String> {
        self.ask(SuiteName::Plan, &Case::new(SMALL_SUPERGRAPH, "{a}"), None)?;
        Ok("it plans a plain query")
    }

    fn execute(&self) -> Result<&'static str, String> {
        let response = |case: &Case| {
            let text = self.ask(SuiteName::Execute, case, None)?.response;
            serde_json::from_str::<Value>(&text.unwrap_or_default())
                .map_err(|error| format!("`response` is no JSON text: {error}"))
        };
        let case = Case {
            variables: Some(r#"{"v":"w"}"#.into()),
            operation_name: Some("B".into()),
            ..Case::new(SCHEMA, "query A{a} query B($v:String){c:a(x:$v) b{id n}}")
        };
        let items = [0, 1].map(|n| json!({"id": format!("b.{n}.id"), "n": n}));
        let is_constant = self.manifest.protocol == Protocol::GraphqlConformance;
        let expected = match is_constant {
            true => json!({"c": "str", "b": vec![json!({"id": "id", "n": 2}); 2]}),
            false => json!({"c": r#"a{"x":"w"}"#, "b": items}),
        };
        let seen = response(&case)?;
        // An echo may be spaced in any way.
        let seen = seen["data"].to_string().replace(' ', "");
        if serde_json::from_str::<Value>(&seen).ok().as_ref() != Some(&expected) {
            let (operation, seen) = (case.operation, message_excerpt(&seen));
            return Err(format!(
                "on `{operation}`, the wiring gives {expected}, and it gives {seen}"
            ));
        }
        if !is_constant && response(&Case::new(SCHEMA, "{a error}"))?["errors"][0].is_null() {
            return Err("the resolver of `error` raises no error".into());
        }
        Ok("its resolvers follow the wiring on a plain request")
    }
}
