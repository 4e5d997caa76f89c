//! A game in progress, with its file and its stopwatch.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::error::{Error, Result, printable};
use crate::format::{LockedFile, read_text};
use crate::game::{Game, Move, Ruling, Setup};

pub(super) struct Table {
    pub game: Game,
    file: Option<LockedFile>,
    /// Why the last save failed. Play goes on, and the next move tries again.
    pub unsaved: Option<Error>,
    /// When the last move was made, or the stopwatch was restarted.
    since: Instant,
}

pub(super) fn load(path: &Path) -> Result<Game> {
    Game::load(&read_text(path)?).map_err(|error| error.within(path.display()))
}

impl Table {
    /// Starts a game. It never overwrites a file.
    pub fn open(setup: Setup, path: Option<PathBuf>, saves: bool) -> Result<Self> {
        if let Some(path) = path.as_ref().filter(|path| path.is_file()) {
            return Err(exists(path));
        }
        let game = Game::new(setup)?;
        let file = saves.then(|| create_save(&game, path)).transpose()?;
        Ok(Self::new(game, file))
    }

    pub fn resume(path: PathBuf, saves: bool) -> Result<Self> {
        if !path.is_file() && (path.exists() || path == Path::new("-")) {
            return Err(Error::input(format!(
                "{} is not a file, so no game can go on in it",
                path.display()
            )));
        }
        if !saves {
            return Ok(Self::new(load(&path)?, None));
        }
        // The lock comes first, so that no move is saved after the game is read.
        let file = LockedFile::open(&path).map_err(|error| error.example("--no-save"));
        let game = load(&path)?;
        Ok(Self::new(game, Some(file?)))
    }

    fn new(game: Game, file: Option<LockedFile>) -> Self {
        Self { game, file, unsaved: None, since: Instant::now() }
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
        let moves = self.game.view().moves;
        let took = self.waited();
        let rulings = act(&mut self.game, took);
        if self.game.view().moves > moves {
            self.save();
            self.restart_stopwatch();
        }
        rulings
    }

    /// Counts the time since the last move, so that a player gains no time by leaving.
    pub fn leave(&mut self) {
        let is_timed = self.game.view().limit.is_some() || !self.game.kind().has_cards();
        if is_timed && self.game.computer().is_none() && self.waited().as_secs() > 0 {
            // It is refused only if the game is over.
            let _ = self.act(|game, took| game.make(Move::Wait, took));
        }
    }

    /// Retries a failed save, and gives the command that resumes or replays the game.
    pub fn parting_message(&mut self) -> Result<Option<String>> {
        if self.unsaved.is_some() {
            self.save();
        }
        self.unsaved.take().map_or(Ok(()), Err)?;
        let verb = if self.game.is_over() { "replay" } else { "resume" };
        let path = self.file.as_ref().map(|file| file.path().display());
        Ok(path.map(|path| printable(&format!("Saved: dejaku play --{verb} {path}"))))
    }

    fn save(&mut self) {
        if let Some(file) = &mut self.file {
            self.unsaved = file.write(self.game.save().as_bytes()).err();
        }
    }
}

/// Saves a new game at `path`, or else under the first free name in the current folder.
fn create_save(game: &Game, path: Option<PathBuf>) -> Result<LockedFile> {
    let text = game.save();
    let create = |path: &Path| {
        LockedFile::create(path, text.as_bytes())
            .map_err(|error| error.example("--save ~/game.json, or --no-save"))
    };
    if let Some(path) = path {
        return create(&path)?.ok_or_else(|| exists(&path));
    }
    let stem = format!("dejaku-{}", game.kind().name());
    let numbered = (2_u64..).map(|number| format!("{stem}-{number}.json"));
    std::iter::once(format!("{stem}.json"))
        .chain(numbered)
        .map(PathBuf::from)
        .filter(|path| path.symlink_metadata().is_err())
        .find_map(|path| create(&path).transpose())
        .expect("the names never run out")
}

fn exists(path: &Path) -> Error {
    Error::input(format!("{} exists; go on with --resume, or name a new file", path.display()))
}
