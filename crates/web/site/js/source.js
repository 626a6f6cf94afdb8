// A file or a text in the converter.

/** @import { Reading } from "../pkg/pushpack.js" */
import { decode } from "../pkg/pushpack.js";

/** The bytes over which a faultless file is not shown, since a text field would take seconds. */
const LARGE_FILE = 500_000;

export class Source {
  /** @type {Reading | undefined} */
  reading;
  /** @type {string | undefined} */
  encoding;
  /** Whether it is a file that is not UTF-8. */
  isForeign = false;
  /** Whether its text is wanted, however long. */
  isUnfolded = false;
  #original;
  /** @type {string | undefined} */
  #edited;

  /**
   * @param {string | Uint8Array} content
   * @param {string} name A file's.
   */
  constructor(content, name = "") {
    this.#original = content;
    this.name = name;
  }

  get content() {
    return this.#edited ?? this.#original;
  }

  get hasWork() {
    return Boolean(this.#edited);
  }

  /** Whether its text lacks letters for want of an encoding. */
  get isGarbled() {
    return this.isForeign && !this.encoding;
  }

  /** An edit would lose those letters for good, and a file that is not yet read may lack some. */
  get isEditable() {
    return typeof this.content === "string" || (this.reading !== undefined && !this.isGarbled);
  }

  /** What to show of it; `undefined` if that is too much. */
  get text() {
    const { content, encoding, reading } = this;
    if (typeof content === "string") return content;
    const isWanted = this.isUnfolded || content.length <= LARGE_FILE || reading?.problems.length;
    return isWanted ? decode(content, { encoding }) : undefined;
  }

  /** @param {string} text */
  edit(text) {
    this.#edited = text;
    this.reading = undefined;
  }

  /** @param {Reading} reading */
  take(reading) {
    this.reading = reading;
    this.isForeign ||= reading.undecodable && typeof this.content !== "string";
  }

  /**
   * The file as it came, in another encoding. One that is UTF-8 stays as it is.
   * @param {string | undefined} encoding
   * @returns {Source}
   */
  readAs(encoding) {
    if (!this.isForeign) return this;
    const { isForeign, isUnfolded } = this;
    return Object.assign(new Source(this.#original, this.name), { encoding, isForeign, isUnfolded });
  }
}
