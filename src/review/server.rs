//! Listening, on the loopback address only.

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::middleware;

use super::desk::Desk;
use super::guard::{self, Guard};
use super::routes;
use super::trial::Trials;

pub struct Server {
    listener: TcpListener,
    socket: SocketAddr,
    guard: Guard,
}

impl Server {
    /// The port 0 is any free one.
    pub fn bind(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(|| {
            format!("cannot listen on port {port}. Choose another --port, or leave it out")
        })?;
        let socket = listener.local_addr()?;
        Ok(Self { listener, socket, guard: Guard::new(socket.port())? })
    }

    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.socket, self.guard.secret)
    }

    /// Serves until the process ends. Every change is on disk by the time that it is answered.
    pub fn run(self, desk: Desk, trials: Trials) -> Result<()> {
        let router = routes::router(&self.guard.secret, desk, trials);
        let router = router.layer(middleware::from_fn_with_state(Arc::new(self.guard), guard::check));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            Ok(axum::serve(listener, router).await?)
        })
    }
}
