//! The rules of each game, for a player to read.

use super::Kind;

const SUDOKU: &str = "Fill the grid so that each row, column and box holds every digit once.";

const CARDS: &str = "81 cards, nine of each digit, lie face down. A card that you turn stays if no \
    face-up card in its row, column or box has its digit. Otherwise you take it, and its cell is empty.";

const CHALLENGE: &str = "The centre card starts face up. In your turn, turn a card or add one that \
    you hold.\n\
    A turned card that stays scores 1 for each other face-up card in its row, column and box.\n\
    A card that you add to an empty cell scores 10, less the cards that you still hold. Cards that \
    fit nowhere are set aside, and do not count.\n\
    Declare it compulsory for 20 in place of 10: the cell can take no other digit, or the digit has \
    no other place in a row, column or box. It may then also replace a face-down card.\n\
    A card that does not fit, or is wrongly declared, is lost with the turn. With the clock on, \
    more than 30 seconds costs the turn and 10 points.\n\
    The game ends when the player in turn has no move. The highest score wins.";

const SOLITAIRE: &str = "At any time you may place a card that you hold in an empty cell where it \
    fits. If you take a third card of one digit, you must place one at once, or you lose.\n\
    You win by turning every card. Place what you still can; then each digit scores 3 if you hold \
    none of it, 1 if you hold one, and 0 if you hold two. More than 10 is excellent, and 27 is the \
    most.\n\
    You may undo a placement, but never a turned card.";

const FRIENDS: &str = "All share one puzzle. In turn, each enters 1 digit in the first round, 2 in \
    the second, 3 in the third, then 1 again. Players 2 to 5 start with 4, 6, 8 and 10 points.\n\
    A digit scores its value. Two alike in a turn earn 2 more, and three alike 3 more. Completing \
    any rows, columns or boxes earns 10, once in a turn.\n\
    A wrong digit is put right and earns nothing, and costs 1, 2 or 3 as the round has digits, once \
    in a turn. With the clock on, a turn has a minute for each digit.\n\
    In the round that can fill the grid, the lowest score plays first, and a player who is left no \
    cell earns 10. The highest score wins.";

const SCORING: &str = "Each right digit scores 1, printed ones too. A call of \"Sudoku!\" stops the \
    game, and costs 9 if the sheet is not right.";

const IN_TURN: &str = "Players take their sheets in turn, each on their own clock. The referee then \
    replays all moves in order of time, so what you did after the first call does not count.";

const HINTO: &str = "Fill your sheet within the time limit. A right call earns 9, and the highest \
    score wins.\n\
    You may buy the corners for 4 points, and the top or bottom row for 9. A clue stops the others \
    for a minute, while the clock runs on.";

impl Kind {
    /// Paragraphs, one to a line.
    pub fn rules(self) -> String {
        let paragraphs: &[&str] = match self {
            Self::Standard => &[
                SUDOKU,
                "Take your time. Notes, undo and hints are free, and a hint names its technique and shows its trigger.",
            ],
            Self::Challenge => &[CARDS, CHALLENGE],
            Self::Solitaire => &[CARDS, SOLITAIRE],
            Self::Friends => &[FRIENDS],
            Self::Bureen => &[SUDOKU, "Take your time.", SCORING],
            Self::Tokei => &[SUDOKU, "Finish within the time limit.", SCORING],
            Self::Ichiban => &[
                SUDOKU,
                "The first to call rightly wins. Failing that, the highest score does.",
                SCORING,
                IN_TURN,
            ],
            Self::Taimu => &[
                SUDOKU,
                "A right call within the time limit wins. Failing that, the highest score does.",
                SCORING,
                IN_TURN,
            ],
            Self::Hinto => &[SUDOKU, HINTO, SCORING, IN_TURN],
        };
        paragraphs.join("\n")
    }

    /// The moves that may be typed, each with its meaning.
    pub fn moves(self) -> Vec<(&'static str, &'static str)> {
        let cards = self.has_cards();
        let sheet = !self.has_cards() && self != Self::Friends;
        let moves = [
            (cards, "turn c1", "turn a card; the cell alone will do"),
            (cards, "c1 4", "add a card that you hold; r1c3=4 is the same"),
            (self == Self::Challenge, "c1 4!", "add it, and declare it compulsory"),
            (!cards, "c1 4", "enter a digit; r1c3=4 is the same"),
            (sheet, "erase c1", "empty a cell"),
            (!cards, "note c1 24", "make or remove notes"),
            (self.seats() == (1..=1), "undo", "take a move back"),
            (self == Self::Hinto, "corners, top, bottom", "buy a clue"),
            (self.is_sensation(), "sudoku", "call \"Sudoku!\""),
            (self.is_race(), "stop", "hand in the sheet without a call"),
            (self.seats() == (1..=1), "stop", "end the game as it stands"),
            (!self.is_race(), "hint", "ask for a hint"),
        ];
        moves
            .into_iter()
            .filter(|each| each.0)
            .map(|(_, typed, meaning)| (typed, meaning))
            .collect()
    }
}
