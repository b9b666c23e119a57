//! `gqlconform serve`: the dashboard on loopback, with "Try an input" switched on.
//!
//! Each connection has a thread and a deadline. Checks queue up for the thread that called
//! [`serve`], so a slow check holds up no file, and a slow client holds up nobody.

mod files;
pub(crate) mod http;
mod routes;

use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use gqlconform_process::Stop;
use graphql_fuzz::{Edition, Goal};
use serde::Deserialize;

use crate::results::finding::{CheckReport, Setting};
use routes::Site;

/// Each may hold a body of [`routes::MAX_BODY`] bytes. Further ones wait to be accepted.
const MAX_CONNECTIONS: usize = 128;

/// The JSON body of `POST /api/check`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct CheckRequest {
    pub input: String,
    /// With none, the goal is guessed from the input.
    pub goal: Option<Goal>,
    #[serde(default)]
    pub edition: Edition,
    /// Past the parse and schema suites, the rest of the case.
    #[serde(flatten)]
    pub setting: Setting,
}

/// Serves the results in `out` until the process ends, after printing the URL on standard output.
/// Port 0 picks a free one. The stop that `check` gets is due once its client has left.
pub fn serve(
    out: &Path,
    port: u16,
    check: impl FnMut(CheckRequest, Stop) -> anyhow::Result<CheckReport>,
) -> anyhow::Result<()> {
    let server = Server::bind(out, port)?;
    // Nobody may be reading, which is no reason to stop.
    let _ = writeln!(io::stdout(), "http://127.0.0.1:{}/", server.port());
    server.run(check)
}

/// A server that has its port, but does not answer yet.
pub struct Server {
    listener: TcpListener,
    site: Site,
    checks: mpsc::Receiver<routes::QueuedCheck>,
}

impl Server {
    /// `out` need not exist yet.
    pub fn bind(out: &Path, port: u16) -> anyhow::Result<Self> {
        if out.exists() && !out.is_dir() {
            bail!("{} is not a folder", out.display());
        }
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port} (--port 0 picks a free one)"))?;
        let (queue, checks) = mpsc::channel();
        let site = Site {
            out: out.to_owned(),
            port: listener.local_addr()?.port(),
            page: gqlconform_site::live_page(),
            queue,
        };
        Ok(Self {
            listener,
            site,
            checks,
        })
    }

    pub fn port(&self) -> u16 {
        self.site.port
    }

    pub fn run(
        self,
        mut check: impl FnMut(CheckRequest, Stop) -> anyhow::Result<CheckReport>,
    ) -> anyhow::Result<()> {
        let site = Arc::new(self.site);
        thread::Builder::new().spawn(move || accept(&self.listener, &site))?;
        for queued in self.checks.iter().filter(|it| !it.stop.is_due()) {
            let _ = queued.reply.send(check(queued.request, queued.stop));
        }
        bail!("the server stopped accepting connections")
    }
}

fn accept(listener: &TcpListener, site: &Arc<Site>) {
    loop {
        // Each connection's thread holds one reference.
        let stream = (Arc::strong_count(site) <= MAX_CONNECTIONS).then(|| listener.accept());
        let Some(Ok((stream, _))) = stream else {
            thread::sleep(Duration::from_millis(20));
            continue;
        };
        let site = Arc::clone(site);
        // If no thread is to be had, dropping the stream hangs up on this one client.
        let _ = thread::Builder::new()
            .spawn(move || http::exchange(stream, |request| site.answer(request)));
    }
}
