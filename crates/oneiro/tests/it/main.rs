//! Oneiro through its public interfaces: the Rust API, the binary and the server's socket.

mod build;
mod cli;
mod corruption;
mod diagnostics;
mod driving;
mod error_index;
mod extremes;
mod furnishing;
mod land;
mod language;
mod limits;
mod meshes;
mod objects;
mod pictures;
mod planning;
mod properties;
mod reference;
mod rules;
mod server;
mod stored;
mod support;
mod usage_report;
mod walking;
