/** @file Hands text to the share sheet, or the clipboard, or failing both shows it to copy. */

import { toast } from "./announcer.js";
import { openDialog } from "./dialogs.js";
import { h } from "./dom.js";

/** @param {string} text */
export async function shareText(text) {
  try {
    if (navigator.share && matchMedia("(pointer: coarse)").matches) await navigator.share({ text });
    else {
      await navigator.clipboard.writeText(text);
      toast("Copied. Paste it anywhere.");
    }
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return;
    const box = h("textarea", { readonly: true, rows: 6, "aria-label": "Text to copy" }, text);
    openDialog("Copy this", box);
    box.focus();
    box.select();
  }
}
