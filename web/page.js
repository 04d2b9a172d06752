// The page round the canvas: its address, the clipboard, the cover, and leaving.

import { isOwnCopyLost } from "./store.js";

let link;
let isStoreBehind = false;
let wasCopyRefused = false;

export function listenToPage() {
  const hear = (url) => (link = new URL(url).hash ? url : undefined);
  hear(location.href);
  addEventListener("hashchange", (event) => hear(event.newURL));

  addEventListener("beforeunload", (event) => {
    if (isStoreBehind || isOwnCopyLost()) event.preventDefault();
  });
  // Running out of memory or of stack ends the program with no panic.
  addEventListener("error", ({ error, message }) => {
    if (error instanceof WebAssembly.RuntimeError || error instanceof RangeError) showCrash(message);
  });
  const canvas = document.getElementById("game");
  canvas.addEventListener("webglcontextlost", () => showCrash("The browser took the graphics card away."));
  // A page on plain HTTP has no clipboard, and egui would call it all the same.
  navigator.clipboard ??= { writeText: () => Promise.reject(new Error("no clipboard")) };
}

export function address() {
  return location.href.split("#")[0];
}

export function takeLink() {
  const taken = link;
  link = undefined;
  return taken;
}

export function showFragment(fragment) {
  const wanted = fragment ? `${address()}#${fragment}` : address();
  if (location.href !== wanted) history.replaceState(null, "", wanted);
}

export function showTitle(title) {
  if (document.title !== title) document.title = title;
}

export function copyText(text) {
  // A frame within another site's page may be refused the clipboard.
  navigator.clipboard.writeText(text).catch(() => {
    wasCopyRefused = true;
    const dialog = document.getElementById("copy");
    dialog.querySelector("textarea").value = text;
    dialog.onclose = () => document.getElementById("game").focus();
    dialog.showModal();
    dialog.querySelector("textarea").select();
  });
}

export function takeCopyRefusal() {
  const taken = wasCopyRefused;
  wasCopyRefused = false;
  return taken;
}

export function announce(text) {
  document.getElementById("notice").textContent = text;
}

export function setBusy(isBusy) {
  document.getElementById("game").ariaBusy = isBusy;
}

export function setStoreIsBehind(isBehind) {
  isStoreBehind = isBehind;
}

export function showGame() {
  document.getElementById("cover").hidden = true;
  document.getElementById("game").focus();
}

export function showCrash(detail) {
  // In a worker. The page hears of it, and says which job stopped.
  if (!globalThis.document) throw new Error(detail);
  console.error(detail);
  showFailure("wallslide has stopped. Reload the page, and any unsaved work that it kept is offered back.", detail);
}
