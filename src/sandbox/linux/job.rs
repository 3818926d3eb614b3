//! One command or server and all that it starts, watched until it ends, replies or exceeds a limit.
//!
//! `wait` polls the output pipes, the seccomp notifier, the server's replies and the exits of children, and
//! samples CPU time and memory every `PERIOD`. `watch` then ends what is left and checks the limits once
//! more.
//! So a program that uses too much memory and exits between two samples still gets `Limit::Memory`.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::confinement::Confinement;
use super::process_tree::ProcessTree;
use super::procfs;
use super::scratch::Scratch;
use super::streams::{Reply, ServerChannel, Streams};
use crate::sandbox::capture::Capture;
use crate::sandbox::stopwatch::{PERIOD, Stopwatch};
use crate::sandbox::{Area, Bounds, Command, End, Exit, Limit, Result, Trying};

/// The helper's own descriptors, which are polled along with the job's: the grader's socket and child exits.
#[derive(Clone, Copy)]
pub struct HelperEvents<'a> {
    pub grader: BorrowedFd<'a>,
    pub exits: BorrowedFd<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Event {
    HungUp,
    Output,
    Notification,
    NotifierClosed,
    Reply,
    RoomToSend,
    ChildEnded,
}

pub struct Job {
    tree: ProcessTree,
    area: Area,
    streams: Streams,
    /// Only a server has one, and it loses it by sending an invalid reply.
    channel: Option<ServerChannel>,
    ready: bool,
}

impl Job {
    pub fn start(
        confinement: &mut Confinement,
        command: &Command,
        bounds: &Bounds,
        stdin: &[u8],
        serves: bool,
    ) -> Result<Self> {
        let (mut streams, mut theirs) = Streams::open().trying("make a command's pipes")?;
        streams.set_input(stdin).trying("store a command's input")?;
        let mut channel = None;
        if serves {
            let (ours, fifos) = ServerChannel::open(&confinement.scratch).trying("open a server's pipes")?;
            channel = Some(ours);
            theirs.extend(fifos);
        }
        let first =
            confinement.start(command, bounds, &theirs.iter().map(AsFd::as_fd).collect::<Vec<_>>())?;
        Ok(Self { tree: ProcessTree::new(first, serves), area: command.area, streams, channel, ready: false })
    }

    pub fn is_serving(&self) -> bool {
        self.channel.is_some() && self.tree.ended.is_none()
    }

    pub fn request(&mut self, line: &str, stdin: &[u8]) -> io::Result<()> {
        self.streams.collect(&mut Capture::new(0));
        self.streams.set_input(stdin)?;
        self.tree.restart();
        self.channel.as_mut().map_or(Ok(()), |server| server.send_line(line))
    }

    pub fn watch(&mut self, scratch: &Scratch, bounds: &Bounds, helper: HelperEvents) -> io::Result<Exit> {
        let mut capture = Capture::new(bounds.output_bytes);
        let mut end = self.wait(scratch, bounds, helper, &mut capture)?;
        let keeps_server = match end {
            End::OverLimit(Limit::Cpu | Limit::Wall) => {
                self.end_late_forks(scratch, bounds, helper, &mut capture)?
            }
            End::OverLimit(_) => false,
            _ => self.is_serving(),
        };
        if keeps_server {
            self.tree.end_all_but_server();
        } else {
            self.tree.end_all();
        }
        self.tree.measure(bounds);
        self.streams.collect(&mut capture);

        // Compared again, so that the verdict does not depend on when the last sample was taken.
        let mut exceeded = None;
        if !matches!(end, End::OverLimit(_)) {
            let too_large = (end == End::Signalled(libc::SIGXFSZ)).then_some(Limit::Disk);
            exceeded = too_large.or_else(|| self.exceeded(scratch, bounds, &capture));
            end = exceeded.map_or(end, End::OverLimit);
        }
        // A server that grows a little with each request is retired before that adds up.
        let has_grown = self.tree.meter.server_bytes() > bounds.memory_bytes.saturating_mul(2).max(1 << 30);
        if exceeded.is_some() || has_grown {
            self.tree.end_all();
        }
        if self.area == Area::Program && !self.is_serving() && !matches!(end, End::OverLimit(_)) {
            scratch.program.make_runnable()?;
            scratch.temporary.empty()?;
        }
        let (stdout, stderr) = capture.finish();
        Ok(Exit { end, stdout, stderr, cpu: self.tree.meter.cpu })
    }

    /// A fork that ran out of time has done its server no harm, and a new server is slow to start. Ends the
    /// forks, and says whether the server then replied, as one that was only waiting for them does at once.
    fn end_late_forks(
        &mut self,
        scratch: &Scratch,
        bounds: &Bounds,
        helper: HelperEvents,
        capture: &mut Capture,
    ) -> io::Result<bool> {
        if !self.ready || self.tree.processes.len() < 2 {
            return Ok(false);
        }
        self.tree.end_all_but_server();
        let soon = Bounds { cpu: self.tree.meter.cpu + PERIOD * 2, wall: PERIOD * 2, ..*bounds };
        let end = self.wait(scratch, &soon, helper, capture)?;
        Ok(self.is_serving() && !matches!(end, End::OverLimit(_)))
    }

    fn wait(
        &mut self,
        scratch: &Scratch,
        bounds: &Bounds,
        helper: HelperEvents,
        capture: &mut Capture,
    ) -> io::Result<End> {
        let (start, mut stopwatch) = (Instant::now(), Stopwatch::default());
        let (mut next_sample, mut delay_until) = (start + PERIOD, start + self.streams.read_delay());
        loop {
            let now = Instant::now();
            let is_delaying = now < delay_until;
            let until = if is_delaying { delay_until.min(next_sample) } else { next_sample };
            for event in self.events(helper, is_delaying, until.saturating_duration_since(now))? {
                let end = match event {
                    Event::HungUp => return Err(io::Error::other("the grader has gone")),
                    Event::Output => {
                        self.streams.collect(capture);
                        delay_until = Instant::now() + self.streams.read_delay();
                        capture.is_over().then_some(End::OverLimit(Limit::Output))
                    }
                    event => self.handle(event, bounds, helper)?,
                };
                if let Some(end) = end {
                    return Ok(end);
                }
            }
            if Instant::now() >= next_sample {
                // First, so that a command that was held up by a full pipe is seen to want a core.
                self.streams.collect(capture);
                self.tree.sample(bounds);
                // A command that waits for our notifier or for room in a pipe looks asleep, but the delay
                // is ours.
                let is_waiting = || {
                    self.tree.processes.iter().any(|pid| procfs::is_waiting(*pid))
                        || self.events(helper, false, Duration::ZERO).is_ok_and(|events| !events.is_empty())
                };
                stopwatch.advance(start.elapsed(), self.tree.meter.cpu, is_waiting);
                let slept = (stopwatch.counted > bounds.wall).then_some(Limit::Wall);
                if let Some(limit) = self.exceeded(scratch, bounds, capture).or(slept) {
                    return Ok(End::OverLimit(limit));
                }
                // Sooner near the limit, so that a program which never stops is not let run past it.
                let cpu_left = bounds.cpu.saturating_sub(self.tree.meter.cpu);
                next_sample = Instant::now() + cpu_left.clamp(PERIOD / 10, PERIOD);
            }
        }
    }

    fn events(&self, helper: HelperEvents, is_delaying: bool, timeout: Duration) -> io::Result<Vec<Event>> {
        let mut sources = vec![(Event::HungUp, helper.grader)];
        sources.extend(self.streams.outputs().filter(|_| !is_delaying).map(|pipe| (Event::Output, pipe)));
        sources
            .extend(self.tree.first.notifier.iter().map(|notifier| (Event::Notification, notifier.as_fd())));
        if let Some(channel) = &self.channel {
            sources.push((Event::Reply, channel.replies.as_fd()));
            sources
                .extend((!channel.unsent.is_empty()).then(|| (Event::RoomToSend, channel.requests.as_fd())));
        }
        sources.push((Event::ChildEnded, helper.exits));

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
                polled.revents().contains(PollFlags::HUP).then_some(Event::NotifierClosed)
            }
            event => Some(event),
        });
        Ok(events.flatten().collect())
    }

    fn handle(&mut self, event: Event, bounds: &Bounds, helper: HelperEvents) -> io::Result<Option<End>> {
        match (event, &mut self.channel) {
            (Event::Notification, _) => return Ok(self.tree.handle_notification(bounds).map(End::OverLimit)),
            (Event::NotifierClosed, _) => self.tree.first.notifier = None,
            (Event::RoomToSend, Some(channel)) => channel.send_more()?,
            (Event::Reply, Some(channel)) => {
                let Some(reply) = channel.read_reply() else { return Ok(None) };
                return Ok(Some(match (std::mem::replace(&mut self.ready, true), reply) {
                    (false, Reply::Ready) => End::Exited(0),
                    (true, Reply::Ended(end)) => end,
                    _ => {
                        self.channel = None;
                        End::Signalled(libc::SIGKILL)
                    }
                }));
            }
            (Event::ChildEnded, _) => {
                // Only clears the notice; `reap` finds out who it was.
                let _ = rustix::io::read(helper.exits, &mut [0; 512]);
                self.tree.reap();
                return Ok(self.tree.ended);
            }
            _ => {}
        }
        Ok(None)
    }

    fn exceeded(&self, scratch: &Scratch, bounds: &Bounds, capture: &Capture) -> Option<Limit> {
        let limits = [
            (Limit::Output, capture.is_over()),
            (Limit::Processes, self.tree.is_over_process_limit(0, 0)),
            (Limit::Memory, self.tree.meter.peak_bytes > bounds.memory_bytes),
            (Limit::Disk, scratch.is_over(self.area, &self.tree.processes)),
            (Limit::Cpu, self.tree.meter.cpu > bounds.cpu),
        ];
        limits.into_iter().find_map(|(limit, exceeded)| exceeded.then_some(limit))
    }
}
