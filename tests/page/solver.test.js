// Checks the page's solver against windgod and CaDiCaL, without a browser.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { readAddress, writeAddress } from "../../src/explore/page/address.js";
import { positionVariableCount, locate, expandPhrase } from "../../src/explore/page/data.js";
import { Game } from "../../src/explore/page/game.js";
import { layOut } from "../../src/explore/page/layout.js";
import { Session } from "../../src/explore/page/session.js";
import { Words } from "../../src/explore/page/words.js";
import { WINDGOD, dataOf, seeded, windgod } from "./support.js";

const RULES = [
  "",
  "",
  "--grid 3x5 --max-step 3 --max-dry 7 --start 1",
  "--grid 2x3 --cloud 1x1 --max-dry 6",
  "--max-step 1 --max-dry 9",
];
const ENCODINGS = ["direct", "tight", "counter", "slack"];
const AMOS = ["pairwise", "sequential", "product"];

const games = Array.from({ length: 60 }, (_, seed) => gameOf(seed, RULES[seed % 5], 8 + seed));

function gameOf(seed, rules, days) {
  const encoding = ENCODINGS[seed % 4];
  const options = `${rules} --encoding ${encoding} --amo ${AMOS[seed % 3]}`;
  const input = windgod(
    `generate --days ${days} --density 0.0${4 + (seed % 6)} --seed ${seed} ${rules}`,
  );
  const page = windgod(`explore -o - ${options}`, input);
  const [calendar, formula] = [
    dataOf(page, 'id="calendar"'),
    dataOf(page, `data-encoding="${encoding}"`),
  ];
  const start = () =>
    Object.assign(new Session(formula, positionVariableCount(calendar)), { isStepwise: false });
  return { seed, rules, options, input, page, calendar, formula, start };
}

function openPositions({ solver, positions }) {
  return Array.from({ length: positions }, (_, index) => index + 1).filter(
    (it) => solver.value(it) === undefined,
  );
}

test("the clauses and reasons are those that encode writes", () => {
  for (const { options, input, formula } of games) {
    const lines = (format) =>
      windgod(`encode ${options} --format ${format}`, input).trimEnd().split("\n");
    assert.deepEqual(
      formula.clauses.map(([literals]) => `${literals.join(" ")} 0`),
      lines("dimacs").filter((line) => !/^[cp]/.test(line)),
    );
    assert.deepEqual(
      formula.clauses.map((clause) => expandPhrase(formula, clause[3])),
      lines("text").flatMap((line) => line.split("  -- ")[1] ?? []),
    );
  }
});

test("propagation equals that of study propagate, at once or step by step", () => {
  let conflicts = 0;
  for (const { seed, options, input, calendar, start } of games) {
    const [session, below] = [start(), seeded(seed)];
    session.isStepwise = seed % 2 === 1;
    session.solver.propagate();
    let fixes = "";
    for (let turn = 0; turn < 6 && session.phase === "open"; turn += 1) {
      const open = openPositions(session);
      const literal = open[below(Math.min(open.length, 60))] * (below(3) === 0 ? -1 : 1);
      const { day, village } = locate(calendar, literal);
      fixes += ` --fix ${day}:${literal < 0 ? "!" : ""}${village}`;
      assert.ok(session.decide(literal));
      while (session.phase === "propagating") session.solver.step();

      const left = calendar.festivals.map(() => []);
      for (
        let variable = 1;
        variable <= session.positions && session.solver.conflict === null;
        variable += 1
      ) {
        const place = locate(calendar, variable);
        if (session.solver.value(variable) !== false) left[place.day - 1].push(place.village);
      }
      const rows = windgod(`study propagate --csv ${options}${fixes}`, input)
        .trim()
        .split("\n")
        .slice(1);
      assert.deepEqual(
        left.map((it) => it.join(" ")),
        rows.map((row) => row.split(",")[2]),
        options + fixes,
      );
    }
    conflicts += session.phase === "conflict";
  }
  assert.ok(conflicts >= 10, `${conflicts} conflicts`);
});

test("a run to the end gives solve's answer, and learns only what follows", () => {
  let [plans, learnedCount] = [0, 0];
  for (const { rules, input, calendar, formula, start } of games) {
    const session = start();
    while (session.advance());
    const { solver, phase } = session;
    assert.equal(phase, windgod(`solve ${rules}`, input) === "1\n" ? "plan" : "refuted");
    if (phase === "plan") {
      const taken = solver.trail
        .map((it) => it.literal)
        .filter((it) => it > 0)
        .sort((a, b) => a - b);
      const model = `SAT\n${taken.filter((it) => locate(calendar, it)).join(" ")} 0\n`;
      const run = spawnSync("bash", ["-c", `"$0" decode - <(echo "$1") ${rules}`, WINDGOD, model], {
        input,
      });
      assert.equal(String(run.stdout), "1\n");
      plans += 1;
    }

    // This formula says that the original clauses are true and some learned clause is false. Each
    // learned clause has a new variable that makes it false. The formula must be unsatisfiable.
    const learned = solver.clauses.slice(solver.givenCount);
    const falsifies = (index) => formula.variables.length + 1 + index;
    const clauses = [
      ...solver.clauses.slice(0, solver.givenCount),
      ...learned.flatMap((clause, index) => clause.map((literal) => [-falsifies(index), -literal])),
      learned.map((_, index) => falsifies(index)),
    ];
    const dimacs = `p cnf ${falsifies(learned.length)} ${clauses.length}\n${clauses.map((it) => `${it.join(" ")} 0\n`).join("")}`;
    assert.equal(spawnSync("cadical", ["-q"], { input: dimacs }).status, 20);
    learnedCount += phase === "plan" ? learned.length : 0;
  }
  assert.ok(
    plans >= 15 && plans <= 45 && learnedCount >= 100,
    `${plans} plans, ${learnedCount} learned clauses`,
  );
});

test("backtracking without learning gives solve's answer", () => {
  let [plans, refutations] = [0, 0];
  // These calendars have six villages and low dry limits. Some are infeasible and the others are
  // feasible, and on most of them the solver must backtrack several times.
  const crowded = Array.from({ length: 16 }, (_, seed) =>
    gameOf(seed, `--grid 2x3 --cloud 1x1 --max-dry ${4 + (seed % 3)}`, 8),
  );
  for (const { rules, input, calendar, formula, start } of [...games.slice(0, 20), ...crowded]) {
    const session = start();
    session.setLearning(false);
    while (session.advance());
    const { solver, phase, conflicts } = session;
    assert.equal(phase, windgod(`solve ${rules}`, input) === "1\n" ? "plan" : "refuted");
    assert.equal(solver.clauses.length, formula.clauses.length);
    if (phase === "plan") {
      const plan = new Words(calendar, formula).positionsByDay(solver).flat().join(" ");
      const run = spawnSync("bash", ["-c", `"$0" check - <(echo "$1") ${rules}`, WINDGOD, plan], {
        input,
      });
      assert.equal(run.status, 0, plan);
    }
    plans += phase === "plan" && conflicts > 0;
    refutations += phase === "refuted" && conflicts > 1;
  }
  assert.ok(plans >= 4 && refutations >= 4, `${plans} plans, ${refutations} refutations`);
});

function isPossible({ kind, value }, { phase, isInProgress }) {
  const isWaiting = phase === "propagating";
  const needs = {
    step: isWaiting,
    propagate: isWaiting,
    back: phase === "conflict",
    run: isInProgress,
  };
  return kind === "decide" ? isInProgress && value !== 0 : (needs[kind] ?? true);
}

/** Makes a random possible move, or an Undo, or a Redo. */
function playAtRandom(game, below) {
  const open = openPositions(game.session);
  const decision = {
    kind: "decide",
    value: (open[below(open.length || 1)] ?? 0) * (below(4) ? 1 : -1),
  };
  const moves = [
    ...Array(6).fill(decision),
    ...["step", "propagate", "back", "back", "back", "restart"].map((kind) => ({ kind, value: 0 })),
    { kind: "learning", value: below(2) },
    { kind: "encoding", value: below(ENCODINGS.length) },
    { kind: "run", value: 0 },
  ].filter((move) => isPossible(move, game.session));
  const turn = below(8);
  if (turn === 0) return game.undo();
  if (turn === 1) return toTheEnd(game.redo(1));
  const move = { ...moves[below(moves.length)], isStepwise: below(3) === 0 };
  game.play(move);
  for (let left = below(20); move.kind === "run" && left > 0; left -= 1) game.turn();
}

function toTheEnd(work) {
  while (!work.next().done);
}

test("a game that is restored from its address is the game itself, back to its first move", () => {
  const stateOf = ({ session, setup, scores }) => [
    session.solver.save(),
    session.learns,
    session.activity,
    setup,
    scores,
  ];
  for (const { seed, page, calendar } of games.slice(0, 30)) {
    const formulas = ENCODINGS.map((name) => dataOf(page, `data-encoding="${name}"`));
    const newGame = (setup) =>
      new Game((it) => formulas[it] ?? null, positionVariableCount(calendar), setup);
    const [game, below] = [newGame({ encoding: seed % 4, learns: true, scores: [] }), seeded(seed)];
    for (let turn = 0; turn < 40; turn += 1) playAtRandom(game, below);
    const address = writeAddress("page", { ...game.saved, rulesOut: false, isStepwise: true });
    const saved = readAddress("page", address);

    // The browser's Back and Forward buttons load a saved game into a game that already has other
    // moves.
    const other = newGame(saved.setup);
    for (let turn = 0; turn < seed % 7; turn += 1) playAtRandom(other, below);
    while (other.saved.moves.length < other.moves.length) other.undo();
    toTheEnd(other.load(saved));
    for (const it of [game, other]) toTheEnd(it.redo(it.undone.length));
    assert.deepEqual(stateOf(other), stateOf(game), address);
    while (other.moves.length > 0) {
      [game, other].forEach((it) => it.undo());
      assert.deepEqual(stateOf(other), stateOf(game), address);
    }

    assert.equal(readAddress("another", address), "foreign");
    const lost = 1 + below(address.length - 1);
    assert.equal(readAddress("page", address.slice(0, lost) + address.slice(lost + 1)), "damaged");
  }
});

test("no arrow passes behind a box", () => {
  const [below, height] = [seeded(1), 24];
  for (let graph = 0; graph < 100; graph += 1) {
    const widths = Array.from({ length: 2 + below(50) }, () => 40 + below(80));
    const sources = widths.map((_, box) => (box ? [...new Set([below(box), below(box)])] : []));
    const { centres, arrows } = layOut(widths, height, sources);
    const isInABox = (x, y) =>
      centres.some(
        (it, box) => Math.abs(x - it.x) < widths[box] / 2 && Math.abs(y - it.y) < height / 2,
      );
    assert.equal(arrows.length, sources.flat().length);
    for (const points of arrows) {
      points.slice(1).forEach((to, index) => {
        const from = points[index];
        for (let part = 0.05; part < 1; part += 0.1)
          assert.ok(!isInABox(from.x + part * (to.x - from.x), from.y + part * (to.y - from.y)));
      });
    }
  }
});

test("undo brings back the trail and the clauses, and the game goes on alike", () => {
  for (const { start } of games) {
    const session = start();
    const states = [];
    do {
      states.push(session.solver.save());
      session.remember();
    } while (states.length < 40 && session.advance());
    const end = session.solver.save();
    for (const state of states.toReversed()) {
      session.undo();
      assert.deepEqual(session.solver.save(), state);
    }
    states.slice(1).forEach(() => session.advance());
    assert.deepEqual(session.solver.save(), end);
  }
});

test("a lemma reads as it does in study proof", () => {
  let lemmas = 0;
  for (const { options, input, calendar, formula } of games) {
    for (const { clause, from, says } of JSON.parse(
      windgod(`study proof --all --json ${options}`, input),
    ).steps) {
      const sentence = new Words(calendar, formula).sentence(clause).replace(", then ", ", ");
      assert.ok(says.startsWith(sentence), says);
      lemmas += from.length > 0;
    }
  }
  assert.ok(lemmas >= 50, `${lemmas} lemmas`);
});

test("the course's worked conflict teaches what the course says", () => {
  const rules = "--grid 1x4 --cloud 1x2 --max-step 1 --max-dry 3 --encoding direct";
  const page = windgod(`explore encodings/examples/strip.in ${rules} -o -`);
  const session = new Session(dataOf(page, 'data-encoding="direct"'), 15);
  const at = (day, position) => (day - 1) * 3 + position;
  const learnedClause = () => (session.learn(), new Set(session.solver.clauses.at(-1)));
  assert.ok(session.decide(at(2, 2)) && session.decide(at(3, 1)));
  assert.deepEqual(learnedClause(), new Set([-at(3, 1), at(2, 3)]));
  assert.deepEqual([session.phase, session.decisions], ["conflict", [at(2, 2)]]);
  assert.deepEqual(learnedClause(), new Set([at(2, 3)]));
});

test("the course's table of conflicts is what the page counts", () => {
  const lesson = readFileSync("encodings/learning.md", "utf8");
  const page = windgod(`${lesson.match(/windgod (explore .*) -o pigeons.html/)[1]} -o -`);
  const positions = positionVariableCount(dataOf(page, 'id="calendar"'));
  for (const name of ["direct", "tight", "slack"]) {
    const conflicts = [false, true].map((learns) => {
      const session = new Session(dataOf(page, `data-encoding="${name}"`), positions);
      session.setLearning(learns);
      while (session.advance());
      return session.conflicts;
    });
    assert.ok(
      lesson.includes(`| \`${name}\` | ${conflicts.join(" | ")} |`),
      `${name} ${conflicts}`,
    );
  }
});
