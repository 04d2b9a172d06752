// The files that the user has picked or dropped, and downloads.

// Of one drop. A folder may hold a whole disk.
const MOST_FILES = 5000;

// Each file with its path and the number of the drop that it came in, the latest last. A change makes a new list, by which
// a worker's is known to be old.
let files = [];
let newPaths = [];
// The picker is not in the page, so it would be garbage collected while open if nothing held it.
let picker;

export function allFiles() {
  return files;
}

export function setAllFiles(all) {
  files = all;
}

function add(entries) {
  const drop = (files.at(-1)?.drop ?? 0) + 1;
  files = [...files, ...entries.map(([path, file]) => ({ path, file, drop }))];
}

function give(entries) {
  add(entries);
  newPaths.push(...entries.map(([path]) => path));
}

export function takeNewFiles() {
  return newPaths.splice(0);
}

export function pickFiles() {
  picker = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  picker.onchange = ({ target }) => give([...target.files].map((file) => [file.name, file]));
  picker.click();
}

export function acceptDrops() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    event.preventDefault();
    const { items, files: plainFiles } = event.dataTransfer;
    const folders = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry?.isDirectory);
    const isFolder = (file) => folders.some((folder) => folder.name === file.name);
    const found = [...plainFiles].filter((file) => !isFolder(file)).map((file) => [file.name, file]);
    for (const folder of folders) await collect(folder, found);
    give(found);
    document.getElementById("game").focus();
  });
}

async function collect(entry, found) {
  if (found.length >= MOST_FILES || entry.name.startsWith(".")) return;
  // What cannot be read is passed over, and is named later if it is needed.
  const result = (read) => new Promise((resolve) => read(resolve, () => resolve(undefined)));
  if (entry.isFile) {
    const file = await result(entry.file.bind(entry));
    if (file) found.push([entry.fullPath.slice(1), file]);
    return;
  }
  // A folder gives its entries a batch at a time.
  const reader = entry.createReader();
  let batch;
  while ((batch = await result(reader.readEntries.bind(reader)))?.length) {
    for (const child of batch) await collect(child, found);
  }
}

function normalised(path) {
  const parts = [];
  for (const part of path.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "." && part !== "") parts.push(part);
  }
  return parts.join("/");
}

const nameOf = (path) => path.slice(path.lastIndexOf("/") + 1);
const folderOf = (path) => path.slice(0, path.lastIndexOf("/") + 1);

const isMap = ({ path }) => /\.(tmx|tmj|ldtk|world|svgz?)$/i.test(path);

// A map has the images and tilesets that came with it, and those that came with no map, unless another map was given in between.
function filesOf(owner) {
  const dropsOf = (some) => new Set(some.map(({ drop }) => drop));
  const own = dropsOf(files.filter(({ path }) => nameOf(path) === nameOf(owner)));
  const others = dropsOf(files.filter((given) => isMap(given) && !own.has(given.drop)));
  const first = Math.min(...own);
  const previous = Math.max(0, ...[...others].filter((drop) => drop < first));
  const isLoose = ({ drop }) => !others.has(drop) && (drop > first || previous === 0);
  return files.filter((given) => own.has(given.drop) || isMap(given) || isLoose(given));
}

// Files that are picked one by one have no folders, so the name alone may have to do.
function find(path, owner) {
  const name = nameOf(path).toLowerCase();
  const known = filesOf(owner);
  const exact = known.findLast((given) => given.path === normalised(path));
  return (exact ?? known.findLast((given) => nameOf(given.path).toLowerCase() === name))?.file;
}

export function sizeOf(path, owner) {
  return find(path, owner)?.size;
}

export function readFile(path, owner) {
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(find(path, owner)));
  } catch {
    return undefined;
  }
}

export function namesBeside(path) {
  const folder = folderOf(normalised(path));
  return [...new Set(files.filter((given) => folderOf(given.path) === folder).map((given) => nameOf(given.path)))];
}

// If it `replaces`, it takes the place of the file of that name that was given, as a save does on a disk.
export function download(path, text, replaces) {
  const file = new File([text], nameOf(path), { type: "application/octet-stream" });
  if (replaces) add([[path, file]]);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  // Not at once, since the browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
