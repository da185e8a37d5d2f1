// A real text field over the game: only that brings up a phone's keyboard, or an input method.

/** As PageAnswer in page.h. */
const Answer = { TYPING: 0, DONE: 1, CANCELLED: 2 };

const promptForm = element("prompt", HTMLFormElement);
const promptText = element("prompt-text", HTMLInputElement);
let answer = Answer.TYPING;

promptForm.addEventListener("submit", (event) => {
  event.preventDefault();
  answer = Answer.DONE;
});
element("prompt-cancel", HTMLElement).onclick = () => {
  answer = Answer.CANCELLED;
};
// Releases do reach the game, which would otherwise think that the key which opened this is held.
promptForm.addEventListener("keypress", (event) => event.stopPropagation());
promptForm.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.key === "Escape" && !event.isComposing) {
    answer = Answer.CANCELLED;
  }
});
// iOS shows its keyboard only for a focus that is given as a finger lifts.
canvas.addEventListener("touchend", () => {
  if (!promptForm.hidden) {
    promptText.blur();
    promptText.focus();
  }
});

const promptImports = {
  /** @param {number} title @param {number} text @param {number} capacity
   * @param {number} maxCharacters @param {number} secret */
  page_ask(title, text, capacity, maxCharacters, secret) {
    if (promptForm.hidden) {
      element("prompt-title", HTMLElement).textContent = game.UTF8ToString(title);
      promptText.type = secret ? "password" : "text";
      promptText.maxLength = Math.min(2 * maxCharacters, capacity - 1);
      promptText.value = game.UTF8ToString(text);
      promptForm.hidden = false;
      promptText.focus();
      answer = Answer.TYPING;
    }
    game.stringToUTF8(promptText.value, text, capacity);
    return answer;
  },

  page_stop_asking() {
    if (!promptForm.hidden) {
      promptText.blur();
      promptText.value = "";
      promptForm.hidden = true;
    }
  },
};
