//! The marking desk: the report with editing turned on, served to a browser on this computer.
//!
//! A student's page is the report's own, with a panel and the scripts in `assets/` added. The desk keeps no
//! marks of its own. It writes its marker's file, and reads the results folder again whenever that changes.

mod desk;
mod edit;
mod guard;
mod page;
mod queue;
mod routes;
mod server;
mod trial;
mod uploads;
mod view;

pub use desk::Desk;
pub use server::Server;
pub use trial::Trials;
