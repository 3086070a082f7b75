use super::{Deadline, Engine, SolveError, Verdict, knob};
use crate::encoding::{ModelError, Recipe, Span};
use crate::problem::{Calendar, Day, Days, Plan, Position};

pub fn solve(calendar: &Calendar, recipe: Recipe) -> Result<Verdict, SolveError> {
    let mut plan: Vec<Position> = Vec::new();
    let n = calendar.day_count();
    let mut block = knob("FIRST", 128);
    while plan.len() < n {
        let mut end = (plan.len() + block).min(n);
        if n - end < block / 4 { end = n; }
        block = (block * 2).min(knob("BLOCK", 128));
        let last = Day::from_index(end - 1);
        let mut redo = knob("REDO", 12);
        loop {
            let keep = plan.len().saturating_sub(redo);
            let first = keep.saturating_sub(6);
            let span = Span::new(calendar, Days::new(Day::from_index(first), last));
            if let Some(found) = run(&span, &plan[first..keep], recipe)? {
                plan.truncate(first);
                plan.extend(found);
                break;
            }
            if keep == 0 || run(&span, &[], recipe)?.is_none() {
                return Ok(Verdict::Infeasible);
            }
            redo *= 2;
        }
    }
    let plan = Plan::new(plan);
    plan.check(calendar).map_err(ModelError::from)?;
    Ok(Verdict::Feasible(plan))
}

fn run(span: &Span, pinned: &[Position], recipe: Recipe) -> Result<Option<Vec<Position>>, SolveError> {
    let mut engine = Engine::new(Deadline::NEVER);
    for (day, &pin) in span.days.iter().zip(pinned) {
        for p in span.positions() {
            engine.add(&[span.at(day, p).var().is(p == pin)])?;
        }
    }
    let mode = knob("ORDER", 0);
    if mode > 0 {
        let mut days: Vec<Day> = span.days.iter().collect();
        if mode & 1 == 1 { days.reverse(); }
        let ps = span.geometry.positions();
        let pol = knob("POL", 0);
        for day in days {
            for v in span.calendar.festive(day) { for &p in span.geometry.covering(v) { engine.add(&[!span.at(day, p)])?; } }
            let cyc = [0, 2, 8, 6];
            let r = if mode & 4 > 0 { day.index() } else { 0 };
            let mut order = if mode & 2 > 0 { [cyc[r % 4], cyc[(r + 1) % 4], cyc[(r + 3) % 4], cyc[(r + 2) % 4], 1, 3, 5, 7, 4] } else { [0, 1, 2, 3, 4, 5, 6, 7, 8] };
            if pol > 0 { order.reverse(); }
            for i in order {
                let l = span.at(day, ps[i]);
                engine.announce(if pol == 1 || pol == 2 && cyc.contains(&i) { !l } else { l });
            }
        }
    }
    recipe.write(span, &mut engine)?;
    Ok(if engine.solve()? { Some(span.decode(&engine.model())?) } else { None })
}
