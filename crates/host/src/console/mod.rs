//! The console: one command a line, one reply for each.

mod request;

use std::io;

use oneiro_compiler::Compiled;
use oneiro_kernel::Component;
use oneiro_scene::Refusal;
use oneiro_scene::components::{Model, Program, component_specs};
use oneiro_sim::World;
use oneiro_syntax::{closest, one_of};
pub use request::{Request, USAGE};
use serde_json::{Value, json};

use crate::session::accepted;
use crate::{Order, Principal, Save, Session};

/// The console's way to the outside.
pub trait Files {
    fn read(&mut self, path: &str) -> io::Result<String>;
    /// Replaces a file whole, or leaves it as it was.
    fn write(&mut self, path: &str, text: &str) -> io::Result<()>;
    /// Compiles the world's files as they are now.
    fn compile(&mut self) -> io::Result<Compiled>;
}

/// What came of one line.
pub struct Answer {
    /// The reply is a JSON object.
    pub reply: Result<Value, Refusal>,
    /// The line began with `try`, so a refusal is no failure.
    pub was_tried: bool,
}

impl Answer {
    pub fn is_failure(&self) -> bool {
        self.reply.is_err() && !self.was_tried
    }

    pub fn to_json(&self) -> Value {
        let body = self.reply.clone().unwrap_or_else(|refusal| json!(refusal));
        let fields = body
            .as_object()
            .into_iter()
            .flatten()
            .map(|(name, value)| (name.as_str(), value.clone()));
        [("ok", self.reply.is_ok().into())].into_iter().chain(fields).collect()
    }
}

/// Runs one line for the owner. A blank line or a comment has no answer.
pub fn run_line(session: &mut Session, files: &mut dyn Files, line: &str) -> Option<Answer> {
    let line = line.trim();
    if line.is_empty() || line.starts_with('#') {
        return None;
    }
    let tried = line.strip_prefix("try").filter(|rest| rest.starts_with(char::is_whitespace));
    let reply = tried.unwrap_or(line).parse().and_then(|request| answer(session, files, request));
    Some(Answer { reply, was_tried: tried.is_some() })
}

fn answer(
    session: &mut Session,
    files: &mut dyn Files,
    request: Request,
) -> Result<Value, Refusal> {
    let io_refusal = |error: io::Error| Refusal::new("io", error.to_string());
    let world = session.world();
    match request {
        Request::Hash => {
            return Ok(json!({ "tick": world.tick(), "hash": world.store().digest().total() }));
        }
        Request::List(component) => return list(world, component.as_deref()),
        Request::Get(id) => return get(world, &id),
        Request::Actions => {
            return Ok(
                json!({ "actions": world.actions().iter().map(ToString::to_string).collect::<Vec<_>>() }),
            );
        }
        Request::Ledger => return Ok(json!(world.ledger())),
        Request::Why(id) => return Ok(json!(world.why(&id)?)),
        Request::Help => {
            return Ok(USAGE.iter().map(|usage| (usage.form, usage.summary)).collect());
        }
        Request::Step(ticks) => session.step(ticks),
        Request::Command(command) => {
            _ = session.submit(Principal::Owner, Order::Command(command))?
        }
        Request::Restart => _ = session.submit(Principal::Owner, Order::Restart)?,
        Request::Save(path) => files.write(&path, &session.save().to_json()).map_err(io_refusal)?,
        Request::Load(path) => {
            let save = Save::from_json(&files.read(&path).map_err(io_refusal)?)?;
            session.submit(Principal::Owner, Order::Load(save.into()))?;
        }
        Request::Reload => {
            let compiled = files.compile().map_err(io_refusal)?;
            let sources = accepted(compiled)?.1;
            let applied = session.submit(Principal::Owner, Order::Reload(sources))?;
            return Ok(json!({ "tick": session.world().tick(), "lost": applied.lost }));
        }
    }
    Ok(json!({ "tick": session.world().tick() }))
}

fn list(world: &World, component: Option<&str>) -> Result<Value, Refusal> {
    let (store, component) = (world.store(), component.unwrap_or(Model::NAME));
    let entities = store.entities_with(component).ok_or_else(|| {
        let names: Vec<_> = component_specs().iter().map(|spec| spec.name).collect();
        unknown("component", component, &names)
    })?;
    Ok(json!({ "ids": entities.iter().map(|&entity| store.id(entity)).collect::<Vec<_>>() }))
}

fn get(world: &World, id: &str) -> Result<Value, Refusal> {
    let (store, entity) = (world.store(), world.entity(id)?);
    let mut reply = json!({ "id": id, "position": world.transform(entity).position, "velocity": world.velocity(entity) });
    if let Some(is_broken) = world.is_broken(entity) {
        reply["broken"] = is_broken.into();
    }
    if let Some(program) = store.get::<Program>(entity) {
        reply["state"] = program.state.as_str().into();
    }
    reply["components"] = store.components(entity).into();
    Ok(reply)
}

fn unknown(kind: &str, written: &str, known: &[&str]) -> Refusal {
    let hint = match closest(written, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("expected {}", one_of(known.iter().copied())),
    };
    Refusal::new("unknown", format!("there is no {kind} `{written}`; {hint}"))
}
