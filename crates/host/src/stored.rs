//! What every stored file begins with.

use oneiro_sim::SIMULATION_VERSION;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A kind of stored file, at the newest version of its format.
#[derive(Clone, Copy)]
pub(crate) struct Format {
    pub(crate) name: &'static str,
    pub(crate) version: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    version: u32,
    pub(crate) simulation: u32,
}

impl Format {
    pub(crate) fn header(self) -> Header {
        Header {
            format: self.name.to_owned(),
            version: self.version,
            simulation: SIMULATION_VERSION,
        }
    }

    /// Looks at the header first, so that the wrong kind of file is not mistaken for a damaged one.
    pub(crate) fn read<T: DeserializeOwned>(self, json: &str) -> Result<T, String> {
        let Self { name, version } = self;
        let first_value = serde_json::Deserializer::from_str(json).into_iter::<Header>().next();
        let header = first_value
            .ok_or("it is empty")?
            .map_err(|error| format!("it is not a whole `{name}` file: {error}"))?;
        if header.format != name {
            return Err(format!("it is an `{}` file, not an `{name}`", header.format));
        }
        if header.version != version {
            return Err(format!(
                "it has version {} of its format, and this Oneiro reads version {version}",
                header.version
            ));
        }
        serde_json::from_str(json).map_err(|error| format!("it is damaged: {error}"))
    }
}
