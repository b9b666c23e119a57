//! The server's guards, against a server of the test's own on loopback.

use std::fs;
use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::Path;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use gqlconform::results::finding::CheckReport;
use gqlconform::serve::{CheckRequest, Server};
use graphql_fuzz::{Edition, Goal};

struct Client {
    port: u16,
    checks: mpsc::Receiver<CheckRequest>,
}

fn start(out: &Path) -> Client {
    let server = Server::bind(out, 0).unwrap();
    let port = server.port();
    let (seen, checks) = mpsc::channel();
    thread::spawn(move || {
        server.run(|request, stop| {
            seen.send(request.clone())?;
            while request.input == "endless" && !stop.is_due() {
                thread::sleep(Duration::from_millis(5));
            }
            anyhow::ensure!(request.input != "fail", "the worker is gone");
            let (edition, inputs) = (request.edition, Vec::new());
            Ok(CheckReport {
                format: 1,
                edition,
                inputs,
            })
        })
    });
    Client { port, checks }
}

const JSON: &str = "Host: localhost:8000\r\nContent-Type: application/json\r\n";

impl Client {
    fn open(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap();
        let patience = Some(Duration::from_secs(60));
        stream.set_read_timeout(patience).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn send(&self, request: &str) -> (u16, String) {
        let mut answer = String::new();
        self.open(request).read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), body.to_owned())
    }

    fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n"))
    }

    fn post(&self, headers: &str, body: &str) -> (u16, String) {
        let length = body.len();
        self.send(&format!(
            "POST /api/check HTTP/1.1\r\n{headers}Content-Length: {length}\r\n\r\n{body}"
        ))
    }
}

#[test]
fn the_page_is_served_before_the_first_run_and_the_data_after_it() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("results");
    let client = start(&out);
    assert_eq!(client.get("/"), (200, gqlconform_site::live_page()));
    assert_eq!(client.get("/data/runs.json").0, 404);
    fs::create_dir_all(out.join("data")).unwrap();
    fs::write(out.join("data/a b.json"), "{}").unwrap();
    assert_eq!(client.get("/data/a%20b.json?x"), (200, "{}".to_owned()));
    let head = "HEAD / HTTP/1.1\r\nHost: localhost\r\n\r\n";
    assert_eq!(client.send(head), (200, String::new()));
}

#[test]
fn nothing_but_results_is_served() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("results");
    fs::create_dir_all(out.join("data/folder.json")).unwrap();
    let secret = folder.path().join("secret.json");
    for path in [&secret, &out.join("own.json"), &out.join("data/notes.txt")] {
        fs::write(path, "secret").unwrap();
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, out.join("data/link.json")).unwrap();
        std::os::unix::fs::symlink(folder.path(), out.join("data/up")).unwrap();
    }
    let client = start(&out);
    for path in [
        "/../secret.json",
        "/data/../../secret.json",
        "/data/%2e%2e/%2E%2E/secret.json",
        "/data/..%2f..%2fsecret.json",
        "/data/..%5c..%5csecret.json",
        &format!("/{}", secret.display()),
        &format!("/data/{}", secret.display()),
        "/data/link.json",
        "/data/up/secret.json",
        "/data/../own.json",
        "/data/notes.txt",
        "/data/folder.json",
        "/data/%00.json",
        "/data/%ff.json",
    ] {
        assert_eq!(client.get(path).0, 404, "{path}");
    }
}

#[test]
fn a_check_reaches_the_checker_and_its_answer_comes_back() {
    let out = tempfile::tempdir().unwrap();
    let client = start(out.path());
    let headers = format!("{JSON}Origin: http://localhost:8000\r\n");
    let body = r#"{"input": "{a}\u0000", "goal": "schema", "edition": "draft"}"#;
    let report = r#"{"format":1,"edition":"draft","inputs":[]}"#;
    assert_eq!(client.post(&headers, body), (200, report.to_owned()));
    let expected = CheckRequest {
        input: "{a}\0".to_owned(),
        goal: Some(Goal::Schema),
        edition: Edition::Draft,
        setting: Default::default(),
    };
    assert_eq!(client.checks.recv().unwrap(), expected);
    let failure = client.post(JSON, r#"{"input": "fail"}"#);
    assert_eq!(failure, (500, "the worker is gone\n".to_owned()));
    let megabyte = format!(r#"{{"input": "{}"}}"#, "a".repeat(1 << 20));
    assert_eq!(client.post(JSON, &megabyte).0, 200);
}

#[test]
fn a_check_whose_client_has_left_holds_up_no_other() {
    let out = tempfile::tempdir().unwrap();
    let client = start(out.path());
    let body = r#"{"input": "endless"}"#;
    let head = format!(
        "POST /api/check HTTP/1.1\r\n{JSON}Content-Length: {}",
        body.len()
    );
    let leaving = client.open(&format!("{head}\r\n\r\n{body}"));
    assert_eq!(client.checks.recv().unwrap().input, "endless");
    drop(leaving);
    assert_eq!(client.post(JSON, r#"{"input": "{a}"}"#).0, 200);
}

#[test]
fn other_sites_are_refused() {
    let out = tempfile::tempdir().unwrap();
    let client = start(out.path());
    for headers in [
        "",
        "Host: other.example\r\n",
        "Host: localhost.other.example:8000\r\n",
        "Host: localhost:1@other.example\r\n",
        "Host: localhost\r\nHost: other.example\r\n",
        "Host: localhost\r\nOrigin: http://other.example\r\n",
        "Host: localhost\r\nOrigin: null\r\n",
        "Host: localhost:8000\r\nOrigin: http://localhost:8001\r\n",
    ] {
        let page = client.send(&format!("GET / HTTP/1.1\r\n{headers}\r\n"));
        let headers = format!("{headers}Content-Type: application/json\r\n");
        let check = client.post(&headers, r#"{"input": ""}"#);
        assert_eq!((page.0, check.0), (403, 403), "{headers}");
    }
    assert!(client.checks.try_recv().is_err());
}

#[test]
fn a_bad_request_is_refused_with_its_own_status() {
    let out = tempfile::tempdir().unwrap();
    let client = start(out.path());
    let post = |headers| client.send(&format!("POST /api/check HTTP/1.1\r\n{JSON}{headers}\r\n"));
    assert_eq!(post("Content-Length: 4000000000\r\n").0, 413);
    assert_eq!(post("Transfer-Encoding: chunked\r\n").0, 411);
    assert_eq!(post("Content-Length: -1\r\n").0, 411);
    assert_eq!(post(&format!("Cookie: {}\r\n", "a".repeat(1 << 17))).0, 431);
    assert_eq!(client.post(JSON, &" ".repeat(3 << 20)).0, 413);
    assert_eq!(client.post(JSON, "{a}").0, 400);
    assert_eq!(client.post("Host: localhost\r\n", "{}").0, 415);
    assert_eq!(client.get("/api/check").0, 405);
    assert_eq!(client.send("\0\r\n\r\n").0, 400);
    assert!(client.checks.try_recv().is_err());
}

#[test]
fn stalled_clients_hold_up_nobody() {
    let out = tempfile::tempdir().unwrap();
    let client = start(out.path());
    let half_a_body = format!("POST /api/check HTTP/1.1\r\n{JSON}Content-Length: 9999\r\n\r\n{{");
    let stalls = ["", "GET / HT", &half_a_body].repeat(8);
    let stalled: Vec<_> = stalls.iter().map(|start| client.open(start)).collect();
    assert_eq!(client.get("/").0, 200);
    assert_eq!(client.post(JSON, r#"{"input": "{a}"}"#).0, 200);
    for stream in stalled {
        stream.set_nonblocking(true).unwrap();
        assert!(stream.peek(&mut [0]).is_err(), "served before the others");
    }
}

#[test]
fn a_taken_port_or_a_file_for_a_folder_is_named() {
    let out = tempfile::tempdir().unwrap();
    let port = start(out.path()).port;
    let error = Server::bind(out.path(), port).err().unwrap().to_string();
    assert!(error.contains(&format!("port {port}")), "{error}");
    let file = tempfile::NamedTempFile::new().unwrap();
    let error = Server::bind(file.path(), 0).err().unwrap().to_string();
    assert!(error.ends_with("is not a folder"), "{error}");
}
