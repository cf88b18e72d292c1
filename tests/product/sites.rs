//! Fetching games, from stand-ins for Lichess and Chess.com on loopback.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use serde_json::json;

use crate::*;

/// The paths that have been asked for.
type Log = Arc<Mutex<Vec<String>>>;

/// `answer` gets a path and how many requests came before, and gives a status and a body.
fn stand_in(answer: impl Fn(&str, usize) -> (u16, String) + Send + 'static) -> (String, Log) {
    let (listener, log) = (TcpListener::bind("127.0.0.1:0").unwrap(), Log::default());
    let (address, own) = (format!("http://{}", listener.local_addr().unwrap()), log.clone());
    std::thread::spawn(move || {
        for (count, mut stream) in listener.incoming().flatten().enumerate() {
            let head: Vec<String> = BufReader::new(&stream)
                .lines()
                .map_while(Result::ok)
                .take_while(|it| !it.is_empty())
                .collect();
            let path = head[0].split(' ').nth(1).unwrap();
            own.lock().unwrap().push(path.to_owned());
            let (status, body) = answer(path, count);
            write!(stream, "HTTP/1.1 {status} X\r\nRetry-After: 0\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
        }
    });
    (address, log)
}

/// The output and the error output.
fn fetch(folder: &Folder, address: &str, flag: &str, name: &str) -> String {
    let mut command = folder.command(&["import", flag, name]);
    command
        .env_clear()
        .env("HOME", folder.path(""))
        .env("STRATAGEM_LICHESS", address)
        .env("STRATAGEM_CHESSCOM", address);
    let output = command.output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn game(number: u64) -> String {
    format!("[White \"Ann\"]\n[Black \"Rival {number}\"]\n\n1. e4 e5 1-0")
}

#[test]
fn lichess_is_read_in_pages_with_pauses_and_later_only_what_is_new() {
    let (address, log) = stand_in(|path, count| {
        let bound =
            |name: &str| path.split('&').find_map(|it| it.strip_prefix(name)?.parse::<u64>().ok());
        // The game 240 is by correspondence, and ends between the second visit and the third.
        let (latest, ongoing) = if count < 5 { (250, 240) } else { (252, 0) };
        let listed = |it: u64| {
            let (variant, status) = (
                if it == 7 { "atomic" } else { "standard" },
                if it == ongoing { "started" } else { "resign" },
            );
            json!({ "createdAt": it, "variant": variant, "status": status, "pgn": game(it) })
                .to_string()
                + "\n"
        };
        let times = (bound("since=").unwrap_or(1)..bound("until=").unwrap_or(latest + 1)).rev();
        ([429, 200, 503].get(count).copied().unwrap_or(200), times.take(100).map(listed).collect())
    });
    let folder = Folder::with(&[]);
    let first = fetch(&folder, &address, "--lichess", "Ann");
    for part in ["Games added: 99.", "You are Ann", "asks for a pause", "Lichess: it answers 503"] {
        assert_has(&first, part);
    }
    assert_has(&fetch(&folder, &address, "--lichess", "Ann"), "Games added: 152.");
    assert_has(&fetch(&folder, &address, "--lichess", "Ann"), "Games added: 0. Already there: 0.");
    let log = log.lock().unwrap();
    assert!(
        log[3].ends_with("until=151")
            && log[5].ends_with("since=240")
            && log[6].ends_with("since=253"),
        "{log:?}"
    );
}

#[test]
fn chesscom_is_read_by_months_and_a_past_one_only_once() {
    let (address, log) = stand_in(|path, _| match path.strip_prefix("/pub/player/ann/games/") {
        None => (404, String::new()),
        Some("archives") => {
            let months = ["2025/11", "2025/12", "2026/01"]
                .map(|it| format!("https://elsewhere.invalid/games/{it}"));
            (200, json!({ "archives": months }).to_string())
        }
        Some(month) => {
            let pgn = game(month[5..].parse().unwrap());
            (
                200,
                json!({ "games": [{ "rules": "chess", "pgn": pgn }, { "rules": "bughouse" }] })
                    .to_string(),
            )
        }
    });
    let folder = Folder::with(&[]);
    assert_has(&fetch(&folder, &address, "--chesscom", "Ann"), "Games added: 3.");
    assert_has(&fetch(&folder, &address, "--chesscom", "Ann"), "Games added: 0. Already there: 2.");
    assert_has(&fetch(&folder, &address, "--chesscom", "Zed"), "Chess.com has no player");
    assert_eq!(log.lock().unwrap().iter().filter(|it| it.ends_with("2025/11")).count(), 1);
}

#[test]
fn a_site_that_keeps_refusing_or_talks_nonsense_is_an_error() {
    for (status, words, requests) in
        [(429, "try again later", 3), (200, "cannot be read", 1), (301, "it answers 301", 1)]
    {
        let (address, log) = stand_in(move |_, _| (status, "<html>".to_owned()));
        assert_has(&fetch(&Folder::with(&[]), &address, "--lichess", "ann"), words);
        assert_eq!(log.lock().unwrap().len(), requests);
    }
}
