use itertools::{Itertools, iproduct};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rustc_hash::FxHashSet;

use super::*;
use crate::packet::Board;

const JIGSAW: &str = "size = 4\nregions = ['AAAB', 'CABB', 'CCDB', 'CDDD']";
const CROSS: &str =
    "size = 4\nboxes = [2, 2]\nhouses = ['r1c1 r2c2 r3c3 r4c4', 'r1c4 r2c3 r3c2 r4c1']";
/// Its classes of columns are not neighbours.
const WOVEN: &str = "size = 4\nregions = ['ABAB', 'CDCD', 'ABAB', 'CDCD']";
/// Some of its symmetries turn rows into boxes.
const DISJOINT: &str =
    "size = 4\nboxes = [2, 2]\nhouses = ['r13c13', 'r13c24', 'r24c13', 'r24c24']";
const DIAGONAL: &str = "size = 4\nhouses = ['r1c1 r2c2 r3c3 r4c4']";
const ONE_BOX: &str = "size = 4\nhouses = ['r23c12']";
const MAX_SYMMETRIC: &str =
    "123456789456789123789123456231564897564897231897231564312645978645978312978312645";

fn geometry(text: &str) -> Geometry {
    text.parse().or_else(|_| Geometry::from_toml(text)).unwrap()
}

fn free() -> Budget {
    Budget::unlimited()
}

/// Every position symmetry, as the cell that each cell comes from.
fn positions(geometry: &Geometry) -> Vec<Perm> {
    let group = Group::positions(geometry).unwrap();
    let mut all = vec![Perm::identity(geometry.cell_count())];
    let mut seen = FxHashSet::from_iter(all.clone());
    let mut done = 0;
    while done < all.len() {
        for generator in group.generators() {
            let product = generator.cells() * &all[done];
            all.extend(seen.insert(product.clone()).then_some(product));
        }
        done += 1;
    }
    all
}

fn scramble(geometry: &Geometry, rng: &mut impl Rng) -> Symmetry {
    let generators = &super::super::positions::Positions::of(geometry).unwrap().generators;
    let mut cells = Perm::identity(geometry.cell_count());
    for _ in 0..rng.random_range(200..300) {
        cells = generators.choose(rng).map_or(cells.clone(), |(_, step)| step * &cells);
    }
    let mut labels = (0..geometry.size()).collect_vec();
    labels.shuffle(rng);
    Symmetry::new(geometry, cells, Perm::from_images(labels).unwrap())
}

/// Sets of all densities: clues that may clash, parts of a board, packets, and symmetric unions.
fn random_set(geometry: &Geometry, rng: &mut impl Rng) -> PacketSet {
    let density = [0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.8, 0.97, 1.0][rng.random_range(0..9)];
    let all = geometry.all_digits();
    let cells = 0..geometry.cell_count();
    let digits = rng.random_range(1..=geometry.size());
    let start = PacketSet::empty(geometry).with_clue(rng.random_range(0..geometry.packet_count()));
    let board = start.board(&mut free()).unwrap().map(|board| board.packets());
    let kind = rng.random_range(0..6);
    let masks = cells.map(|cell| match (kind, &board) {
        (0..=3, _) if !rng.random_bool(density) => all,
        (0, _) => 1 << rng.random_range(0..digits),
        (1, Some(board)) => board.candidates(cell),
        (2, Some(board)) => board.candidates(cell) ^ all,
        (3, Some(board)) if rng.random_bool(0.2) => {
            board.candidates(cell) | rng.random_range(0..all)
        }
        (3, Some(board)) => board.candidates(cell),
        _ => {
            (0..digits).filter(|_| rng.random_bool(density)).fold(all, |mask, bit| mask ^ 1 << bit)
        }
    });
    let set = PacketSet::from_candidates(geometry, masks.collect_vec());
    let set = scramble(geometry, rng).apply(&set);
    if kind < 5 {
        return set;
    }
    let turn = scramble(geometry, rng).pow(rng.random_range(1..7));
    let few = PacketSet::from_indices(geometry, set.indices().step_by(7));
    (0..40).fold(few, |union, _| &union | &turn.apply(&union))
}

/// The least image of a table of cells by digits, and how many symmetries give it.
fn brute_force(positions: &[Perm], size: usize, table: &[u8]) -> (Vec<u8>, usize) {
    let relabellings = (0..size).permutations(size).collect_vec();
    let mut least = table.to_vec();
    let mut count = 0;
    for (cells, digits) in iproduct!(positions, &relabellings) {
        let row = |cell: usize| digits.iter().map(move |digit| table[cell * size + digit]);
        let image = || cells.images().flat_map(row);
        match image().cmp(least.iter().copied()) {
            std::cmp::Ordering::Less => {
                least = image().collect();
                count = 1;
            }
            std::cmp::Ordering::Equal => count += 1,
            std::cmp::Ordering::Greater => {}
        }
    }
    (least, count)
}

/// The least puzzle, with digits named as they appear.
fn brute_minlex(positions: impl Iterator<Item = Vec<usize>>, puzzle: &str) -> String {
    let mut least = vec![b'~'];
    for cells in positions {
        let mut labels = [0; 128];
        let mut next = b'0';
        labels[usize::from(b'.')] = b'.';
        let image =
            cells.iter().map(|&cell| usize::from(puzzle.as_bytes()[cell])).map(move |digit| {
                if labels[digit] == 0 {
                    next += 1;
                    labels[digit] = next;
                }
                labels[digit]
            });
        if image.clone().lt(least.iter().copied()) {
            least = image.collect();
        }
    }
    String::from_utf8(least).unwrap()
}

fn agrees_with_brute_force(name: &str, rounds: usize) {
    let geometry = geometry(name);
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    let positions = positions(&geometry);
    let size = geometry.size();
    let table = |first: &PacketSet, second: &PacketSet| {
        let rank = |index| if first.has(index) { 0 } else { 2 - u8::from(second.has(index)) };
        (0..geometry.packet_count()).map(rank).collect_vec()
    };
    for _ in 0..rounds {
        let set = random_set(&geometry, rng);
        let none = PacketSet::empty(&geometry);
        let form = set.canonical(&mut free()).unwrap();
        assert_eq!(
            Pattern::of(&set).line(&Pattern::of(&set).least(&mut free()).unwrap()),
            form.line()
        );
        let (least, count) = brute_force(&positions, size, &table(&set, &none));
        match set.puzzle() {
            Some(puzzle) => {
                let positions = positions.iter().map(|perm| perm.images().collect());
                assert_eq!(form.puzzle().unwrap(), brute_minlex(positions, &puzzle), "{set:?}");
            }
            None => assert_eq!(table(&form, &none), least, "{name} {set:?}"),
        }
        let group = set.stabiliser(&mut free()).unwrap();
        assert_eq!(group.order(), count.into(), "{name} {set:?}");
        assert!(group.generators().iter().all(|keep| keep.apply(&set) == set));

        let implied = &random_set(&geometry, rng) - &set;
        let (least, count) = brute_force(&positions, size, &table(&set, &implied));
        let pair = Pattern::pair(&set, &implied);
        let best = pair.least(&mut free()).unwrap();
        assert_eq!(table(&best.apply(&set), &best.apply(&implied)), least, "{set:?} {implied:?}");
        assert_eq!(pair.stabiliser(&mut free()).unwrap().order(), count.into());
    }
}

#[test]
fn small_grids_agree_with_brute_force() {
    agrees_with_brute_force("4x4", 1000);
    for name in ["latin2", "latin3", "size = 4", JIGSAW, CROSS, WOVEN, DISJOINT, DIAGONAL, ONE_BOX]
    {
        agrees_with_brute_force(name, 150);
    }
}

#[test]
fn six_by_six_agrees_with_brute_force() {
    agrees_with_brute_force("6x6", 3);
}

#[test]
#[ignore = "takes a minute or more"]
fn larger_grids_agree_with_brute_force() {
    for name in ["6x6", "size = 6\nboxes = [3, 2]", "size = 5"] {
        agrees_with_brute_force(name, 60);
    }
}

/// The 3,359,232 position symmetries of 9×9, written down without the group's code.
fn nine_by_nine() -> impl Iterator<Item = Vec<usize>> {
    let orders = (0..4).map(|_| (0..3).permutations(3)).multi_cartesian_product();
    let line = |order: &[Vec<usize>], at: usize| 3 * order[3][at / 3] + order[at / 3][at % 3];
    let lines = orders.map(|order| std::array::from_fn(|at| line(&order, at)));
    let lines: Vec<[usize; 9]> = lines.collect();
    iproduct!([(9, 1), (1, 9)], lines.clone(), lines).map(|((down, right), rows, columns)| {
        (0..81).map(|cell| down * rows[cell / 9] + right * columns[cell % 9]).collect()
    })
}

#[test]
#[ignore = "takes a minute or more"]
fn nine_by_nine_agrees_with_brute_force() {
    let geometry = Geometry::standard();
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for _ in 0..16 {
        let set = random_set(&geometry, rng);
        let form = set.canonical(&mut free()).unwrap();
        if let Some(puzzle) = set.puzzle() {
            assert_eq!(form.puzzle().unwrap(), brute_minlex(nine_by_nine(), &puzzle));
            continue;
        }
        // For given positions, the best relabelling sorts the digits by the cells that allow them.
        let masks = Pattern::of(&set).marks;
        let form = form.to_string();
        let most = masks.iter().map(|mask| mask.count_ones()).max().unwrap();
        let hopeful = nine_by_nine().filter(|cells| masks[cells[0]].count_ones() == most);
        let image = |cells: Vec<usize>| {
            let mut planes: [u128; 9] = std::array::from_fn(|digit| {
                cells
                    .iter()
                    .fold(0, |plane, &cell| plane << 1 | u128::from(!masks[cell] >> digit & 1))
            });
            planes.sort_unstable();
            (0..729).map(move |index| planes[index % 9] >> (80 - index / 9) & 1 == 1)
        };
        let least = hopeful.map(image).min_by(|a, b| a.clone().cmp(b.clone())).unwrap();
        assert!(least.eq(form.bytes().map(|byte| byte != b'.')), "{set:?}");
    }
}

#[test]
fn scrambling_keeps_the_form_and_the_order() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    let large = [("9x9", 300), ("6x6", 200), ("size = 8\nboxes = [2, 4]", 40), ("size = 7", 40)];
    for (name, rounds) in large.into_iter().chain([("samurai", 12)]) {
        let geometry = geometry(name);
        for _ in 0..rounds {
            let set = random_set(&geometry, rng);
            let other = scramble(&geometry, rng).apply(&set);
            assert_eq!(set.canonical(&mut free()), other.canonical(&mut free()), "{set:?}");
            assert!(set.canonical(&mut free()).unwrap().line() <= other.line(), "{set:?}");
            let symmetry = set.symmetry_to(&other, &mut free()).unwrap().unwrap();
            assert_eq!(symmetry.apply(&set), other);
            assert_eq!(order(&set, &mut free()), order(&other, &mut free()), "{set:?}");

            let implied = &random_set(&geometry, rng) - &set;
            let pi = scramble(&geometry, rng);
            let images = [&set, &implied].map(|set| pi.apply(set));
            let found = Pattern::pair(&set, &implied)
                .symmetry_to(&Pattern::pair(&images[0], &images[1]), &mut free());
            let found = found.unwrap().unwrap();
            assert_eq!([&set, &implied].map(|set| found.apply(set)), images);
        }
    }
}

fn order(set: &PacketSet, budget: &mut Budget) -> num_bigint::BigUint {
    let generators = Pattern::of(set).automorphisms(budget).unwrap();
    assert!(generators.iter().all(|keep| keep.apply(set) == *set));
    let perms = generators.iter().map(Symmetry::on_houses_and_digits).collect_vec();
    let degree = set.geometry().houses().len() + set.geometry().size();
    crate::group::PermGroup::new(degree, &perms).order()
}

#[test]
fn symmetric_sets_take_few_steps() {
    let row = (1..=9).map(|at| format!("r1c{at}={at}")).join(" ");
    let all = "123456789";
    for (name, whole) in [("9x9", 3_359_232 * 362_880), ("size = 9", 2 * 362_880u64.pow(3))] {
        for (text, images) in [
            ("{}".to_owned(), 1),
            (format!("r{all}c{all}!={all}"), 1),
            ("r5c5=5".to_owned(), 729),
            ("r5c5!=5".to_owned(), 729),
            (format!("r{all}c{all}!=4"), 9),
            (format!("r4c{all}!={all}"), 18),
            (row.clone(), 18 * 362_880),
        ] {
            let set = PacketSet::parse(&text, Some(&geometry(name))).unwrap();
            assert_eq!(order(&set, &mut Budget::steps(20_000)), (whole / images).into(), "{text}");
        }
    }
    assert_eq!(order(&MAX_SYMMETRIC.parse().unwrap(), &mut Budget::steps(50_000)), 648u32.into());
}

#[test]
fn a_budget_gives_unknown() {
    let set: PacketSet = "r12c3!=45".parse().unwrap();
    assert_eq!(set.canonical(&mut Budget::steps(3)), Err(Unknown::Budget));
}

#[test]
fn puzzles_on_a_symmetric_board_share_one_image() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    let board: PacketSet = MAX_SYMMETRIC.parse().unwrap();
    let puzzle = PacketSet::from_indices(board.geometry(), board.indices().step_by(5).take(90));
    let images = (0..5).map(|_| {
        let pi = scramble(board.geometry(), rng);
        let board = Board::from_packets(&pi.apply(&board)).unwrap();
        let puzzle = pi.apply(&puzzle);
        board.canonical_symmetry(&puzzle, &mut free()).unwrap().apply(&puzzle)
    });
    assert!(images.into_iter().all_equal());
}

/// A board that completes a few random clues.
fn random_board(geometry: &Geometry, rng: &mut impl Rng) -> PacketSet {
    let mut clue = || rng.random_range(0..geometry.packet_count());
    let mut attempt = || {
        let clues = (0..8).fold(PacketSet::empty(geometry), |set, _| set.with_clue(clue()));
        clues.board(&mut Budget::steps(2_000)).ok().flatten()
    };
    std::iter::repeat_with(&mut attempt).flatten().next().unwrap().packets()
}

#[test]
fn the_searches_for_nine_by_nine_agree_with_the_general_one() {
    let geometry = Geometry::standard();
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    let latin = self::geometry("size = 9");
    for round in 0..200 {
        let board = match round % 20 {
            0 => MAX_SYMMETRIC.parse().unwrap(),
            1 => PacketSet::from_indices(&geometry, random_board(&latin, rng).indices()),
            _ => random_board(&geometry, rng),
        };
        let board = scramble(&geometry, rng).apply(&board);
        for density in [0.0, 0.03, 0.06, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 0.9, 1.0] {
            let kept = |cell| if rng.random_bool(density) { board.candidates(cell) } else { 511 };
            let puzzle = PacketSet::from_candidates(&geometry, (0..81).map(kept));
            let pattern = Pattern::of(&puzzle);
            let (general, pairs) = pattern.search(true, &mut free()).unwrap();
            assert_eq!(
                puzzle.canonical(&mut free()).unwrap(),
                general.apply(&puzzle),
                "{puzzle:?}"
            );
            let grid = pattern.grid().unwrap();
            if grid.is_board() {
                let count = board::least(&grid).1;
                assert_eq!(
                    (count == 1, order(&puzzle, &mut free())),
                    (pairs.is_empty(), count.into())
                );
            }
        }
    }
}

#[test]
fn latin_squares_of_order_nine_are_within_reach() {
    let geometry = geometry("size = 9");
    let rng = &mut ChaCha8Rng::seed_from_u64(6);
    let table = |add: fn(usize, usize) -> usize| {
        PacketSet::from_candidates(&geometry, (0..81).map(|cell| 1 << add(cell / 9, cell % 9)))
    };
    // A group's table has n² |Aut| autotopisms, and transposing doubles that for an abelian one.
    let cyclic = table(|a, b| (a + b) % 9);
    let square = table(|a, b| (a / 3 + b / 3) % 3 * 3 + (a + b) % 3);
    assert_eq!(order(&cyclic, &mut Budget::steps(200_000)), (2 * 81 * 6u32).into());
    assert_eq!(order(&square, &mut Budget::steps(200_000)), (2 * 81 * 48u32).into());
    for _ in 0..4 {
        let board = random_board(&geometry, rng);
        let rectangle =
            PacketSet::from_candidates(&geometry, (0..27).map(|cell| board.candidates(cell)));
        for set in [rectangle, board.complement(), board] {
            let other = scramble(&geometry, rng).apply(&set);
            assert!(set.symmetry_to(&other, &mut Budget::steps(2_000_000)).unwrap().is_some());
        }
    }
}

#[test]
fn boards_count_their_automorphisms() {
    let count = |board: Board| board.automorphism_count(&mut free()).unwrap();
    assert_eq!(count(Board::from_packets(&MAX_SYMMETRIC.parse().unwrap()).unwrap()), 648);
    // The 3,072 symmetries of 4×4 make classes of 96 and 192 boards.
    let counts = PacketSet::empty(&geometry("4x4")).boards().map(count).counts();
    assert_eq!(counts, [(32, 96), (16, 192)].into());
}
