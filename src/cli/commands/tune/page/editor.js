// The preset's text. A copy behind the text area carries the line numbers and the errors.

const area = document.getElementById("text");
const backdrop = document.getElementById("backdrop");
const list = document.getElementById("mistakes");
const LINE_HEIGHT = 20;
/** Longer texts get no backdrop, which would make typing slow. */
const MOST_LINES = 5000;

area.onscroll = () => (backdrop.style.transform = `translate(${-area.scrollLeft}px, ${-area.scrollTop}px)`);

function goTo(line) {
  const start = area.value.split("\n", line - 1).reduce((length, text) => length + text.length + 1, 0);
  area.focus();
  area.setSelectionRange(start, start);
  area.scrollTop = line * LINE_HEIGHT - area.clientHeight / 3;
}

export const editor = {
  get text() {
    return area.value;
  },

  set text(text) {
    if (area.value !== text) area.value = text;
  },

  /** Marks the mistakes that are in `fileName`, and lists all. A click on one calls `reveal` and goes to it. */
  showMistakes(mistakes, fileName, reveal) {
    const lines = area.value.split("\n", MOST_LINES).map((text) => Object.assign(document.createElement("div"), { textContent: text }));
    const item = ({ message, help, file, line }) => {
      const entry = document.createElement("li");
      const isHere = file === fileName && line;
      const place = isHere ? `Line ${line}: ` : line ? `${file}, line ${line}: ` : "";
      entry.append(Object.assign(document.createElement("b"), { textContent: place + message }), help ?? "");
      if (isHere) {
        lines[line - 1]?.classList.add("wrong");
        lines[line - 1]?.setAttribute("data-message", message);
        entry.tabIndex = 0;
        entry.onclick = () => {
          reveal();
          goTo(line);
        };
        entry.onkeyup = (event) => event.key === "Enter" && entry.click();
      }
      return entry;
    };
    list.replaceChildren(...mistakes.map(item));
    backdrop.replaceChildren(...lines);
  },
};
