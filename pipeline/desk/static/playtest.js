/** @file Added to the player's page for a play-test: its way home leads to that board at the desk. */

const place = new URLSearchParams(location.search).get("from") ?? "";

addEventListener("hashchange", () => {
  if (location.hash === "#/") location.replace(`/#${place}`);
});
