// Keeps the browser from acting on the keys and clicks that are the program's. It has all the others.

// Cut, copy and paste are not here, since the program hears them through the browser.
const SHORTCUTS = ["a", "d", "o", "s", "y", "z"];
const FUNCTION_KEYS = ["F1", "F2"];

function isGameKey(event) {
  if (event.altKey) return false;
  if (event.ctrlKey || event.metaKey) {
    // On a keyboard of another script, a key goes by its place.
    const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "");
    return SHORTCUTS.includes(letter.toLowerCase());
  }
  const isFunctionKey = /^F\d+$/.test(event.key);
  return !isFunctionKey || FUNCTION_KEYS.includes(event.key);
}

// On macOS, a key that is let go while Cmd is down sends no keyup, and the player would walk on.
function releaseKeysWithCommand(canvas) {
  const held = new Map();
  canvas.addEventListener("keydown", ({ code, key }) => key !== "Meta" && held.set(code, key));
  canvas.addEventListener("keyup", (event) => {
    held.delete(event.code);
    if (event.key !== "Meta") return;
    for (const [code, key] of held) canvas.dispatchEvent(new KeyboardEvent("keyup", { code, key }));
  });
}

export function claimGameKeys() {
  const canvas = document.getElementById("game");
  const cancel = (event) => event.preventDefault();
  canvas.addEventListener("keydown", (event) => isGameKey(event) && cancel(event));
  releaseKeysWithCommand(canvas);
  canvas.addEventListener("contextmenu", cancel);
  canvas.addEventListener("wheel", cancel, { passive: false });
  // The middle button would start to scroll.
  canvas.addEventListener("mousedown", (event) => event.button === 1 && cancel(event));
  // A touch does not give it the keys by itself.
  canvas.addEventListener("pointerdown", () => canvas.focus());
}
