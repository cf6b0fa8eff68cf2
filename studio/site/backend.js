// The back end of the static site: the library as WebAssembly, in Web Workers. `studio/build` puts
// this folder's files into the page's `client`, where this one takes the place of the server's.

import { Remote } from "./remote.js";
import * as team from "./team.js";

/** These share key frames, and may take long. Nothing else waits behind them. */
const STEPPING = ["frame", "edit"];
const [stepper, other] = [new Remote(), new Remote()];

/** Whether a link to this page opens on other people's machines. */
export const isPublic = true;

/** @type {import("./request.js").Send} */
export function send(request) {
  if (request.route === "download") return team.withWorkers(request, (it, hire) => hire().send(it));
  return (STEPPING.includes(request.route) ? stepper : other).send(request);
}

/** @type {import("./request.js").Send} */
export const search = (request) => team.withWorkers(request, team.search);
