// Loads the WebAssembly and connects the page's controls to the editor.

import { difficulties, read } from "../../pkg/pushpack.js";
import { Background, Latest } from "../background.js";
import { byId, onClick, setText, typed } from "../dom.js";
import { isForControl, letterOf, transferred } from "../input.js";
import { guardPresses } from "../presses.js";
import { watchStorage } from "../storage.js";
import { loadWasm } from "../wasm.js";
import { reason } from "../words.js";
import { takeArrival } from "./address.js";
import { BRUSHES, copyByKeys, paintByKeys, paintByPointer } from "./brushes.js";
import { CanvasView } from "./canvas.js";
import { Editor } from "./editor.js";
import { DraftList } from "./list.js";
import { Opener } from "./opening.js";
import { Saving } from "./saving.js";
import { Sharing } from "./sharing.js";
import { buildControls, drawEditor } from "./view.js";

/** @type {Record<string, string | undefined>} The ids of the buttons that letters press. */
const SHORTCUTS = { u: "undo", z: "undo", y: "redo", t: "test" };
/** Those that the digits press, from 1. */
const PALETTE = [...BRUSHES.map(({ brush }) => `brush-${brush}`), "tool-flood", "tool-select"];

/** @param {Editor} editor */
function connectTools(editor) {
  const { tools } = editor;
  onClick("tool-flood", () => tools.toggle("flood"));
  onClick("tool-select", () => tools.toggle("select"));
  onClick("undo", () => editor.travel(-1));
  onClick("redo", () => editor.travel(1));
  onClick("grow", () => editor.edit([{ kind: "grow", by: 1 }]));
  onClick("crop", () => editor.drawn && editor.edit([{ kind: "crop" }]));
  onClick("rotate", () => editor.turn({ rotate: 90 }));
  onClick("mirror", () => editor.turn({ mirror: true }));
  for (const action of /** @type {const} */ (["cut", "copy", "paste", "fill"])) {
    onClick(action, () => tools[action]());
  }
  for (const line of /** @type {const} */ (["row", "column"])) {
    onClick(`add-${line}`, () => tools.insert(line));
    onClick(`remove-${line}`, () => tools.delete(line));
  }
  onClick("test", () => editor.testPlay());
  onClick("keep", () => editor.addToPlaylist());
}

/** @param {Editor} editor */
function connectStarts(editor) {
  const [menu, bands] = [typed("difficulty", HTMLSelectElement), difficulties()];
  menu.append(...bands.map(({ name }) => new Option(name)));
  onClick("start-blank", () => editor.startFrom("blank"));
  onClick("start-room", () => editor.startFrom("room"));
  onClick("start-generated", () => {
    const band = bands[menu.selectedIndex];
    if (band) editor.generate(band);
  });
}

function connectShortcuts() {
  addEventListener("keydown", (event) => {
    const letter = letterOf(event);
    const forBrowser = event.altKey || ((event.ctrlKey || event.metaKey) && !/^[zy]$/.test(letter));
    if (forBrowser || isForControl(event)) return;
    const digit = Number(/^Digit(\d)$/.exec(event.code)?.[1]);
    const id = event.shiftKey && letter === "z" ? "redo" : (SHORTCUTS[letter] ?? PALETTE[digit - 1]);
    if (!id) return;
    event.preventDefault();
    const isInSet = byId("set").contains(document.activeElement);
    byId(isInSet && ["undo", "redo"].includes(id) ? `${id}-set` : id).click();
  });
}

/**
 * @param {Editor} editor
 * @param {Opener} opener
 */
function connectArrivals(editor, opener) {
  const openArrival = () => {
    const text = takeArrival();
    if (!text) return;
    const [level, ...others] = read(text).levels;
    if (level && others.length === 0) editor.receive(level);
    else opener.openText(text);
  };
  /**
   * @param {Event} event
   * @param {DataTransfer | null} data
   */
  const receive = (event, data) => {
    const { files, text } = transferred(data);
    if (files.length === 0 && isForControl(event)) return;
    event.preventDefault();
    if (files.length > 0) opener.openFiles(files);
    else if (text.replaceAll("\r", "") === editor.tools.copied?.join("\n")) editor.tools.paste();
    else if (text.trim()) opener.openText(text);
  };
  openArrival();
  addEventListener("hashchange", openArrival);
  addEventListener("paste", (event) => receive(event, event.clipboardData));
  addEventListener("drop", (event) => receive(event, event.dataTransfer));
  addEventListener("dragover", (event) => event.preventDefault());
}

/** @param {Editor} editor */
function connectStorage(editor) {
  // A collection that another tab opens is announced level by level.
  const reloading = new Latest();
  const fail = (/** @type {unknown} */ error) => editor.warn(reason(error));
  watchStorage("pushpack:", () => reloading.start(async () => editor.reload(), fail));
  addEventListener("beforeunload", (event) => editor.drafts.isSaved || event.preventDefault());
}

try {
  const background = new Background(await loadWasm());
  const [viewport, surface] = [byId("viewport"), typed("canvas", SVGSVGElement)];
  const view = new CanvasView(viewport, surface);
  const editor = new Editor(background, () => {
    drawEditor(editor, view);
    for (const panel of panels) panel.draw();
  });
  const panels = [DraftList, Sharing, Saving].map((Panel) => new Panel(editor, background));
  guardPresses();
  buildControls(editor);
  paintByPointer(surface, view, editor);
  paintByKeys(viewport, view, editor.tools);
  copyByKeys(editor.tools);
  connectTools(editor);
  connectStarts(editor);
  connectShortcuts();
  connectStorage(editor);
  connectArrivals(editor, new Opener(editor, background));
  editor.refresh();
} catch (error) {
  setText("alert", `pushpack could not start: ${reason(error)}`);
}
