/** @file Tells a browser that is too old for the games. It is no module, so that any can run it. */

{
  // Together these mark Safari 16.4, Firefox 121 and Chrome 111.
  const isRecent =
    "supports" in HTMLScriptElement &&
    HTMLScriptElement.supports("importmap") &&
    CSS.supports("selector(:has(*))") &&
    CSS.supports("color", "color-mix(in srgb, red, blue)");
  const app = document.getElementById("app");
  if (app && !isRecent) {
    app.id = "old-browser"; // so that no page takes its place
    app.className = "notice";
    app.textContent =
      "This browser is too old for these games. They need Safari 16.4 (iOS 16.4), Firefox 121, " +
      "or Chrome or Edge 111. Please update it, or use another.";
  }
}
