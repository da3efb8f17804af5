//! Oneiro through its public interfaces: the Rust API, the binary and the server's socket.

mod build;
mod cli;
mod diagnostics;
mod driving;
mod land;
mod language;
mod library;
mod limits;
mod meshes;
mod objects;
mod properties;
mod reference;
mod server;
mod stored;
mod support;
mod walking;
