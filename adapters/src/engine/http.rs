//! An engine that is an HTTP server, started on loopback from its manifest.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use graphql_fuzz::Status;
use ureq::Agent;

use super::restarting::{Restarting, Transport, driver_fault};
use super::{Answer, Hello, LONGEST_RESPONSE};
use crate::driver::Manifest;
use crate::driver::process::{Silence, end, explain_end, tail};
use crate::driver::protocol::excerpt;

const HEALTH_INTERVAL: Duration = Duration::from_millis(20);
/// A server may take connections before it answers any.
const HEALTH_LIMIT: Duration = Duration::from_secs(1);

/// An [`Engine`](super::Engine) that takes each request at `POST /execute`.
pub type HttpEngine = Restarting<Loopback>;

#[derive(Debug)]
pub struct Loopback(Manifest);

/// It is killed on drop.
#[derive(Debug)]
pub struct Server {
    child: Child,
    last_words: Receiver<String>,
    port: u16,
    agent: Agent,
}

impl HttpEngine {
    pub fn new(manifest: Manifest) -> Self {
        Self::over(Loopback(manifest))
    }
}

impl Transport for Loopback {
    type Process = Server;

    fn start(&mut self, limit: Duration) -> Result<(Server, Hello), String> {
        let manifest = &self.0;
        let start = || {
            let mut server = Server::spawn(manifest).map_err(|error| error.to_string())?;
            let health = server.wait_for_health(limit)?;
            // A server's usual health check will do, and then its version is not known.
            let hello = Hello::read(&health).unwrap_or_else(|_| Hello {
                name: manifest.name.clone(),
                version: "unknown".into(),
                suites: manifest.suites.clone(),
            });
            Ok((server, hello))
        };
        let program = &manifest.command[0];
        start().map_err(|cause: String| format!("the server `{program}` did not start: {cause}"))
    }

    fn exchange(
        server: &mut Server,
        requests: Vec<Vec<u8>>,
        limit: Duration,
    ) -> impl Iterator<Item = Result<Vec<u8>, Answer>> {
        (requests.into_iter()).map(move |request| server.execute(&request, limit))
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

    fn execute(&mut self, request: &[u8], limit: Duration) -> Result<Vec<u8>, Answer> {
        Err(match self.post(request, limit) {
            Ok((200, body)) => return Ok(body),
            Ok((status, body)) => {
                driver_fault(format!("the server answered {status}: {}", excerpt(&body)))
            }
            Err(ureq::Error::Timeout(_)) => {
                Answer::bare(Status::TimedOut, "it gave no response in time")
            }
            Err(error) => {
                let broken = || driver_fault(format!("the server broke off its response: {error}"));
                self.death().map_or_else(broken, Answer::from)
            }
        })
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
