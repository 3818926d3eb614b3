//! The helper's ends of a command's descriptors.

use std::fs::File;
use std::io::{self, Seek};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::time::Duration;

use rustix::fs::{self, MemfdFlags, Mode, OFlags};
use rustix::io::Errno;
use rustix::pipe::{PipeFlags, pipe_with};

use super::scratch::{REPLIES, REQUESTS, Scratch};
use crate::sandbox::End;
use crate::sandbox::capture::{Capture, Stream};

const PIPE_BYTES: usize = 64 << 10;
const MAX_REPLY_BYTES: usize = 64;

pub struct Streams {
    input: File,
    /// The command's own descriptor 0, whose position we share.
    reader: File,
    /// Those that are still open.
    outputs: Vec<(Stream, OwnedFd)>,
    buffer: Vec<u8>,
    /// Bytes read by the last `collect`, and since the input was set.
    collected: (usize, usize),
}

impl Streams {
    /// Also returns the command's descriptors 0, 1 and 2.
    pub fn open() -> io::Result<(Self, Vec<OwnedFd>)> {
        let input = File::from(fs::memfd_create(c"input", MemfdFlags::CLOEXEC)?);
        fs::fchmod(&input, Mode::RUSR)?;
        let reader = File::open(format!("/proc/self/fd/{}", input.as_raw_fd()))?;
        let (mut outputs, mut theirs) = (Vec::new(), vec![reader.try_clone()?.into()]);
        for stream in [Stream::Out, Stream::Err] {
            let (read, write) = pipe_with(PipeFlags::CLOEXEC)?;
            fs::fcntl_setfl(&read, OFlags::NONBLOCK)?;
            outputs.push((stream, read));
            theirs.push(write);
        }
        Ok((
            Self { input, reader, outputs, buffer: Vec::with_capacity(PIPE_BYTES), collected: (0, 0) },
            theirs,
        ))
    }

    pub fn set_input(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.collected = (0, 0);
        self.input.write_all_at(bytes, 0)?;
        self.input.set_len(bytes.len() as u64)?;
        self.reader.rewind()
    }

    pub fn outputs(&self) -> impl Iterator<Item = BorrowedFd<'_>> {
        self.outputs.iter().map(|(_, pipe)| pipe.as_fd())
    }

    /// How long output may be left in its pipe, so that each line does not wake us and yet the pipe does not
    /// fill. An exit or a reply still wakes us at once.
    pub fn read_delay(&self) -> Duration {
        match self.collected {
            (last, _) if last >= PIPE_BYTES / 2 => Duration::ZERO,
            (_, all) if all >= PIPE_BYTES / 2 => Duration::from_micros(250),
            _ => Duration::from_millis(2),
        }
    }

    /// Takes what is in the pipes now.
    pub fn collect(&mut self, capture: &mut Capture) {
        let mut total = 0;
        self.outputs.retain(|(stream, pipe)| {
            // A command may enlarge its pipe to a megabyte.
            for _ in 0..=(1 << 20) / PIPE_BYTES {
                self.buffer.clear();
                let Ok(count) = rustix::io::read(pipe, rustix::buffer::spare_capacity(&mut self.buffer))
                else {
                    break;
                };
                capture.add(*stream, &self.buffer);
                total += count;
                if count < PIPE_BYTES {
                    return count > 0;
                }
            }
            true
        });
        self.collected = (total, self.collected.1 + total);
    }
}

/// A server's two FIFOs. A student's code can write to both, so nothing read here is trusted.
pub struct ServerChannel {
    pub requests: OwnedFd,
    pub replies: OwnedFd,
    pub unsent: Vec<u8>,
    received: Vec<u8>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Reply {
    Ready,
    Ended(End),
    Invalid,
}

impl ServerChannel {
    /// Also returns the server's descriptors 3 and 4.
    pub fn open(scratch: &Scratch) -> io::Result<(Self, [OwnedFd; 2])> {
        let open = |name, flags| fs::openat(&scratch.top, name, flags | OFlags::CLOEXEC, Mode::empty());
        // Open both ways, so that no opening blocks and the server may close and reopen its own.
        let ours = OFlags::RDWR | OFlags::NONBLOCK;
        let (requests, replies) = (open(REQUESTS, ours)?, open(REPLIES, ours)?);
        let theirs = [open(REQUESTS, OFlags::RDONLY)?, open(REPLIES, OFlags::WRONLY)?];
        Ok((Self { requests, replies, unsent: Vec::new(), received: Vec::new() }, theirs))
    }

    pub fn send_line(&mut self, line: &str) -> io::Result<()> {
        // Discard whatever is already there: it is no reply to this request.
        for _ in 0..256 {
            if rustix::io::read(&self.replies, &mut [0; 4096]).is_err() {
                break;
            }
        }
        self.received.clear();
        self.unsent = format!("{}\n", line.trim_end_matches('\n')).into_bytes();
        self.send_more()
    }

    pub fn send_more(&mut self) -> io::Result<()> {
        match rustix::io::write(&self.requests, &self.unsent) {
            Err(Errno::AGAIN) => {}
            sent => drop(self.unsent.drain(..sent?)),
        }
        Ok(())
    }

    /// `None` until a line is complete.
    pub fn read_reply(&mut self) -> Option<Reply> {
        let mut bytes = [0; MAX_REPLY_BYTES];
        let count = rustix::io::read(&self.replies, &mut bytes).ok()?;
        self.received.extend_from_slice(&bytes[..count]);
        match String::from_utf8_lossy(&self.received).split_once('\n') {
            Some((line, _)) => Some(Reply::read(line).unwrap_or(Reply::Invalid)),
            None => (self.received.len() >= MAX_REPLY_BYTES).then_some(Reply::Invalid),
        }
    }
}

impl Reply {
    fn read(line: &str) -> Option<Self> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["ready"] => Some(Self::Ready),
            // A process's status has eight bits.
            ["exit", code] => Some(Self::Ended(End::Exited((code.parse::<i64>().ok()? & 0xFF) as i32))),
            ["signal", number] => number
                .parse()
                .ok()
                .filter(|number| (1..=64).contains(number))
                .map(End::Signalled)
                .map(Self::Ended),
            _ => None,
        }
    }
}
