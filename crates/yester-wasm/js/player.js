// Defines `<yester-player>`, which plays a start in any page.

import { bytes, json, whole } from "./arguments.js";
import { core } from "./module.js";

const NUMBERS = ["duration", "speed", "fps", "pause", "trails", "glow", "softness"];
const NAMES = ["colours", "shape", "ending", "camera"];
const MAX_STEPS = 2 ** 31;

/** A server that renders pages has no elements, and must still be able to import this. */
const Base =
  globalThis.HTMLElement ?? /** @type {typeof HTMLElement} */ (/** @type {unknown} */ (Object));

/**
 * The start is the attribute `start`, or the file at `src`. `steps` are the generations to its target,
 * which is held. `after`, `canvas` and the other options for films are as on the command line. It
 * stands still while it has `paused`.
 *
 * It fires `load`, `ended` and `error`. The last is an `ErrorEvent`.
 */
export class YesterPlayer extends Base {
  static observedAttributes = [
    "start",
    "src",
    "steps",
    "after",
    "canvas",
    "paused",
    ...NUMBERS,
    ...NAMES,
  ];

  #canvas = document.createElement("canvas");
  /** @type {AbortController | null} */
  #playing = null;
  #resume = () => {};

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(
      ":host(:not([hidden])) { display: inline-block } canvas { display: block; width: 100% }",
    );
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [sheet];
    root.append(this.#canvas);
  }

  get paused() {
    return this.hasAttribute("paused");
  }

  set paused(isPaused) {
    this.toggleAttribute("paused", isPaused);
  }

  connectedCallback() {
    this.role ??= "img";
    this.restart();
  }

  disconnectedCallback() {
    this.restart();
  }

  /** @param {string} name */
  attributeChangedCallback(name) {
    if (name === "paused") this.#resume();
    else this.restart();
  }

  /** Plays from the first frame. */
  restart() {
    this.#playing?.abort();
    this.#resume();
    this.#playing = new AbortController();
    const { signal } = this.#playing;
    this.#play(signal).catch((/** @type {Error} */ error) => {
      if (signal.aborted) return;
      console.error(`<yester-player>: ${error.message}`);
      this.dispatchEvent(new ErrorEvent("error", { error, message: error.message }));
    });
  }

  /** @param {AbortSignal} signal */
  async #play(signal) {
    // Attributes that are set together are read together.
    await null;
    const file = signal.aborted || !this.isConnected ? null : await this.#file(signal);
    if (!file || signal.aborted) return;
    const start = core.Pattern.read(file);
    try {
      let isFirst = true;
      do {
        await this.#playOnce(start, signal, isFirst);
        isFirst = false;
      } while (!signal.aborted && this.getAttribute("ending") !== "stay");
    } finally {
      start.free();
    }
    if (!signal.aborted) this.dispatchEvent(new Event("ended"));
  }

  /** @param {AbortSignal} signal */
  async #file(signal) {
    const [start, src] = [this.getAttribute("start"), this.getAttribute("src")];
    if (start || !src) return start ? bytes(start) : null;
    const response = await fetch(src, { signal });
    if (!response.ok) throw new Error(`could not fetch ${src}: status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  }

  /**
   * @param {core.Pattern} start
   * @param {AbortSignal} signal
   * @param {boolean} isFirst
   */
  async #playOnce(start, signal, isFirst) {
    const [steps, after] = ["steps", "after"].map((name) =>
      this.hasAttribute(name) ? whole(name, Number(this.getAttribute(name)), 0, MAX_STEPS) : null,
    );
    const film = core.Film.of(start, steps ?? 0, after, json(this.#options()));
    try {
      let due = performance.now();
      for (let pixels = film.draw(); pixels && !signal.aborted; pixels = film.draw()) {
        const image = new ImageData(new Uint8ClampedArray(pixels), film.width);
        Object.assign(this.#canvas, { width: image.width, height: image.height });
        this.#canvas.getContext("2d")?.putImageData(image, 0, 0);
        if (isFirst) this.dispatchEvent(new Event("load"));
        isFirst = false;
        due = Math.max(due + 1000 * film.seconds, performance.now());
        await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
        // A hidden page gets no animation frame, and so costs nothing.
        await new Promise(requestAnimationFrame);
        while (this.paused && !signal.aborted) {
          await new Promise((resolve) => {
            this.#resume = () => resolve(null);
          });
        }
      }
    } finally {
      film.free();
    }
  }

  #options() {
    const given = [...NUMBERS, ...NAMES].filter((name) => this.hasAttribute(name));
    const value = (/** @type {string} */ name) =>
      NUMBERS.includes(name) ? Number(this.getAttribute(name) || "none") : this.getAttribute(name);
    const canvas = this.getAttribute("canvas")?.split("x").map(Number);
    return { ...Object.fromEntries(given.map((name) => [name, value(name)])), canvas };
  }
}

if (globalThis.customElements && !customElements.get("yester-player")) {
  customElements.define("yester-player", YesterPlayer);
}
