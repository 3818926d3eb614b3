//! The messages between the grader and its helper. No student's process holds either end.

use std::ffi::OsString;
use std::io::{self, IoSlice, IoSliceMut, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::path::PathBuf;
use std::time::Duration;

use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::SandboxLevel;
use crate::sandbox::{Bounds, Command, End, Policy, Result, level};

/// The first message. Paths travel as `OsString`, since they need not be UTF-8.
#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub level: SandboxLevel,
    pub readable: Vec<OsString>,
    pub hidden: Vec<OsString>,
    pub disk_bytes: u64,
    pub home: Option<OsString>,
    pub temporary: OsString,
    pub landlock_ceiling: u32,
}

impl Setup {
    pub fn new(policy: &Policy) -> Result<Self> {
        let plain = |paths: &[PathBuf]| paths.iter().map(OsString::from).collect();
        Ok(Self {
            level: policy.level,
            readable: plain(&policy.readable),
            hidden: plain(&policy.hidden),
            disk_bytes: policy.disk_bytes,
            home: std::env::home_dir().map(OsString::from),
            temporary: std::env::temp_dir().into(),
            landlock_ceiling: level::landlock_ceiling()?,
        })
    }
}

#[derive(Serialize, Deserialize)]
pub enum Instruction {
    /// Followed by standard input.
    Execute(Execute),
    /// Ends every process and empties every folder, for another submission.
    Renew,
}

#[derive(Serialize, Deserialize)]
pub enum Execute {
    Run(Command, Bounds),
    Serve(Command, Bounds),
    Request(String, Bounds),
}

#[derive(Serialize, Deserialize)]
pub enum Response {
    /// Followed by the descriptors of the two areas.
    Opened {
        top: String,
    },
    /// Followed by standard output and standard error.
    Ended {
        end: End,
        cpu: Duration,
        serving: bool,
    },
    Renewed,
    Failed(String),
}

/// A message is three lengths, then that much JSON and two byte strings.
pub struct Connection(UnixStream);

impl Connection {
    pub fn new(stream: UnixStream) -> Self {
        Self(stream)
    }

    pub fn send(&mut self, message: &impl Serialize, bytes: [&[u8]; 2]) -> io::Result<()> {
        let json = serde_json::to_vec(message)?;
        let parts = [&json, bytes[0], bytes[1]];
        let lengths = parts.map(|part| (part.len() as u64).to_ne_bytes());
        self.0.write_all(&[lengths.as_flattened(), parts[0], parts[1], parts[2]].concat())
    }

    pub fn receive<T: DeserializeOwned>(&mut self) -> io::Result<(T, [Vec<u8>; 2])> {
        let mut lengths = [[0; 8]; 3];
        self.0.read_exact(lengths.as_flattened_mut())?;
        let [mut json, mut first, mut second] = lengths.map(|length| vec![0; usize::from_ne_bytes(length)]);
        for part in [&mut json, &mut first, &mut second] {
            self.0.read_exact(part)?;
        }
        Ok((serde_json::from_slice(&json)?, [first, second]))
    }

    pub fn send_descriptors(&mut self, descriptors: [BorrowedFd; 2]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
        let mut extra = SendAncillaryBuffer::new(&mut space);
        extra.push(SendAncillaryMessage::ScmRights(&descriptors));
        rustix::net::sendmsg(&self.0, &[IoSlice::new(&[0])], &mut extra, SendFlags::NOSIGNAL)?;
        Ok(())
    }

    pub fn receive_descriptors(&mut self) -> io::Result<[OwnedFd; 2]> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
        let mut extra = RecvAncillaryBuffer::new(&mut space);
        rustix::io::retry_on_intr(|| {
            rustix::net::recvmsg(
                &self.0,
                &mut [IoSliceMut::new(&mut [0])],
                &mut extra,
                RecvFlags::CMSG_CLOEXEC,
            )
        })?;
        let descriptors: Vec<OwnedFd> = match extra.drain().next() {
            Some(RecvAncillaryMessage::ScmRights(descriptors)) => descriptors.collect(),
            _ => Vec::new(),
        };
        descriptors.try_into().map_err(|_| io::Error::other("too many files are open"))
    }

    pub fn hang_up(&self) {
        // It fails only if the other end has gone already.
        let _ = self.0.shutdown(std::net::Shutdown::Both);
    }
}

impl AsFd for Connection {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.as_fd()
    }
}
