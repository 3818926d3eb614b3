//! Sharing work out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};
use std::thread::{Builder, Scope};

use anyhow::{Context, Result};

/// Deeply nested source needs more than a thread's usual stack.
const WORKER_STACK: usize = 64 << 20;

/// The workers that have nothing left to do, and so may share a slow program's cases.
#[derive(Default, Clone)]
pub struct IdleWorkers(Arc<AtomicUsize>);

impl IdleWorkers {
    pub fn new(count: usize) -> Self {
        Self(Arc::new(AtomicUsize::new(count)))
    }

    fn add_one(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    /// Has one of them do `work`. False if none is idle.
    pub fn try_spawn<'s>(&'s self, scope: &'s Scope<'s, '_>, work: impl FnOnce() + Send + 's) -> bool {
        if self.0.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |count| count.checked_sub(1)).is_err() {
            return false;
        }
        let worker = move || {
            work();
            self.add_one();
        };
        Builder::new().stack_size(WORKER_STACK).spawn_scoped(scope, worker).is_ok()
    }
}

/// Does `work` on each item, `jobs` at a time, each worker with its own `tools`. Stops at the first error.
pub fn in_parallel<I: Sync, W, T: Send>(
    items: &[I],
    jobs: usize,
    tools: impl Fn(IdleWorkers) -> W + Sync,
    work: impl Fn(&mut W, &I) -> Result<T> + Sync,
    mut on_done: impl FnMut(&T),
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let idle = IdleWorkers::new(jobs.saturating_sub(items.len()));
    std::thread::scope(|scope| {
        let (sender, done) = mpsc::channel();
        for _ in 0..jobs.min(items.len()) {
            let (sender, next, idle, tools, work) = (sender.clone(), &next, &idle, &tools, &work);
            let worker = move || {
                let mut tools = tools(idle.clone());
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(&mut tools, item))).is_err() {
                        break;
                    }
                }
                idle.add_one();
            };
            Builder::new()
                .stack_size(WORKER_STACK)
                .spawn_scoped(scope, worker)
                .context("cannot start a worker. Lower --jobs")?;
        }
        drop(sender);
        let mut results: Vec<Option<T>> = items.iter().map(|_| None).collect();
        for (index, result) in done {
            on_done(results[index].insert(result?));
        }
        Ok(results.into_iter().flatten().collect())
    })
}
