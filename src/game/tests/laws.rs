//! What holds in every game, whatever is played.

use proptest::prelude::*;

use super::*;
use crate::game::cards::table::{Pile, Table, each, has};
use crate::game::cards::{Challenge, Solitaire, play_challenge, play_solitaire, shuffle};
use crate::game::friends::{Friends, HANDICAPS, Start};
use crate::game::proof::singles;
use crate::generate::Reveal;
use crate::samples::config;

/// Any move at all, on 9×9. Most cannot be made.
fn any_move(random: &mut Random) -> Move {
    let cell = random.below(81);
    let digit = 1 + random.below(9);
    match random.below(400) {
        0 => Move::Call,
        1 => Move::Stop,
        2..8 => Move::Reveal(Reveal::ALL[digit % 3]),
        8..20 => Move::Wait,
        20..40 => Move::Undo,
        40..60 => Move::Erase(cell),
        60..80 => Move::Note { cell, digits: 1 + random.below(511) as u16 },
        80..160 => Move::Turn(cell),
        kind => Move::Put { cell, digit, compulsory: kind < 220 },
    }
}

/// Nine of each digit: face up, never turned, or in one of the piles.
fn assert_conserved(table: &Table, never_turned: impl Iterator<Item = usize>, piles: &[Pile]) {
    let mut hidden = [0; 9];
    never_turned.for_each(|digit| hidden[digit - 1] += 1);
    assert_eq!(hidden, table.unseen);
    for digit in 1..10 {
        let held: u8 = piles.iter().map(|pile| pile[digit - 1]).sum();
        assert_eq!(table.cards(digit).count_ones() as u8 + hidden[digit - 1] + held, 9);
    }
    let set = table.clues();
    assert!(each(table.up).all(|cell| Proof::clash(&set, cell, set.clue(cell).unwrap()).is_none()));
}

proptest! {
    #![proptest_config(config(12))]

    #[test]
    fn challenge_keeps_its_81_cards(seed: u64, players in 2..=4usize) {
        let deck = shuffle(seed);
        let random = &mut random_for_move(seed, 0);
        let mut at = Challenge::new(players, deck[40]);
        let mut buried = 0u128;
        for _ in 0..2 * 81 {
            if at.is_over() {
                break;
            }
            // The masks and the packet sets agree on what is compulsory.
            let forced = (1..10).flat_map(|digit| each(at.table.compulsory(digit)).map(move |cell| (cell, digit)));
            let found = singles(&at.table.clues()).into_iter().map(|single| (single.cell, single.digit));
            prop_assert_eq!(forced.sorted().collect_vec(), found.sorted().dedup().collect_vec());
            let down = at.table.down;
            match at.choose([Skill::Random, Skill::Greedy][random.below(2)], random) {
                Move::Turn(cell) => _ = at.turn_card(cell, deck[cell]),
                Move::Put { cell, digit, compulsory } => {
                    _ = at.add(cell, digit, compulsory != (random.below(5) == 0));
                    buried |= down & !at.table.down;
                }
                other => panic!("{other:?}"),
            }
            let piles = [&at.hands[..], &at.aside, &[at.forfeited]].concat();
            assert_conserved(&at.table, each(at.table.down | buried).map(|cell| deck[cell]), &piles);
        }
        prop_assert!(at.is_over(), "each card is turned once and added once at most");
    }

    #[test]
    fn solitaire_keeps_its_81_cards(seed: u64, skill in 0..3usize) {
        let deck = shuffle(seed);
        let random = &mut random_for_move(seed, 0);
        let mut at = Solitaire::START;
        for _ in 0..2 * 81 {
            if at.is_over() {
                break;
            }
            match at.choose(Skill::ALL[skill], random) {
                Move::Turn(cell) => _ = at.turn_card(cell, deck[cell]),
                Move::Put { cell, digit, .. } if has(at.table.empty(), cell) => at.place(cell, digit),
                other => panic!("{other:?}"),
            }
            assert_conserved(&at.table, each(at.table.down).map(|cell| deck[cell]), &[at.hand]);
        }
        prop_assert!(at.is_over());
    }
}

proptest! {
    #![proptest_config(config(4))]

    #[test]
    fn every_game_ends_and_replays_alike(seed: u64) {
        for kind in Kind::ALL {
            let random = &mut random_for_move(seed, 0);
            let seats = kind.seats().nth(random.below(kind.seats().count())).unwrap();
            let players = (0..seats).map(|seat| if seat == 0 { "human" } else { Skill::ALL[random.below(3)].name() });
            let clock = matches!(kind, Kind::Challenge | Kind::Friends).then_some(true);
            let game = &mut Game::new(Setup { seed, clock, ..setup(kind, &players.collect_vec().join(",")) }).unwrap();
            for _ in 0..20_000 {
                game.advance().unwrap();
                if game.is_over() {
                    break;
                }
                let before = game.view();
                let took = Duration::from_micros(random.below(33_000_000) as u64);
                match game.make(any_move(random), took) {
                    Ok(rulings) if kind.has_cards() => rulings.iter().for_each(assert_sound),
                    Ok(_) => {}
                    Err(_) => prop_assert_eq!(game.view(), before),
                }
            }
            prop_assert!(game.is_over(), "{kind:?}");
            let replay = Game::load(&game.save()).unwrap();
            prop_assert_eq!((replay.view(), replay.rulings().join("\n")), (game.view(), game.rulings().join("\n")));
            // Each point is accounted for by a ruling.
            for (seat, score) in scores(game).into_iter().enumerate() {
                let ruled = game.rulings().filter(|ruling| ruling.player == Some(seat + 1)).map(|ruling| ruling.points);
                prop_assert_eq!(ruled.sum::<i32>() + game.deal.handicaps.get(seat).unwrap_or(&0), score);
            }
        }
    }
}

#[test]
fn the_studies_play_the_games_that_the_referee_does() {
    for (seed, skill) in (0..).zip(Skill::ALL) {
        let refereed = |kind, seats| {
            let game =
                &mut Game::new(Setup { seed, ..setup(kind, &vec![skill.name(); seats].join(",")) })
                    .unwrap();
            // A game that is resumed goes on as it would have.
            (0..5).for_each(|_| _ = game.step().unwrap());
            *game = Game::load(&game.save()).unwrap();
            game.advance().unwrap().iter().for_each(assert_sound);
            (scores(game), game.deal.puzzles.pop())
        };
        assert_eq!(refereed(Kind::Challenge, 3).0, play_challenge(&[skill; 3], seed).scores[..3]);
        assert_eq!(refereed(Kind::Solitaire, 1).0, [play_solitaire(skill, seed).score()]);
        let (scores, puzzle) = refereed(Kind::Friends, 5);
        assert_eq!(
            scores,
            Friends::new(Start::new(&puzzle.unwrap()), &HANDICAPS).played_out(skill, seed).scores
        );
    }
}

#[test]
fn no_damage_to_a_save_goes_unnoticed() {
    let game =
        &mut Game::new(Setup { seed: 42, ..setup(Kind::Challenge, "greedy:Ann,human") }).unwrap();
    game.advance().unwrap();
    let save = game.save();
    for (place, byte) in save.bytes().enumerate().filter(|(_, byte)| !byte.is_ascii_whitespace()) {
        let changed = format!("{}{}{}", &save[..place], char::from(byte ^ 1), &save[place + 1..]);
        assert!(Game::load(&changed).is_err() && Game::load(&save[..place]).is_err(), "{changed}");
    }
    let error = Game::load(&save.replace("\"version\": 1", "\"version\": 2")).err().unwrap();
    assert!(error.to_string().contains("format version 2"));
    assert_eq!(
        Game::load(&format!("\u{feff}{}", save.replace('\n', "\r\n"))).unwrap().view(),
        game.view()
    );
}

#[test]
fn an_interrupt_stops_dealing_loading_and_the_computers() {
    let watch = std::sync::Arc::<crate::budget::Watch>::default();
    watch.stop();
    let stopped = &crate::Budget::watched(u64::MAX, watch);
    let interrupted = Some(crate::Unknown::Interrupted.into());
    assert_eq!(Game::new_within(Setup::new(Kind::Standard), stopped).err(), interrupted);
    let players = vec!["greedy".parse().unwrap()];
    let mut game = Game::new(Setup { players, ..Setup::new(Kind::Solitaire) }).unwrap();
    assert_eq!(game.advance_within(stopped).err(), interrupted);
    game.advance().unwrap();
    assert_eq!(Game::load_within(&game.save(), stopped).err(), interrupted);
}
