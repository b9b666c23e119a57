//! An engine or a router that is an HTTP server, started on loopback.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use gqlconform_process::{Process, Silence, Stop, Wait, excerpt, while_none_starts};
use graphql_fuzz::Status;
use ureq::Agent;

use super::restarting::{Restarting, Transport, driver_fault};
use super::{Answer, Hello, LONGEST_RESPONSE};
use crate::driver::Manifest;

/// A server may take connections before it answers any.
const HEALTH_LIMIT: Duration = Duration::from_secs(1);

/// An [`Engine`](super::Engine) that takes each request at `POST /execute`.
pub type HttpEngine = Restarting<Loopback>;

#[derive(Debug)]
pub struct Loopback(pub(super) Manifest);

/// It is killed on drop.
#[derive(Debug)]
pub struct Server {
    process: Process,
    health_url: String,
    /// A request blocks, so a thread makes it. That ends when the server is gone.
    requests: Sender<Request>,
    replies: Receiver<Reply>,
}

impl HttpEngine {
    pub fn new(manifest: Manifest) -> Self {
        Self::over(Loopback(manifest))
    }
}

impl Transport for Loopback {
    type Process = Server;

    fn start(&mut self, limit: Duration, stop: &Stop) -> Result<(Server, Hello), String> {
        let manifest = &self.0;
        let start = || {
            let server = Server::spawn(|port| command_of(manifest, port), ["/health", "/execute"]);
            let mut server = server.map_err(|error| error.to_string())?;
            let health = server.wait_for_health(limit, stop)?;
            // A server's usual health check will do, and then its version is not known.
            let hello = Hello::read(&health).unwrap_or_else(|_| Hello {
                name: manifest.name.clone(),
                version: "unknown".into(),
                all_suites: manifest.all_suites.clone(),
                suites: manifest.suites.clone(),
                built_from: None,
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
        stop: &Stop,
    ) -> impl Iterator<Item = Result<Vec<u8>, Answer>> {
        (requests.into_iter()).map(move |request| server.execute(request, limit, stop))
    }
}

enum Request {
    Health,
    Execute(Vec<u8>),
}

/// A response's status and body.
type Reply = Result<(u16, Vec<u8>), ureq::Error>;

/// Starts a router, posts one request to its `/graphql`, and gives the response's body. The router
/// is told where to listen by `HOST` and `PORT`, and must answer `GET /readiness` once it is ready.
pub fn ask_a_router(
    command: Command,
    request: Vec<u8>,
    limit: Duration,
    stop: &Stop,
) -> Result<Vec<u8>, String> {
    let server = Server::spawn(|_| command, ["/readiness", "/graphql"]);
    let mut server = server.map_err(|error| error.to_string())?;
    server.wait_for_health(limit, stop)?;
    (server.post(request, limit, stop))
        .map(|(_, body)| body)
        .map_err(|answer| answer.message)
}

fn command_of(manifest: &Manifest, port: &str) -> Command {
    let mut manifest = manifest.clone();
    for argument in manifest.command.iter_mut().skip(1) {
        *argument = argument.replace("{port}", port);
    }
    manifest.to_command()
}

impl Server {
    /// `command` is given the port. `paths` are those of its health check and of its requests.
    fn spawn(command: impl FnOnce(&str) -> Command, paths: [&str; 2]) -> io::Result<Self> {
        let free = while_none_starts(|| TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr())?;
        let (port, urls) = (
            free.port().to_string(),
            paths.map(|path| format!("http://{free}{path}")),
        );
        let mut command = command(&port);
        command.env("HOST", free.ip().to_string()).env("PORT", port);
        let ((requests, asked), (answer, replies)) = (mpsc::channel(), mpsc::channel());
        let server = Self {
            process: Process::start(&mut command)?,
            health_url: urls[0].clone(),
            requests,
            replies,
        };
        // No proxy and no redirect may take a case off this machine.
        let config = Agent::config_builder().proxy(None).max_redirects(0);
        let agent = config.http_status_as_error(false).build().into();
        let reply = move |request| answer.send(make(&request, &agent, &urls));
        thread::Builder::new().spawn(move || asked.into_iter().try_for_each(reply))?;
        Ok(server)
    }

    fn ask(&mut self, request: Request, wait: &mut Wait<'_>) -> Result<Reply, Silence> {
        let _ = self.requests.send(request);
        loop {
            let step = wait.next_step()?;
            // Its logs must not fill a pipe. If it has died, the request fails.
            self.process.is_running();
            if let Ok(reply) = self.replies.recv_timeout(step) {
                return Ok(reply);
            }
        }
    }

    fn wait_for_health(&mut self, limit: Duration, stop: &Stop) -> Result<Vec<u8>, String> {
        let (mut wait, mut last) = (Wait::new(limit, stop), "no response".to_owned());
        while let Ok(reply) = self.ask(Request::Health, &mut wait) {
            // Checked after the reply, which could be of another program that took the port.
            if !self.process.is_running() {
                let ending = self.process.ending(stop);
                return Err(ending.map_or_else(|it| it.to_string(), |it| it.to_string()));
            }
            last = match reply {
                Ok((200, body)) => return Ok(body),
                Ok((status, _)) => format!("the status {status}"),
                Err(error) => error.to_string(),
            };
            thread::sleep(wait.next_step().unwrap_or_default());
        }
        Err(match wait.next_step() {
            Err(stopped @ Silence::Stopped) => stopped.to_string(),
            _ => format!(
                "{} gave no 200 within {limit:?}, but {last}",
                self.health_url
            ),
        })
    }

    fn execute(&mut self, body: Vec<u8>, limit: Duration, stop: &Stop) -> Result<Vec<u8>, Answer> {
        match self.post(body, limit, stop)? {
            (200, body) => Ok(body),
            (status, body) => Err(unexpected(status, &body)),
        }
    }

    /// The status and the body of the response to `POST /execute`.
    pub(super) fn post(
        &mut self,
        body: Vec<u8>,
        limit: Duration,
        stop: &Stop,
    ) -> Result<(u16, Vec<u8>), Answer> {
        let reply = self.ask(Request::Execute(body), &mut Wait::new(limit, stop));
        Err(match reply {
            Ok(Ok(response)) => return Ok(response),
            Ok(Err(error)) => match self.process.ending(stop) {
                Ok(ending) if ending.status.is_some() => Silence::Ended(ending).into(),
                _ => driver_fault(format!("the server broke off its response: {error}")),
            },
            Err(Silence::TimedOut) => Answer::bare(Status::TimedOut, "it gave no response in time"),
            Err(silence) => silence.into(),
        })
    }
}

pub(super) fn unexpected(status: u16, body: &[u8]) -> Answer {
    driver_fault(format!("the server answered {status}: {}", excerpt(body)))
}

fn make(request: &Request, agent: &Agent, [health_url, url]: &[String; 2]) -> Reply {
    let mut response = match request {
        Request::Health => {
            let request = agent.get(health_url).config();
            request.timeout_global(Some(HEALTH_LIMIT)).build().call()?
        }
        Request::Execute(body) => {
            let request = agent.post(url);
            request.content_type("application/json").send(&body[..])?
        }
    };
    let body = response.body_mut().with_config().limit(LONGEST_RESPONSE);
    let body = body.read_to_vec()?;
    Ok((response.status().as_u16(), body))
}
