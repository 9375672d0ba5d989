/** @file The player's theme and sound settings. */

import { choice } from "./controls.js";
import { openDialog } from "./dialogs.js";
import { preference, remember } from "./storage.js";
import { capitalised } from "./text.js";

const THEMES = ["auto", "light", "dark"];
const SOUNDS = ["on", "off"];
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const soundIsOn = () => preference("sound", SOUNDS) === "on";

/** Show the chosen theme, and follow the system's from now on if that is the choice. */
export function followTheme() {
  const chosen = preference("theme", THEMES);
  const root = document.documentElement;
  root.dataset.theme =
    chosen === "dark" || (chosen === "auto" && systemIsDark.matches) ? "dark" : "light";
  const paper = getComputedStyle(root).getPropertyValue("--paper");
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
  systemIsDark.onchange = followTheme;
}

/** @param {import("./dom.js").Child} [more] A game's own settings. */
export function openSettings(more) {
  return openDialog("Settings", setting("theme", THEMES), setting("sound", SOUNDS), more);
}

/** @param {string} key @param {string[]} values */
function setting(key, values) {
  /** @type {[string, string][]} */
  const options = values.map((value) => [value, capitalised(value)]);
  return choice(capitalised(key), options, preference(key, values), (value) => {
    remember(key, value);
    followTheme();
  });
}
