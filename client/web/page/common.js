// The files of this folder are joined into one script: this one first, and start.js last.

/** @type {Game} Set before any import of shared/platform/page.h can be called. */
let game;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 * @returns {T}
 */
function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) {
    throw new Error(`the page has no #${id}`);
  }
  return found;
}

const canvas = element("canvas", HTMLCanvasElement);
const isTouchScreen = matchMedia("(pointer: coarse)").matches;

/** Covers the game with the first sentence that it is given.
 * @param {string} sentence */
function showTrouble(sentence) {
  const sheet = element("trouble", HTMLElement);
  if (sheet.hidden) {
    element("trouble-text", HTMLElement).textContent = sentence;
    element("reload", HTMLElement).onclick = () => location.reload();
    sheet.hidden = false;
  }
}
