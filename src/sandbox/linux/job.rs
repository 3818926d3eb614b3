//! One command or server and all that it starts: watched until it ends, answers or passes a limit.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

use super::cell::{Cell, MOST_THREADS};
use super::gate::{Gate, Wish};
use super::meter::Meter;
use super::scratch::Scratch;
use super::spawn::Spawned;
use super::streams::{Line, Reply, Streams};
use super::tree::{self, Pid, Stat};
use crate::sandbox::capture::Capture;
use crate::sandbox::stopwatch::{PERIOD, Stopwatch};
use crate::sandbox::unix::{self, Reaped};
use crate::sandbox::{Area, Bounds, Command, End, Exit, Limit, MOST_PROCESSES, Result, Trying};

/// Output that trickles in is left in its pipe this long, so that each line does not wake us. An exit or a
/// reply still does at once.
const DOZE: Duration = Duration::from_millis(5);
/// In one run, one after another.
const MOST_FORKS: usize = 2000;
const ANY_CHILD: Pid = -1;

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
    Knock,
    GateClosed,
    Reply,
    RoomToSend,
    ChildEnded,
}

/// Dropping it ends every process below the helper.
pub struct Job {
    first: Spawned,
    area: Area,
    streams: Streams,
    /// Only a server has one, and only while it is fit to serve.
    line: Option<Line>,
    ready: bool,
    /// How the first process ended.
    ended: Option<End>,
    meter: Meter,
    /// At the last reading.
    processes: Vec<Pid>,
    /// False while it is known to be one process, which spares searching for others.
    may_have_forked: bool,
    /// Processes and threads let through the gate since the last reading.
    admitted: (usize, usize),
    forks: usize,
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
        Ok(Self {
            processes: vec![first.pid],
            may_have_forked: first.gate.is_none(),
            first,
            area: command.area,
            streams,
            line,
            ready: false,
            ended: None,
            meter: Meter::default(),
            admitted: (0, 1),
            forks: 0,
        })
    }

    pub fn is_serving(&self) -> bool {
        self.line.is_some()
    }

    pub fn request(&mut self, line: &str, stdin: &[u8]) -> io::Result<()> {
        self.streams.collect(&mut Capture::new(0));
        self.streams.set_input(stdin)?;
        self.meter.restart(self.first.pid, &self.processes);
        self.forks = 0;
        self.line.as_mut().map_or(Ok(()), |server| server.say(line))
    }

    pub fn watch(&mut self, scratch: &Scratch, bounds: &Bounds, post: Post) -> io::Result<Exit> {
        let mut capture = Capture::new(bounds.output_bytes);
        let mut end = self.wait(scratch, bounds, post, &mut capture)?;
        if self.is_serving() && !matches!(end, End::OverLimit(_)) && self.ended.is_none() {
            self.end_all_but_server();
        } else {
            self.end_all();
        }
        self.meter.read(&self.processes, bounds.memory_bytes);
        self.streams.collect(&mut capture);

        // Compared again, so that the verdict does not hang on when we last looked.
        if !matches!(end, End::OverLimit(_)) {
            let too_large = (end == End::Signalled(libc::SIGXFSZ)).then_some(Limit::Disk);
            end = too_large.or_else(|| self.passed(scratch, bounds, &capture)).map_or(end, End::OverLimit);
        }
        // A server that grows a little with each request is retired before that adds up.
        let bloated = self.meter.server_bytes() > bounds.memory_bytes.saturating_mul(2).max(1 << 30);
        if matches!(end, End::OverLimit(_)) || bloated {
            self.end_all();
        } else if self.area == Area::Program && !self.is_serving() {
            scratch.program.make_runnable()?;
            scratch.temporary.empty()?;
        }
        let (stdout, stderr) = capture.finish();
        Ok(Exit { end, stdout, stderr, cpu: self.meter.cpu, peak_memory_bytes: self.meter.peak_bytes })
    }

    fn wait(
        &mut self,
        scratch: &Scratch,
        bounds: &Bounds,
        post: Post,
        capture: &mut Capture,
    ) -> io::Result<End> {
        let (start, mut stopwatch) = (Instant::now(), Stopwatch::default());
        let (mut next_reading, mut doze_until) = (start + PERIOD, start + DOZE);
        loop {
            let now = Instant::now();
            let dozing = now < doze_until;
            let until = if dozing { doze_until.min(next_reading) } else { next_reading };
            for event in self.events(post, dozing, until.saturating_duration_since(now))? {
                let end = match event {
                    Event::HungUp => return Err(io::Error::other("the grader has gone")),
                    Event::Output => {
                        if !self.streams.collect(capture) {
                            doze_until = Instant::now() + DOZE;
                        }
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
                self.take_reading(bounds);
                let is_waiting = || self.processes.iter().any(|pid| tree::is_waiting(*pid));
                stopwatch.advance(start.elapsed(), self.meter.cpu, is_waiting);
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
        sources.extend(self.first.gate.iter().map(|gate| (Event::Knock, gate.as_fd())));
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
            Event::Knock if !polled.revents().contains(PollFlags::IN) => {
                polled.revents().contains(PollFlags::HUP).then_some(Event::GateClosed)
            }
            event => Some(event),
        });
        Ok(events.flatten().collect())
    }

    fn handle(&mut self, event: Event, bounds: &Bounds, post: Post) -> io::Result<Option<End>> {
        match (event, &mut self.line) {
            (Event::Knock, _) => return Ok(self.answer_knock(bounds).map(End::OverLimit)),
            (Event::GateClosed, _) => self.first.gate = None,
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
                self.reap();
                return Ok(self.ended);
            }
            _ => {}
        }
        Ok(None)
    }

    fn answer_knock(&mut self, bounds: &Bounds) -> Option<Limit> {
        let knock = self.first.gate.as_ref().and_then(Gate::next)?;
        let allowed = match knock.wish {
            Wish::Process | Wish::Thread => {
                let forks = usize::from(knock.wish == Wish::Process);
                self.may_have_forked |= forks > 0;
                self.forks += forks;
                if self.is_crowded(forks, 1) {
                    self.take_reading(bounds);
                    if self.is_crowded(forks, 1) {
                        return Some(Limit::Processes);
                    }
                }
                self.admitted = (self.admitted.0 + forks, self.admitted.1 + 1);
                true
            }
            // The last chance to measure a process that the server, not the helper, will wait for.
            Wish::Exit => {
                self.meter.read_one(knock.caller);
                true
            }
            Wish::Signal(target) => {
                self.meter.read_one(knock.caller);
                self.may_signal(knock.caller, target)
            }
        };
        self.first.gate.as_ref()?.answer(&knock, allowed);
        None
    }

    fn may_signal(&self, caller: Pid, target: Pid) -> bool {
        match target {
            // Its own group, which lies inside its own session.
            0 => true,
            -1 | Pid::MIN => false,
            _ => {
                // A case cannot signal its parent when cold, so it cannot when warm.
                let is_server = |thread| tree::process_of(thread) == Some(self.first.pid);
                tree::holds(target.abs())
                    && !(self.is_serving() && is_server(target.abs()) && !is_server(caller))
            }
        }
    }

    fn is_crowded(&self, more_processes: usize, more_threads: usize) -> bool {
        self.processes.len() + self.admitted.0 + more_processes > MOST_PROCESSES
            || self.meter.threads + self.admitted.1 + more_threads > MOST_THREADS
            || self.forks > MOST_FORKS
    }

    fn find_processes(&mut self) {
        self.admitted = (0, 0);
        if self.may_have_forked {
            self.processes = tree::all();
        }
    }

    fn take_reading(&mut self, bounds: &Bounds) {
        self.find_processes();
        self.meter.read(&self.processes, bounds.memory_bytes);
    }

    fn passed(&self, scratch: &Scratch, bounds: &Bounds, capture: &Capture) -> Option<Limit> {
        let limits = [
            (Limit::Output, capture.is_over()),
            (Limit::Processes, self.is_crowded(0, 0)),
            (Limit::Memory, self.meter.peak_bytes > bounds.memory_bytes),
            (Limit::Disk, scratch.is_over(self.area, &self.processes)),
            (Limit::Cpu, self.meter.cpu > bounds.cpu),
        ];
        limits.into_iter().find_map(|(limit, passed)| passed.then_some(limit))
    }

    /// Waits for the children that have ended, and says whether any are left.
    fn reap(&mut self) -> bool {
        loop {
            match unix::reap(ANY_CHILD, false) {
                Reaped::NoneYet => return true,
                Reaped::NoneLeft => return false,
                child => self.note(child),
            }
        }
    }

    fn note(&mut self, reaped: Reaped) {
        if let Reaped::Child { pid, end, cpu, peak_bytes } = reaped {
            self.meter.add_reaped(pid, cpu, peak_bytes);
            if pid == self.first.pid {
                self.ended.get_or_insert(end);
            }
        }
    }

    fn end_all(&mut self) {
        while self.reap() {
            let processes = tree::all();
            processes.iter().copied().for_each(tree::kill);
            self.note(unix::reap(ANY_CHILD, !processes.is_empty()));
        }
        (self.line, self.processes, self.admitted) = (None, Vec::new(), (0, 0));
    }

    fn end_all_but_server(&mut self) {
        let server = self.first.pid;
        let is_stray = |pid: &Pid| *pid != server && Stat::of(*pid).is_some_and(|stat| !stat.is_dead());
        let mut was_clear = true;
        for _ in 0..1000 {
            self.find_processes();
            let strays: Vec<Pid> = self.processes.iter().copied().filter(is_stray).collect();
            // A process whose parent is dying can be missed, so after any stray we look twice.
            if strays.is_empty() && was_clear {
                return;
            }
            was_clear = strays.is_empty();
            strays.into_iter().for_each(tree::kill);
            std::thread::sleep(Duration::from_micros(200));
            self.reap();
            if self.ended.is_some() {
                break;
            }
        }
        self.end_all();
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.end_all();
    }
}
