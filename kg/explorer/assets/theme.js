// Light or dark, and the colours of the one in use for what is not styled by CSS.
import { byId } from "./dom.js";

export const isDark = () => document.documentElement.classList.contains("dark");

export function themeColours() {
  const style = getComputedStyle(document.documentElement);
  const names = ["ground", "ink", "muted", "accent", "arrow", "faint-arrow"];
  return Object.fromEntries(
    names.map((name) => [name, style.getPropertyValue(`--${name}`).trim()]),
  );
}

/** A share of one #rrggbb colour over another. Slide programs know no newer notation. */
export function mixed(colour, share, ground) {
  const channel = (hex, at) => parseInt(hex.slice(at, at + 2), 16);
  const mix = (at) => Math.round(channel(colour, at) * share + channel(ground, at) * (1 - share));
  return `#${[1, 3, 5].map((at) => mix(at).toString(16).padStart(2, "0")).join("")}`;
}

export function setUpTheme(onChange) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const setDark = (wanted) => {
    byId("theme").ariaPressed = document.documentElement.classList.toggle("dark", wanted);
  };
  const changeTo = (wanted) => {
    setDark(wanted);
    onChange();
  };
  setDark(system.matches);
  system.onchange = () => changeTo(system.matches);
  byId("theme").onclick = () => changeTo(!isDark());
}
