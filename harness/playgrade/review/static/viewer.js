// The middle of the page: who this is, their files, and the file on show.

import { showFile, startComment } from "./actions.js";
import { withMode } from "./api.js";
import { commentCard, composer, isInCode } from "./comments.js";
import { byId, fill, h, key, withCode } from "./dom.js";
import { fileNamed } from "./session.js";
import { blocksOnShow, sourceLabel, toggleSource } from "./source.js";
import { currentCheck, currentItem, currentStudent, state } from "./state.js";
import { drawTerminal, play } from "./terminal.js";
import { plain, size } from "./words.js";

const MAX_TABS = 5;
const SCROLLING_KEYS = ["ArrowDown", "ArrowUp", "PageDown", "PageUp", "Home", "End", " "];
let drawn = { blocks: undefined, itemId: "" };

export function drawViewer() {
  fill(byId("viewer-head"), heading(), notes(), tabs());
  const [pane, blocks] = [byId("document"), blocksOnShow()];
  const isNewFile = drawn.blocks !== blocks;
  if (isNewFile) {
    fill(pane, blocks?.map(block) ?? h("p.notice", {}, "There are no files."));
    pane.scrollTo(0, 0);
  }
  annotate(pane);
  if (isNewFile || drawn.itemId !== state.itemId) pane.querySelector(".cited")?.scrollIntoView({ block: "center" });
  drawn = { blocks, itemId: state.itemId };
  drawTerminal();
}

/** The browser scrolls whatever has the focus, so the file takes it for these keys. */
function onScrollingKey({ key, target }) {
  const hasOwnUse = target.closest(`input, textarea, select, dialog${key === " " ? ", button, summary" : ""}`);
  if (SCROLLING_KEYS.includes(key) && !hasOwnUse) byId("document").focus({ preventScroll: true });
}

byId("document").tabIndex = 0;
document.addEventListener("keydown", onScrollingKey);

function heading() {
  const student = currentStudent();
  return h(
    "header.who",
    {},
    h("h2", {}, h("bdi", {}, student.name)),
    h("span.quiet", {}, state.detail.members.join(", ")),
    state.detail.files.length > 0 &&
      h("button.plain.play", { onclick: () => play(), title: "Play this program in a terminal" }, "Play ", key("T")),
    h(
      "p.total",
      {},
      h("b", {}, student.score),
      ` of ${student.max}`,
      student.pending > 0 && h("span.badge.review", {}, `${student.pending} waiting`),
    ),
  );
}

function notes() {
  const { circumstances, notes } = state.detail;
  if (!circumstances.length && !notes.length) return null;
  return h(
    "ul.notes",
    {},
    circumstances.map((text) => h("li.flag", {}, text)),
    notes.map((text) => h("li", {}, withCode(text))),
  );
}

function tabs() {
  const { files } = state.detail;
  if (!state.file) return null;
  const isOpen = (file) => file.number === state.file.number;
  const shown = files.filter((file, index) => index < MAX_TABS || isOpen(file));
  const shortName = (file) => file.name.replace(/^(?!LMS\/).*\//, "");
  const hasTwin = (file) => shown.some((other) => other !== file && shortName(other) === shortName(file));
  const tab = (file) =>
    h(
      "button.tab",
      { onclick: () => showFile(file.number), title: file.name, "aria-current": isOpen(file) },
      hasTwin(file) ? file.name : shortName(file),
    );
  const picker = () =>
    h(
      "select",
      { onchange: (event) => showFile(+event.target.value), "aria-label": "All files" },
      h("option", { disabled: true, selected: true }, `All ${files.length} files`),
      files.map((file) => h("option", { value: file.number }, file.name)),
    );
  const download = h(
    "a.download",
    { href: withMode(state.file.address), download: "", title: size(files.find(isOpen).size) },
    "Download",
  );
  const source =
    sourceLabel() &&
    h(
      "button.chip",
      { onclick: () => toggleSource(), "aria-pressed": !!state.file.showsSource, title: "The other view (V)" },
      sourceLabel(),
    );
  return h(".tabs", {}, shown.map(tab), files.length > MAX_TABS && picker(), h(".tools", {}, source, download));
}

function block(part) {
  switch (part.kind) {
    case "code":
      return h(
        `.code${part.cell ? ".cell" : ""}`,
        { onclick: onLineClick },
        part.cell && h("p.label", {}, `Cell ${part.cell}`),
        part.lines.map((pieces, index) => line(pieces, part.unnumbered ? null : part.first + index, index + 1)),
      );
    case "prose":
      // The server has cleaned this, and the page's policy would run nothing in it anyway.
      return h(".prose", { innerHTML: part.html });
    case "picture":
      return h("img.picture", { src: part.address, alt: "A picture in the hand-in" });
    case "page":
      return pdfPage(part);
    case "output":
      return h(`pre.output${part.error ? ".error" : ""}`, {}, part.text);
    default:
      return h("p.notice", {}, part.text);
  }
}

function pdfPage({ index, size: [width, height], hasText }) {
  const src = withMode(`api/${state.file.route}/pages/${index}`);
  const picture = h("img", { loading: "lazy", src, alt: `Page ${index + 1}` });
  picture.style.aspectRatio = `${width} / ${height}`;
  const figure = h("figure.page");
  const offer = (words, label) => {
    const show = () => fill(figure, Object.assign(picture, { src }));
    fill(figure, h("p.notice", {}, `Page ${index + 1} ${words} `, h("button.link", { onclick: show }, label)));
  };
  picture.onerror = () => offer("could not be shown.", "Try again");
  if (state.blind && !hasText) offer("is only a picture, in which no name can be hidden.", "Show it");
  else fill(figure, picture);
  return figure;
}

/** A line without a `number` takes no comments. */
function line(pieces, number, label) {
  return h(
    ".line",
    number ? { id: `line-${number}` } : {},
    h("button.gutter", { value: number, tabIndex: -1, disabled: !number, title: "Comment on this line" }, label),
    h(
      "code",
      {},
      pieces.map(([colour, text]) => (colour ? h(`span.${colour}`, {}, text) : text)),
    ),
  );
}

function onLineClick(event) {
  if (event.target.matches(".gutter")) startComment({ lineDraft: +event.target.value });
}

/** Puts the grader's evidence and people's comments under their lines. */
function annotate(pane) {
  for (const old of pane.querySelectorAll(".annotation")) old.remove();
  for (const old of pane.querySelectorAll(".cited")) old.classList.remove("cited");
  const attach = (number, content) => byId(`line-${number}`)?.append(h(".annotation", {}, content));
  for (const cited of currentCheck().lines) {
    if (fileNamed(state.detail, cited.file)?.number !== state.file?.number) continue;
    byId(`line-${cited.line}`)?.classList.add("cited");
    if (cited.note) attach(cited.line, h("p.finding", {}, withCode(cited.note)));
  }
  for (const comment of state.detail.comments.filter(isInCode))
    attach(comment.line, commentCard(comment, { inCode: true }));
  if (state.lineDraft) {
    const item = currentItem();
    const comment = { check: item.id, file: state.file.number, line: state.lineDraft };
    const placeholder = `Comment on this line, under \u201c${plain(item.title)}\u201d${item.hidden ? " (hidden from the student)" : ""}`;
    attach(state.lineDraft, composer(`line-${state.lineDraft}`, comment, { opened: true, placeholder }));
  }
}
