//! Statements such as `V(P ∪ Q) = V(P) ∩ V(Q)`.
//!
//! ```text
//! statement = term ("=" | "≠" | "⊆" | "⊇") term
//! term      = atom { ("∪" | "∩" | "∖" | "Δ") atom }      one operator throughout, or brackets
//! atom      = a capital letter | "V(" term ")" | "(" term ")"
//! ```

use crate::error::{Error, Result, Scanner};

const MAX_VARIABLES: usize = 3;
const MAX_BYTES: usize = 400;

/// Each sign with its spellings. The first spelling is the one that is printed.
pub(super) const RELATIONS: [(Relation, &[&str]); 4] = [
    (Relation::Subset, &["⊆", "<="]),
    (Relation::Superset, &["⊇", ">="]),
    (Relation::Equal, &["="]),
    (Relation::Different, &["≠", "!="]),
];
pub(super) const OPERATORS: [(Operator, &[&str]); 4] = [
    (Operator::Union, &["∪", "|"]),
    (Operator::Intersection, &["∩", "&"]),
    (Operator::Difference, &["∖", "\\", "-"]),
    (Operator::Toggle, &["Δ", "^"]),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Subset,
    Superset,
    Equal,
    Different,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Union,
    Intersection,
    Difference,
    Toggle,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    /// Numbered in order of appearance.
    Variable(usize),
    Variety(Box<Term>),
    Binary(Operator, Box<[Term; 2]>),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Formula {
    pub relation: Relation,
    pub sides: [Term; 2],
}

impl Formula {
    /// New variables are added to `variables`.
    pub fn parse(text: &str, variables: &mut Vec<char>) -> Result<Self> {
        if text.len() > MAX_BYTES {
            return Err(Error::input(format!("a statement may have {MAX_BYTES} bytes at most")));
        }
        let scanner = &mut Scanner::new(text);
        let left = term(scanner, variables)?;
        let at = scanner.start();
        let relation = sign(scanner, &RELATIONS).ok_or_else(|| scanner.expected("=, ≠, ⊆ or ⊇"))?;
        let sides = ensure_same_type([left, term(scanner, variables)?], scanner, at)?;
        match scanner.peek() {
            None => Ok(Self { relation, sides }),
            Some(_) => Err(scanner.expected("the end")),
        }
    }

    /// Packet sets and varieties are both bit masks; `variety` takes the one to the other.
    pub fn holds(&self, values: &[usize], variety: &impl Fn(usize) -> u64) -> bool {
        let [left, right] = self.sides.each_ref().map(|side| side.value(values, variety));
        match self.relation {
            Relation::Subset => left & !right == 0,
            Relation::Superset => right & !left == 0,
            Relation::Equal => left == right,
            Relation::Different => left != right,
        }
    }

    /// Whether it compares varieties, and not packet sets.
    pub fn is_about_boards(&self) -> bool {
        self.sides[0].is_variety()
    }

    /// Whether it says something of every member. Only ≠ does not: it says that some member differs.
    pub fn is_universal(&self) -> bool {
        self.relation != Relation::Different
    }

    /// If the sides are varieties: the boards that break an inclusion, or else those on one side only.
    pub fn boards_apart(&self, values: &[usize], variety: &impl Fn(usize) -> u64) -> u64 {
        let [left, right] = self.sides.each_ref().map(|side| side.value(values, variety));
        match self.relation {
            _ if !self.is_about_boards() => 0,
            Relation::Subset => left & !right,
            Relation::Superset => right & !left,
            Relation::Equal | Relation::Different => left ^ right,
        }
    }
}

/// Whether a text is one side of a statement.
pub(super) fn is_term(text: &str) -> bool {
    let scanner = &mut Scanner::new(text);
    text.len() <= MAX_BYTES && term(scanner, &mut Vec::new()).is_ok() && scanner.peek().is_none()
}

impl Term {
    fn value(&self, values: &[usize], variety: &impl Fn(usize) -> u64) -> u64 {
        match self {
            Self::Variable(number) => values[*number] as u64,
            Self::Variety(set) => variety(set.value(values, variety) as usize),
            Self::Binary(operator, operands) => {
                let left = operands[0].value(values, variety);
                let right = operands[1].value(values, variety);
                match operator {
                    Operator::Union => left | right,
                    Operator::Intersection => left & right,
                    Operator::Difference => left & !right,
                    Operator::Toggle => left ^ right,
                }
            }
        }
    }

    fn is_variety(&self) -> bool {
        match self {
            Self::Variable(_) => false,
            Self::Variety(_) => true,
            Self::Binary(_, operands) => operands[1].is_variety(),
        }
    }
}

fn sign<T: Copy>(scanner: &mut Scanner, signs: &[(T, &[&str])]) -> Option<T> {
    signs.iter().find(|(_, spellings)| scanner.eat_any(spellings)).map(|&(sign, _)| sign)
}

fn ensure_same_type(pair: [Term; 2], scanner: &Scanner, at: usize) -> Result<[Term; 2]> {
    if pair[0].is_variety() != pair[1].is_variety() {
        return Err(scanner.error_at(at, "one side is a packet set, and the other a set of boards"));
    }
    Ok(pair)
}

fn term(scanner: &mut Scanner, variables: &mut Vec<char>) -> Result<Term> {
    let mut left = atom(scanner, variables)?;
    let mut first = None;
    loop {
        let at = scanner.start();
        let Some(operator) = sign(scanner, &OPERATORS) else { return Ok(left) };
        if *first.get_or_insert(operator) != operator {
            return Err(scanner.error_at(at, "two different operators need brackets"));
        }
        let right = atom(scanner, variables)?;
        left = Term::Binary(operator, Box::new(ensure_same_type([left, right], scanner, at)?));
    }
}

fn atom(scanner: &mut Scanner, variables: &mut Vec<char>) -> Result<Term> {
    let at = scanner.start();
    if scanner.eat("V") {
        let set = bracket(scanner, variables)?;
        if set.is_variety() {
            return Err(scanner.error_at(at, "V takes a packet set, not a set of boards"));
        }
        return Ok(Term::Variety(Box::new(set)));
    }
    if scanner.peek() == Some('(') {
        return bracket(scanner, variables);
    }
    let Some(letter) = scanner.peek().filter(char::is_ascii_uppercase) else {
        return Err(scanner.expected("a capital letter or V(…)"));
    };
    scanner.eat(&letter.to_string());
    if let Some(number) = variables.iter().position(|&known| known == letter) {
        return Ok(Term::Variable(number));
    }
    if variables.len() == MAX_VARIABLES {
        return Err(
            scanner.error_at(at, format!("a claim may have {MAX_VARIABLES} variables at most"))
        );
    }
    variables.push(letter);
    Ok(Term::Variable(variables.len() - 1))
}

fn bracket(scanner: &mut Scanner, variables: &mut Vec<char>) -> Result<Term> {
    if !scanner.eat("(") {
        return Err(scanner.expected("'('"));
    }
    let inner = term(scanner, variables)?;
    if !scanner.eat(")") {
        return Err(scanner.expected("')'"));
    }
    Ok(inner)
}
