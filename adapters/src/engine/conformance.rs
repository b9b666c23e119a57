//! A server of jbellenger/graphql-conformance, by the "Driver Contract" of its `SPEC.md`.
//!
//! Its responses do not say at which step a request failed. So a failure is followed by requests
//! that lack the later steps, to see whether they fail alike.

use std::time::Duration;

use gqlconform_process::{Stop, excerpt};
use gqlconform_subject::engine::INEXPRESSIBLE;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::http::{Loopback, Server, unexpected};
use super::restarting::{Restarting, Transport};
use super::{Answer, Case, Engine, Hello, Stage};
use crate::driver::Manifest;

const NO_OPERATION: &str = "gqlconformNamesNoOperation";

#[derive(Debug)]
struct Conformance(Loopback);

pub(super) fn engine(manifest: &Manifest) -> impl Engine + use<> {
    Restarting::over(Conformance(Loopback(manifest.clone())))
}

#[derive(PartialEq)]
enum Reply {
    /// The response as it came.
    Executed(String),
    /// With the message of its first error.
    Refused(String),
    Threw(String),
}

impl Transport for Conformance {
    type Process = Server;

    fn start(&mut self, limit: Duration, stop: &Stop) -> Result<(Server, Hello), String> {
        self.0.start(limit, stop)
    }

    fn exchange(
        server: &mut Server,
        requests: Vec<Vec<u8>>,
        limit: Duration,
        stop: &Stop,
    ) -> impl Iterator<Item = Result<Vec<u8>, Answer>> {
        #[derive(Deserialize)]
        struct Request {
            id: u64,
            #[serde(flatten)]
            case: Case,
        }
        requests.into_iter().map(move |request| {
            let Request { id, case } = serde_json::from_slice(&request).expect("we wrote it");
            let mut response = answer(&case, &mut |case| ask(server, case, limit, stop))?;
            response["id"] = id.into();
            Ok(response.to_string().into_bytes())
        })
    }
}

/// A response of our own protocol.
fn answer(
    case: &Case,
    ask: &mut dyn FnMut(&Case) -> Result<Reply, Answer>,
) -> Result<Value, Answer> {
    if serde_json::from_str::<Map<_, _>>(case.variables.as_deref().unwrap_or("{}")).is_err() {
        let message = "its protocol takes variables as a JSON object alone";
        return Ok(
            json!({"status": "rejected", "stage": Stage::Schema, "message": message, "rules": [INEXPRESSIBLE]}),
        );
    }
    let failure = ask(case)?;
    let (message, has_thrown) = match &failure {
        Reply::Executed(response) => {
            return Ok(json!({"status": "accepted", "response": response}));
        }
        Reply::Refused(message) => (message, false),
        Reply::Threw(message) => (message, true),
    };
    let unexecuted = Case {
        operation_name: Some(NO_OPERATION.into()),
        ..case.clone()
    };
    let stage = match (ask(&unexecuted)? == failure, has_thrown) {
        (false, true) => {
            return Ok(json!({"status": "panicked", "stage": Stage::Execute, "message": message}));
        }
        (false, false) => Stage::Variables,
        _ if ask(&Case::new(&case.schema, "{__typename}"))? == failure => Stage::Schema,
        (true, true) => Stage::Parse,
        (true, false) => Stage::Validate,
    };
    Ok(json!({"status": "rejected", "stage": stage, "message": message}))
}

fn ask(server: &mut Server, case: &Case, limit: Duration, stop: &Stop) -> Result<Reply, Answer> {
    // The variables go as they were written, since each server reads numbers in its own way.
    let body = format!(
        r#"{{"schema":{},"query":{},"operationName":{},"variables":{}}}"#,
        json!(case.schema),
        json!(case.operation),
        json!(case.operation_name),
        case.variables.as_deref().unwrap_or("{}")
    );
    let (status, body) = server.post(body.into_bytes(), limit, stop)?;
    let response: Value = serde_json::from_slice(&body).unwrap_or_default();
    let errors = response["errors"].as_array().map_or(&[][..], Vec::as_slice);
    let message = || {
        response["errors"][0]["message"]
            .as_str()
            .map_or_else(|| excerpt(&body), str::to_owned)
    };
    // Some write a request error with `"data":null`. An error of execution has a path.
    let is_a_refusal = response["data"].is_null()
        && !errors.is_empty()
        && errors.iter().all(|it| it["path"].is_null());
    match status {
        200 if is_a_refusal => Ok(Reply::Refused(message())),
        200 => Ok(Reply::Executed(String::from_utf8_lossy(&body).into_owned())),
        500.. => Ok(Reply::Threw(message())),
        _ => Err(unexpected(status, &body)),
    }
}
