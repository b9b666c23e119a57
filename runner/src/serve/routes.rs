//! Who may ask, and what each request gets.

use std::path::PathBuf;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::ensure;
use gqlconform_process::Stop;
use http::{HeaderName, Method, StatusCode, header};

use super::http::{Answer, Refusal, Request, answer};
use super::{CheckRequest, files};
use crate::results::finding::CheckReport;

pub const MAX_BODY: usize = 2 << 20;
/// How often a client that waits for its check is looked at.
const POLL: Duration = Duration::from_millis(25);

pub struct QueuedCheck {
    pub request: CheckRequest,
    /// Due once the client has left.
    pub stop: Stop,
    pub reply: mpsc::Sender<anyhow::Result<CheckReport>>,
}

pub struct Site {
    pub out: PathBuf,
    pub port: u16,
    pub page: String,
    pub queue: mpsc::Sender<QueuedCheck>,
}

impl Site {
    pub fn answer(&self, request: Request) -> Result<Answer, Refusal> {
        prepare(&request)?;
        match (request.method(), request.uri().path()) {
            (&Method::POST, "/api/check") => self.check(request),
            (&Method::GET | &Method::HEAD, "/" | "/index.html") => {
                Ok(answer("text/html; charset=utf-8", self.page.as_str()))
            }
            (&Method::GET | &Method::HEAD, path) if path != "/api/check" => {
                files::read(&self.out, path)
            }
            _ => Err(Refusal::new(
                StatusCode::METHOD_NOT_ALLOWED,
                "use POST for /api/check, and GET for the rest",
            )),
        }
    }

    fn check(&self, mut request: Request) -> Result<Answer, Refusal> {
        let check = serde_json::from_slice(&json_body(&mut request)?).map_err(|error| {
            Refusal::new(StatusCode::BAD_REQUEST, format!("not a check: {error}"))
        })?;
        let report = || -> anyhow::Result<Vec<u8>> {
            let ((reply, report), stop) = (mpsc::channel(), Stop::default());
            self.queue.send(QueuedCheck {
                request: check,
                stop: stop.clone(),
                reply,
            })?;
            loop {
                match report.recv_timeout(POLL) {
                    Err(RecvTimeoutError::Timeout) if request.body().has_client_left() => {
                        stop.raise()
                    }
                    Err(RecvTimeoutError::Timeout) => {}
                    report => return Ok(serde_json::to_vec(&report??)?),
                }
                ensure!(
                    !stop.is_due(),
                    "the connection was closed before the answer"
                );
            }
        };
        report()
            .map(|json| answer("application/json", json))
            .map_err(|error| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, format!("{error:#}")))
    }
}

/// Any web page can make a browser send requests to loopback. One that has pointed its own name
/// there shows in `Host`, and any other in `Origin`. The port is free to differ from ours, as it
/// does behind `ssh -L`.
fn prepare(request: &Request) -> Result<(), Refusal> {
    let forbidden = |why| Err(Refusal::new(StatusCode::FORBIDDEN, why));
    let host = sole_header(request, &header::HOST).unwrap_or_default();
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.parse::<u16>().is_ok() => name,
        _ => host,
    };
    if !["127.0.0.1", "localhost", "[::1]"].contains(&name.to_ascii_lowercase().as_str()) {
        return forbidden("the Host must be 127.0.0.1 or localhost");
    }
    if request.headers().contains_key(header::ORIGIN)
        && sole_header(request, &header::ORIGIN) != Some(&format!("http://{host}"))
    {
        return forbidden("the Origin must be this server");
    }
    Ok(())
}

fn json_body(request: &mut Request) -> Result<Vec<u8>, Refusal> {
    // A form on another site can't send this type.
    let content_type = sole_header(request, &header::CONTENT_TYPE).unwrap_or_default();
    let media_type = content_type.split(';').next().unwrap_or_default();
    if !media_type.trim().eq_ignore_ascii_case("application/json") {
        return Err(Refusal::new(
            StatusCode::UNSUPPORTED_MEDIA_TYPE,
            "the Content-Type must be application/json",
        ));
    }
    let length = sole_header(request, &header::CONTENT_LENGTH)
        .filter(|_| !request.headers().contains_key(header::TRANSFER_ENCODING))
        .and_then(|length| length.parse::<usize>().ok())
        .ok_or_else(|| Refusal::new(StatusCode::LENGTH_REQUIRED, "give one Content-Length"))?;
    if length > MAX_BODY {
        let why = format!(
            "the request is over {} MiB: save the input, and run `gqlconform check FILE`",
            MAX_BODY >> 20
        );
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, why));
    }
    Ok(request.body_mut().read(length)?)
}

/// None if the header is absent, repeated or not text.
fn sole_header<'a>(request: &'a Request, name: &HeaderName) -> Option<&'a str> {
    let mut values = request.headers().get_all(name).iter();
    match (values.next(), values.next()) {
        (Some(value), None) => value.to_str().ok(),
        _ => None,
    }
}
