//! An HTTP server that executes with graphql-js 17 and then goes wrong on purpose, for the tests of
//! the execute suite and of its transport.
//!
//! Usage: `faulty_executor FAULT PORT`

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;
use std::{env, process, thread};

use anyhow::{Context, Result, bail};
use gqlconform_adapters::engine::{Case, Engine, StdioEngine};
use gqlconform_adapters::suite::SuiteName;
use gqlconform_adapters::witness::Witness;
use serde_json::{Value, json};

struct Server {
    fault: String,
    engine: StdioEngine,
}

fn main() -> Result<()> {
    let [_, fault, port] = &env::args().collect::<Vec<_>>()[..] else {
        bail!("usage: faulty_executor FAULT PORT");
    };
    if fault == "exits" {
        bail!("no database");
    }
    thread::spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(0);
    });
    let mut server = Server {
        fault: fault.clone(),
        engine: StdioEngine::new(Witness::locate()?.engine_command("graphql-js-17")),
    };
    for connection in TcpListener::bind(format!("{}:{port}", env::var("HOST")?))?.incoming() {
        // It ends in an error when the client hangs up.
        let _ = server.converse(&connection?);
    }
    Ok(())
}

impl Server {
    fn converse(&mut self, mut connection: &TcpStream) -> Result<()> {
        let mut reader = BufReader::new(connection);
        loop {
            let lines = (&mut reader).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let length = head
                .iter()
                .find_map(|it| it.strip_prefix("content-length: "));
            let mut body = vec![0; length.unwrap_or("0").parse()?];
            reader.read_exact(&mut body)?;
            let (status, body) = match head.first().context("no request")?.as_str() {
                "GET /health HTTP/1.1" => self.health(),
                "POST /execute HTTP/1.1" => self.execute(&body)?,
                _ => (404, String::new()),
            };
            let head = format!("HTTP/1.1 {status} -\r\ncontent-length: {}", body.len());
            connection.write_all(format!("{head}\r\n\r\n{body}").as_bytes())?;
        }
    }

    fn health(&mut self) -> (u16, String) {
        let hello =
            json!({"protocol": 1, "name": "faulty", "version": "1.2.3", "suites": ["execute"]});
        match self.fault.as_str() {
            "unhealthy" => (503, String::new()),
            "terse" => (200, "ok".into()),
            _ => (200, hello.to_string()),
        }
    }

    fn execute(&mut self, body: &[u8]) -> Result<(u16, String)> {
        let id = serde_json::from_slice::<Value>(body)?["id"].take();
        let mut case: Case = serde_json::from_slice(body)?;
        match (self.fault.as_str(), case.operation.contains("slow")) {
            ("stalls", true) => thread::sleep(Duration::from_secs(60)),
            ("dies", true) => {
                eprintln!("error: gave up");
                process::exit(3);
            }
            ("breaks", true) => return Ok((500, "oops".into())),
            ("hangs-up", true) => bail!("hung up"),
            ("includes-what-it-skips", _) => {
                case.operation = case.operation.replace("@skip(if:true)", "");
            }
            ("reads-strings-as-numbers", _) => {
                case.variables = case.variables.map(|it| it.replace(r#""1""#, "1"));
            }
            ("loses-defaults", _) => case.schema = case.schema.replace("Int=1", "Int"),
            _ => {}
        }
        let answer = (self.engine).ask_in(SuiteName::Execute, &case, Duration::from_secs(60));
        let response = answer.response.map(|it| self.spoiled(&it)).transpose()?;
        let stage = answer.stage;
        let line = json!({"id": id, "status": answer.status, "stage": stage, "message": answer.message, "response": response});
        Ok((200, line.to_string()))
    }

    fn spoiled(&self, response: &str) -> Result<String> {
        let mut sorted: Value = serde_json::from_str(response)?;
        let (_, data) = response.split_once(r#""data":"#).context("no data")?;
        Ok(match (self.fault.as_str(), sorted["errors"].take()) {
            ("sorts-keys", Value::Null) => json!({"data": sorted["data"]}).to_string(),
            ("drops-paths", _) => response.replace(r#""path":"#, r#""at":"#),
            ("drops-errors", _) => format!(r#"{{"data":{data}"#),
            // Neither of these is a fault.
            ("differs-as-allowed", Value::Array(mut errors)) => {
                errors.reverse();
                format!(r#"{{"errors":{},"data":{data}"#, Value::from(errors))
            }
            ("differs-as-allowed", _) => response.replace(":0.5", ":5e-1"),
            _ => response.to_owned(),
        })
    }
}
