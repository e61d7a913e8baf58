// Carries the scene's text over a reload that comes before its save has ended.
//
// A page that is closing cannot wait for IndexedDB, but it can still write to the tab's own store.

/** @import { Project } from "./project.js" */

const KEY = "unsaved-scene";

/**
 * @param {Project} project
 * @param {string} text
 */
export function rescue({ isAtRisk, entry }, text) {
  if (!isAtRisk) return;
  const revision = entry?.revision ?? 0;
  sessionStorage.setItem(KEY, JSON.stringify({ place: location.hash, revision, text }));
}

/** Returns the text that this project was left with, unless it has moved on. @param {Project} project */
export function takeRescued({ entry }) {
  try {
    const { place, revision, text } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    sessionStorage.removeItem(KEY);
    // The save that was under way may have ended.
    const isCurrent = place === location.hash && (entry?.revision ?? 0) <= revision + 1;
    return isCurrent ? String(text) : null;
  } catch {
    // A browser that refuses to store anything has rescued nothing.
    return null;
  }
}
