//! One command or server and all that it starts: watched until it ends, answers or passes a limit.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::cell::Cell;
use super::family::Family;
use super::scratch::Scratch;
use super::streams::{Line, Reply, Streams};
use super::tree;
use crate::sandbox::capture::Capture;
use crate::sandbox::stopwatch::{PERIOD, Stopwatch};
use crate::sandbox::{Area, Bounds, Command, End, Exit, Limit, Result, Trying};

/// What the helper must hear besides the job.
#[derive(Clone, Copy)]
pub struct Post<'a> {
    pub grader: BorrowedFd<'a>,
    pub exits: BorrowedFd<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Event {
    HungUp,
    Output,
    Notification,
    GateClosed,
    Reply,
    RoomToSend,
    ChildEnded,
}

pub struct Job {
    family: Family,
    area: Area,
    streams: Streams,
    /// Only a server has one, and only while it is fit to serve.
    line: Option<Line>,
    ready: bool,
}

impl Job {
    pub fn start(
        cell: &mut Cell,
        command: &Command,
        bounds: &Bounds,
        stdin: &[u8],
        serves: bool,
    ) -> Result<Self> {
        let (mut streams, mut theirs) = Streams::open().trying("make a command's pipes")?;
        streams.set_input(stdin).trying("store a command's input")?;
        let mut line = None;
        if serves {
            let (ours, fifos) = Line::open(&cell.scratch).trying("open a server's pipes")?;
            line = Some(ours);
            theirs.extend(fifos);
        }
        let first = cell.start(command, bounds, &theirs.iter().map(AsFd::as_fd).collect::<Vec<_>>())?;
        Ok(Self { family: Family::new(first, serves), area: command.area, streams, line, ready: false })
    }

    pub fn is_serving(&self) -> bool {
        self.line.is_some() && self.family.ended.is_none()
    }

    pub fn request(&mut self, line: &str, stdin: &[u8]) -> io::Result<()> {
        self.streams.collect(&mut Capture::new(0));
        self.streams.set_input(stdin)?;
        self.family.restart();
        self.line.as_mut().map_or(Ok(()), |server| server.send_line(line))
    }

    pub fn watch(&mut self, scratch: &Scratch, bounds: &Bounds, post: Post) -> io::Result<Exit> {
        let mut capture = Capture::new(bounds.output_bytes);
        let mut end = self.wait(scratch, bounds, post, &mut capture)?;
        if self.is_serving() && !matches!(end, End::OverLimit(_)) {
            self.family.end_all_but_server();
        } else {
            self.family.end_all();
        }
        self.family.measure(bounds);
        self.streams.collect(&mut capture);

        // Compared again, so that the verdict does not hang on when we last looked.
        if !matches!(end, End::OverLimit(_)) {
            let too_large = (end == End::Signalled(libc::SIGXFSZ)).then_some(Limit::Disk);
            end = too_large.or_else(|| self.passed(scratch, bounds, &capture)).map_or(end, End::OverLimit);
        }
        // A server that grows a little with each request is retired before that adds up.
        let bloated = self.family.meter.server_bytes() > bounds.memory_bytes.saturating_mul(2).max(1 << 30);
        if matches!(end, End::OverLimit(_)) || bloated {
            self.family.end_all();
        } else if self.area == Area::Program && !self.is_serving() {
            scratch.program.make_runnable()?;
            scratch.temporary.empty()?;
        }
        let (stdout, stderr) = capture.finish();
        Ok(Exit {
            end,
            stdout,
            stderr,
            cpu: self.family.meter.cpu,
            peak_memory_bytes: self.family.meter.peak_bytes,
        })
    }

    fn wait(
        &mut self,
        scratch: &Scratch,
        bounds: &Bounds,
        post: Post,
        capture: &mut Capture,
    ) -> io::Result<End> {
        let (start, mut stopwatch) = (Instant::now(), Stopwatch::default());
        let (mut next_reading, mut doze_until) = (start + PERIOD, start + self.streams.doze());
        loop {
            let now = Instant::now();
            let dozing = now < doze_until;
            let until = if dozing { doze_until.min(next_reading) } else { next_reading };
            for event in self.events(post, dozing, until.saturating_duration_since(now))? {
                let end = match event {
                    Event::HungUp => return Err(io::Error::other("the grader has gone")),
                    Event::Output => {
                        self.streams.collect(capture);
                        doze_until = Instant::now() + self.streams.doze();
                        capture.is_over().then_some(End::OverLimit(Limit::Output))
                    }
                    event => self.handle(event, bounds, post)?,
                };
                if let Some(end) = end {
                    return Ok(end);
                }
            }
            if Instant::now() >= next_reading {
                // First, so that a command that was held up by a full pipe is seen to want a core.
                self.streams.collect(capture);
                self.family.take_reading(bounds);
                // One that waits at the gate or at a full pipe looks asleep, but it is we who lack a core.
                let is_waiting = || {
                    self.family.processes.iter().any(|pid| tree::is_waiting(*pid))
                        || self.events(post, false, Duration::ZERO).is_ok_and(|events| !events.is_empty())
                };
                stopwatch.advance(start.elapsed(), self.family.meter.cpu, is_waiting);
                let slept = (stopwatch.counted > bounds.wall).then_some(Limit::Wall);
                if let Some(limit) = self.passed(scratch, bounds, capture).or(slept) {
                    return Ok(End::OverLimit(limit));
                }
                next_reading = Instant::now() + PERIOD;
            }
        }
    }

    fn events(&self, post: Post, dozing: bool, timeout: Duration) -> io::Result<Vec<Event>> {
        let mut sources = vec![(Event::HungUp, post.grader)];
        sources.extend(self.streams.outputs().filter(|_| !dozing).map(|pipe| (Event::Output, pipe)));
        sources.extend(
            self.family.first.notifier.iter().map(|notifier| (Event::Notification, notifier.as_fd())),
        );
        if let Some(line) = &self.line {
            sources.push((Event::Reply, line.replies.as_fd()));
            sources.extend((!line.unsent.is_empty()).then(|| (Event::RoomToSend, line.requests.as_fd())));
        }
        sources.push((Event::ChildEnded, post.exits));

        let wanted = |event| if event == Event::RoomToSend { PollFlags::OUT } else { PollFlags::IN };
        let mut polled: Vec<_> =
            sources.iter().map(|(event, source)| PollFd::new(source, wanted(*event))).collect();
        match poll(&mut polled, Some(&Timespec { tv_sec: 0, tv_nsec: timeout.subsec_nanos().into() })) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let fired = sources.iter().zip(&polled).filter(|(_, polled)| !polled.revents().is_empty());
        let events = fired.map(|(&(event, _), polled)| match event {
            Event::Notification if !polled.revents().contains(PollFlags::IN) => {
                polled.revents().contains(PollFlags::HUP).then_some(Event::GateClosed)
            }
            event => Some(event),
        });
        Ok(events.flatten().collect())
    }

    fn handle(&mut self, event: Event, bounds: &Bounds, post: Post) -> io::Result<Option<End>> {
        match (event, &mut self.line) {
            (Event::Notification, _) => return Ok(self.family.answer_knock(bounds).map(End::OverLimit)),
            (Event::GateClosed, _) => self.family.first.notifier = None,
            (Event::RoomToSend, Some(line)) => line.send_more()?,
            (Event::Reply, Some(line)) => {
                let Some(reply) = line.listen() else { return Ok(None) };
                return Ok(Some(match (std::mem::replace(&mut self.ready, true), reply) {
                    (false, Reply::Ready) => End::Exited(0),
                    (true, Reply::Ended(end)) => end,
                    _ => {
                        self.line = None;
                        End::Signalled(libc::SIGKILL)
                    }
                }));
            }
            (Event::ChildEnded, _) => {
                // Only clears the notice; `reap` finds out who it was.
                let _ = rustix::io::read(post.exits, &mut [0; 512]);
                self.family.reap();
                return Ok(self.family.ended);
            }
            _ => {}
        }
        Ok(None)
    }

    fn passed(&self, scratch: &Scratch, bounds: &Bounds, capture: &Capture) -> Option<Limit> {
        let limits = [
            (Limit::Output, capture.is_over()),
            (Limit::Processes, self.family.is_crowded(0, 0)),
            (Limit::Memory, self.family.meter.peak_bytes > bounds.memory_bytes),
            (Limit::Disk, scratch.is_over(self.area, &self.family.processes)),
            (Limit::Cpu, self.family.meter.cpu > bounds.cpu),
        ];
        limits.into_iter().find_map(|(limit, passed)| passed.then_some(limit))
    }
}
