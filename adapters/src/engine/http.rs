//! An engine that is an HTTP server, started on loopback from its manifest.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use graphql_fuzz::Status;
use ureq::Agent;

use super::{Answer, Case, Engine, Hello, LONGEST_RESPONSE, START_LIMIT, SuiteName};
use crate::driver::Manifest;
use crate::driver::process::{Silence, end, explain_end, tail};
use crate::driver::protocol::excerpt;

const HEALTH_INTERVAL: Duration = Duration::from_millis(20);
/// A server may take connections before it answers any.
const HEALTH_LIMIT: Duration = Duration::from_secs(1);

/// An [`Engine`] that takes each request at `POST /execute`.
#[derive(Debug)]
pub struct HttpEngine {
    manifest: Manifest,
    start_limit: Duration,
    running: Option<(Server, Hello)>,
    requests_sent: u64,
}

/// It is killed on drop.
#[derive(Debug)]
struct Server {
    child: Child,
    last_words: Receiver<String>,
    port: u16,
    agent: Agent,
}

impl HttpEngine {
    pub fn new(manifest: Manifest) -> Self {
        Self {
            manifest,
            start_limit: START_LIMIT,
            running: None,
            requests_sent: 0,
        }
    }

    /// Sets how long the server may take to get healthy. The default is 30 s.
    #[must_use]
    pub fn with_start_limit(self, start_limit: Duration) -> Self {
        Self {
            start_limit,
            ..self
        }
    }

    fn take_or_start(&mut self) -> Result<(Server, Hello), String> {
        let start = || {
            let mut server = Server::spawn(&self.manifest).map_err(|error| error.to_string())?;
            let health = server.wait_for_health(self.start_limit)?;
            // A server's usual health check will do, and then its version is not known.
            let hello = Hello::read(&health).unwrap_or_else(|_| Hello {
                name: self.manifest.name.clone(),
                version: "unknown".into(),
                suites: self.manifest.suites.clone(),
            });
            Ok((server, hello))
        };
        let program = &self.manifest.command[0];
        let started = self.running.take().map_or_else(start, Ok);
        started.map_err(|cause: String| format!("the server `{program}` did not start: {cause}"))
    }

    fn exchange(
        &mut self,
        suite: SuiteName,
        case: &Case,
        limit: Duration,
    ) -> Result<Answer, Answer> {
        let faulty = |cause: String| Answer::bare(Status::Skipped, cause);
        // The server goes back only after a sound answer, so every other way out kills it.
        let (mut server, hello) = self.take_or_start().map_err(faulty)?;
        self.requests_sent += 1;
        let body = match server.post(&case.to_request(self.requests_sent, suite), limit) {
            Ok((200, body)) => body,
            Ok((status, body)) => {
                let body = excerpt(&body);
                return Err(faulty(format!("the server answered {status}: {body}")));
            }
            Err(ureq::Error::Timeout(_)) => {
                return Err(Answer::bare(
                    Status::TimedOut,
                    "it gave no response in time",
                ));
            }
            Err(error) => {
                let broken = || faulty(format!("the server broke off its response: {error}"));
                return Err(server.death().map_or_else(broken, Answer::from));
            }
        };
        let answer = Answer::read(self.requests_sent, &body).map_err(faulty)?;
        self.running = Some((server, hello));
        Ok(answer)
    }
}

impl Engine for HttpEngine {
    fn hello(&mut self) -> Result<Hello, String> {
        let running = self.take_or_start()?;
        Ok(self.running.insert(running).1.clone())
    }

    fn ask(&mut self, suite: SuiteName, case: &Case, limit: Duration) -> Answer {
        self.exchange(suite, case, limit)
            .unwrap_or_else(|death| death)
    }
}

/// A response's status and body.
type Reply = Result<(u16, Vec<u8>), ureq::Error>;

impl Server {
    fn spawn(manifest: &Manifest) -> io::Result<Self> {
        let port = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?
            .local_addr()?
            .port();
        let mut manifest = manifest.clone();
        for argument in manifest.command.iter_mut().skip(1) {
            *argument = argument.replace("{port}", &port.to_string());
        }
        let mut child = (manifest.to_command())
            .env("HOST", Ipv4Addr::LOCALHOST.to_string())
            .env("PORT", port.to_string())
            // It closes when the runner ends, however that happens.
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()?;
        let stderr = child.stderr.take().expect("it is piped");
        let (words_sender, last_words) = mpsc::channel();
        // No proxy and no redirect may take a case off this machine.
        let config = Agent::config_builder().proxy(None).max_redirects(0);
        let server = Self {
            child,
            last_words,
            port,
            agent: config.http_status_as_error(false).build().into(),
        };
        thread::Builder::new().spawn(move || words_sender.send(tail(stderr)))?;
        Ok(server)
    }

    fn url(&self, path: &str) -> String {
        format!("http://{}:{}{path}", Ipv4Addr::LOCALHOST, self.port)
    }

    fn wait_for_health(&mut self, limit: Duration) -> Result<Vec<u8>, String> {
        let began = Instant::now();
        loop {
            let request = self.agent.get(self.url("/health")).config();
            let reply = read(request.timeout_global(Some(HEALTH_LIMIT)).build().call());
            // Checked after the reply, which could be of another program that took the port.
            if !matches!(self.child.try_wait(), Ok(None)) {
                return Err(explain_end(&mut self.child, &self.last_words).to_string());
            }
            let last = match reply {
                Ok((200, body)) => return Ok(body),
                Ok((status, _)) => format!("the status {status}"),
                Err(error) => error.to_string(),
            };
            if began.elapsed() >= limit {
                let url = self.url("/health");
                return Err(format!("{url} gave no 200 within {limit:?}, but {last}"));
            }
            thread::sleep(HEALTH_INTERVAL);
        }
    }

    fn post(&self, body: &[u8], limit: Duration) -> Reply {
        let request = self.agent.post(self.url("/execute"));
        let request = request.content_type("application/json").config();
        read(request.timeout_global(Some(limit)).build().send(body))
    }

    /// How it died, unless it still runs.
    fn death(&mut self) -> Option<Silence> {
        match explain_end(&mut self.child, &self.last_words) {
            Silence::Ended(_) if matches!(self.child.try_wait(), Ok(None)) => None,
            death => Some(death),
        }
    }
}

fn read(response: Result<ureq::http::Response<ureq::Body>, ureq::Error>) -> Reply {
    let mut response = response?;
    let body = response.body_mut().with_config().limit(LONGEST_RESPONSE);
    let body = body.read_to_vec()?;
    Ok((response.status().as_u16(), body))
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = end(&mut self.child);
    }
}
