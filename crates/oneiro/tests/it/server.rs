//! `oneiro play`, as a browser sees it. The viewer itself is tested in `web/tests`.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};
use tungstenite::{Message, WebSocket};

use crate::cli::Folder;
use crate::commerce;
use crate::support::*;

struct Server {
    folder: Folder,
    process: Child,
    host: String,
    token: String,
}

impl Server {
    fn start(main: &str) -> Self {
        Self::start_in(Folder::new(main))
    }

    fn start_in(folder: Folder) -> Self {
        let mut process = folder
            .command("play main.dream --no-open --save progress.json")
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<_> = url.split('/').collect();
        Self { folder, process, host: parts[2].to_owned(), token: parts[3].to_owned() }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    /// The status of a request with these headers.
    fn status(&self, path: &str, headers: &str) -> u16 {
        let (mut stream, mut start) = (self.connect(), [0; 12]);
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\n\r\n")
            .and_then(|()| stream.read_exact(&mut start))
            .unwrap();
        str::from_utf8(&start[9..]).unwrap().parse().unwrap()
    }

    fn viewer(&self) -> Viewer {
        Viewer(
            tungstenite::client(
                format!("ws://{}/{}/socket", self.host, self.token),
                self.connect(),
            )
            .unwrap()
            .0,
        )
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

struct Viewer(WebSocket<TcpStream>);

/// A frame's revision, speed and number of poses.
type Frame = (u32, f32, usize);

impl Viewer {
    fn send(&mut self, line: &str) {
        self.0.send(line.into()).unwrap();
    }

    /// The first of the coming messages that `pick` wants.
    fn next<T>(&mut self, pick: impl Fn(Message) -> Option<T>) -> T {
        let read = |_| match self.0.read() {
            // A read with a timeout is not restarted after a signal.
            Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::Interrupted => None,
            message => pick(message.unwrap()),
        };
        (0..3600).find_map(read).expect("it never came")
    }

    fn notice(&mut self, kind: &str) -> Value {
        self.next(|message| {
            serde_json::from_slice::<Value>(&message.into_data())
                .ok()
                .filter(|notice| notice["type"] == kind)
        })
    }

    fn frame(&mut self, is_wanted: impl Fn(Frame) -> bool) -> Frame {
        self.next(|message| {
            let Message::Binary(bytes) = message else { return None };
            let words = bytes.as_chunks().0;
            Some((
                u32::from_le_bytes(words[0]),
                f32::from_le_bytes(words[4]),
                (words.len() - 5) / 10,
            ))
            .filter(|&it| is_wanted(it))
        })
    }
}

#[test]
fn only_the_servers_own_page_gets_in() {
    let server = Server::start(&with_world(""));
    let (home, host) = (format!("/{}/", server.token), format!("Host: {}", server.host));
    let upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==";
    let socket = |origin: &str| {
        server.status(&format!("{home}socket"), &format!("{host}\r\nOrigin: {origin}\r\n{upgrade}"))
    };

    assert_eq!(
        [server.status(&home, &host), server.status(&format!("{home}scenery"), &host)],
        [200, 200]
    );
    assert_eq!(socket(&format!("http://{}", server.host)), 101);
    assert_eq!(["http://pages.example", "http://127.0.0.1:1", "null"].map(socket), [403; 3]);
    assert_eq!(server.status(&home, "Host: pages.example"), 403);
    assert_eq!(
        ["/", "/scenery", &format!("/{}/", "0".repeat(32))].map(|path| server.status(path, &host)),
        [403; 3]
    );
    assert_eq!(server.status(&format!("{home}../Cargo.toml"), &host), 404);
    assert_ne!(server.token, Server::start(&with_world("")).token);
}

#[test]
fn only_a_world_has_a_map() {
    let status_of_map = |source: &str| {
        let server = Server::start(source);
        server.viewer().notice("scenery");
        server.status(&format!("/{}/map", server.token), &format!("Host: {}", server.host))
    };
    assert_eq!(status_of_map(&with_world("")), 200);
    assert_eq!(status_of_map(&with_object(CUBE)), 404);
}

#[test]
fn frames_hold_only_what_moved_and_a_closed_socket_lets_go_of_its_keys() {
    let server = Server::start(&with_world(""));
    let mut viewer = server.viewer();
    assert_eq!([viewer.frame(|_| true), viewer.frame(|_| true)], [(1, 0.0, 2), (1, 0.0, 0)]);
    viewer.send("input throttle=1");
    assert_eq!(viewer.frame(|(_, speed, _)| speed > 20.0).2, 2);
    drop(viewer);
    server.viewer().frame(|(_, speed, _)| speed == 0.0);
}

#[test]
fn a_socket_can_only_play() {
    let server = Server::start(&with_world(""));
    let mut viewer = server.viewer();
    for line in ["teleport player 9 9", "save stolen", "step 1000"] {
        viewer.send(line);
        assert_eq!(viewer.notice("refused")["code"], "forbidden");
    }
}

#[test]
fn saving_any_module_reloads_and_an_error_leaves_the_last_good_world_running() {
    let server = Server::start(&with_world("include y(module=yard);"));
    let mut viewer = server.viewer();
    assert!(viewer.notice("problems")["reports"][0].as_str().unwrap().contains("no `yard.dream`"));

    server.folder.write("yard.dream", &with_object(CUBE));
    assert_eq!(viewer.notice("scenery")["revision"], 1);
    viewer.frame(|_| true);

    server.folder.write("yard.dream", "oops");
    while viewer.notice("problems")["reports"][0].is_null() {}
    assert_eq!(viewer.frame(|_| true).0, 1);

    server.folder.write("yard.dream", &with_object(&CUBE.replace("box", "cone")));
    assert_eq!(viewer.frame(|(revision, ..)| revision != 1), (2, 0.0, 2));
}

#[test]
fn a_paused_world_stands_still_refuses_actions_and_can_start_over() {
    let server = Server::start(&with_world(""));
    let mut viewer = server.viewer();
    viewer.send("act exit");
    viewer.send("pause");
    while viewer.notice("status")["status"]["paused"] != true {}
    viewer.send("act board");
    assert_eq!(viewer.notice("refused")["code"], "paused");
    viewer.send("restart");
    assert_eq!(viewer.notice("status")["status"]["activity"], "driving");
    let tick = |message| {
        if let Message::Binary(bytes) = message { Some(bytes[4..8].to_vec()) } else { None }
    };
    assert_eq!(viewer.next(tick), [0; 4]);
    viewer.send("resume");
    while viewer.next(tick) == [0; 4] {}
}

/// A server that finds this file where it keeps its progress.
fn resumed(main: &str, progress: &[u8]) -> Server {
    let folder = Folder::new(main);
    fs::write(folder.0.path().join("progress.json"), progress).unwrap();
    Server::start_in(folder)
}

#[test]
fn play_goes_on_from_its_own_save_even_in_an_edited_world() {
    let server = Server::start(&with_world(""));
    let mut viewer = server.viewer();
    viewer.send("act exit");
    viewer.send("pause");
    let has_left_car = |save: &Vec<u8>| !String::from_utf8_lossy(save).contains("riding");
    let saves = (0..3000).map(|_| {
        thread::sleep(Duration::from_millis(10));
        fs::read(server.folder.0.path().join("progress.json"))
    });
    let save = saves.flatten().find(has_left_car).unwrap();
    let next = resumed(&with_world("place shed(object=block, at=[900,900]);"), &save);
    assert_eq!(next.viewer().notice("status")["status"]["activity"], "walking");
}

#[test]
fn a_save_that_cannot_be_read_is_set_aside_and_not_lost() {
    let server = resumed(&with_world(""), b"from a later release");
    assert_eq!(server.viewer().notice("status")["status"]["activity"], "driving");
    assert_eq!(
        fs::read(server.folder.0.path().join("progress.unread-1.json")).unwrap(),
        b"from a later release"
    );
}

#[test]
fn the_viewer_is_sent_each_choice_with_its_refusal_and_can_fetch_the_chart() {
    let near_the_bakery =
        with_world(&commerce::source(&[])).replace("spawn=[500,500]", "spawn=[1100,520]");
    let server = Server::start(&near_the_bakery);
    let mut viewer = server.viewer();
    let mut status_where = |line: &str, pointer: &str, wanted: Value| {
        viewer.send(line);
        let mut statuses = (0..40).map(|_| viewer.notice("status")["status"].take());
        statuses.find(|status| status.pointer(pointer) == Some(&wanted)).unwrap()
    };
    let buns = "/wallet/pages/shop/0/rows/0/choices";
    let afar = status_where("act recover", "/wallet/credits", 20.into());
    assert_eq!(afar.pointer(buns).unwrap()[0]["command"], "act goto bakery");
    status_where("act exit", "/activity", "walking".into());
    let there =
        status_where("act goto bakery", &format!("{buns}/1/refusal"), "the bag has no Bun".into());
    assert_eq!(
        there.pointer(buns).unwrap()[0],
        json!({ "label": "Buy", "command": "act buy bakery bun", "refusal": null })
    );
    status_where("act work bake", "/occupation/doing", "at work: Bake".into());

    let (mut stream, mut reply) = (server.connect(), String::new());
    write!(stream, "GET /{}/chart HTTP/1.0\r\nHost: {}\r\n\r\n", server.token, server.host)
        .unwrap();
    stream.read_to_string(&mut reply).unwrap();
    let chart: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    assert_eq!(
        (&chart["money"][2]["label"], &chart["money"][2]["values"][0]),
        (&json!("Bakery"), &json!(100.0))
    );
    assert_eq!(
        (&chart["stock"][0]["label"], &chart["stock"][0]["values"][0]),
        (&json!("Flour"), &json!(18.0))
    );
}
