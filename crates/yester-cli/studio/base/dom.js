// Typed ways to the page's elements. Users' text only ever goes in as `textContent` or `value`.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typed(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

/** @param {string} id */
export const element = (id) => typed(id, HTMLElement);
/** @param {string} id */
export const button = (id) => typed(id, HTMLButtonElement);
/** @param {string} id */
export const input = (id) => typed(id, HTMLInputElement);
/** @param {string} id */
export const select = (id) => typed(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} text
 */
export function create(tag, text) {
  const made = document.createElement(tag);
  made.textContent = text;
  return made;
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onClick(id, action) {
  element(id).addEventListener("click", () => action());
}

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export function onSubmit(id, action) {
  element(id).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

/** @param {EventTarget | null} target Whether it is a field in which any text can be typed. */
export function takesText(target) {
  return target instanceof Element && target.matches("textarea, input[type=text]");
}

/**
 * The number in a field, or null if it is empty. Throws if the field does not allow it.
 * @param {string} id
 */
export function numberIn(id) {
  const { value, valueAsNumber: number, min, max, step, labels, validity } = input(id);
  if (value === "" && !validity.badInput) return null;
  const isWhole = step !== "any";
  if (number >= Number(min) && number <= Number(max) && (!isWhole || Number.isInteger(number))) {
    return number;
  }
  const [name, kind] = [labels?.[0]?.textContent?.trim(), isWhole ? "a whole number" : "a number"];
  const [least, most] = [min, max].map((it) => Number(it).toLocaleString("en"));
  throw new Error(`“${name}” must be ${kind} from ${least} to ${most}.`);
}

/** @type {(file: Blob, name: string) => void} Hands a file to the user. */
export function offer(file, name) {
  const link = Object.assign(create("a", ""), { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
export function context(canvas, settings) {
  const found = canvas.getContext("2d", settings);
  if (!found) throw new Error("the browser gave no canvas");
  return found;
}

/**
 * One of the theme's colours, as `rgb(…)`.
 * @param {string} name
 * @param {string} [scheme] `dark` or `light`, in place of the page's.
 */
export function colour(name, scheme = "") {
  const probe = document.body.appendChild(create("i", ""));
  probe.style.colorScheme = scheme;
  probe.style.color = `var(--${name})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

/**
 * Something that happens, and those who want to hear of it.
 * @template [T=void]
 */
export class Signal {
  /** @type {((value: T) => void)[]} */
  #listeners = [];

  /** @param {(value: T) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {T} value */
  send(value) {
    for (const listener of this.#listeners) listener(value);
  }
}
