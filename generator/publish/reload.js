// @ts-check
// Reloads a page of the preview when the site changes. Only a visible, outermost page listens,
// because a browser keeps at most six connections to one server.
(() => {
  const version = document.currentScript?.dataset.version ?? "";
  /** @type {EventSource | undefined} */
  let events;

  function listen() {
    events?.close();
    if (document.hidden || window.top !== window) return;
    events = new EventSource(`/.preview/events?${new URLSearchParams({ version, page: decodeURI(location.pathname) })}`);
    events.onmessage = () => location.reload();
  }

  document.addEventListener("visibilitychange", listen);
  listen();
})();
