// Shows the editor's state on its page.

/** @import { Point } from "../../pkg/pushpack.js" */
/** @import { Mark } from "./analysis.js" */
/** @import { CanvasView } from "./canvas.js" */
/** @import { Texts } from "./draft.js" */
/** @import { Editor } from "./editor.js" */
import { spriteHref } from "../art.js";
import { button, byId, html, setText, svg } from "../dom.js";
import { marksOf, needsOf, verdictOf } from "./analysis.js";
import { BRUSHES } from "./brushes.js";

/** @type {{ mark: Mark, meaning: string, on: string[] }[]} */
const OPTIONAL_MARKS = [
  { mark: "dead", meaning: "Squares where a box is lost", on: ["floor"] },
  { mark: "unneeded", meaning: "Floor that the solution does not use", on: ["floor"] },
  { mark: "unmoved", meaning: "Boxes that it never moves", on: ["goal", "box-home"] },
];

/** @type {Record<string, string | undefined>} */
const CELLS = {
  "#": "wall",
  ".": "goal",
  $: "box",
  "*": "box on a goal",
  "@": "player",
  "+": "player on a goal",
};

/** @type {ReturnType<typeof verdictOf>} */
const BLANK = {
  tone: "unsure",
  headline: "",
  detail: "Draw walls, then boxes, goals and a player.",
};

const STANDINGS = {
  absent: { label: "Add to playlist", remark: "" },
  taken: { label: "Replace in playlist", remark: "The playlist has this board as another level." },
  saved: { label: "In playlist ✓", remark: "Changes are saved there." },
  behind: { label: "Update in playlist", remark: "The playlist has its last playable state." },
};

/**
 * The fields of a title, an author and notes.
 * @param {"" | "set-"} prefix Of their ids.
 */
const fieldsOf = (prefix) =>
  /** @type {const} */ (["title", "author", "notes"]).map((name) => {
    const field = /** @type {HTMLInputElement} */ (byId(`${prefix}${name}-field`));
    return { name, field };
  });

/**
 * @param {"" | "set-"} prefix
 * @param {(texts: Texts) => void} describe
 */
function connectFields(prefix, describe) {
  for (const { name, field } of fieldsOf(prefix)) {
    field.addEventListener("input", () =>
      describe({ [name]: name === "notes" ? field.value.split("\n") : field.value }),
    );
  }
}

/**
 * @param {"" | "set-"} prefix
 * @param {Texts} texts
 */
function drawFields(prefix, texts) {
  for (const { name, field } of fieldsOf(prefix)) {
    const text = [texts[name] ?? ""].flat().join("\n");
    if (field.value !== text) field.value = text;
  }
}

/** @param {string[]} sprites */
function swatch(sprites) {
  const uses = sprites.map((name) => svg("use", { href: spriteHref(name) }));
  return svg("svg", { class: "swatch", viewBox: "0 0 1 1", "aria-hidden": true }, ...uses);
}

/**
 * Makes the controls that show the art, and connects the fields.
 * @param {Editor} editor
 */
export function buildControls(editor) {
  connectFields("", (texts) => editor.describe(texts));
  connectFields("set-", (texts) => editor.describeSet(texts));
  BRUSHES.forEach(({ brush, name, sprites }, index) => {
    const label = [swatch(sprites), name, html("kbd", {}, String(index + 1))];
    const choose = () => editor.tools.choose(brush);
    byId("tool-flood").before(button({ id: `brush-${brush}` }, choose, ...label));
  });
  for (const { mark, meaning, on } of OPTIONAL_MARKS) {
    const box = html("input", { id: `show-${mark}`, type: "checkbox" });
    box.checked = editor.shownMarks.has(mark);
    box.addEventListener("change", () => editor.showMark(mark, box.checked));
    const label = html("label", { class: "check" }, box, swatch([...on, `mark-${mark}`]), meaning);
    byId("marks").append(html("li", {}, label));
  }
}

/**
 * @param {Editor} editor
 * @param {CanvasView} view
 */
export function drawEditor(editor, view) {
  const { draft, drawn, size, drafts } = editor;
  view.draw(draft.canvas, marksOnCanvas(editor), editor.tools.cursor, editor.tools.selection);
  drawTools(editor);
  setText("level-number", drafts.order.indexOf(drafts.openKey) + 1);
  setText("canvas-size", `${size.width}×${size.height}`);
  setText("alert", editor.warning);
  setText("start-generated", editor.generating ? "Making one…" : "Generate");
  drawFields("", draft.about);
  drawFields("set-", drafts.about);
  byId("author-field").setAttribute("placeholder", drawn?.level.collection?.author ?? "");
  drawVerdict(drawn ? verdictOf(editor.analysis, drawn.origin) : BLANK);
  setText("needs", needsOf(editor.analysis));

  const standing = editor.playlist.standing(drawn?.level);
  setText("keep", STANDINGS[standing].label);
  setText("kept", STANDINGS[standing].remark);
  byId("keep").ariaDisabled = String(standing === "saved" || !editor.playable);
}

/** @param {Editor} editor */
function drawTools(editor) {
  const { tool, brush: chosen, cursor, selection, hasSelection, copied } = editor.tools;
  const cell = CELLS[editor.draft.canvas[cursor.y]?.[cursor.x] ?? ""] ?? "empty";
  const extent = hasSelection ? `; ${selection.width} by ${selection.height} selected` : "";
  setText("cursor-says", `Row ${cursor.y + 1}, column ${cursor.x + 1}: ${cell}${extent}`);
  byId("workspace").classList.toggle("selecting", tool === "select" || hasSelection);
  for (const { brush, name } of BRUSHES) {
    byId(`brush-${brush}`).ariaPressed = String(brush === chosen && tool !== "select");
    if (brush === chosen) byId("fill").title = `Fill the selection: ${name.toLowerCase()}`;
  }
  for (const name of ["flood", "select"]) byId(`tool-${name}`).ariaPressed = String(name === tool);
  byId("undo").ariaDisabled = String(!editor.canTravel(-1));
  byId("redo").ariaDisabled = String(!editor.canTravel(1));
  byId("paste").ariaDisabled = String(!copied);
  byId("crop").ariaDisabled = String(!editor.drawn);
  byId("test").ariaDisabled = String(!editor.playable);
}

/**
 * @param {Editor} editor
 * @returns {[Mark, Point][]}
 */
function marksOnCanvas({ drawn, analysis, shownMarks }) {
  const { x: left, y: top } = drawn?.origin ?? { x: 0, y: 0 };
  return marksOf(analysis)
    .filter(([mark]) => shownMarks.has(mark))
    .flatMap(([mark, squares]) =>
      squares.map(({ x, y }) => /** @type {[Mark, Point]} */ ([mark, { x: x + left, y: y + top }])),
    );
}

/** @param {ReturnType<typeof verdictOf>} verdict */
function drawVerdict({ tone, headline, detail }) {
  byId("verdict").dataset.tone = tone;
  byId("analysing").hidden = tone !== "busy";
  const findings = byId("findings");
  // Screen readers would repeat equal text.
  if (findings.textContent === `${headline} ${detail}`) return;
  findings.replaceChildren(html("strong", {}, headline), ` ${detail}`);
}
