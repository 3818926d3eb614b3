//! Sharing work out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use anyhow::{Context, Result};

/// Deeply nested source needs more than a thread's usual stack.
const WORKER_STACK: usize = 64 << 20;

/// Does `work` on each item, `jobs` at a time, each worker with its own `tools`. Stops at the first error.
pub fn in_parallel<I: Sync, W, T: Send>(
    items: &[I],
    jobs: usize,
    tools: impl Fn() -> W + Sync,
    work: impl Fn(&mut W, &I) -> Result<T> + Sync,
    mut on_done: impl FnMut(&T),
) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let (sender, done) = mpsc::channel();
        for _ in 0..jobs.min(items.len()) {
            let (sender, next, tools, work) = (sender.clone(), &next, &tools, &work);
            let worker = move || {
                let mut tools = tools();
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(item) = items.get(index) else { break };
                    if sender.send((index, work(&mut tools, item))).is_err() {
                        break;
                    }
                }
            };
            std::thread::Builder::new()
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
