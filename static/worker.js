// Loads src/bin/worker.rs, and answers each job with its outcome, or with a string that says why not.
import start, { runJob } from "./gfxlens-worker.js";

let started;

self.onmessage = async ({ data: { job, bytes } }) => {
  try {
    await (started ??= start());
    const answer = runJob(job, bytes);
    self.postMessage(answer, [answer.buffer]);
  } catch (error) {
    // The page takes the first message, and a panic's own words come before the trap that follows it.
    self.postMessage(error.message);
  }
};
