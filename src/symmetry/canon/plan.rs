//! A geometry's position symmetries, as the choices met in reading its cells in order.
//!
//! Each cell lies where two *lines* cross, and the symmetries permute the lines. Two lines are in
//! one *class* if swapping just them is a symmetry: the rows of a band, or all the rows of a Latin
//! square. Every symmetry is then one that moves whole classes, followed by any shuffle within each
//! class. The first kind is chosen through a stabiliser chain. The second needs no table, and for
//! neighbouring columns not even a choice, as sorting does it.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use crate::budget::Unknown;
use crate::group::{Perm, PermGroup};
use crate::packet::{Geometry, HouseKind};
use crate::symmetry::positions::Positions;

/// A *slot* is a line of the result. The search decides which line of the input fills it.
pub(super) enum Step {
    /// Choose the class for some slots, by one of these permutations of the slots not yet met.
    Class(Vec<Vec<u8>>),
    /// Choose a line for the first of these slots, which are what is left of a class.
    Line(Vec<u8>),
    /// Read a row's cells in columns that may be shuffled.
    Cells { row: usize, columns: Range<usize> },
}

impl Step {
    /// The slots among which it chooses a line.
    pub fn open(&self) -> Option<&[u8]> {
        if let Self::Line(slots) = self { Some(slots) } else { None }
    }
}

pub(super) struct Plan {
    pub steps: Vec<Step>,
    /// Before each step, and at the end: the slots whose class is chosen.
    pub met: Vec<u128>,
    /// Each cell's row and column. Columns have the lower numbers.
    pub crossings: Vec<(usize, usize)>,
    /// The cell where two lines cross, at `STRIDE` × one + the other.
    pub cell_at: Vec<u16>,
    pub classes: Vec<Vec<usize>>,
    /// The columns that start a run which may be shuffled, and the end of the last run.
    pub starts: u64,
    /// For each column that starts a run, the last row that crosses it.
    pub last_rows: Vec<usize>,
    /// Whether any cell can come first.
    pub is_transitive: bool,
}

/// The row length of `cell_at`. It exceeds the number of lines of any geometry.
pub(super) const STRIDE: usize = 96;

impl Plan {
    pub fn of(geometry: &Geometry) -> Result<Arc<Self>, Unknown> {
        geometry.table(|| Self::new(geometry).map(Arc::new)).as_ref().clone()
    }

    fn new(geometry: &Geometry) -> Result<Self, Unknown> {
        let positions = Positions::of(geometry)?;
        let on_cells = positions.generators.iter().map(|(_, cells)| cells).collect_vec();
        let (crossings, generators) = lines(geometry, &on_cells);
        let count = crossings.iter().map(|&(row, _)| row + 1).max().unwrap_or(0);
        let mut cell_at = vec![0; STRIDE * STRIDE];
        for (cell, &(row, column)) in (0..).zip(&crossings) {
            cell_at[STRIDE * row + column] = cell;
            cell_at[STRIDE * column + row] = cell;
        }
        let classes = classes(&PermGroup::new(count, &generators));
        let mut plan = Self {
            steps: vec![],
            met: vec![],
            crossings,
            cell_at,
            classes,
            starts: 0,
            last_rows: vec![0; count],
            is_transitive: is_transitive(geometry, &on_cells),
        };
        let rigid = generators.iter().map(|perm| plan.keeping_order(perm)).collect_vec();
        plan.read(PermGroup::new(count, &rigid));
        Ok(plan)
    }

    fn class_of(&self, line: usize) -> &[usize] {
        self.classes.iter().find(|class| class.contains(&line)).expect("each line has a class")
    }

    /// The permutation that moves the classes as `perm` does, and shuffles none.
    fn keeping_order(&self, perm: &Perm) -> Perm {
        let image = |line| {
            let place = self.class_of(line).partition_point(|&other| other < line);
            self.class_of(perm.image(line))[place]
        };
        Perm::from_images((0..perm.degree()).map(image)).expect("symmetries permute the classes")
    }

    /// Writes the steps. `rigid` moves the classes.
    fn read(&mut self, mut rigid: PermGroup) {
        let mut met = 0u128;
        let mut filled = 0u128;
        let mut cell = 0;
        while let Some(&(row, column)) = self.crossings.get(cell) {
            let mut steps = Vec::new();
            let before = met;
            for line in [row, column] {
                if met >> line & 1 == 0 {
                    met |= self.class_of(line).iter().map(|line| 1 << line).sum::<u128>();
                    let moves = transversal(&rigid, line);
                    if moves.len() > 1 {
                        steps.push(Step::Class(moves));
                        rigid = rigid.stabiliser(&[line]);
                    }
                }
            }
            let class = self.class_of(column);
            let together = is_run(class);
            let width = if together { class.len() } else { 1 };
            for line in [row].into_iter().chain((!together).then_some(column)) {
                let open = self.class_of(line).iter().filter(|&other| filled >> other & 1 == 0);
                let open = open.map(|&line| line as u8).collect_vec();
                if filled >> line & 1 == 0 && open.len() > 1 {
                    steps.push(Step::Line(open));
                }
                filled |= 1 << line;
            }
            steps.push(Step::Cells { row, columns: column..column + width });
            self.last_rows[column] = row;
            self.starts |= 1 << column | 1 << (column + width);
            // The search stops only before the first of these steps, or within the last.
            self.met.resize(self.met.len() + steps.len() - 1, before);
            self.met.push(met);
            self.steps.extend(steps);
            cell += width;
        }
        self.met.push(met);
    }
}

/// Each cell's two lines, and the generators' action on lines. Rows that overlap, as in Samurai,
/// are one line. If some symmetry breaks up lines, each cell is a row of its own in one column.
fn lines(geometry: &Geometry, generators: &[&Perm]) -> (Vec<(usize, usize)>, Vec<Perm>) {
    let columns = joined(geometry, HouseKind::Column);
    let first_row = columns.iter().max().map_or(0, |last| last + 1);
    let rows = joined(geometry, HouseKind::Row).into_iter().map(|row| first_row + row);
    let crossings = rows.zip(columns).collect_vec();
    let members = (crossings.iter().enumerate())
        .flat_map(|(cell, &(row, column))| [(row, cell), (column, cell)])
        .into_group_map();
    let on_lines = |perm: &&Perm| {
        let image = |line| {
            let cells = members[&line].iter().map(|&cell| perm.image(cell)).sorted().collect_vec();
            (0..members.len()).find(|other| members[other] == cells)
        };
        Perm::from_images((0..members.len()).map(image).collect::<Option<Vec<_>>>()?)
    };
    if let Some(on_lines) = generators.iter().map(on_lines).collect() {
        return (crossings, on_lines);
    }
    let shifted = |perm: &&Perm| {
        let images = [0].into_iter().chain(perm.images().map(|cell| cell + 1));
        Perm::from_images(images).expect("it is the same permutation")
    };
    let alone = (1..=geometry.cell_count()).map(|row| (row, 0));
    (alone.collect(), generators.iter().map(shifted).collect())
}

/// Numbers the unions of overlapping houses of one kind in reading order, and gives each cell's.
fn joined(geometry: &Geometry, kind: HouseKind) -> Vec<usize> {
    let mut firsts = (0..geometry.cell_count()).collect_vec();
    for house in geometry.houses().iter().filter(|house| house.kind == kind) {
        let parts = house.cells.iter().map(|&cell| firsts[cell]).sorted().collect_vec();
        firsts.iter_mut().filter(|first| parts.contains(first)).for_each(|first| *first = parts[0]);
    }
    let known = firsts.iter().copied().sorted().dedup().collect_vec();
    firsts.iter().map(|first| known.partition_point(|other| other < first)).collect()
}

fn is_transitive(geometry: &Geometry, generators: &[&Perm]) -> bool {
    let mut orbit = vec![0];
    for done in 0..geometry.cell_count() {
        let Some(&cell) = orbit.get(done) else { return false };
        for image in generators.iter().map(|perm| perm.image(cell)) {
            if !orbit.contains(&image) {
                orbit.push(image);
            }
        }
    }
    true
}

fn is_run(class: &[usize]) -> bool {
    class[class.len() - 1] - class[0] + 1 == class.len()
}

fn classes(group: &PermGroup) -> Vec<Vec<usize>> {
    let may_swap = |a: usize, b: usize| {
        let mut images = (0..group.degree()).collect_vec();
        images.swap(a, b);
        Perm::from_images(images).is_some_and(|swap| group.contains(&swap))
    };
    let mut classes: Vec<Vec<usize>> = Vec::new();
    for line in 0..group.degree() {
        match classes.iter_mut().find(|class| may_swap(class[0], line)) {
            Some(class) => class.push(line),
            None => classes.push(vec![line]),
        }
    }
    classes
}

/// For each point of an orbit, a member that takes `point` there.
fn transversal(group: &PermGroup, point: usize) -> Vec<Vec<u8>> {
    let mut found = vec![Perm::identity(group.degree())];
    let mut done = 0;
    while done < found.len() {
        for generator in group.generators() {
            let image = generator.image(found[done].image(point));
            if found.iter().all(|known| known.image(point) != image) {
                found.push(generator * &found[done]);
            }
        }
        done += 1;
    }
    found.sort_by_key(|perm| perm.image(point));
    found.iter().map(|perm| perm.images().map(|line| line as u8).collect()).collect()
}
