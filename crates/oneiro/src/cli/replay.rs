use std::io;
use std::path::Path;

use oneiro::{Replay, ReplayError};
use oneiro_server::about;

use crate::{Verdict, files, output};

pub(crate) fn replay(path: &Path) -> io::Result<Verdict> {
    let Replay { world, checks, is_finished, other_simulation } =
        match oneiro::replay(files::open(path)?) {
            Ok(replay) => replay,
            Err(ReplayError::Read(error)) => {
                return Err(about(format!("cannot read {}", path.display()))(error));
            }
            Err(error) => {
                return output::line(format_args!("failed: {error}")).map(|()| Verdict::Failed);
            }
        };
    let end = format!("tick {}, hash {}", world.tick(), world.store().digest().total());
    output::line(match other_simulation {
        Some(version) => format!(
            "cannot be verified: simulation version {version} made it, so it was played from its keyframes, to {end}"
        ),
        None => format!("verified: {}, to {end}", output::count(checks as usize, "check")),
    })?;
    if !is_finished {
        output::remark("warning: the recording stops before the end of its run");
    }
    Ok(Verdict::passed_if(other_simulation.is_none()))
}
