//! Sandboxes that are emptied and used again. Opening one costs as much as running five small cases.

use std::ops::{Deref, DerefMut};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Policy, Result, Sandbox};

/// The idle sandboxes, the oldest first. They are never more than were once in use together.
#[derive(Default, Clone)]
pub struct SandboxPool(Arc<Mutex<Vec<(Policy, Sandbox)>>>);

/// A sandbox that goes back to its pool when it is dropped, if it can be made as good as new.
pub struct PooledSandbox {
    /// `None` only while it is being dropped.
    entry: Option<(Policy, Sandbox)>,
    pool: Option<SandboxPool>,
}

impl PooledSandbox {
    /// A new one, which belongs to no pool.
    pub fn single_use(policy: Policy) -> Result<Self> {
        let sandbox = Sandbox::open(&policy)?;
        Ok(Self { entry: Some((policy, sandbox)), pool: None })
    }
}

impl SandboxPool {
    pub fn open(&self, policy: Policy) -> Result<PooledSandbox> {
        let sandbox = match self.take(&policy) {
            Some((its_policy, sandbox)) if its_policy == policy => sandbox,
            _ => Sandbox::open(&policy)?,
        };
        Ok(PooledSandbox { entry: Some((policy, sandbox)), pool: Some(self.clone()) })
    }

    /// One with this policy, or else the oldest, which is to make room.
    fn take(&self, policy: &Policy) -> Option<(Policy, Sandbox)> {
        let mut idle = self.idle();
        let place = idle.iter().position(|(its_policy, _)| its_policy == policy).unwrap_or(0);
        (place < idle.len()).then(|| idle.remove(place))
    }

    fn idle(&self) -> MutexGuard<'_, Vec<(Policy, Sandbox)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Deref for PooledSandbox {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.entry.as_ref().expect("it has not been dropped").1
    }
}

impl DerefMut for PooledSandbox {
    fn deref_mut(&mut self) -> &mut Sandbox {
        &mut self.entry.as_mut().expect("it has not been dropped").1
    }
}

impl Drop for PooledSandbox {
    fn drop(&mut self) {
        if let Some(pool) = self.pool.take()
            && self.renew()
        {
            pool.idle().extend(self.entry.take());
        }
    }
}
