//! Any bytes give a scene or errors, never both, and every diagnostic can be shown.

#![no_main]

use libfuzzer_sys::fuzz_target;
use oneiro_compiler::{Modules, Source, compile};

/// Lets an input import the bundled town's modules.
struct Town;

impl Modules for Town {
    fn load(&mut self, id: &str) -> Result<Source, String> {
        let path = format!("{}/../worlds/town/{id}.dream", env!("CARGO_MANIFEST_DIR"));
        std::fs::read(path).map(|bytes| Source::decode(id, &bytes)).map_err(|why| why.to_string())
    }
}

fuzz_target!(|bytes: &[u8]| {
    let compiled = compile(Source::decode("input", bytes), &mut Town);
    assert_eq!(compiled.scene.is_none(), compiled.diagnostics.iter().any(|it| it.is_error()));
    for diagnostic in &compiled.diagnostics {
        assert!(diagnostic.report(&compiled.sources).place.line > 0);
        assert!(!diagnostic.render(&compiled.sources).is_empty());
    }
});
