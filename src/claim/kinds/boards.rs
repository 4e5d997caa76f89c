//! Claims about what a packet set implies, and which boards it completes to.

use itertools::Itertools;

use super::kind::Kind;
use crate::budget::{Budget, Unknown};
use crate::check::witness;
use crate::claim::confirm::{confirm, confirm_implication};
use crate::claim::fields::Fields;
use crate::claim::finding::Evidence::{Certificate, Exhaustive};
use crate::claim::finding::{Finding, Witness};
use crate::claim::names::Syntax;
use crate::error::{Result, shorten};
use crate::packet::{Board, Geometry, House, PacketSet};
use crate::prose::{counted, listed};

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "implies",
        description: "On an empty grid, the trigger implies the packets.",
        fields: &["trigger", "packets"],
        sample: "trigger = \"r3c123456!=7\"\npackets = \"r12c789!=7\"",
        statement: |fields| {
            let trigger = fields.shown_set("trigger");
            let packets = fields.shown_set("packets");
            format!("{trigger} triggers {packets}.")
        },
        check: implies,
    },
    Kind {
        name: "places",
        description: "Every board of the puzzle has this clue. A correction looks for the digit in the house.",
        fields: &["puzzle", "clue", "house"],
        sample: "puzzle = \"123.............\"\nclue = \"r1c4=4\"\nhouse = \"row 1\"",
        statement: |fields| {
            let puzzle = fields.shown_set("puzzle");
            let clue = fields.shown_set("clue");
            format!("Every board of {puzzle} has {clue}.")
        },
        check: places,
    },
    Kind {
        name: "completes",
        description: "The puzzle completes to the board, or to its image under a symmetry.",
        fields: &["puzzle", "board", "symmetry"],
        sample: "puzzle = \"13..............\"\nboard = \"1234341221434321\"\nsymmetry = \"t\"",
        statement: |fields| {
            let puzzle = fields.shown_set("puzzle");
            let mut board = fields.shown_set("board");
            if fields.has("symmetry") {
                board = format!("The image of {board} under {}", fields.shown_word("symmetry"));
            }
            format!("{board} is a board that contains {puzzle}.")
        },
        check: completes,
    },
    Kind {
        name: "clash",
        description: "Swapping two rows of the puzzle puts one clue twice in a house, where those two did not clash before.",
        fields: &["puzzle", "rows"],
        sample: "puzzle = \"1........1......\"\nrows = [2, 3]",
        statement: |fields| {
            let rows = fields.shown("rows", Syntax::Plain);
            let puzzle = fields.shown_set("puzzle");
            format!("Swapping rows {rows} of {puzzle} makes two clues clash that did not.")
        },
        check: clash,
    },
];

/// A counterexample that the checker confirmed, or else the finding that the implication holds.
fn decide(
    trigger: &PacketSet,
    packets: &PacketSet,
    budget: &mut Budget,
) -> Result<Result<Finding, Board>, Unknown> {
    if let Some(board) = trigger.counterexample(packets, budget)? {
        return confirm(witness::refutes(trigger, packets, &board)).map(|()| Err(board));
    }
    confirm_implication(trigger, packets, budget)?;
    let is_vacuous = trigger.count(1, budget)? == 0;
    let reason = if is_vacuous {
        "No board contains the given packets, so they imply everything.".to_owned()
    } else {
        format!("Every board that contains the given packets contains {}.", named(packets))
    };
    Ok(Ok(Finding::holds(Certificate, reason).vacuous_if(is_vacuous)))
}

pub(super) fn named(set: &PacketSet) -> String {
    shorten(&set.notation(), 100)
}

fn implies(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let (trigger, packets) = (fields.packets("trigger")?, fields.packets("packets")?);
    let board = match decide(&trigger, &packets, budget)? {
        Ok(finding) => return Ok(finding),
        Err(board) => board,
    };
    let lacking = &packets - &board.packets();
    let witness =
        Witness::new(format!("This board contains the trigger, but not {}.", named(&lacking)));
    let witness = witness.board("board", &board).marking(&lacking);
    let finding =
        Finding::fails(Certificate, "The trigger does not imply all of the packets.", witness);
    let Ok(closure) = trigger.closure(budget) else { return Ok(finding) };
    let (kept, all) = (&closure & &packets, &closure - &trigger);
    Ok(match (kept.is_empty(), all.is_empty()) {
        (true, true) => finding.correct("The trigger implies no packet beyond its own."),
        (true, false) => finding
            .correct(format!("It implies none of them. What it does imply is {}.", named(&all))),
        (false, _) => {
            finding.correct(format!("Of those packets, it implies only {}.", named(&kept)))
        }
    }
    .with_field("packets", if kept.is_empty() { all } else { kept }.notation()))
}

fn places(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let (geometry, puzzle, clue) =
        (&fields.geometry, fields.packets("puzzle")?, fields.packets("clue")?);
    let only = (0..geometry.cell_count()).find_map(|cell| Some((cell, clue.clue(cell)?)));
    let Some((cell, digit)) = only.filter(|_| clue.len() == geometry.size() - 1) else {
        return Err(fields.fault("clue", "it must be one clue, such as r1c2=1"));
    };
    let houses = geometry.houses_of(cell).iter().map(|&house| &geometry.houses()[house]);
    let choices = houses.map(|house| (house.name.as_str(), house)).collect_vec();
    let house = fields
        .optional("house", |fields, name| fields.choice(name, &choices))?
        .unwrap_or(choices[0].1);
    let board = match decide(&puzzle, &clue, budget)? {
        Ok(finding) => return Ok(finding),
        Err(board) => board,
    };
    let name = geometry.cell_name(cell);
    let witness =
        Witness::new(format!("This board of the puzzle has {} in {name}.", board.digits()[cell]));
    let witness = witness.board("board", &board).marking(&(&clue - &board.packets()));
    let finding =
        Finding::fails(Certificate, format!("The puzzle does not put {digit} in {name}."), witness);
    let Ok(closure) = puzzle.closure(budget) else { return Ok(finding) };
    let homes = house
        .cells
        .iter()
        .copied()
        .filter(|&home| !closure.has(geometry.index(home, digit)))
        .collect_vec();
    let open = house.cells.iter().filter(|&&open| puzzle.clue(open).is_none());
    let open =
        format!("The open cells there are the {}.", listed(open.map(|&open| ordinal(house, open))));
    Ok(match homes[..] {
        [home] => finding
            .correct(format!(
                "In {}, {digit} goes in the {} cell, {}. {open}",
                house.name,
                ordinal(house, home),
                geometry.cell_name(home)
            ))
            .with_field("clue", format!("{}={digit}", geometry.cell_name(home))),
        _ => {
            let homes = listed(homes.iter().map(|&home| geometry.cell_name(home)));
            finding
                .correct(format!("In {}, the puzzle leaves {digit} the cells {homes}.", house.name))
        }
    })
}

fn ordinal(house: &House, cell: usize) -> &'static str {
    let words =
        ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
    words[house.cells.partition_point(|&other| other < cell)]
}

fn completes(fields: &Fields, budget: &mut Budget) -> Result<Finding> {
    let puzzle = fields.packets("puzzle")?;
    let mut target = fields.packets("board")?;
    let mut evidence = Certificate;
    if fields.has("symmetry") {
        (target, evidence) = fields.word("symmetry", budget)?.image(&target, budget)?;
    }
    let board = Board::from_packets(&target);
    confirm(board.is_some() == witness::is_board(&target))?;
    let finding = match board {
        Some(board) if witness::completes(&puzzle, &board) => {
            return Ok(Finding::holds(
                evidence,
                "The board obeys the rules and contains the puzzle.",
            ));
        }
        Some(board) => {
            let lacking = &puzzle - &target;
            let witness =
                Witness::new(format!("The board lacks the puzzle's {}.", named(&lacking)));
            Finding::fails(
                evidence,
                "The puzzle is no subset of the board.",
                witness.board("board", &board).marking(&lacking),
            )
        }
        None => {
            let witness = Witness::new(
                "This set leaves a cell without exactly one digit, or has a digit twice in a house.",
            );
            Finding::fails(
                evidence,
                "What is given as the board is not one.",
                witness.set("set", target),
            )
        }
    };
    Ok(match puzzle.board(budget) {
        Ok(Some(board)) => {
            let finding = finding.correct(format!("The puzzle completes to {board}."));
            finding.with_field("board", board.to_string()).with_field("symmetry", "e")
        }
        Ok(None) => finding.correct("The puzzle completes to no board."),
        Err(_) => finding,
    })
}

/// A set with two rows exchanged, whether or not that is a symmetry. A cell with no partner stays.
pub(super) fn swap_rows(set: &PacketSet, rows: [usize; 2]) -> PacketSet {
    let geometry = set.geometry();
    PacketSet::from_candidates(
        geometry,
        (0..geometry.cell_count()).map(|cell| set.candidates(partner(geometry, rows, cell))),
    )
}

pub(super) fn partner(geometry: &Geometry, [first, second]: [usize; 2], cell: usize) -> usize {
    let (row, column) = geometry.position(cell);
    let other = [(first, second), (second, first)].into_iter().find(|&(from, _)| from == row);
    other.and_then(|(_, to)| geometry.cell_at(to, column)).unwrap_or(cell)
}

/// The clashes that a swap of rows causes, in words and as placements after the swap. Two clues
/// that clashed before the swap do not count.
pub(super) fn new_clashes(set: &PacketSet, rows: [usize; 2]) -> Vec<(String, PacketSet)> {
    let geometry = set.geometry();
    let swapped = swap_rows(set, rows);
    let mut clashes = Vec::new();
    for house in geometry.houses() {
        for cells @ [a, b] in house.cells.iter().copied().array_combinations() {
            let [old_a, old_b] = cells.map(|cell| partner(geometry, rows, cell));
            if let Some(digit) = swapped.clue(a)
                && swapped.clue(b) == Some(digit)
                && witness::clashes(&swapped, a, b)
                && !witness::clashes(set, old_a, old_b)
            {
                let placements = cells.map(|cell| geometry.index(cell, digit));
                let text = format!("two {digit}s in {}", house.name);
                clashes.push((text, PacketSet::from_indices(geometry, placements)));
            }
        }
    }
    clashes
}

fn clash(fields: &Fields, _: &mut Budget) -> Result<Finding> {
    let puzzle = fields.packets("puzzle")?;
    let rows = fields.pair("rows", fields.geometry.side())?;
    let found = new_clashes(&puzzle, rows);
    if !found.is_empty() {
        let clashes = listed(found.iter().take(10).map(|(text, _)| text));
        return Ok(Finding::holds(Certificate, format!("After the swap there are {clashes}.")));
    }
    let swapped = swap_rows(&puzzle, rows);
    let houses = fields.geometry.houses();
    let has_old_clash = houses
        .iter()
        .any(|house| !house.cells.iter().filter_map(|&cell| swapped.clue(cell)).all_unique());
    let witness = Witness::new("This is the puzzle after the swap.").set("swapped", swapped);
    if has_old_clash {
        let reason = "The clues that clash after the swap clashed before it.";
        return Ok(Finding::fails(Exhaustive, reason, witness).correct("The swap causes no clash."));
    }
    let reason =
        format!("After the swap, none of the {} has a clue twice.", counted(houses.len(), "house"));
    Ok(Finding::fails(Exhaustive, reason, witness)
        .correct("The swap leaves the clues without a clash."))
}
