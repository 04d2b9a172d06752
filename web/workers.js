// Both ends of the talk between the page and its workers. Questions and answers are bytes.

import { allFiles, setAllFiles } from "./files.js";

// The page's end.

const workers = new Map();
let lastId = 0;
let program;

export function useProgram(compiled) {
  program = compiled;
}

export function start(job) {
  const worker = { thread: new Worker(new URL("worker.js", import.meta.url), { type: "module", name: job }) };
  worker.thread.onmessage = ({ data }) => (worker.answer = data);
  worker.thread.onerror = (event) => {
    event.preventDefault();
    worker.failure ??= event.message ?? "its worker could not be downloaded";
  };
  worker.thread.postMessage({ program });
  workers.set(++lastId, worker);
  return lastId;
}

export function ask(id, bytes) {
  const worker = workers.get(id);
  if (worker.files !== allFiles()) {
    worker.files = allFiles();
    worker.thread.postMessage({ files: worker.files });
  }
  // Copied, since the bytes are a window on the program's whole memory.
  const question = bytes.slice();
  worker.thread.postMessage({ question }, [question.buffer]);
}

export function takeAnswer(id) {
  const worker = workers.get(id);
  if (worker.failure) throw worker.failure;
  const { answer } = worker;
  worker.answer = undefined;
  return answer;
}

export function stop(id) {
  workers.get(id).thread.terminate();
  workers.delete(id);
}

// A worker's end.

let answerQuestion;

export function ownJob() {
  return globalThis.document ? undefined : self.name;
}

export function answerWith(answer) {
  answerQuestion = answer;
}

export function hear({ files, question }) {
  if (files) setAllFiles(files);
  if (question) {
    const answer = answerQuestion(question);
    postMessage(answer, [answer.buffer]);
  }
}
