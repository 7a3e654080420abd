// The bot's asynchronous methods in a Web Worker, so that no search holds up the page. worker.mjs is the other end.

const SCRIPT = document.currentScript.src;

export class RemoteBot {
  #worker = new Worker(SCRIPT);
  #asked = 0;
  #failure = new Promise((_, reject) => {
    this.#worker.addEventListener("error", () => reject(new Error("its worker did not start")));
  });

  constructor(policy) {
    this.#worker.postMessage({ policy });
    this.#failure.catch(() => {}); // it is reported with the next question
  }

  /** As `bots[level][method](...given, options)`. */
  ask(level, method, given, { signal, onUpdate, ...options } = {}) {
    const [worker, id, listening] = [this.#worker, ++this.#asked, new AbortController()];
    const answered = new Promise((resolve, reject) => {
      function onMessage({ data }) {
        if (data.id !== id) return;
        if (data.soFar) onUpdate?.(data.soFar);
        else if (data.answer) resolve(data.answer);
        else reject(new Error(data.problem));
      }
      function onAbort() {
        worker.postMessage({ id });
        reject(signal.reason);
      }
      worker.addEventListener("message", onMessage, { signal: listening.signal });
      signal?.addEventListener("abort", onAbort, { signal: listening.signal });
      worker.postMessage({ id, level, method, given, options });
    });
    return Promise.race([answered, this.#failure]).finally(() => listening.abort());
  }
}
