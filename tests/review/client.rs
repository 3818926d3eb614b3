//! A desk that a test starts on the folder `out`, and bare requests to it.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::TestDir;

pub struct Desk {
    process: Child,
    /// The address and the port.
    pub host: String,
    pub secret: String,
}

impl Desk {
    pub fn start(dir: &TestDir) -> Self {
        let mut command = dir.command(["review", "out", "--marker", "m1", "--no-open"]);
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut address = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut address).unwrap();
        let mut parts = address.split('/').skip(2).map(String::from);
        Self { host: parts.next().unwrap_or_default(), secret: parts.next().unwrap_or_default(), process }
    }

    /// The status, and the whole response.
    pub fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        let rest = format!("Connection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(format!("{request} HTTP/1.1\r\n{headers}\r\n{rest}").as_bytes()).unwrap();
        let mut response = Vec::new();
        stream.take(4 << 20).read_to_end(&mut response).unwrap();
        let response = String::from_utf8_lossy(&response).into_owned();
        (response[9..12].parse().unwrap(), response)
    }

    pub fn get(&self, path: &str) -> (u16, String) {
        self.send(&format!("GET /{}/{path}", self.secret), &format!("Host: {}", self.host), "")
    }

    pub fn post(&self, path: &str, origin: Option<&str>, body: &serde_json::Value) -> (u16, String) {
        let origin = origin.map(|origin| format!("\r\nOrigin: {origin}")).unwrap_or_default();
        let headers = format!("Host: {}\r\nContent-Type: application/json{origin}", self.host);
        self.send(&format!("POST /{}/{path}", self.secret), &headers, &body.to_string())
    }

    /// Of the work on a student's page.
    pub fn version(&self, student: &str) -> String {
        let page = self.get(&format!("students/{student}.html")).1;
        page.split("\"version\":\"").nth(1).unwrap().split('"').next().unwrap().to_owned()
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
