//! Checking a finding with real tools: a composer for its supergraph, and a router for its response.

use std::collections::HashMap;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use gqlconform_adapters::engine::ask_a_router;
use gqlconform_adapters::witness::{Composer, Witness};
use gqlconform_federation::{Services, Supergraph, Wrong};
use gqlconform_process::Stop;
use gqlconform_reference::Kind;
use gqlconform_reference::execution::Json;
use http::{StatusCode, header};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::expectation::RightPlan;
use crate::campaign::Confirmation;
use crate::jobs::locked;
use crate::results::finding::{Evidence, Language};
use crate::serve::http::{Answer, Refusal, Request, answer, exchange};
use crate::suites::engines::syntax::Part;
use crate::suites::{Case, Confirmer, Unconfirmed};
use crate::versions::built_routers;

const TIME_LIMIT: Duration = Duration::from_secs(20);
const LONGEST_FETCH: usize = 16 << 20;
const POLL: Duration = Duration::from_millis(2);

#[derive(Default)]
pub struct RealTools {
    composer: Mutex<Option<Composer>>,
    routers: OnceLock<Vec<(String, PathBuf)>>,
}

impl Confirmer for RealTools {
    fn confirm(
        &self,
        fault: Unconfirmed<'_>,
        shows: &mut dyn FnMut(&Case) -> bool,
        stop: &Stop,
    ) -> Confirmation {
        let (mut confirmation, expected) =
            (Confirmation::default(), RightPlan::of(fault.case).ok());
        let Some((expected, supergraph)) = expected
            .as_ref()
            .and_then(|it| Some((it, it.supergraph().ok()?)))
        else {
            return confirmation;
        };
        match self.compose(supergraph, stop).map(|it| {
            it.is_ok_and(|schema| {
                shows(&Case {
                    schema,
                    ..fault.case.clone()
                })
            })
        }) {
            Some(true) => confirmation.confirmed_by.push(Composer::NAME.into()),
            // A death is a bug on any supergraph.
            Some(false) => confirmation.is_disputed = fault.answer.is_a_verdict(),
            None => {}
        }
        if let Ok(Some(wrong)) = &*expected.verdict(fault.answer) {
            let built = || {
                self.routers
                    .get_or_init(built_routers)
                    .first()
                    .map(|it| (&*it.0, &*it.1))
            };
            let asked = fault
                .router
                .or_else(built)
                .map(|(name, program)| (name, ask(program, fault.case, supergraph, wrong, stop)));
            let (name, response) = match asked {
                Some((name, Ok(response))) => (name, response),
                Some((name, Err(why))) => {
                    (name, Json::Plain(format!("It gave none: {why:#}").into()))
                }
                None => return confirmation,
            };
            confirmation.is_upheld =
                matches!(response, Json::Object(_)) && wrong.is_shown_by(&response);
            confirmation
                .confirmed_by
                .extend(confirmation.is_upheld.then(|| name.to_owned()));
            confirmation.evidence.push(Evidence {
                label: format!("Response of {name}"),
                language: Language::Json,
                text: serde_json::to_string_pretty(&response).unwrap_or_default(),
            });
        }
        confirmation
    }
}

impl RealTools {
    /// What a real composer makes of the subgraphs. `None` if none is at hand.
    fn compose(&self, supergraph: &Supergraph, stop: &Stop) -> Option<Result<String, String>> {
        supergraph.keeps_the_rules().then_some(())?;
        let mut slot = locked(&self.composer);
        let mut composer = slot
            .take()
            .or_else(|| Composer::start(&Witness::locate().ok()?).ok())?;
        let composed = composer
            .compose(&supergraph.subgraphs().sdls(), stop)
            .ok()?;
        *slot = Some(composer);
        Some(composed)
    }
}

/// A real router's response, with the simulated subgraphs served on loopback.
fn ask(
    program: &Path,
    case: &Case,
    supergraph: &Supergraph,
    wrong: &Wrong,
    stop: &Stop,
) -> Result<Json> {
    let (listener, folder) = (
        TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?,
        tempfile::tempdir()?,
    );
    listener.set_nonblocking(true)?;
    let (schema, names) = served_at(&case.schema, &format!("http://{}", listener.local_addr()?))?;
    std::fs::write(folder.path().join("supergraph.graphql"), schema)?;
    // No setting of the user's may make it report to anyone, or fetch anything.
    let mut command = Command::new(program);
    command
        .arg("router")
        .current_dir(folder.path())
        .env_clear()
        .envs([
            ("SUPERGRAPH_FILE_PATH", "supergraph.graphql"),
            ("ROUTER_HTTP_WORKERS", "1"),
            ("LOG_LEVEL", "error"),
            ("DISABLE_SUBGRAPH_ERROR_MASKING", "true"),
        ]);
    let variables = (wrong.other_variables.as_deref())
        .or(case.variables.as_deref())
        .map(serde_json::from_str::<Value>)
        .transpose()?;
    let request = json!({"query": case.operation, "operationName": case.operation_name, "variables": variables.unwrap_or(json!({}))});
    let services = Services::new(supergraph, &wrong.variant);
    let body = thread::scope(|scope| {
        let asking =
            scope.spawn(|| ask_a_router(command, request.to_string().into(), TIME_LIMIT, stop));
        while !asking.is_finished() {
            match listener.accept() {
                Ok((stream, _)) if stream.set_nonblocking(false).is_ok() => {
                    exchange(stream, |it| respond(it, &names, &services))
                }
                _ => thread::sleep(POLL),
            }
        }
        asking
            .join()
            .unwrap_or_else(|_| Err("asking it failed".into()))
    });
    Ok(serde_json::from_slice(&body.map_err(|why| anyhow!(why))?)?)
}

/// The supergraph with every subgraph's URL on our own server, and the subgraphs' names by their paths there.
fn served_at(supergraph: &str, origin: &str) -> Result<(String, HashMap<String, String>)> {
    let (mut document, mut names) = (
        Part::parse(supergraph).context("its supergraph is too deep")?,
        HashMap::new(),
    );
    document.edit(&mut |directive| {
        if directive.is(Kind::Directive, "join__graph") {
            let path = format!("/{}", names.len());
            let name = directive
                .children
                .iter()
                .find(|it| it.is(Kind::Argument, "name"));
            let name = name
                .and_then(|it| it.child(Kind::StringValue))
                .map(|it| it.text.clone());
            directive
                .children
                .retain(|it| !it.is(Kind::Argument, "url"));
            let mut url = Part::named(Kind::Argument, "url");
            url.children
                .push(Part::leaf(Kind::StringValue, &format!("{origin}{path}")));
            directive.children.push(url);
            names.insert(path, name.unwrap_or_default());
        }
    });
    Ok((document.print(), names))
}

fn respond(
    mut request: Request,
    names: &HashMap<String, String>,
    services: &Services<'_>,
) -> Result<Answer, Refusal> {
    #[derive(Deserialize)]
    struct Fetch {
        query: String,
        variables: Option<Map<String, Value>>,
    }
    let refusal = || Refusal::new(StatusCode::BAD_REQUEST, "this is no fetch from a subgraph");
    let subgraph = names.get(request.uri().path()).ok_or_else(refusal)?;
    let length = request
        .headers()
        .get(header::CONTENT_LENGTH)
        .and_then(|it| it.to_str().ok()?.parse().ok());
    let body = request.body_mut().read(
        length
            .filter(|&it| it <= LONGEST_FETCH)
            .ok_or_else(refusal)?,
    )?;
    let Fetch { query, variables } = serde_json::from_slice(&body).map_err(|_| refusal())?;
    let response = services.respond(subgraph, &query, variables.unwrap_or_default());
    Ok(answer("application/json", response.to_string()))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_router_is_told_of_no_subgraph_but_ours() {
        let sdl = r#"enum join__Graph{A@join__graph(url:"https://a.invalid" name:"a") B@join__graph(name:"b")}"#;
        let (served, names) = super::served_at(sdl, "http://127.0.0.1:1").unwrap();
        assert_eq!(
            served,
            r#"enum join__Graph{A@join__graph(name:"a" url:"http://127.0.0.1:1/0")B@join__graph(name:"b" url:"http://127.0.0.1:1/1")}"#
        );
        assert_eq!((&*names["/0"], &*names["/1"]), ("a", "b"));
    }
}
