//! One viewer's connection: notices and frames down, commands up.

use axum::extract::ws::{Message, WebSocket};
use oneiro_host::Order;
use oneiro_host::console::Request;
use oneiro_net::{FrameEncoder, Notice};
use oneiro_scene::Refusal;

use crate::game::Game;

pub(crate) async fn attend(mut socket: WebSocket, game: &Game) {
    // Each holds only its latest value, so a slow reader misses frames and queues nothing.
    let (mut problems, mut scenery, mut frames) =
        (game.problems.subscribe(), game.scenery.subscribe(), game.frames.subscribe());
    let mut status = game.status.subscribe();
    status.mark_changed();
    problems.mark_changed();
    scenery.mark_changed();
    frames.mark_changed();
    let mut encoder = FrameEncoder::default();

    loop {
        let outgoing = tokio::select! {
            biased;
            _ = problems.changed() => Some(notice(&Notice::Problems { reports: problems.borrow_and_update().clone() })),
            _ = scenery.changed() => {
                scenery.borrow_and_update().as_ref().map(|it| notice(&Notice::Scenery { revision: it.revision }))
            }
            _ = status.changed() => status.borrow_and_update().clone().map(|status| notice(&Notice::Status { status: status.into() })),
            _ = frames.changed() => {
                frames.borrow_and_update().as_ref().map(|(revision, frame)| encoder.encode(*revision, frame).into())
            }
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(line))) => obey(game, &line).err().map(refused),
                Some(Ok(_)) => None,
                Some(Err(_)) | None => break,
            },
        };
        if let Some(message) = outgoing
            && socket.send(message).await.is_err()
        {
            break;
        }
    }
    // Keys that were down will never be reported up, and nobody is left to end a pause.
    game.set_paused(false);
    game.save();
}

fn obey(game: &Game, line: &str) -> Result<(), Refusal> {
    if let "pause" | "resume" = line {
        game.set_paused(line == "pause");
        if line == "pause" {
            game.save();
        }
        return Ok(());
    }
    match line.parse()? {
        Request::Command(command) => game.submit(Order::Command(command)),
        Request::Restart => game.submit(Order::Restart),
        _ => Err(Refusal::new("forbidden", "that works only in the console of `oneiro run`")),
    }
}

fn refused(Refusal { code, message }: Refusal) -> Message {
    notice(&Notice::Refused { code: code.to_owned(), message })
}

fn notice(notice: &Notice) -> Message {
    serde_json::json!(notice).to_string().into()
}
