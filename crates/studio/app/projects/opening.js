// Finds the project that the page's address names.
//
// | After `#`      | Opens                                                      |
// |----------------|------------------------------------------------------------|
// | `project=ID`   | One of the user's own                                      |
// | `game=NAME`    | A draft of a built-in scene, or of the starter if unnamed  |
// | `link=ARCHIVE` | A draft of a shared project                                |
// | Nothing        | The project that was saved last, or else the starter       |

/** @import { Backend } from "../backend.js" */
import { projectInLink } from "./archive.js";
import { Project } from "./project.js";
import * as storage from "./storage.js";

/**
 * @param {string} hash
 * @param {Backend} backend
 * @returns {Promise<Project>}
 */
export async function projectAt(hash, backend) {
  const { project, game, link } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (link !== undefined) {
    const { name, files } = projectInLink(link);
    return new Project(name, files);
  }
  if (game !== undefined) {
    const { files } = await backend.ask("builtIn", { name: game || null });
    return new Project(game || "my game", files);
  }
  // A store that cannot be read is reported when there is something to save.
  const id = project ?? (await storage.list().catch(() => []))[0]?.id;
  if (id === undefined) return projectAt("#game=", backend);
  const stored = await storage.load(id);
  if (!stored) throw new Error("That project is not in this browser. Its owner can use Share.");
  return new Project(stored.entry.name, stored.files, stored.entry);
}
