//! Claims about what a packet set implies, and which boards it completes to.

use itertools::Itertools;

use super::Kind;
use crate::budget::{Budget, Unknown};
use crate::check::witness;
use crate::claim::Evidence::{Certificate, Exhaustive};
use crate::claim::fields::Fields;
use crate::claim::finding::{Finding, Witness, confirm};
use crate::error::{Result, shorten};
use crate::packet::{Board, Geometry, House, PacketSet};
use crate::prose::{counted, listed};
use crate::solving::Simple;

pub(super) const KINDS: &[Kind] = &[
    Kind {
        name: "implies",
        says: "On an empty grid, the trigger implies the packets.",
        fields: &["trigger", "packets"],
        sample: "trigger = \"r3c123456!=7\"\npackets = \"r12c789!=7\"",
        check: implies,
    },
    Kind {
        name: "places",
        says: "Every board of the puzzle has this clue. A correction looks for the digit in the house.",
        fields: &["puzzle", "clue", "house"],
        sample: "puzzle = \"123.............\"\nclue = \"r1c4=4\"\nhouse = \"row 1\"",
        check: places,
    },
    Kind {
        name: "completes",
        says: "The puzzle completes to the board, or to its image under a symmetry.",
        fields: &["puzzle", "board", "symmetry"],
        sample: "puzzle = \"13..............\"\nboard = \"1234341221434321\"\nsymmetry = \"t\"",
        check: completes,
    },
    Kind {
        name: "clash",
        says: "Swapping two rows of the puzzle puts one clue twice in a house.",
        fields: &["puzzle", "rows"],
        sample: "puzzle = \"1........1......\"\nrows = [2, 3]",
        check: clash,
    },
];

/// Has the checker confirm that `trigger` implies `packets`.
pub(super) fn certify(
    trigger: &PacketSet,
    packets: &PacketSet,
    budget: &mut Budget,
) -> Result<(), Unknown> {
    confirm(Simple::new_unchecked(trigger.clone(), packets - trigger).lemmas(budget)?.is_some())
}

/// A counterexample that the checker confirmed, or else the finding that the implication holds.
fn decide(
    trigger: &PacketSet,
    packets: &PacketSet,
    budget: &mut Budget,
) -> Result<Result<Finding, Board>, Unknown> {
    if let Some(board) = trigger.counterexample(packets, budget)? {
        return confirm(witness::refutes(trigger, packets, &board)).map(|()| Err(board));
    }
    certify(trigger, packets, budget)?;
    let reason = match trigger.board(budget)? {
        Some(_) => {
            format!("Every board that contains the given packets contains {}.", named(packets))
        }
        None => "No board contains the given packets, so they imply everything.".to_owned(),
    };
    Ok(Ok(Finding::holds(Certificate, reason)))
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
    let (puzzle, mut target) = (fields.packets("puzzle")?, fields.packets("board")?);
    if fields.has("symmetry") {
        target = fields.map("symmetry", budget)?.checked_image(&target);
    }
    let finding = match Board::from_packets(&target) {
        Some(board) if witness::completes(&puzzle, &board) => {
            return Ok(Finding::holds(
                Certificate,
                "The board obeys the rules and contains the puzzle.",
            ));
        }
        Some(board) => {
            let lacking = &puzzle - &target;
            let witness =
                Witness::new(format!("The board lacks the puzzle's {}.", named(&lacking)));
            Finding::fails(
                Certificate,
                "The puzzle is no subset of the board.",
                witness.board("board", &board).marking(&lacking),
            )
        }
        None => {
            let witness = Witness::new(
                "This set leaves a cell without exactly one digit, or has a digit twice in a house.",
            );
            Finding::fails(
                Exhaustive,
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

/// Each digit that stands twice in a house, in words and as the placements that clash.
pub(super) fn clashes(set: &PacketSet) -> Vec<(String, PacketSet)> {
    let geometry = set.geometry();
    let in_house = |house: &House| {
        let pairs = house
            .cells
            .iter()
            .copied()
            .array_combinations()
            .filter(|&[a, b]| witness::clashes(set, a, b));
        let describe = |cells: [usize; 2]| {
            let digit = set.clue(cells[0])?;
            let placements =
                PacketSet::from_indices(geometry, cells.map(|cell| geometry.index(cell, digit)));
            Some((format!("two {digit}s in {}", house.name), placements))
        };
        pairs.filter_map(describe).collect_vec()
    };
    geometry.houses().iter().flat_map(in_house).collect()
}

fn clash(fields: &Fields, _: &mut Budget) -> Result<Finding> {
    let swapped =
        swap_rows(&fields.packets("puzzle")?, fields.pair("rows", fields.geometry.side())?);
    let found = clashes(&swapped);
    if !found.is_empty() {
        let clashes = listed(found.iter().take(10).map(|(text, _)| text));
        return Ok(Finding::holds(Certificate, format!("After the swap there are {clashes}.")));
    }
    let reason = format!(
        "After the swap, none of the {} has a clue twice.",
        counted(fields.geometry.houses().len(), "house")
    );
    let witness = Witness::new("This is the puzzle after the swap.").set("swapped", swapped);
    Ok(Finding::fails(Exhaustive, reason, witness)
        .correct("The swap leaves the clues without a clash."))
}
