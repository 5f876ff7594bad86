// @ts-check
// Unpacks the engine and starts it twice: in a worker, which analyzes, and in the page, which draws.
(() => {
  "use strict";

  /**
   * @param {string} id
   * @returns {HTMLElement}
   */
  const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

  const root = document.documentElement;
  const staticView = element("static");

  /**
   * Puts the static view back, under a banner, since a stopped engine leaves a page that looks alive.
   * @param {unknown} reason
   */
  function fail(reason) {
    if (root.dataset.engine === "failed") return;
    root.dataset.engine = "failed";
    document.body.append(staticView);
    element("failure-reason").textContent = reason instanceof Error ? reason.message : String(reason);
  }

  /** Called by the engine once its own results are on the page. */
  function ready() {
    if (root.dataset.engine === "failed") return;
    staticView.remove();
    root.dataset.engine = "ready";
  }

  /**
   * @param {HTMLElement} holder An element whose text is base64, with any white space.
   * @returns {Uint8Array<ArrayBuffer>}
   */
  function decode(holder) {
    const text = atob(holder.textContent ?? "");
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  }

  /**
   * The browser does this several times as fast as the engine can.
   * @param {HTMLElement} holder An element whose text is gzip in base64.
   * @param {string} what What it holds, for the error.
   * @returns {Promise<ArrayBuffer>}
   */
  async function unpack(holder, what) {
    try {
      return await new Response(new Response(decode(holder)).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
    } catch {
      throw new Error(`This copy of the file is damaged, and its ${what} cannot be unpacked.`);
    }
  }

  /**
   * What the worker opens as it starts, all of it JSON.
   * @typedef {object} Contents
   * @property {ArrayBuffer[]} snapshots
   * @property {Uint8Array} [rules] The descriptions of the report's rules, unless they are kubedossier's own.
   * @property {string} [options]
   */

  /** @returns {Promise<Contents>} */
  async function readContents() {
    const holders = /** @type {HTMLElement[]} */ (Array.from(document.querySelectorAll('script[id^="kubedossier-snapshot"]')));
    const rules = document.getElementById("kubedossier-rules");
    return {
      snapshots: await Promise.all(holders.map((holder) => unpack(holder, "snapshot"))),
      rules: rules ? decode(rules) : undefined,
      options: element("kubedossier-engine").dataset.options,
    };
  }

  /**
   * Adds to a print what the screen leaves to other pages. A browser does not wait for the worker
   * before it prints, so the worker sends this with each screen, as screen.Printed describes.
   * @param {Worker} worker
   */
  function printWholeLists(worker) {
    let printed = "null";
    const rest = Object.assign(document.createElement("section"), { id: "printed", className: "wrap stack" });
    /** @type {(tag: string, className: string, textContent?: string) => HTMLElement} */
    const make = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });
    const add = () => {
      /** @type {{tone: string, title: string, paragraphs?: {text: string, script?: boolean}[]}[] | null} */
      const entries = JSON.parse(printed);
      if (!entries || root.dataset.engine !== "ready") return;
      rest.replaceChildren(make("h2", "", "The rest of the list"));
      for (const { tone, title, paragraphs = [] } of entries) {
        const article = rest.appendChild(make("article", `panel finding ${tone}`));
        article.append(make("span", `badge ${tone}`, tone), make("h3", "finding-title", title));
        for (const { text, script } of paragraphs) article.append(script ? make("pre", "script", text) : make("p", "", text));
      }
      document.body.append(rest);
    };
    worker.addEventListener("message", (event) => (printed = event.data.printed ?? printed));
    addEventListener("beforeprint", add);
    addEventListener("afterprint", () => rest.remove());
    matchMedia("print").addEventListener("change", (media) => (media.matches ? add() : rest.remove()));
  }

  /** The worker's whole script, after Go's loader. Its first answer is "started". */
  function workerMain() {
    self.onmessage = async (/** @type {MessageEvent<{module: WebAssembly.Module, contents: Contents}>} */ event) => {
      try {
        const go = new Go();
        const instance = await WebAssembly.instantiate(event.data.module, go.importObject);
        Object.assign(self, { contents: event.data.contents });
        // Go grows its memory in small steps, and each makes the browser collect garbage. Pages cost
        // nothing until they are touched, so it gets 256 MiB at once.
        /** @type {WebAssembly.Memory} */ (instance.exports.mem).grow(4096);
        await go.run(instance);
        self.postMessage({ stopped: "The analysis stopped; it may have run out of memory." });
      } catch (error) {
        self.postMessage({ stopped: String(error) });
      }
    };
  }

  /** @returns {Worker} */
  function newWorker() {
    const source = [element("kubedossier-loader").textContent ?? "", `\n(${workerMain})();`];
    const worker = new Worker(URL.createObjectURL(new Blob(source, { type: "text/javascript" })));
    worker.addEventListener("error", (event) => fail(event.message || "The browser refused to start a worker."));
    worker.addEventListener("message", (event) => event.data.stopped && fail(event.data.stopped));
    return worker;
  }

  /** Gives go-app what it expects, and keeps it from the navigation, which the app does itself. */
  function prepareForGoApp() {
    Object.assign(window, { goappGetenv: () => "" });
    for (const handler of ["onclick", "onpopstate"]) {
      Object.defineProperty(window, handler, { get: () => null, set() {} });
    }
    // Touching these throws in a sandboxed frame, and a report stores nothing.
    for (const storage of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, storage, { value: { length: 0, key: () => null, getItem: () => null } });
    }
    history.scrollRestoration = "manual"; // A view is drawn only after the browser would have scrolled it.
    const repaired = location.href.replace(/#.*/, (fragment) => fragment.replace(/%(?![0-9a-f]{2})/gi, "%25"));
    if (repaired !== location.href) location.replace(repaired);
  }

  async function start() {
    root.dataset.engine = "loading";
    prepareForGoApp();
    const worker = newWorker();
    printWholeLists(worker);
    const compiled = unpack(element("kubedossier-engine"), "engine").then((bytes) => WebAssembly.compile(bytes));
    const [module, contents] = await Promise.all([compiled, readContents()]);
    worker.postMessage({ module, contents }, contents.snapshots);
    // The analysis takes longest, so the worker goes first, and the page starts while it runs.
    await new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));
    Object.assign(window, { kubedossier: { worker, ready } });
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
    throw new Error("The page's program stopped.");
  }

  start().catch(fail);
})();
