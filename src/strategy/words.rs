//! A step in words: what it is, why it holds and what follows.
//!
//! The words come from the step's pattern alone, so a conjugated step tells its own story.

use std::fmt::{self, Display};

use itertools::Itertools;

use super::catalogue::{Family, Strategy};
use super::explanation::{Ending, Explanation};
use super::step::{Author, Link, Pattern, Step};
use crate::packet::{Geometry, digits_in};

impl Step {
    /// The strategy, with its digits and houses: "X-Wing on 3 in rows 1 and 8".
    pub fn title(&self) -> String {
        let strategy = match &self.author {
            Author::BuiltIn(strategy) => *strategy,
            Author::Own(name) => return name.to_string(),
        };
        let (say, pattern) = (self.say(), &self.pattern);
        let finned = matches!(strategy, Strategy::FrankenFish | Strategy::MutantFish);
        let mut title = match finned {
            true => fish_name(strategy, pattern),
            false => strategy.title().to_owned(),
        };
        let brief = !matches!(strategy.family(), Family::Chain | Family::Als)
            || pattern.digits.count_ones() < 3;
        if pattern.digits != 0
            && brief
            && (pattern.placed.is_none() || strategy == Strategy::Template)
        {
            title += &format!(" on {}", digits(pattern.digits, "and"));
        }
        let houses = if pattern.base.is_empty() { &pattern.cover } else { &pattern.base };
        if !houses.is_empty() && !self.assumes_unique() && strategy != Strategy::WWing {
            title += &format!(" in {}", say.houses(houses));
        }
        title
    }

    /// What follows: the placement, such as `r1c6=3`, or else the implied packets.
    pub fn conclusion(&self) -> String {
        let geometry = self.trigger.geometry();
        match self.pattern.placed {
            Some(at) => {
                format!("{}={}", geometry.cell_name(geometry.cell_of(at)), geometry.digit_of(at))
            }
            None => self.implied.notation(),
        }
    }

    /// One sentence of why.
    pub fn reason(&self) -> String {
        let Author::BuiltIn(strategy) = self.author else {
            return "Every board that has the trigger has these packets too.".to_owned();
        };
        let (say, pattern) = (self.say(), &self.pattern);
        let mut sentence = match strategy.family() {
            Family::Clue | Family::Single | Family::Intersection | Family::Subset => {
                say.basic(strategy)
            }
            Family::Fish => say.fish(),
            Family::Colouring => say.colouring(self),
            Family::Uniqueness => say.uniqueness(strategy, self),
            Family::SueDeCoq => say.sue_de_coq(),
            Family::Template => {
                let verb = if pattern.placed.is_some() { "uses" } else { "avoids" };
                let (digit, cell) = (say.digits("and"), say.cells(&pattern.cells, "and"));
                format!("every way to put one {digit} in each house {verb} {cell}")
            }
            Family::General | Family::Own => format!(
                "no named strategy applies, but a search shows that every board with these {} packets \
                 has {}, and none of them can be spared",
                self.trigger.len(),
                if self.implied.len() == 1 { "this one too" } else { "the others too" }
            ),
            _ if pattern.supposed.is_some() => say.net(),
            _ if strategy == Strategy::DeathBlossom => say.blossom(),
            _ if matches!(strategy, Strategy::XyWing | Strategy::XyzWing) => say.wing(strategy),
            _ => say.chain(strategy, self),
        };
        // A cell's name keeps its small r.
        if !sentence.starts_with('r') || sentence.starts_with("row") {
            sentence[..1].make_ascii_uppercase();
        }
        sentence + "."
    }

    fn say(&self) -> Say<'_> {
        Say { geometry: self.trigger.geometry(), pattern: &self.pattern }
    }
}

impl Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.title(), self.conclusion())
    }
}

impl Explanation {
    /// Where it ends, in a sentence.
    pub fn outcome(&self) -> String {
        let geometry = self.start.geometry();
        let say = Say { geometry, pattern: &Pattern::default() };
        match (self.ending, self.broken()) {
            (Ending::Board, _) => "Solved.".to_owned(),
            (Ending::Closure, _) => {
                "There are several boards, and this is all that they share.".to_owned()
            }
            (Ending::Listed, _) => "These steps are open; none has been taken.".to_owned(),
            (_, None) => "Stuck: none of the chosen strategies applies.".to_owned(),
            (_, Some(constraint)) => {
                let house = constraint
                    .checked_sub(geometry.cell_count())
                    .map(|slot| slot / geometry.size());
                let (who, what) = say.emptied(house, geometry.constraints()[constraint][0]);
                format!("There is no board: {who} has {what}.")
            }
        }
    }
}

struct Say<'a> {
    geometry: &'a Geometry,
    pattern: &'a Pattern,
}

impl Say<'_> {
    fn basic(&self, strategy: Strategy) -> String {
        use Strategy::*;
        let Pattern { cells, base, cover, .. } = self.pattern;
        let (digit, cells) = (self.digits("and"), self.cells(cells, "and"));
        let (base, cover) = (self.houses(base), self.houses(cover));
        match strategy {
            Clue => format!("{cells} is given as {digit}, so no cell that sees it can be"),
            FullHouse => {
                format!("{cells} is the last open cell of {base}, and {digit} is its last digit")
            }
            HiddenSingle => {
                format!("{base} needs {}, and {cells} is the only place left", a(&digit))
            }
            NakedSingle => format!("every digit but {digit} has been ruled out of {cells}"),
            Pointing | Claiming => {
                format!(
                    "{base} has its {digit} within {cover}, so the rest of {cover} cannot have one"
                )
            }
            NakedPair | NakedTriple | NakedQuad => {
                format!("{cells} hold {digit} between them, so the rest of {cover} cannot")
            }
            _ => format!(
                "in {base}, {digit} fit only in {cells}, which leaves no room there for other digits"
            ),
        }
    }

    fn fish(&self) -> String {
        let Pattern { base, cover, fins, .. } = self.pattern;
        let (digit, base, cover) = (self.digits("and"), self.houses(base), self.houses(cover));
        let fish = format!(
            "the {digit}s of {base} lie within {cover}, and leave no room there for another"
        );
        match fins.len() {
            0 => fish,
            count => format!(
                "either {} {} is {digit}, or {fish}; a cell that is ruled out both ways is not {digit}",
                if count == 1 { "the fin" } else { "a fin," },
                self.cells(fins, "or") + if count == 1 { "" } else { "," },
            ),
        }
    }

    fn colouring(&self, step: &Step) -> String {
        let (digit, sets) = (self.digits("and"), &self.pattern.sets);
        let colour = |number: usize| self.holders(&sets[number], "and");
        let either = |first| format!("either {} or else {}", colour(first), colour(first + 1));
        let wraps = step.implied.indices().any(|index| sets[0].contains(&index));
        let linked = format!("by the houses with two places for it, {digit} goes in {}", either(0));
        match (sets.len(), wraps) {
            (2, true) => format!("{linked}; two of the first see each other, so it is the second"),
            (2, false) => format!("{linked}; a cell that sees one of each is not {digit}"),
            (_, true) => format!(
                "{linked}, and in {}; the first group sees both of the last two, so it fails",
                either(2)
            ),
            (_, false) => format!(
                "{linked}, and in {}; the first and third groups see each other, so the second or \
                 the fourth holds, and a cell that sees both is not {digit}",
                either(2)
            ),
        }
    }

    fn wing(&self, strategy: Strategy) -> String {
        let Pattern { cells, links, .. } = self.pattern;
        let [pivot, first, second] = [0, 1, 2].map(|number| self.geometry.cell_name(cells[number]));
        let [z, x, y] = [0, 1, 3].map(|number| self.geometry.digit_of(links[number].from[0]));
        let (itself, all) = match strategy {
            Strategy::XyWing => (String::new(), format!("both {first} and {second}")),
            _ => (format!("{z}, "), "all three".to_owned()),
        };
        format!(
            "{pivot} is {itself}{x} or {y}; {x} would make {first} {}, and {y} would make {second} \
             {0}, so a cell that sees {all} is not {z}",
            a(&z.to_string())
        )
    }

    fn chain(&self, strategy: Strategy, step: &Step) -> String {
        let links = &self.pattern.links;
        let strong = links.iter().filter(|link| link.strong).collect_vec();
        let (first, last) = (&strong[0].from, &strong[strong.len() - 1].to);
        let steps = strong.iter().map(|link| self.consequence(link)).join(", so ");
        let digit = self.geometry.digit_of(first[0]);
        let moral = if links.last().is_some_and(|link| !link.strong) {
            match strategy {
                Strategy::AlsXz => "each set thus lacks one of the two linking digits, and holds all its others",
                _ => "that closes a loop, so wherever one link rules out the next, one of those two holds, and their common rivals go",
            }
            .to_owned()
        } else if strategy == Strategy::RemotePair {
            format!(
                "the two ends differ, so a cell that sees both is neither {}",
                self.digits("nor")
            )
        } else if first == last {
            "it holds either way".to_owned()
        } else if step
            .implied
            .indices()
            .chain(last.clone())
            .all(|i| self.geometry.digit_of(i) == digit)
        {
            format!("a cell that sees both ends is not {digit}")
        } else {
            "whatever clashes with both ends goes".to_owned()
        };
        format!("either {}, or else {steps}; {moral}", self.holds(first))
    }

    fn net(&self) -> String {
        let links = self.pattern.links.iter().filter(|link| link.strong);
        let mut events = Vec::new();
        for link in links {
            events.push(match link.to.is_empty() {
                true => {
                    let (who, what) = self.emptied(link.house, link.from[0]);
                    format!("{who} has {what}")
                }
                false => self.consequence(link),
            });
        }
        let supposed = self.pattern.supposed.into_iter().collect_vec();
        format!("suppose that {}: then {}", self.holds(&supposed), list(events, "and so"))
    }

    fn blossom(&self) -> String {
        let stem = self.cells(&self.pattern.cells, "and");
        let petals = self.pattern.links.iter().filter(|link| link.strong).map(|link| {
            format!("if it is {}, {}", self.geometry.digit_of(link.from[0]), self.consequence(link))
        });
        let (petals, digit) = (petals.format("; "), self.digits("and"));
        format!("take {stem}: {petals}; so a cell that sees all those is not {digit}")
    }

    fn sue_de_coq(&self) -> String {
        let sets = &self.pattern.sets;
        let [core, first, second] = [0, 1, 2].map(|number| self.holders(&sets[number], "and"));
        let [of_first, of_second] = [1, 2].map(|number| digits(self.mask(&sets[number]), "and"));
        format!(
            "{core}, together with {first} (holding {of_first}) and {second} (holding {of_second}), \
             have only just enough digits to be filled, so each digit is used there and leaves the \
             rest of its house"
        )
    }

    fn uniqueness(&self, strategy: Strategy, step: &Step) -> String {
        let Pattern { cells, fins, base, sets, links, digits: pair, .. } = self.pattern;
        let (pair_in_words, corners) = (self.digits("and"), self.cells(cells, "and"));
        if strategy == Strategy::Bug {
            return format!(
                "without the {pair_in_words} in {corners}, every cell and house would have its \
                 candidates in twos, and boards would come in pairs"
            );
        }
        if strategy == Strategy::Gurth {
            let so = if cells.is_empty() {
                "clash with their own images"
            } else {
                "have images that are ruled out"
            };
            return format!(
                "the puzzle has a symmetry, which its one board must share, and these candidates {so}"
            );
        }
        let roof = self.cells(fins, "or");
        let cleared = digits(self.mask(&step.implied.indices().collect_vec()), "or");
        let escape = match (links.first(), sets.first()) {
            (Some(link), _) => format!(
                "in {}, {} fits only in those cells, so {cleared} in {} would bring that about",
                self.houses(base),
                self.geometry.digit_of(link.from[0]),
                self.holders(&step.implied.indices().collect_vec(), "or"),
            ),
            (_, Some(set)) => format!(
                "so {roof} holds another digit, which makes a naked subset with {}",
                self.holders(set, "and")
            ),
            _ if step.implied.indices().any(|index| self.mask(&[index]) & pair != 0) => {
                format!("only {roof} can hold another digit, so it does")
            }
            _ => format!("so {roof} is {cleared}, and a cell that sees them all is not"),
        };
        format!(
            "if {corners} held only {pair_in_words}, swapping those would give a second board; {escape}"
        )
    }

    /// The far end of a strong link, and what makes it strong.
    fn consequence(&self, link: &Link) -> String {
        let ends = || link.from.iter().chain(&link.to);
        let why = match link.house {
            Some(house) => format!("last place in {}", self.geometry.houses()[house].name),
            None if ends().map(|&index| self.geometry.cell_of(index)).all_equal() => {
                "its last digit".to_owned()
            }
            None => {
                match self.pattern.sets.iter().find(|set| ends().all(|index| set.contains(index))) {
                    Some(set) => format!(
                        "{} can lack only one of {}",
                        self.holders(set, "and"),
                        digits(self.mask(set), "and")
                    ),
                    None => return self.holds(&link.to),
                }
            }
        };
        format!("{} ({why})", self.holds(&link.to))
    }

    /// A cell or house that has lost its last candidate, of which `index` was one.
    fn emptied(&self, house: Option<usize>, index: usize) -> (String, String) {
        match house {
            Some(house) => (
                self.houses(&[house]),
                format!("no place left for {}", self.geometry.digit_of(index)),
            ),
            None => (self.holders(&[index], "and"), "no digit left".to_owned()),
        }
    }

    fn holds(&self, group: &[usize]) -> String {
        format!("{} is {}", self.holders(group, "or"), digits(self.mask(group), "or"))
    }

    fn mask(&self, candidates: &[usize]) -> u16 {
        candidates.iter().fold(0, |mask, &index| mask | 1 << (self.geometry.digit_of(index) - 1))
    }

    fn holders(&self, candidates: &[usize], joint: &str) -> String {
        self.cells(
            &candidates.iter().map(|&index| self.geometry.cell_of(index)).collect_vec(),
            joint,
        )
    }

    fn cells(&self, cells: &[usize], joint: &str) -> String {
        list(cells.iter().sorted().dedup().map(|&cell| self.geometry.cell_name(cell)), joint)
    }

    fn digits(&self, joint: &str) -> String {
        digits(self.pattern.digits, joint)
    }

    /// "Rows 1 and 8" where that is possible, and else each name in full.
    fn houses(&self, houses: &[usize]) -> String {
        let names = houses.iter().map(|&house| self.geometry.houses()[house].name.as_str());
        let parts: Option<Vec<(&str, &str)>> =
            names.clone().map(|name| name.split(' ').collect_tuple()).collect();
        match parts.filter(|parts| parts.len() > 1 && parts.iter().map(|part| part.0).all_equal()) {
            Some(parts) => {
                let plural = if parts[0].0.ends_with('x') { "es" } else { "s" };
                format!("{}{plural} {}", parts[0].0, list(parts.iter().map(|part| part.1), "and"))
            }
            None => list(names, "and"),
        }
    }
}

fn fish_name(strategy: Strategy, pattern: &Pattern) -> String {
    let size = ["X-Wing", "swordfish", "jellyfish", "squirmbag", "whale", "leviathan"]
        [pattern.base.len() - 2];
    let kind = strategy.title().trim_end_matches(" fish");
    match pattern.fins.is_empty() {
        true => format!("{kind} {size}"),
        false => format!("Finned {} {size}", kind.to_lowercase()),
    }
}

fn digits(mask: u16, joint: &str) -> String {
    list(digits_in(mask), joint)
}

/// A digit with its article.
fn a(digit: &str) -> String {
    format!("{} {digit}", if digit == "8" { "an" } else { "a" })
}

fn list(items: impl IntoIterator<Item: Display>, joint: &str) -> String {
    let mut items = items.into_iter().map(|item| item.to_string()).collect_vec();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {joint} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}
