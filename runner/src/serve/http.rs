//! One HTTP/1.1 exchange a connection, bounded in size and in time.

use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use http::{Response, StatusCode, header};

const MAX_HEAD: usize = 64 << 10;
/// For the whole request, so that a client gains nothing by sending a byte now and then.
const TIME_LIMIT: Duration = Duration::from_secs(10);

pub type Answer = Response<Vec<u8>>;
pub type Request<'a> = http::Request<Body<'a>>;

/// A request that gets no more than a status and a sentence.
pub struct Refusal(pub StatusCode, pub String);

impl Refusal {
    pub fn new(status: StatusCode, why: impl ToString) -> Self {
        Self(status, why.to_string())
    }
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        let status = match error.kind() {
            io::ErrorKind::TimedOut | io::ErrorKind::WouldBlock => StatusCode::REQUEST_TIMEOUT,
            _ => StatusCode::BAD_REQUEST,
        };
        Self::new(status, format!("the request did not arrive whole: {error}"))
    }
}

pub fn answer(content_type: &'static str, body: impl Into<Vec<u8>>) -> Answer {
    let mut answer = Response::new(body.into());
    let content_type = header::HeaderValue::from_static(content_type);
    answer
        .headers_mut()
        .insert(header::CONTENT_TYPE, content_type);
    answer
}

/// What follows a request's head. It is read only once the head has passed every guard.
pub struct Body<'a> {
    arrived: Vec<u8>,
    rest: Timed<'a>,
}

impl Body<'_> {
    pub fn read(&mut self, length: usize) -> io::Result<Vec<u8>> {
        let mut body = vec![0; length];
        let mut source = self.arrived.as_slice().chain(&mut self.rest);
        source.read_exact(&mut body)?;
        Ok(body)
    }

    /// Whether the client has closed the connection. What else it has sent is thrown away.
    pub fn has_client_left(&self) -> bool {
        let mut stream = self.rest.stream;
        let read = (stream.set_nonblocking(true)).and_then(|()| stream.read(&mut [0; 4096]));
        let _ = stream.set_nonblocking(false);
        read.map_or_else(|it| it.kind() != io::ErrorKind::WouldBlock, |it| it == 0)
    }
}

struct Timed<'a> {
    stream: &'a TcpStream,
    deadline: Instant,
}

impl<'a> Timed<'a> {
    fn new(stream: &'a TcpStream, limit: Duration) -> Self {
        let deadline = Instant::now() + limit;
        Self { stream, deadline }
    }
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.deadline.saturating_duration_since(Instant::now());
        if left.is_zero() {
            return Err(io::ErrorKind::TimedOut.into());
        }
        self.stream.set_read_timeout(Some(left))?;
        self.stream.read(buffer)
    }
}

pub fn exchange(stream: TcpStream, respond: impl FnOnce(Request) -> Result<Answer, Refusal>) {
    let request = read_head(Timed::new(&stream, TIME_LIMIT));
    let head_only = matches!(&request, Ok(request) if request.method() == http::Method::HEAD);
    let answer = match request {
        // Browsers open connections ahead of need, and would take a refusal for their next answer.
        Err(Refusal(StatusCode::REQUEST_TIMEOUT, _)) => return,
        request => request.and_then(respond),
    };
    let answer = answer.unwrap_or_else(|Refusal(status, why)| {
        let mut answer = self::answer("text/plain; charset=utf-8", why + "\n");
        *answer.status_mut() = status;
        answer
    });
    // A client that has gone needs no answer.
    let _ = send(&stream, &answer, head_only);
}

fn read_head(mut source: Timed) -> Result<Request, Refusal> {
    let malformed = |error: &dyn std::error::Error| {
        Refusal::new(StatusCode::BAD_REQUEST, format!("not HTTP: {error}"))
    };
    let mut buffer = vec![0; MAX_HEAD];
    let mut filled = 0;
    while filled < MAX_HEAD {
        match source.read(&mut buffer[filled..])? {
            0 => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
            count => filled += count,
        }
        let mut headers = [httparse::EMPTY_HEADER; 100];
        let mut head = httparse::Request::new(&mut headers);
        let parsed = head.parse(&buffer[..filled]);
        if let httparse::Status::Complete(length) = parsed.map_err(|error| malformed(&error))? {
            let mut request = http::Request::builder()
                .method(head.method.unwrap_or_default())
                .uri(head.path.unwrap_or_default());
            for header in head.headers {
                request = request.header(header.name, header.value);
            }
            let body = Body {
                arrived: buffer[length..filled].to_vec(),
                rest: source,
            };
            return request.body(body).map_err(|error| malformed(&error));
        }
    }
    Err(Refusal::new(
        StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
        "the headers are too long",
    ))
}

fn send(mut stream: &TcpStream, answer: &Answer, head_only: bool) -> io::Result<()> {
    let mut message = Vec::new();
    write!(message, "HTTP/1.1 {}\r\n", answer.status())?;
    for (name, value) in answer.headers() {
        write!(message, "{name}: {}\r\n", value.to_str().unwrap_or(""))?;
    }
    write!(
        message,
        "content-length: {}\r\n\
         connection: close\r\n\
         cache-control: no-store\r\n\
         x-content-type-options: nosniff\r\n\
         x-frame-options: DENY\r\n\
         cross-origin-resource-policy: same-origin\r\n\r\n",
        answer.body().len()
    )?;
    if !head_only {
        message.extend_from_slice(answer.body());
    }
    stream.set_write_timeout(Some(TIME_LIMIT))?;
    stream.write_all(&message)?;
    // Closing with unread bytes resets the connection, and the client would lose the answer.
    stream.shutdown(Shutdown::Write)?;
    let mut unread = Timed::new(stream, Duration::from_secs(2));
    io::copy(&mut unread, &mut io::sink()).map(drop)
}
