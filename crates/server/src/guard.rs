//! Keeps other web pages, and other users of this machine, away from the server.

use std::io;
use std::net::SocketAddr;

use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue};
use subtle::ConstantTimeEq;

#[derive(Clone)]
pub(crate) struct Guard {
    address: SocketAddr,
    /// The first segment of every path, new at each launch.
    pub(crate) token: String,
}

impl Guard {
    pub(crate) fn new(address: SocketAddr) -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self { address, token: format!("{:032x}", u128::from_le_bytes(bytes)) })
    }

    pub(crate) fn url(&self) -> String {
        format!("http://{}/{}/", self.address, self.token)
    }

    /// The reason to turn a request away, if there is one.
    pub(crate) fn objection(&self, path: &str, headers: &HeaderMap) -> Option<&'static str> {
        // A page whose own name resolves to loopback still sends that name.
        let Some(host) =
            headers.get(HOST).and_then(|host| host.to_str().ok()).filter(|host| self.is_own(host))
        else {
            return Some("This server answers only to its loopback address.");
        };
        let is_foreign = |origin: &HeaderValue| {
            origin.as_bytes().strip_prefix(b"http://") != Some(host.as_bytes())
        };
        if headers.get_all(ORIGIN).iter().any(is_foreign) {
            return Some("This server answers only to its own page.");
        }
        let token = path.split('/').nth(1).unwrap_or_default();
        let has_token = bool::from(token.as_bytes().ct_eq(self.token.as_bytes()));
        (!has_token)
            .then_some("Open the address that `oneiro play` printed. It changes at each launch.")
    }

    /// Any port will do, since a tunnel to this machine may use another.
    fn is_own(&self, host: &str) -> bool {
        host.parse::<Authority>().is_ok_and(|authority| {
            let name = authority.host();
            name == "localhost" || name.trim_matches(['[', ']']).parse() == Ok(self.address.ip())
        })
    }
}
