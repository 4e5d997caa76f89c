//! A game in progress, with its file and its stopwatch.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::error::{Error, Result, printable};
use crate::format::{read_text, write_whole};
use crate::game::{Game, Move, Ruling, Setup};

pub(super) struct Table {
    pub game: Game,
    path: Option<PathBuf>,
    /// Why the last save failed. Play goes on, and the next move tries again.
    pub unsaved: Option<Error>,
    /// When the player in turn last saw the game move.
    since: Instant,
}

pub(super) fn load(path: &Path) -> Result<Game> {
    Game::load(&read_text(path)?).map_err(|error| error.within(path.display()))
}

impl Table {
    /// Starts a game. No file that exists is ever taken for its save.
    pub fn open(setup: Setup, path: Option<PathBuf>, saves: bool) -> Result<Self> {
        if let Some(path) = path.as_ref().filter(|path| path.is_file()) {
            let cause =
                format!("{} exists; go on with --resume, or name a new file", path.display());
            return Err(Error::input(cause));
        }
        let stem = format!("dejaku-{}", setup.game.name());
        let name = |number| {
            PathBuf::from(if number == 1 {
                format!("{stem}.json")
            } else {
                format!("{stem}-{number}.json")
            })
        };
        let path = path.or_else(|| (1..).map(name).find(|path| path.symlink_metadata().is_err()));
        Self::new(Game::new(setup)?, path.filter(|_| saves), true)
    }

    pub fn resume(path: PathBuf, saves: bool) -> Result<Self> {
        if !path.is_file() && (path.exists() || path == Path::new("-")) {
            return Err(Error::input(format!(
                "{} is not a file, so no game can go on in it",
                path.display()
            )));
        }
        Self::new(load(&path)?, saves.then_some(path), false)
    }

    fn new(game: Game, path: Option<PathBuf>, is_new: bool) -> Result<Self> {
        let mut table = Self { game, path, unsaved: None, since: Instant::now() };
        if is_new {
            table.save();
        }
        match table.unsaved.take() {
            Some(error) => Err(error.example("--save ~/game.json, or --no-save")),
            None => Ok(table),
        }
    }

    /// The time since the last move.
    pub fn waited(&self) -> Duration {
        self.since.elapsed()
    }

    pub fn restart_stopwatch(&mut self) {
        self.since = Instant::now();
    }

    /// Acts on the game with the time that has passed, and saves it if that made a move.
    pub fn act(
        &mut self,
        act: impl FnOnce(&mut Game, Duration) -> Result<Vec<Ruling>>,
    ) -> Result<Vec<Ruling>> {
        let (moves, took) = (self.game.view().moves, self.waited());
        let rulings = act(&mut self.game, took);
        if self.game.view().moves > moves {
            self.save();
            self.restart_stopwatch();
        }
        rulings
    }

    /// Charges the time since the last move, so that leaving wins none.
    pub fn leave(&mut self) {
        let is_timed = self.game.view().limit.is_some() || !self.game.kind().has_cards();
        if is_timed && self.game.computer().is_none() && self.waited().as_secs() > 0 {
            // It is refused only if the game is over.
            let _ = self.act(|game, took| game.make(Move::Wait, took));
        }
    }

    /// Where the game is, for a player who leaves.
    pub fn farewell(&mut self) -> Result<Option<String>> {
        if self.unsaved.is_some() {
            self.save();
        }
        self.unsaved.take().map_or(Ok(()), Err)?;
        let verb = if self.game.is_over() { "replay" } else { "resume" };
        Ok(self
            .path
            .as_ref()
            .map(|path| printable(&format!("Saved: dejaku play --{verb} {}", path.display()))))
    }

    fn save(&mut self) {
        self.unsaved = self
            .path
            .as_ref()
            .and_then(|path| write_whole(path, self.game.save().as_bytes()).err());
    }
}
