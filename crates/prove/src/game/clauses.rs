//! States, as Horn clauses, that a condition holds after any number of steps. z3 then looks for the invariants.
//!
//! The game is a loop over its steps. Each loop has a predicate, which relates what was known before the loop to the
//! values that its variables can have at the top of a round. Only what the condition depends on is included.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use num_integer::gcd;
use z3::ast::{Ast, Bool, Dynamic, Int, forall_const};
use z3::{FuncDecl, Params, SatResult, Solver, Sort, Tactic};

use super::focus::Focus;
use super::formula::Formula;
use super::loops::LoopVariable;
use super::state::Cell;
use super::term::Term;
use crate::deadline::check_by;

struct Predicate {
    /// This is the number of its loop.
    number: usize,
    /// This is made when the predicate is first applied.
    declaration: OnceCell<FuncDecl>,
    /// These terms were made before the loop, and the loop uses them.
    context: Vec<Term>,
    variables: Vec<LoopVariable>,
    /// Each of these variables has been proved to go only one way.
    trends: Vec<(LoopVariable, Trend)>,
}

#[derive(Clone, Copy)]
enum Trend {
    NeverFalls,
    NeverRises,
}

/// A clause holds for all values of its variables.
struct Clause {
    variables: Vec<Dynamic>,
    body: Bool,
}

/// With landmarks, a predicate knows only how its values compare with them. This is predicate abstraction. It keeps z3
/// from counting through a timer's values one by one.
pub struct Landmarks {
    pub numbers: BTreeSet<i64>,
    /// These cells are compared with each other too.
    pub sides: BTreeSet<Cell>,
    /// A sum saturates at this number.
    pub greatest: i64,
}

pub struct Clauses<'a> {
    focus: &'a Focus<'a>,
    landmarks: Option<&'a Landmarks>,
    deadline: Instant,
    predicates: BTreeMap<usize, Predicate>,
    clauses: Vec<Clause>,
}

impl<'a> Clauses<'a> {
    pub fn new(
        focus: &'a Focus<'a>,
        landmarks: Option<&'a Landmarks>,
        condition: Term,
        deadline: Instant,
    ) -> Self {
        let mut clauses = Self {
            focus,
            landmarks,
            deadline,
            predicates: BTreeMap::new(),
            clauses: Vec::new(),
        };
        let mut needed = BTreeMap::<_, Vec<_>>::new();
        for &(number, variable) in focus
            .cone(condition)
            .iter()
            .filter_map(|it| focus.tops.get(it))
        {
            needed.entry(number).or_default().push(variable);
        }
        for (number, variables) in needed {
            clauses.add_loop(number, variables);
        }
        let mut formula = clauses.formula(&[]);
        let (_, loops) = clauses.parts_of(vec![condition], None);
        let premises = clauses.after_loops(&mut formula, &loops);
        let holds = formula.condition(focus.terms, condition);
        clauses.add(formula, premises, &holds);
        clauses
    }

    /// Returns a formula in which `context` may be anything.
    fn formula(&self, context: &[Term]) -> Formula {
        Formula::with_free(self.focus.free.iter().chain(context).copied().collect())
    }

    /// Goes through the terms of a clause about the loop `inside`, or about none. Returns those that were made before
    /// that loop, and the other loops whose results are used.
    fn parts_of(
        &self,
        mut waiting: Vec<Term>,
        inside: Option<usize>,
    ) -> (BTreeSet<Term>, BTreeSet<usize>) {
        let Focus {
            terms,
            summaries,
            tops,
            ..
        } = self.focus;
        let (mut seen, mut context, mut loops) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        while let Some(term) = waiting.pop() {
            if terms.node(term).is_constant() || !seen.insert(term) {
                continue;
            }
            if inside.is_some_and(|it| term < summaries[it].first_term) {
                context.insert(term);
                continue;
            }
            waiting.extend(self.focus.parts(term));
            if let Some(&(number, _)) = tops.get(&term).filter(|it| Some(it.0) != inside)
                && loops.insert(number)
            {
                waiting.extend(&self.predicates[&number].context);
                waiting.push(summaries[number].again);
            }
        }
        (context, loops)
    }

    fn add_loop(&mut self, number: usize, variables: Vec<LoopVariable>) {
        let (terms, again) = (self.focus.terms, self.focus.summaries[number].again);
        let roots = variables.iter().map(|it| it.next).chain([again]).collect();
        let (mut context, loops) = self.parts_of(roots, Some(number));
        context.extend(
            variables
                .iter()
                .map(|it| it.entry)
                .filter(|&it| !terms.node(it).is_constant()),
        );
        let mut predicate = Predicate {
            number,
            declaration: OnceCell::new(),
            context: context.into_iter().collect(),
            variables,
            trends: Vec::new(),
        };

        let mut formula = self.formula(&predicate.context);
        let at_first = self.apply(&predicate, &mut formula, |it| it.entry);
        self.add(formula, Vec::new(), &at_first);

        let mut formula = self.formula(&predicate.context);
        let mut premises = self.after_loops(&mut formula, &loops);
        premises.push(formula.condition(terms, again));
        let afterwards = self.apply(&predicate, &mut formula, |it| it.next);
        predicate.trends = self.trends(&predicate.variables, &mut formula, &premises);
        premises.extend(self.at_the_top(&predicate, &mut formula));
        self.add(formula, premises, &afterwards);
        self.predicates.insert(number, predicate);
    }

    /// Finds the variables that no round lowers, and those that none raises. The search for invariants is bad at that:
    /// it tries one starting value after another.
    fn trends(
        &self,
        variables: &[LoopVariable],
        formula: &mut Formula,
        premises: &[Bool],
    ) -> Vec<(LoopVariable, Trend)> {
        let both = variables
            .iter()
            .flat_map(|&it| [Trend::NeverFalls, Trend::NeverRises].map(|trend| (it, trend)));
        let mut left: Vec<_> = both
            .map(|(it, trend)| (it, trend, self.goes(formula, it, trend, [it.top, it.next])))
            .collect();
        let solver = Solver::new();
        formula
            .facts
            .iter()
            .chain(premises)
            .for_each(|it| solver.assert(it));
        while !left.is_empty() {
            solver.assert(Bool::or(
                &left.iter().map(|it| it.2.not()).collect::<Vec<_>>(),
            ));
            match (check_by(self.deadline, &solver, &[]), solver.get_model()) {
                (SatResult::Unsat, _) => break,
                (SatResult::Sat, Some(model)) => left
                    .retain(|it| model.eval(&it.2, true).and_then(|it| it.as_bool()) == Some(true)),
                _ => left.clear(),
            }
        }
        left.into_iter().map(|it| (it.0, it.1)).collect()
    }

    /// Returns the condition that a variable follows `trend` from one of its values to another.
    fn goes(
        &self,
        formula: &mut Formula,
        variable: LoopVariable,
        trend: Trend,
        values: [Term; 2],
    ) -> Bool {
        let [from, to] = values.map(|it| self.counted(formula, variable, it));
        match trend {
            Trend::NeverFalls => from.le(to),
            Trend::NeverRises => from.ge(to),
        }
    }

    fn counted(&self, formula: &mut Formula, variable: LoopVariable, value: Term) -> Int {
        let units =
            [variable.top, variable.entry, variable.next].map(|it| self.focus.terms.unit(it));
        formula.counted_in(self.focus.terms, value, units.into_iter().fold(0, gcd))
    }

    /// Applies a predicate to its context, and to one `part` of each variable.
    fn apply(
        &self,
        predicate: &Predicate,
        formula: &mut Formula,
        part: fn(&LoopVariable) -> Term,
    ) -> Bool {
        let arguments = match self.landmarks {
            Some(landmarks) => self.comparisons(predicate, formula, part, landmarks),
            None => {
                let mut values: Vec<_> = predicate
                    .context
                    .iter()
                    .map(|&it| formula.of(self.focus.terms, it))
                    .collect();
                values.extend(
                    predicate
                        .variables
                        .iter()
                        .map(|it| Dynamic::from(self.counted(formula, *it, part(it)))),
                );
                values
            }
        };
        let declaration = predicate.declaration.get_or_init(|| {
            let sorts: Vec<_> = arguments.iter().map(Ast::get_sort).collect();
            let name = format!("loop_{}", predicate.number);
            FuncDecl::new(name, &sorts.iter().collect::<Vec<_>>(), &Sort::bool())
        });
        assert_eq!(declaration.arity(), arguments.len());
        let arguments: Vec<_> = arguments.iter().map(|it| it as &dyn Ast).collect();
        declaration
            .apply(&arguments)
            .as_bool()
            .expect("it is a predicate")
    }

    /// Returns how a predicate's values compare with the landmarks, and some of them with each other.
    fn comparisons(
        &self,
        predicate: &Predicate,
        formula: &mut Formula,
        part: fn(&LoopVariable) -> Term,
        landmarks: &Landmarks,
    ) -> Vec<Dynamic> {
        let terms = self.focus.terms;
        let (conditions, context): (Vec<Term>, Vec<Term>) = predicate
            .context
            .iter()
            .partition(|&&it| terms.node(it).is_condition());
        let mut atoms: Vec<_> = conditions
            .into_iter()
            .map(|it| formula.condition(terms, it))
            .collect();
        let numbers: Vec<_> = landmarks
            .numbers
            .iter()
            .map(|&it| Int::from_i64(it))
            .collect();
        let mut in_256ths = |term| formula.counted_in(terms, term, 1);
        let mut pairs = Vec::new();
        for value in predicate
            .variables
            .iter()
            .map(part)
            .chain(context.iter().copied())
        {
            let value = in_256ths(value);
            pairs.extend(numbers.iter().map(|number| [value.clone(), number.clone()]));
        }
        for variable in &predicate.variables {
            pairs.push([part(variable), variable.entry].map(&mut in_256ths));
        }
        // The sides of a claim such as `doors <= keys` are compared too, now and as they were before the loop.
        let side = |&cell: &Cell| match predicate.variables.iter().find(|it| it.cell == cell) {
            Some(variable) => Some([part(variable), variable.entry]),
            None => Some([self.focus.summaries[predicate.number].entry[cell]; 2])
                .filter(|it| context.contains(&it[0])),
        };
        let sides: Vec<_> = landmarks.sides.iter().filter_map(side).collect();
        for (index, own) in sides.iter().enumerate() {
            for other in &sides[..index] {
                pairs.extend([0, 1].map(|time| [own[time], other[time]].map(&mut in_256ths)));
            }
        }
        // A counter is whole until it saturates. From `doors < keys`, only that gives `doors + 1 <= keys`.
        for &value in sides.iter().flatten() {
            atoms.push(
                formula.is_whole(terms, value)
                    | formula.counted_in(terms, value, 1).eq(landmarks.greatest),
            );
        }
        atoms.extend(pairs.iter().flat_map(|[a, b]| [a.lt(b), a.gt(b)]));
        atoms.into_iter().map(Dynamic::from).collect()
    }

    /// Returns what is known at the top of any round of a loop.
    fn at_the_top(&self, predicate: &Predicate, formula: &mut Formula) -> Vec<Bool> {
        let mut known = vec![self.apply(predicate, formula, |it| it.top)];
        known.extend(
            predicate
                .trends
                .iter()
                .map(|&(it, trend)| self.goes(formula, it, trend, [it.entry, it.top])),
        );
        known
    }

    /// Returns what is known once `loops` have run.
    fn after_loops(&self, formula: &mut Formula, loops: &BTreeSet<usize>) -> Vec<Bool> {
        let (mut known, summaries) = (Vec::new(), self.focus.summaries);
        for &number in loops {
            known.extend(self.at_the_top(&self.predicates[&number], formula));
            // What follows a loop of the program sees its last round. A promise is about every step.
            if number + 1 < summaries.len() {
                known.push(
                    formula
                        .condition(self.focus.terms, summaries[number].again)
                        .not(),
                );
            }
        }
        known
    }

    fn add(&mut self, formula: Formula, premises: Vec<Bool>, conclusion: &Bool) {
        let body = Bool::and(&[formula.facts, premises].concat()).implies(conclusion);
        self.clauses.push(Clause {
            variables: formula.variables,
            body,
        });
    }

    /// Returns whether z3 finds invariants that satisfy every clause, or `None` if it runs out of time.
    pub fn solve(&self) -> Option<bool> {
        let mut params = Params::new();
        // These transformations would leave the invariants in a form that is hard to check.
        for name in ["xform.slice", "xform.inline_linear", "xform.inline_eager"] {
            params.set_bool(name, false);
        }
        let solver = Tactic::new("horn").solver();
        solver.set_params(&params);
        for clause in &self.clauses {
            let variables: Vec<_> = clause.variables.iter().map(|it| it as &dyn Ast).collect();
            solver.assert(forall_const(&variables, &[], &clause.body));
        }
        let invariants = match check_by(self.deadline, &solver, &[]) {
            SatResult::Sat => solver.get_model()?,
            SatResult::Unsat => return Some(false),
            SatResult::Unknown => return None,
        };
        // The search is not trusted. Its invariants are put in the clauses, and each clause is proved on its own.
        let is_valid = |clause: &Clause| {
            let checker = Solver::new();
            checker.assert(invariants.eval(&clause.body, false)?.not());
            (check_by(self.deadline, &checker, &[]) == SatResult::Unsat).then_some(())
        };
        self.clauses.iter().try_for_each(is_valid).map(|()| true)
    }
}
