// Checks of arguments, which WebAssembly would round or wrap without a word.

/**
 * @param {string} name
 * @param {number} value
 */
export function whole(name, value, least = 0, most = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  throw new RangeError(`${name} is a whole number from ${least} to ${most}, not ${value}`);
}

/**
 * Options as the library reads them.
 * @param {Record<string, unknown>} options
 */
export function json(options) {
  return JSON.stringify(options, (name, value) => {
    if (name === "seed") return value?.toString();
    // JSON would make it null, which means that it was not given.
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new RangeError(`${name} cannot be ${value}`);
    }
    return value;
  });
}

/** @param {string | Uint8Array} file */
export function bytes(file) {
  if (typeof file === "string") return new TextEncoder().encode(file);
  if (ArrayBuffer.isView(file)) return file;
  throw new TypeError("a file is a string or a Uint8Array");
}
