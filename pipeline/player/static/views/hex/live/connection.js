/**
 * @file The socket to the live server, which reconnects when it is lost. Every request is safe to
 * send twice, so after each reconnection it sends the latest of each kind again.
 */

/** @import { Invite, Join, Move, Refused, Rematch, Resign, Seek, Seeking, Sit, State } from "records" */

/** @typedef {Invite | Seek | Join} Arrival */
/** @typedef {Sit | Move | Resign | Rematch} Action */
/**
 * @typedef {object} Listeners
 * @property {(reply: State | Seeking | Refused) => void} onReply
 * @property {(refusal?: Refused) => void} onLost Called again after each try that fails, with the
 *   server's refusal if it was too busy.
 */

/** After this long with no message, it pings. After as long again, it reconnects. */
const QUIET_MS = 4000;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 3000;
/** Refusals that close the socket for a reason that will pass. */
const TOO_BUSY = new Set(["too-many-connections", "too-many-watchers", "too-fast"]);

export class Connection {
  #arrival;
  #listeners;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {Map<string, Action>} */
  #actions = new Map();
  #failures = 0;
  #timer = 0;
  #closing = new AbortController();

  /** @param {Arrival} arrival @param {Listeners} listeners */
  constructor(arrival, listeners) {
    this.#arrival = arrival;
    this.#listeners = listeners;
    const { signal } = this.#closing;
    const wake = () => document.hidden || (this.#socket ? this.#ping() : this.#connect());
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("online", wake, { signal });
    addEventListener("offline", () => this.#lose(), { signal });
    this.#connect();
  }

  /** @param {Action} action */
  send(action) {
    this.#actions.set(action.type, action);
    this.#write(action);
  }

  close() {
    this.#closing.abort();
    this.#drop();
  }

  #connect() {
    const socket = new WebSocket(new URL("live", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    socket.onopen = () => {
      for (const request of [this.#arrival, ...this.#actions.values()]) this.#write(request);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#after(2 * QUIET_MS, () => this.#lose());
  }

  /** @param {State | Seeking | Refused} reply */
  #receive(reply) {
    if (reply.type === "refused" && TOO_BUSY.has(reply.code)) return this.#lose(reply);
    if (reply.type === "refused") this.#actions.clear();
    else this.#failures = 0;
    this.#after(QUIET_MS, () => this.#ping());
    this.#listeners.onReply(reply);
  }

  #ping() {
    this.#write({ type: "ping" });
    this.#after(QUIET_MS, () => this.#lose());
  }

  /** @param {Refused} [refusal] */
  #lose(refusal) {
    this.#drop();
    const wait = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LONGEST_RETRY_MS);
    // At random, so that a restarted server does not get everybody at once.
    this.#after((wait * (1 + Math.random())) / 2, () => this.#connect());
    this.#listeners.onLost(refusal);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (!this.#socket) return;
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
  }

  /** @param {Arrival | Action | {type: "ping"}} request */
  #write(request) {
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(request));
  }

  /** @param {number} milliseconds @param {() => void} action */
  #after(milliseconds, action) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(action, milliseconds);
  }
}
