//! The app's server as a program sees it. `app/tests` has what a person sees.

use std::io::{BufRead, BufReader, Read};
use std::net::TcpStream;
use std::process::Child;
use std::time::Duration;

use serde_json::json;

use crate::*;

struct Server {
    child: Child,
    host: String,
    token: String,
}

impl Server {
    fn start(folder: &Folder) -> Server {
        let mut child =
            folder.command(&["serve", "--no-browser", "--nodes", "3000"]).spawn().unwrap();
        let address = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let parts: Vec<&str> = address.split('/').collect();
        Server { child, host: parts[2].to_owned(), token: parts[3].to_owned() }
    }

    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        write!(
            stream,
            "{head}\r\nConnection: close\r\nContent-Type: application/json\r\n\r\n{body}"
        )
        .unwrap();
        stream
    }

    fn raw(&self, head: &str, body: &str) -> (u16, Value) {
        let mut answer = String::new();
        self.send(head, body).read_to_string(&mut answer).unwrap();
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        (head[9..12].parse().unwrap(), serde_json::from_str(body).unwrap_or_else(|_| body.into()))
    }

    fn head(&self, method: &str, path: &str, length: usize) -> String {
        format!(
            "{method} /{}/api/{path} HTTP/1.1\r\nHost: {}\r\nContent-Length: {length}",
            self.token, self.host
        )
    }

    fn post(&self, path: &str, body: impl ToString) -> (u16, Value) {
        self.raw(&self.head("POST", path, body.to_string().len()), &body.to_string())
    }

    #[track_caller]
    fn get(&self, path: &str) -> Value {
        let (status, value) = self.raw(&self.head("GET", path, 0), "");
        assert_eq!(status, 200, "{value}");
        value
    }

    fn await_reviews(&self) {
        while self.get("status")["waiting"] != 0 {
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

/// Ann misses a fork, in a position that differs by where the pawns stand.
fn missed_fork(number: usize) -> String {
    let ranks = ["7P", "6P1", "5P2", "1P6", "P7"];
    let fen = format!(
        "r3k3/pp4pp/8/3N4/8/{}/{}/R3K3 w - - 0 1",
        ranks[number % 5],
        ranks[number / 5 % 5]
    );
    format!("[White \"Ann\"]\n[Black \"Rival {number}\"]\n[FEN \"{fen}\"]\n\n1. Nf4 Kd7 0-1\n\n")
}

#[test]
fn only_its_own_address_and_its_own_pages_are_served() {
    let folder = Folder::with(&[("secret.js", "secret")]);
    let server = Server::start(&folder);
    let Server { host, token, .. } = &server;
    let status =
        |path: &str, headers: &str| server.raw(&format!("GET {path} HTTP/1.1\r\n{headers}"), "").0;
    let (own, path) = (format!("Host: {host}"), format!("/{token}/api/status"));
    assert!(host.starts_with("127.0.0.1:") && *token != Server::start(&folder).token);
    assert_eq!(status(&path, &format!("{own}\r\nOrigin: http://{host}")), 200);
    for (path, headers) in [
        ("/", own.clone()),
        ("/api/status", own.clone()),
        (&format!("/{}/api/status", "0".repeat(token.len())), own.clone()),
        (&path, "Host: other.example".to_owned()),
        (&path, format!("{own}\r\nOrigin: http://other.example")),
        (&path, format!("{own}\r\nOrigin: null")),
    ] {
        assert_eq!(status(path, &headers), 403, "{path} {headers}");
    }
    assert_eq!(
        ["app.js", "secret.js", "../secret.js"].map(|it| status(&format!("/{token}/{it}"), &own)),
        [200, 404, 404]
    );
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let folder = Folder::with(&[]);
    let server = Server::start(&folder);
    for (path, body, status, words) in [
        ("explain", json!({ "moves": ["e4", "e4"] }), 400, "not a legal move for Black"),
        ("explain", json!({ "seconds": 1e9 }), 400, "to 10"),
        ("explain", json!({ "moves": vec!["e4"; 3000] }), 400, "2000 plies"),
        ("explain", json!({ "moves": 7 }), 422, "expected a sequence"),
        ("reply", json!({ "elo": 5 }), 400, "800 to 2800"),
        ("pgn", json!({ "nodes": [{ "parent": 0, "move": "e4" }] }), 400, "before its parent"),
        ("fetch", json!({ "site": "lichess", "name": "a/../b" }), 400, "is not a name"),
        ("worksheet?motif=(exit)", json!({}), 400, "there is no motif"),
        ("exercise/9/grade", json!({ "grade": "good" }), 404, "no exercise 9"),
    ] {
        let (own, answer) = server.post(path, body);
        assert_eq!(own, status, "{answer}");
        assert_has(answer["error"].as_str().unwrap(), words);
    }
    assert_eq!(server.raw(&server.head("POST", "explain", 5 << 20), "").0, 413);
    assert_eq!(server.get("games?search=%27%3B%20drop%25")["total"], 0);
}

#[test]
fn twenty_kills_lose_nothing_that_was_confirmed() {
    let folder = Folder::with(&[]);
    let (mut games, mut reviewed, mut graded) = (0, 0, 0);
    Server::start(&folder).post("me", json!({ "names": ["Ann"] }));
    for round in 0..=20 {
        let server = Server::start(&folder);
        let (status, set) = (server.get("status"), server.get("exercise"));
        let count = |value: &Value| value.as_u64().unwrap();
        let own = server.get("games?search=rival")["total"].clone();
        assert!(
            own == games
                && count(&status["reviewed"]) >= reviewed
                && set["deck"]["later"] == graded,
            "{status} {set}"
        );
        if round == 20 {
            server.await_reviews();
            assert_eq!(server.get("insights")["missed"][0]["count"], 20);
            return assert!(graded > 0);
        }
        assert_eq!(server.post("import", missed_fork(round)).1["added"], 1);
        games += 1;
        if round % 4 == 0 {
            server.await_reviews();
        }
        reviewed = count(&server.get("status")["reviewed"]);
        if let Some(id) = set["exercise"]["id"].as_u64() {
            assert_eq!(
                server.post(&format!("exercise/{id}/grade"), json!({ "grade": "good" })).0,
                200
            );
            graded += 1;
        }
        // The kill comes at another moment of this import each time.
        let others: String =
            (0..600).map(|it| format!("[White \"W {round} {it}\"]\n\n1. e4 e5 *\n\n")).collect();
        let _unanswered = server.send(&server.head("POST", "import", others.len()), &others);
        std::thread::sleep(Duration::from_millis(5 * round as u64));
    }
}

#[test]
fn a_second_process_adds_to_the_library_that_is_being_served() {
    let folder = Folder::with(&[("g.pgn", &(missed_fork(0) + &missed_fork(1)))]);
    let server = Server::start(&folder);
    folder.succeed("import g.pgn");
    server.await_reviews();
    assert_has(&folder.succeed("insights").stdout, "Ann: games 2, reviewed 2");
    assert_eq!(server.get("export").as_str().unwrap(), folder.succeed("export").stdout);
}

#[test]
fn an_exercise_takes_any_equal_move_and_says_why_another_fails() {
    let game = "[White \"Ann\"]\n[FEN \"6k1/5ppp/8/8/8/7q/5P2/RR4K1 w - - 0 1\"]\n\n1. Rb3 *";
    let folder = Folder::with(&[("g.pgn", game)]);
    folder.succeed("import g.pgn --me Ann");
    let server = Server::start(&folder);
    server.await_reviews();
    let path = format!("exercise/{}/attempt", server.get("exercise")["exercise"]["id"]);
    let tried = |name| server.post(&path, json!({ "move": name })).1;
    assert_eq!(["Ra8", "Rb8", "Rb3"].map(|it| tried(it)["isRight"] == true), [true, true, false]);
    let spans = tried("Ra3")["card"]["spans"].clone();
    let text: String =
        spans.as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap()).collect();
    assert!(text.contains("Qxa3") && !text.contains("b8"), "{text}");
}
