//! A SAT solver that counts its work in steps. It knows nothing of Sudoku.

use std::sync::Arc;

use batsat::{Callbacks, ClauseKind, Lit, Solver, SolverInterface, SolverOpts, lbool};

use crate::budget::{Budget, Unknown, Watch};

/// A variable from 1, negated if negative, as in DIMACS.
pub(crate) type Literal = i32;

/// The number of search nodes that take about as long as one conflict.
const STEPS_PER_CONFLICT: u64 = 32;

pub(crate) struct Sat {
    solver: Solver<Monitor>,
    clause: Vec<Lit>,
}

#[derive(Default)]
struct Monitor {
    conflicts: u64,
    allowed: u64,
    watch: Option<Arc<Watch>>,
    lemmas: Option<Vec<Vec<Literal>>>,
}

impl Monitor {
    fn is_interrupted(&self) -> bool {
        self.watch.as_deref().is_some_and(Watch::is_stopped)
    }
}

impl Callbacks for Monitor {
    fn on_new_clause(&mut self, clause: &[Lit], kind: ClauseKind) {
        if kind == ClauseKind::Learnt {
            self.conflicts += 1;
            if let Some(lemmas) = &mut self.lemmas {
                lemmas.push(clause.iter().copied().map(literal).collect());
            }
        }
    }

    fn stop(&self) -> bool {
        self.conflicts > self.allowed || self.is_interrupted()
    }
}

fn literal(lit: Lit) -> Literal {
    let variable = lit.var().idx() as Literal + 1;
    if lit.sign() { variable } else { -variable }
}

impl Sat {
    pub fn new() -> Self {
        Self { solver: Solver::new(SolverOpts::default(), Monitor::default()), clause: Vec::new() }
    }

    /// From now on, keeps every clause that is learnt. Each follows by unit propagation.
    pub fn record_lemmas(&mut self) {
        self.solver.cb_mut().lemmas = Some(Vec::new());
    }

    pub fn take_lemmas(&mut self) -> Vec<Vec<Literal>> {
        self.solver.cb_mut().lemmas.take().unwrap_or_default()
    }

    pub fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.load(clause);
        self.solver.add_clause_reuse(&mut self.clause);
    }

    /// Whether the clauses and the assumptions can all be true.
    pub fn solve(
        &mut self,
        assumptions: impl IntoIterator<Item = Literal>,
        budget: &mut Budget,
    ) -> Result<bool, Unknown> {
        self.load(assumptions);
        let monitor = self.solver.cb_mut();
        monitor.conflicts = 0;
        monitor.allowed = budget.left() / STEPS_PER_CONFLICT;
        monitor.watch = budget.watch();
        let answer = self.solver.solve_limited(&self.clause);
        if self.solver.cb().is_interrupted() {
            return Err(Unknown::Interrupted);
        }
        budget.spend((self.solver.cb().conflicts + 1) * STEPS_PER_CONFLICT)?;
        if answer == lbool::UNDEF { Err(Unknown::Budget) } else { Ok(answer == lbool::TRUE) }
    }

    /// After a satisfiable answer: whether a variable is true. One that no clause mentions is false.
    pub fn value(&self, variable: Literal) -> bool {
        self.solver.get_model().get(variable as usize - 1) == Some(&lbool::TRUE)
    }

    /// After an unsatisfiable answer: assumptions that cannot all be true.
    pub fn core(&self) -> impl Iterator<Item = Literal> + '_ {
        self.solver.unsat_core().iter().map(|&lit| -literal(lit))
    }

    fn load(&mut self, literals: impl IntoIterator<Item = Literal>) {
        self.clause.clear();
        for literal in literals {
            let variable = self.solver.var_of_int(literal.unsigned_abs() - 1);
            self.clause.push(Lit::new(variable, literal > 0));
        }
    }
}
