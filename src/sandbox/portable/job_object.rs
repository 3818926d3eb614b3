//! A command's processes as a Windows job object, which none of them can leave.
#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::Child;
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{self as status, HANDLE, INVALID_HANDLE_VALUE, WAIT_TIMEOUT};
use windows_sys::Win32::System::Diagnostics::ToolHelp::*;
use windows_sys::Win32::System::JobObjects::*;
use windows_sys::Win32::System::Threading::*;

use super::Usage;
pub use crate::sandbox::stopwatch::PERIOD;
use crate::sandbox::{Bounds, Command, End, MAX_PROCESSES};

/// The job's own memory limit lies this far past ours, so that we see ours passed before an allocation fails.
const SPARE_BYTES: u64 = 1 << 30;
/// Windows does not say who is waiting for a core. We assume it of a program that ran this recently.
const RECENTLY: Duration = Duration::from_secs(1);

/// None is needed: the job's processes end when our handle to it closes, however we die.
pub struct Watchdog;

pub fn become_helper_if_asked() {}

impl Watchdog {
    pub fn start(_: &Path) -> io::Result<Self> {
        Ok(Self)
    }
}

pub struct ProcessTree {
    job: OwnedHandle,
    first: Child,
    last_worked: Instant,
}

impl ProcessTree {
    pub fn start(
        mut process: std::process::Command,
        _: &Command,
        bounds: &Bounds,
        _file_bytes: u64,
        _: &mut Watchdog,
    ) -> io::Result<Self> {
        let job = make_job(bounds)?;
        // Suspended, so that it starts nothing before it is in the job.
        let mut first = process.creation_flags(CREATE_SUSPENDED | CREATE_NO_WINDOW).spawn()?;
        // SAFETY: both handles are open.
        let joined = checked(unsafe { AssignProcessToJobObject(job.as_raw_handle(), first.as_raw_handle()) });
        if let Err(error) = joined.and_then(|()| resume(first.id())) {
            return first.kill().and(Err(error));
        }
        Ok(Self { job, first, last_worked: Instant::now() })
    }

    pub fn ends_within(&mut self, time: Duration) -> bool {
        // SAFETY: the handle is open.
        unsafe { WaitForSingleObject(self.first.as_raw_handle(), time.as_millis() as u32) != WAIT_TIMEOUT }
    }

    pub fn measure(&mut self, usage: &mut Usage) {
        let accounting: JOBOBJECT_BASIC_ACCOUNTING_INFORMATION =
            self.ask(JobObjectBasicAccountingInformation);
        let memory: JOBOBJECT_EXTENDED_LIMIT_INFORMATION = self.ask(JobObjectExtendedLimitInformation);
        let cpu = Duration::from_nanos((accounting.TotalUserTime + accounting.TotalKernelTime) as u64 * 100);
        if cpu > usage.cpu {
            (usage.cpu, self.last_worked) = (cpu, Instant::now());
        }
        usage.peak_bytes = memory.PeakJobMemoryUsed as u64;
        usage.processes = accounting.ActiveProcesses as usize;
        usage.waiting = self.last_worked.elapsed() < RECENTLY;
    }

    /// All zeros if Windows will not say.
    fn ask<T: Default>(&self, class: JOBOBJECTINFOCLASS) -> T {
        let (job, mut answer) = (self.job.as_raw_handle(), T::default());
        // SAFETY: it writes at most the size given, and both kinds of `T` are plain numbers.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut answer).cast(), size_of::<T>() as u32, null_mut())
        };
        answer
    }

    pub fn finish(mut self, usage: &mut Usage, _: &mut Watchdog) -> io::Result<End> {
        // SAFETY: the handle is open.
        checked(unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) })?;
        let code = self.first.wait()?.code().unwrap_or(1);
        // The others die a moment later, and hold their files until then.
        for _ in 0..2000 {
            self.measure(usage);
            if usage.processes == 0 {
                break;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        Ok(end_of(code))
    }
}

fn make_job(bounds: &Bounds) -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null, and the handle is new.
    let job = unsafe { owned(CreateJobObjectW(null(), null())) }?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION {
        JobMemoryLimit: bounds.memory_bytes.saturating_add(SPARE_BYTES).try_into().unwrap_or(usize::MAX),
        ..Default::default()
    };
    let basic = &mut limits.BasicLimitInformation;
    basic.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
        | JOB_OBJECT_LIMIT_JOB_MEMORY
        | JOB_OBJECT_LIMIT_JOB_TIME
        | JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
    basic.PerJobUserTimeLimit = (bounds.cpu.saturating_mul(2).as_nanos() / 100 + 10_000_000) as i64;
    basic.ActiveProcessLimit = 2 * MAX_PROCESSES as u32;
    let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);
    // SAFETY: the pointer and size describe `limits`, which is what this class takes.
    checked(unsafe {
        SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size)
    })?;
    Ok(job)
}

/// The standard library does not hand over the new process's thread, so it is looked up.
fn resume(process: u32) -> io::Result<()> {
    let mut entry = THREADENTRY32 { dwSize: size_of::<THREADENTRY32>() as u32, ..Default::default() };
    // SAFETY: each handle is new, and open while it is used; `entry` states its own size.
    unsafe {
        let threads = owned(CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0))?;
        checked(Thread32First(threads.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != process {
            checked(Thread32Next(threads.as_raw_handle(), &mut entry))?;
        }
        let thread = owned(OpenThread(THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        checked((ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}

/// A crash as the signal that Linux would have sent.
fn end_of(code: i32) -> End {
    End::Signalled(match code {
        status::STATUS_ILLEGAL_INSTRUCTION | status::STATUS_PRIVILEGED_INSTRUCTION => 4,
        status::STATUS_BREAKPOINT => 5,
        // The first is also how `abort` ends a program.
        status::STATUS_STACK_BUFFER_OVERRUN
        | status::STATUS_HEAP_CORRUPTION
        | status::STATUS_FATAL_APP_EXIT => 6,
        status::STATUS_INTEGER_DIVIDE_BY_ZERO | status::STATUS_INTEGER_OVERFLOW => 8,
        status::STATUS_ACCESS_VIOLATION
        | status::STATUS_STACK_OVERFLOW
        | status::STATUS_GUARD_PAGE_VIOLATION => 11,
        // Any other status of failure, such as an exception that nothing caught.
        _ if (code as u32) >> 16 == 0xC000 || (code as u32) >> 24 == 0xE0 => 6,
        _ => return End::Exited(code),
    })
}

fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// # Safety
/// `handle` has just been returned by the call that made it.
unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    checked((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is valid, and nothing else owns it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
