import { bytes, whole } from "./arguments.js";
import { core, fullCore } from "./module.js";

/**
 * @typedef {"open" | "dead" | "live" | "wrap"} Edges The endless plane; a board with nothing or
 *   everything alive outside it; a torus.
 * @typedef {ArrayLike<ArrayLike<number | boolean>>} Rows Each cell is 0 or 1.
 *
 * @typedef {object} Space
 * @property {string} [rule] In any notation, such as `B36/S23` or `HighLife`.
 * @property {Edges} [edges]
 */

const MAX_SIDE = 2 ** 31;
const NEEDS_FULL = 424;

/**
 * @internal
 * @type {(pattern: Pattern) => core.Pattern}
 */
export let coreOf;

/** Cells, with their rule and edges. */
export class Pattern {
  /** @type {core.Pattern} */
  #core;

  static {
    coreOf = (pattern) => pattern.#core;
  }

  /**
   * @private
   * @param {unknown} made
   */
  constructor(made) {
    if (!(made instanceof core.Pattern)) throw new TypeError("use Pattern.parse, or another maker");
    this.#core = made;
  }

  /**
   * Reads RLE, macrocell, plaintext, CSV, a two-tone image, or any other format that yester knows.
   * @param {string | Uint8Array} file
   * @param {Space} [space] In place of the file's own.
   */
  static parse(file, space = {}) {
    return Pattern.#placed(core.Pattern.read(bytes(file)), space);
  }

  /**
   * A board under Life with dead edges, unless `space` says otherwise.
   * @param {Rows} rows
   * @param {Space} [space]
   */
  static fromRows(rows, space = {}) {
    const width = rows[0]?.length ?? 0;
    const cells = new Uint8Array(width * rows.length);
    for (const [y, row] of Array.from(rows).entries()) {
      if (row.length !== width) {
        throw new RangeError(`row ${y} has ${row.length} cells, and row 0 has ${width}`);
      }
      for (let x = 0; x < width; x++) {
        const cell = row[x];
        if (cell === 1 || cell === true) cells[y * width + x] = 1;
        else if (cell !== 0 && cell !== false) {
          throw new RangeError(`cell ${x},${y} is ${JSON.stringify(cell)}, and not 0 or 1`);
        }
      }
    }
    return Pattern.#placed(core.Pattern.board(cells, width), space);
  }

  /**
   * Text, on the open plane. The large fonts are fetched only if it needs them.
   * @param {string} text
   * @param {Space & {font?: "classic" | "tiny" | "tall" | "bold" | "unifont" | Uint8Array}} [options]
   *   A font is a name, or a TTF or OTF file.
   */
  static async fromText(text, { font, ...space } = {}) {
    /** @type {[route: string, query: string, body: Uint8Array]} */
    const request =
      typeof font === "object"
        ? ["font", `${new URLSearchParams({ text })}`, bytes(font)]
        : ["text", "", bytes(JSON.stringify({ text, font }))];
    /** @param {Pick<typeof core, "studio">} module */
    const ask = async (module) => {
      const studio = module.studio();
      try {
        return studio.answer(...request, { line() {} });
      } finally {
        studio.free();
      }
    };
    const answer = await ask(core)
      .catch(async (/** @type {core.Refusal} */ refusal) => {
        if (refusal.status !== NEEDS_FULL) throw refusal;
        return ask(await fullCore());
      })
      .catch((/** @type {Error | core.Refusal} */ error) => {
        throw error instanceof Error ? error : new Error(error.message);
      });
    return Pattern.parse(JSON.parse(new TextDecoder().decode(answer)).start, space);
  }

  /**
   * A well-known pattern, such as `glider`, `gun` or `acorn`.
   * @param {string} name
   * @param {Space} [space]
   */
  static classic(name, space = {}) {
    return Pattern.#placed(core.Pattern.classic(name), space);
  }

  /**
   * A soup on a torus. By default half of it is alive, and its seed is 0.
   * @param {number} width
   * @param {number} height
   * @param {Space & {density?: number, seed?: number | bigint | string}} [options]
   */
  static random(width, height, { density = 0.5, seed, ...space } = {}) {
    [width, height] = [whole("width", width, 1, MAX_SIDE), whole("height", height, 1, MAX_SIDE)];
    return Pattern.#placed(core.Pattern.random(width, height, density, seed?.toString()), space);
  }

  /**
   * @param {core.Pattern} made
   * @param {Space} space
   */
  static #placed(made, space) {
    const plain = new Pattern(made);
    try {
      return plain.with(space);
    } finally {
      plain.free();
    }
  }

  /**
   * A copy, under another rule or edges if they are given.
   * @param {Space} [space]
   */
  with({ rule, edges, ...unknown } = {}) {
    for (const name in unknown) throw new TypeError(`there is no option ${name}`);
    return new Pattern(this.#core.with(rule, edges));
  }

  /** Steps it in place, and gives it back. */
  step(generations = 1) {
    this.#core.step(BigInt(whole("generations", generations)));
    return this;
  }

  /**
   * Whether a cell is alive.
   * @param {number} x
   * @param {number} y
   */
  get(x, y) {
    const least = Number.MIN_SAFE_INTEGER;
    return this.#core.get(BigInt(whole("x", x, least)), BigInt(whole("y", y, least)));
  }

  /** The cells that differ from the background. */
  get population() {
    return this.#core.population();
  }

  /** Its board or, on the open plane, a rectangle that holds its cells. */
  get rectangle() {
    const [x = 0, y = 0, width = 0, height = 0] = this.#core.rectangle();
    return { x, y, width, height };
  }

  get rule() {
    return this.#core.rule();
  }

  get edges() {
    return /** @type {Edges} */ (this.#core.edges());
  }

  /** A 0 or 1 for each cell of its rectangle, row by row. */
  toBytes() {
    return this.#core.bytes();
  }

  /** The same as a list of rows. */
  toRows() {
    const [cells, { width, height }] = [this.toBytes(), this.rectangle];
    return Array.from({ length: height }, (_, y) => [
      ...cells.subarray(y * width, (y + 1) * width),
    ]);
  }

  toRle() {
    return this.#core.rle();
  }

  /** Gives its memory back now, and not when it is collected. It cannot be used afterwards. */
  free() {
    this.#core.free();
  }
}

/**
 * Steps a board, and gives its new rows.
 * @param {Rows} rows
 * @param {{generations?: number, rule?: string, edges?: Exclude<Edges, "open">}} [options]
 */
export function step(rows, { generations, ...space } = {}) {
  const board = Pattern.fromRows(rows, space);
  try {
    return board.step(generations).toRows();
  } finally {
    board.free();
  }
}
