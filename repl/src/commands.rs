//! The words that work at the prompt without any Scheme.

use std::fmt::Write;
use std::path::PathBuf;

use stratagem_core::Position;
use stratagem_core::budget;
use stratagem_core::notation::{looks_like_move, numbered_line, read_move, side_name};
use stratagem_core::text::quoted;
use stratagem_engine::{Job, Mode, Session, Settings};
use stratagem_explain::{Branch, Explanation, diagnosis, examples};
use stratagem_search::evaluation::Breakdown;

use crate::prompt::{Prompt, Reply};
use crate::{playing, replay};

/// The tree is explored with this many nodes unless `nodes` has set a limit.
const TREE_NODES: u64 = 300;
const THREAT_NODES: u64 = 200_000;
const TREE_PLIES: usize = 4;

pub struct Command {
    usage: &'static str,
    help: &'static str,
    action: fn(&mut Prompt, &str) -> Reply,
}

const fn command(
    usage: &'static str,
    help: &'static str,
    action: fn(&mut Prompt, &str) -> Reply,
) -> Command {
    Command { usage, help, action }
}

#[rustfmt::skip]
pub const COMMANDS: &[Command] = &[
    command("plan", "the best move here, and why", |prompt, _| Ok(ask(prompt, None, &prompt.settings)?.for_terminal(prompt.style))),
    command("explain [MOVE]", "the same; or with a move, the verdict on that", |prompt, text| Ok(ask(prompt, Some(text).filter(|it| !it.is_empty()), &prompt.settings)?.for_terminal(prompt.style))),
    command("best", "only the best move and its line", playing::best),
    command("hint", "which piece to move; and asked again, the move", playing::hint),
    command("assess [SIDE]", "what the position is about, and the plans of both sides, or of white or black", assess),
    command("follow [PLAN]", "have the engine follow a plan while it is sound; without one, stop that", follow),
    command("threat", "what the opponent threatens", threat),
    command("why MOVE", "the verdict on a move, and its reasons; \"why not RULE\" says why a rule does not fire here, or is not named", why),
    command("score", "the evaluation of this position, term by term", score),
    command("goals [GOAL]", "the goal player's choice, and the matrices of one goal as heat maps", goals),
    command("go", "play the best move", go),
    command("play [SIDE]", "play white or black yourself, while the engine answers; play off ends that", playing::play),
    command("elo [RATING]", "show or set the level of the engine's moves, from 800 to 2800; elo off is full strength", playing::elo),
    command("takeback", "take back your last move, with the engine's answer", playing::take_back),
    command("undo", "take back a move", |prompt, _| Ok(prompt.show(prompt.game().previous().ok_or("there is no move to take back")?.clone()))),
    command("new", "go to the start position", |prompt, _| Ok(playing::moved_to(prompt, Position::default()))),
    command("flip", "turn the board round", |prompt, _| { prompt.style.is_flipped ^= true; Ok(prompt.show(prompt.game())) }),
    command("board", "draw the board", |prompt, _| Ok(prompt.show(prompt.game()))),
    command("fen [FEN]", "print the FEN, or set one up", |prompt, text| if text.is_empty() { Ok(prompt.game().fen()) } else { prompt.set_up(text) }),
    command("moves", "the moves played so far", moves),
    command("review", "review the game so far, or the open one", playing::review),
    command("save [FILE]", "write it as PGN to a new file, by default game.pgn", playing::save),
    command("open FILE [N]", "open the first game of a PGN file, or game N", replay::open),
    command("next [PLIES]", "step on through the open game", |prompt, plies| replay::step(prompt, plies, true)),
    command("back [PLIES]", "step back through it, or return to it", |prompt, plies| replay::step(prompt, plies, false)),
    command("goto MOVE", "go to a move of it: 12, 12..., start or end", replay::go_to),
    command("rules", "the rules that fire here, with their bindings", rules),
    command("tree [PLIES]", "the tree that the native planner grows here, with the rules behind each move", tree),
    command("load FILE", "load a script", load),
    command("reload", "load your scripts again, forgetting the rules that they no longer define", reload),
    command("mode [NAME]", "show or set who picks the move: hybrid, plans, goals, search, paradise or a script's planner", mode),
    command("nodes NUMBER", "limit the thinking by nodes", nodes),
    command("time SECONDS", "limit the thinking by time", time),
    command("help [NAME]", "this list, or what a Scheme name, pattern or rule means", help),
    command("apropos WORDS", "the Scheme names that have these words in them or in their help", |prompt, words| prompt.host.apropos(words)),
    command("quit", "leave; so does Ctrl-D", |_, _| Ok(String::new())),
];

impl Command {
    pub fn named(name: &str) -> Option<&'static Command> {
        COMMANDS.iter().find(|command| command.name() == name)
    }

    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    pub fn run(&self, prompt: &mut Prompt, argument: &str) -> Reply {
        let is_missing = argument.is_empty()
            && self.usage.split(' ').nth(1).is_some_and(|first| !first.starts_with('['));
        if is_missing || (!argument.is_empty() && !self.usage.contains(' ')) {
            return Err(format!("{} is typed as: {}", self.name(), self.usage));
        }
        (self.action)(prompt, argument)
    }
}

pub fn ask(
    prompt: &Prompt,
    asked: Option<&str>,
    settings: &Settings,
) -> Result<Explanation, String> {
    let position = prompt.game();
    let asked = asked
        .map(|text| read_move(position.chess(), text))
        .transpose()
        .map_err(|fault| fault.to_string())?;
    Ok(in_session(prompt, settings, |session| session.explain(&position, asked, Job::default())))
}

/// Does work that Ctrl-C stops, and tells of the faults of scripts.
pub fn in_session<T>(
    prompt: &Prompt,
    settings: &Settings,
    work: impl FnOnce(&mut Session) -> T,
) -> T {
    let mut session =
        Session::new(prompt.host.clone(), settings.clone()).stopped_by(prompt.host.interruption());
    let result = work(&mut session);
    session.warn();
    result
}

fn assess(prompt: &mut Prompt, side: &str) -> Reply {
    let side = (!side.is_empty()).then(|| side.to_lowercase().parse()).transpose();
    let (side, game) = (side.map_err(|_| "assess takes white or black")?, prompt.game());
    Ok(in_session(prompt, &prompt.settings, |it| it.assess(&game, side, None))
        .for_terminal(prompt.style))
}

fn follow(prompt: &mut Prompt, name: &str) -> Reply {
    let settings =
        Settings { plan: (!name.is_empty()).then(|| name.to_owned()), ..prompt.settings.clone() };
    settings.check(&prompt.host.rulebook())?;
    prompt.settings = settings;
    Ok(format!("The engine follows {}.", if name.is_empty() { "no plan" } else { name }))
}

fn threat(prompt: &mut Prompt, _: &str) -> Reply {
    let (game, settings) =
        (prompt.game(), Settings { nodes: Some(THREAT_NODES), ..Settings::default() });
    if game.pass().is_none() {
        return Ok(format!("{} is in check.", side_name(game.turn())));
    }
    let none = || format!("No threat by {} was found.", side_name(!game.turn()));
    Ok(ask(prompt, None, &settings)?.threat().map_or_else(none, str::to_owned))
}

fn why(prompt: &mut Prompt, text: &str) -> Reply {
    let (text, book) = (text.strip_prefix("not ").unwrap_or(text).trim(), prompt.host.rulebook());
    if looks_like_move(text) || text.starts_with(|letter: char| letter.is_ascii_digit()) {
        return Ok(ask(prompt, Some(text), &prompt.settings)?.text);
    }
    let rule = book
        .rule_named(text)
        .map_err(|fault| format!("{} is not a move, and {fault}", quoted(text)))?;
    Ok(in_session(prompt, &prompt.settings, |session| {
        session
            .inspect(&prompt.game(), examples::nodes_for(rule), |it| diagnosis::diagnose(it, rule))
    }))
}

fn score(prompt: &mut Prompt, _: &str) -> Reply {
    let breakdown = Breakdown::of(prompt.game().chess(), &prompt.settings.weights);
    let row = |name: &str, centipawns| format!("{name:16}{:>+7.2}", f64::from(centipawns) / 100.0);
    let rows: String =
        breakdown.0.iter().map(|&(topic, part)| row(topic.name(), part) + "\n").collect();
    Ok(format!(
        "{rows}{}  in pawns for White, without looking ahead",
        row("total", breakdown.total())
    ))
}

fn goals(prompt: &mut Prompt, goal: &str) -> Reply {
    // The name is looked for as a string, so it cannot be run.
    let letters: String =
        goal.chars().filter(|letter| letter.is_alphanumeric() || " -".contains(*letter)).collect();
    prompt.evaluate(&format!("(goal-report (current-position) \"{letters}\" heat-map)"))
}

fn go(prompt: &mut Prompt, _: &str) -> Reply {
    let (game, explanation) = (prompt.game(), ask(prompt, None, &playing::as_player(prompt))?);
    let Some(chosen) = explanation.coordinates.and_then(|text| read_move(game.chess(), &text).ok())
    else {
        return Ok(explanation.text);
    };
    Ok(format!("{}\n\n{}", explanation.text, playing::moved_to(prompt, game.play(chosen))))
}

fn moves(prompt: &mut Prompt, _: &str) -> Reply {
    let game = prompt.game();
    let (start, moves) = game.game();
    Ok(if moves.is_empty() {
        "No moves have been played.".to_owned()
    } else {
        numbered_line(start.chess(), &moves)
    })
}

fn rules(prompt: &mut Prompt, _: &str) -> Reply {
    let listing =
        prompt.evaluate(r#"(string-join (map to-string (proposals (current-position))) "\n")"#)?;
    Ok(if listing.is_empty() { "No rule fires here.".to_owned() } else { listing })
}

fn tree(prompt: &mut Prompt, plies: &str) -> Reply {
    let plies = if plies.is_empty() { Ok(TREE_PLIES) } else { plies.parse() }
        .map_err(|_| "tree takes a number of plies")?;
    let (branches, nodes) = in_session(prompt, &prompt.settings, |session| {
        session.inspect(&prompt.game(), prompt.settings.nodes.unwrap_or(TREE_NODES), |inspector| {
            inspector.grow_tree();
            let mut branches = Branch::all(inspector.tree());
            Branch::name_rules(&mut branches, inspector);
            (branches, inspector.nodes())
        })
    });
    let mut text = String::new();
    write_branches(&mut text, &branches, 0, plies);
    Ok(format!(
        "{text}{nodes} nodes. A number is the material balance for the mover, as last bounded."
    ))
}

fn write_branches(text: &mut String, branches: &[Branch], depth: usize, plies: usize) {
    for branch in branches.iter().filter(|_| depth < plies) {
        let more = if depth + 1 == plies && !branch.replies.is_empty() { " ..." } else { "" };
        let _ = writeln!(text, "{}{}{more}", "    ".repeat(depth), branch.label());
        write_branches(text, &branch.replies, depth + 1, plies);
    }
}

fn load(prompt: &mut Prompt, file: &str) -> Reply {
    let path = PathBuf::from(file.trim_matches(['"', '\'']));
    // A script with a fault is remembered too: it is the one that will be mended and reloaded.
    if path.is_file() && !prompt.scripts.contains(&path) {
        prompt.scripts.push(path.clone());
    }
    prompt.host.load(&path).map_err(|fault| fault.to_string())?;
    Ok(format!("Loaded {}.", path.display()))
}

fn reload(prompt: &mut Prompt, _: &str) -> Reply {
    prompt.scripts.first().ok_or("no script has been loaded")?;
    prompt
        .host
        .reload(&prompt.scripts, std::time::Duration::MAX)
        .map_err(|fault| fault.to_string())?;
    prompt.retype_definitions();
    let names: Vec<String> = prompt.scripts.iter().map(|path| path.display().to_string()).collect();
    Ok(format!("Loaded {}.", names.join(", ")))
}

fn mode(prompt: &mut Prompt, name: &str) -> Reply {
    if !name.is_empty() {
        Mode::named(name).check(&prompt.host.rulebook())?;
        prompt.settings.mode = Mode::named(name);
    }
    Ok(format!("The mode is {}.", prompt.settings.mode))
}

fn nodes(prompt: &mut Prompt, text: &str) -> Reply {
    let nodes = text.parse().map_err(|_| "nodes takes a whole number")?;
    (prompt.settings.nodes, prompt.settings.time) = (Some(nodes), None);
    Ok(format!("Thinking stops after {nodes} nodes."))
}

fn time(prompt: &mut Prompt, text: &str) -> Reply {
    let time =
        text.parse().ok().and_then(budget::duration).ok_or("time takes a number of seconds")?;
    (prompt.settings.nodes, prompt.settings.time) = (None, Some(time));
    Ok(format!("Thinking stops after {} s.", time.as_secs_f64()))
}

fn help(prompt: &mut Prompt, name: &str) -> Reply {
    let line = |command: &Command| format!("  {:15}{}", command.usage, command.help);
    if name.is_empty() {
        let commands: Vec<String> = COMMANDS.iter().map(line).collect();
        return Ok(format!(
            "Paste a FEN, or type moves such as e4 e5 Nf3. Then:\n{}\nAnything in round brackets is Scheme; (help) lists its names.",
            commands.join("\n")
        ));
    }
    let scheme = prompt.host.help(name);
    match Command::named(name).map(line) {
        Some(command) => Ok(format!("{}\n{}", command.trim_start(), scheme.unwrap_or_default())
            .trim_end()
            .to_owned()),
        None => scheme,
    }
}
