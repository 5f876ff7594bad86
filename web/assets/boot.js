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
   * @param {string} base64 It may hold any white space.
   * @returns {Uint8Array<ArrayBuffer>}
   */
  function decode(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    return bytes;
  }

  /**
   * The browser does this several times as fast as the engine can.
   * @param {string} base64 Gzip data.
   * @param {ResponseInit} [init]
   * @returns {Response}
   */
  function gunzip(base64, init) {
    return new Response(new Response(decode(base64)).body?.pipeThrough(new DecompressionStream("gzip")), init);
  }

  /**
   * @param {string} base64 Gzip data.
   * @param {string} what What it holds, for the error.
   * @returns {Promise<ArrayBuffer>}
   */
  async function unpack(base64, what) {
    try {
      return await gunzip(base64).arrayBuffer();
    } catch {
      throw new Error(`This copy of the file is damaged, and its ${what} cannot be unpacked.`);
    }
  }

  /**
   * Compiles the engine while it is being unpacked.
   * @param {string} base64
   * @returns {Promise<WebAssembly.Module>}
   */
  async function compile(base64) {
    try {
      return await WebAssembly.compileStreaming(gunzip(base64, { headers: { "Content-Type": "application/wasm" } }));
    } catch (error) {
      await unpack(base64, "engine"); // The compiler meets damage before the checksum does.
      throw error;
    }
  }

  /**
   * What the report holds, in base64.
   * @typedef {object} Packed
   * @property {string[]} snapshots
   * @property {string} [rules] The descriptions of the report's rules, unless they are kubedossier's own.
   * @property {string} [options] These are plain JSON.
   */

  /** @returns {Packed} */
  function packedContents() {
    return {
      snapshots: Array.from(document.querySelectorAll('script[id^="kubedossier-snapshot"]'), (holder) => holder.textContent ?? ""),
      rules: document.getElementById("kubedossier-rules")?.textContent ?? undefined,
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

  /**
   * The worker's own script. It gets the report's contents, which it unpacks while the page compiles
   * the engine, and then the module. Its first answer is "started".
   */
  async function workerMain() {
    /** @type {(count: number) => Promise<any>} */
    const message = (count) => new Promise((resolve) => self.addEventListener("message", (event) => --count === 0 && resolve(event.data)));
    const [first, second] = [message(1), message(2)];
    try {
      /** @type {Packed} */
      const { snapshots, rules, options } = await first;
      const contents = { snapshots: await Promise.all(snapshots.map((text) => unpack(text, "snapshot"))), rules: rules && decode(rules), options };
      Object.assign(self, { contents });
      const go = new Go();
      const instance = await WebAssembly.instantiate(/** @type {WebAssembly.Module} */ (await second), go.importObject);
      // Go grows its memory in small steps, and each makes the browser collect garbage. Pages cost
      // nothing until they are touched, so it gets 256 MiB at once.
      /** @type {WebAssembly.Memory} */ (instance.exports.mem).grow(4096);
      await go.run(instance);
      self.postMessage({ stopped: "The analysis stopped; it may have run out of memory." });
    } catch (error) {
      self.postMessage({ stopped: error instanceof Error ? error.message : String(error) });
    }
  }

  /** @returns {Worker} */
  function newWorker() {
    const source = [element("kubedossier-loader").textContent ?? "", `\n${decode}\n${gunzip}\n${unpack}\n(${workerMain})();`];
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
    const started = new Promise((resolve) => worker.addEventListener("message", resolve, { once: true }));
    worker.postMessage(packedContents());
    const module = await compile(element("kubedossier-engine").textContent ?? "");
    worker.postMessage(module);
    await started; // The analysis takes longest, so the worker goes first, and the page starts while it runs.
    if (root.dataset.engine === "failed") return;
    Object.assign(window, { kubedossier: { worker, ready } });
    const go = new Go();
    await go.run(await WebAssembly.instantiate(module, go.importObject));
    throw new Error("The page's program stopped.");
  }

  start().catch(fail);
})();
