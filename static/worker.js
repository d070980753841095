// Reads files and long texts, so that the page never waits for them.
import { listeners, start } from "./runtime.js";

let started;
// The page takes the first message, and a panic's own words come before the trap that follows it.
listeners.crash = (cause) => self.postMessage({ cause });

self.onmessage = async ({ data: { files, compiled, job, bytes } }) => {
  try {
    const module = await (started ??= start(files, compiled));
    const answer = module.runJob(job, bytes);
    self.postMessage({ answer }, [answer.buffer]);
  } catch (error) {
    listeners.crash(String(error));
  }
};
