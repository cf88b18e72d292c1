//! What each command does, and when.

use std::collections::VecDeque;
use std::io::{self, Write};

use shakmaty::Color;
use stratagem_core::Position;
use stratagem_core::messages;

use super::clock::Clock;
use super::command::Command;
use super::editor::Editor;
use super::game::Game;
use super::output::{self, defused};
use super::play::Activity;
use crate::Report;
use crate::driver::options::{Description, MOST_MEGABYTES, MOST_THREADS};
use crate::driver::{Engine, Event, board, send_line};

pub struct Dialogue<W> {
    pub(super) engine: Engine,
    output: W,
    pub(super) game: Game,
    /// The side that the engine plays; none in force mode.
    pub(super) side: Option<Color>,
    pub(super) clock: Clock,
    pub(super) depth: Option<u8>,
    pub(super) is_chess960: bool,
    pub(super) posts: bool,
    pub(super) ponders: bool,
    pub(super) analyses: bool,
    pub(super) activity: Activity,
    /// The best line of the last iteration of the analysis.
    pub(super) latest: Option<Report>,
    editor: Option<Editor>,
    /// Each command that has not been obeyed yet, with its line.
    queue: VecDeque<(Command, String)>,
}

impl<W: Write> Dialogue<W> {
    pub fn new(engine: Engine, output: W) -> Dialogue<W> {
        Dialogue {
            engine,
            output,
            game: Game::new(Position::default()),
            side: Some(Color::Black),
            clock: Clock::default(),
            depth: None,
            is_chess960: false,
            posts: false,
            ponders: false,
            analyses: false,
            activity: Activity::Idle,
            latest: None,
            editor: None,
            queue: VecDeque::new(),
        }
    }

    pub fn run(mut self) -> io::Result<()> {
        let mut has_input = true;
        // Unlike `quit`, the end of a pipe lets the thinking about a move finish.
        while has_input || self.activity.is_awaited() {
            match self.engine.next_event() {
                Event::Line(line) => self.queue.push_back((Command::read(&line), line)),
                Event::Unreadable { command, fault } => {
                    messages::error(fault);
                    // A set-up or a move that is lost must be refused, or the boards would part.
                    let is_vital = ["setboard", "usermove"].contains(&command.as_str());
                    self.queue.extend(is_vital.then(|| (Command::read(&command), command)));
                }
                Event::EndOfInput => has_input = false,
                Event::Progress(progress) => self.show(progress)?,
                Event::Finished => self.answer_if_due()?,
            }
            while let Some((command, line)) = self.next_command() {
                if command == Command::Quit {
                    return Ok(());
                }
                self.receive(command, line.trim())?;
            }
            if self.editor.is_none() {
                self.think_unasked()?;
            }
        }
        Ok(())
    }

    fn next_command(&mut self) -> Option<(Command, String)> {
        if self.activity.is_awaited()
            && self.queue.iter().any(|(command, _)| command.abandons_move())
        {
            self.rest();
        }
        let is_free = !self.activity.is_awaited();
        let index = self.queue.iter().position(|(command, _)| is_free || command.is_urgent())?;
        self.queue.remove(index)
    }

    fn receive(&mut self, command: Command, line: &str) -> io::Result<()> {
        if command == Command::Status
            && let Some(editor) = self.editor.take()
        {
            return self.set_board(&editor.fen());
        } else if self.editor.as_mut().and_then(|editor| editor.change(line)).is_some() {
            return Ok(());
        } else if command.disturbs() {
            self.rest();
        }
        self.obey(command, line)
    }

    fn obey(&mut self, command: Command, line: &str) -> io::Result<()> {
        match command {
            Command::Protover => self.send_all(&output::features(&self.engine))?,
            Command::New => self.new_game(),
            Command::Chess960(is_chess960) => self.is_chess960 = is_chess960,
            Command::Force | Command::Result => self.side = None,
            Command::Go => self.go()?,
            Command::PlayOther => self.side = self.game.position().map(|position| !position.turn()),
            Command::Move(text) => self.accept_move(&text)?,
            Command::SetBoard(text) => self.set_board(&text)?,
            Command::Edit => self.editor = Some(Editor::new(self.game.last_legal_position())),
            Command::Control(control) => self.clock.set_control(control, self.game.ply()),
            Command::Depth(depth) => self.depth = Some(depth),
            Command::NodeRate(rate) => self.clock.node_rate = (rate > 0).then_some(rate),
            Command::Time(remaining) => self.clock.remaining = Some(remaining),
            Command::Ping(number) => self.send(&format!("pong {}", defused(&number)))?,
            Command::MoveNow if self.activity.is_awaited() => self.engine.stop(),
            Command::TakeBack(plies) => self
                .game
                .take_back(plies)
                .map_or_else(|| self.refuse("no move to take back", line), Ok)?,
            Command::Post(posts) => self.posts = posts,
            Command::Ponder(ponders) => self.set_pondering(ponders),
            Command::Analyse(analyses) => (self.analyses, self.side) = (analyses, None),
            Command::Status => self.send_status()?,
            Command::Exclude(text, is_excluded) => self
                .game
                .exclude(&text, is_excluded)
                .map_or_else(|| self.refuse("no such move", line), Ok)?,
            Command::Hint => self.hint()?,
            Command::Book => self.send_all(&output::book_lines(
                &self.engine.settings.books,
                self.game.last_legal_position(),
            ))?,
            Command::Draw => self.game.is_draw_offered = true,
            Command::Memory(size) => {
                self.configure(|engine| engine.set_megabytes(size.clamp(1, MOST_MEGABYTES)))?
            }
            Command::Cores(count) => {
                self.configure(|engine| engine.set_threads(count.clamp(1, MOST_THREADS)))?
            }
            // xboard sends a path unasked, so this is no matter for a message box.
            Command::Tables(path) => self.configure(|engine| {
                engine.set_syzygy(&path).unwrap_or_else(messages::warn);
                Ok(())
            })?,
            Command::Option(name, value) => match Description::named(&name) {
                Ok(option) => self.configure(|engine| option.set(engine, &value))?,
                Err(_) => self.refuse("unknown option", &name)?,
            },
            Command::Faulty(kind) => self.refuse(kind, line)?,
            Command::MoveNow | Command::Silent | Command::Quit => {}
        }
        Ok(())
    }

    fn new_game(&mut self) {
        self.engine.new_game();
        self.clock.restart();
        (self.game, self.side) = (Game::new(Position::default()), Some(Color::Black));
        (self.depth, self.is_chess960, self.editor) = (None, false, None);
    }

    fn set_board(&mut self, text: &str) -> io::Result<()> {
        (self.game.is_legal, self.clock.first_ply) = (false, 0);
        match board::read_position(text, self.is_chess960) {
            Ok(position) => self.game = Game::new(position),
            Err(fault) => {
                self.send(&format!("tellusererror Illegal position: {}", defused(&fault)))?
            }
        }
        Ok(())
    }

    /// A bad value is the user's to mend. An `Error` line would make some clients drop the game.
    fn configure(
        &mut self,
        change: impl FnOnce(&mut Engine) -> Result<(), String>,
    ) -> io::Result<()> {
        change(&mut self.engine).or_else(|fault| {
            messages::error(&fault);
            self.send(&format!("tellusererror {}", defused(&fault)))
        })
    }

    fn refuse(&mut self, kind: &str, line: &str) -> io::Result<()> {
        self.send(&format!("Error ({kind}): {}", defused(line)))
    }

    pub(super) fn send(&mut self, line: &str) -> io::Result<()> {
        send_line(&mut self.output, line)
    }

    fn send_all(&mut self, lines: &[String]) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.send(line))
    }
}
