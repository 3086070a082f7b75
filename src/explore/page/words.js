// Writes literals and clauses as English sentences about days and villages, and as symbols.

import { locate, expandPhrase, variableAt } from "./data.js";
/** @import { Calendar, Formula } from "./data.js" */
/** @import { Conclusion, Solver } from "./solver.js" */

/** The words for each reason why a decision was made. */
const ORIGINS = {
  guess: "a guess",
  secondTry: "tried because its opposite failed",
  earlierSecondTry: "tried because its opposite failed before the switch of encoding",
};

export class Words {
  /** @param {Calendar} calendar @param {Formula} formula */
  constructor(calendar, formula) {
    this.calendar = calendar;
    this.formula = formula;
  }

  /** Returns a literal as a symbol, such as "¬at(3,6)". @param {number} literal */
  symbol(literal) {
    return (
      (literal < 0 ? "¬" : "") +
      expandPhrase(this.formula, this.formula.variables[Math.abs(literal) - 1][0])
    );
  }

  /** @param {number[]} clause */
  symbols(clause) {
    return clause.map((literal) => this.symbol(literal)).join(" ∨ ") || "the empty clause";
  }

  /**
   * Returns a literal in words, such as "the cloud is not at 6 on day 3".
   * @param {number} literal
   */
  fact(literal) {
    return this.joined([literal], "and", "the cloud is");
  }

  /**
   * Returns the text that says why the solver has the clause with this index.
   * @param {number} index
   */
  reason(index) {
    const { clauses } = this.formula;
    if (index >= clauses.length) return `learned from conflict ${index - clauses.length + 1}`;
    return expandPhrase(this.formula, clauses[index][3]);
  }

  /**
   * Returns a sentence that states a conclusion and its causes. For a decision, the sentence says
   * why the decision was made.
   * @param {Conclusion} conclusion
   * @param {Solver} solver
   */
  because({ literal, reason, level, origin = "guess" }, solver) {
    const fact = capital(this.fact(literal));
    if (reason === null) return `${fact}: that is decision ${level}, ${ORIGINS[origin]}.`;
    const causes = solver.clauses[reason].filter((it) => it !== literal).map((it) => -it);
    if (causes.length === 0) return `${fact}: ${this.reason(reason)}.`;
    const isAbsence = (/** @type {number} */ it) => it < 0 && locate(this.calendar, it);
    const absences = causes.filter(isAbsence).map((it) => -it);
    const parts = [
      this.joined(
        causes.filter((it) => !isAbsence(it)),
        "and",
        "the cloud is",
      ),
      this.joined(absences, "or", "the cloud is not").replaceAll(", or at", ", nor at"),
    ];
    return `${fact}, because ${parts.filter(Boolean).join(" and ")}.`;
  }

  /**
   * Returns each day's true positions, named by their top-left villages. In a model of a wrong
   * formula, a day can have several positions or none.
   * @param {Solver} solver
   */
  positionsByDay(solver) {
    const { festivals, positions } = this.calendar;
    const villages = positions.map(([topLeft]) => topLeft);
    return festivals.map((_, index) =>
      villages.filter((_, rank) => solver.value(variableAt(this.calendar, index + 1, rank))),
    );
  }

  /**
   * Returns a clause in words, as "if A, then B" where possible. The negative literals become the
   * conditions. If all literals are negative, the literal with the highest variable becomes the
   * consequence.
   * @param {number[]} clause
   */
  sentence(clause) {
    const sorted = [...clause].sort((a, b) => Math.abs(a) - Math.abs(b));
    const given = sorted.filter((literal) => literal < 0).map((literal) => -literal);
    const then = sorted.filter((literal) => literal > 0);
    if (then.length === 0) then.push(...given.splice(-1).map((literal) => -literal));
    if (then.length === 0)
      return this.formula.caveat ? "this formula has no model" : "there is no legal plan";
    if (given.length === 0) return this.joined(then, "or", "the cloud is");
    const subject = given.every((literal) => locate(this.calendar, literal))
      ? "it is"
      : "the cloud is";
    return `if ${this.joined(given, "and", "the cloud is")}, then ${this.joined(then, "or", subject)}`;
  }

  /**
   * Joins literals with "and" or "or", after a subject such as "the cloud is". With "or", the
   * positions of one day are grouped, and so are days with the same positions: "at 1 or 2 on day 3
   * or 4".
   * @param {number[]} literals
   * @param {"and" | "or"} word
   * @param {string} subject
   */
  joined(literals, word, subject) {
    /** @type {Map<number, number[]>} */
    const options = new Map();
    const [positions, auxiliaries] = /** @type {string[][]} */ ([[], []]);
    // Positive literals come first, because in "not at 3 and at 9" the "not" would seem to apply to
    // both positions.
    for (const literal of [...literals].sort((a, b) => Math.sign(b) - Math.sign(a))) {
      const place = locate(this.calendar, literal);
      if (!place) {
        const meaning = expandPhrase(
          this.formula,
          this.formula.variables[Math.abs(literal) - 1][1],
        );
        auxiliaries.push(`“${meaning}” ${literal > 0 ? "is true" : "is false"}`);
      } else if (word === "or" && literal > 0)
        options.set(place.day, [...(options.get(place.day) ?? []), place.village]);
      else positions.push(`${literal < 0 ? "not " : ""}at ${place.village} on day ${place.day}`);
    }
    /** @type {Map<string, number[]>} */
    const daysWith = new Map();
    for (const [day, villages] of options) {
      const at = listed(villages, "or");
      daysWith.set(at, [...(daysWith.get(at) ?? []), day]);
    }
    daysWith.forEach((days, at) => positions.push(`at ${at} on day ${listed(days, "or")}`));
    const cloud = word === "or" ? positions.join(", or ") : listed(positions, "and");
    return [...(cloud ? [`${subject} ${cloud}`] : []), ...auxiliaries].join(
      word === "or" ? ", or " : " and ",
    );
  }
}

/**
 * Joins items into an English list, such as "1, 2 or 3".
 * @param {(string | number)[]} items
 * @param {string} word
 */
export function listed(items, word) {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${word} ${items.at(-1)}`;
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
