// The files that the user has picked or dropped, and downloads.

// Of one drop. A folder may hold a whole disk.
const MOST_FILES = 5000;

// Each file by its path, the latest last. A change makes a new map, by which a worker's is known to be old.
let files = new Map();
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
  files = new Map(files);
  for (const [path, file] of entries) {
    files.delete(path);
    files.set(path, file);
  }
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

// Files that are picked one by one have no folders, so the name alone may have to do.
function find(path) {
  const name = nameOf(path).toLowerCase();
  const hasName = (known) => nameOf(known).toLowerCase() === name;
  return files.get(normalised(path)) ?? files.get([...files.keys()].findLast(hasName));
}

export function sizeOf(path) {
  return find(path)?.size;
}

export function readFile(path) {
  try {
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(find(path)));
  } catch {
    return undefined;
  }
}

export function namesBeside(path) {
  const folder = folderOf(normalised(path));
  return [...files.keys()].filter((known) => folderOf(known) === folder).map(nameOf);
}

export function download(path, text) {
  const file = new File([text], nameOf(path), { type: "application/octet-stream" });
  // It takes the place of the one that was given, as a save does on a disk.
  add([[path, file]]);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  // Not at once, since the browser may first ask where to save it.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
