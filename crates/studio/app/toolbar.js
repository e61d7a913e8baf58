// Connects the controls that name, save, share and download the project, and that add to it.

/** @import { Backend } from "./backend.js" */
/** @import { Workspace } from "./panes/workspace.js" */
/** @import { Project } from "./projects/project.js" */
import { dialog, element, input, messageOf, notify, offer } from "./dom.js";
import { fileName, linkTo, pack } from "./projects/archive.js";

/**
 * @param {Workspace} workspace
 * @param {Backend} exporter
 */
export function connectToolbar(workspace, exporter) {
  /** @type {Record<string, (project: Project) => unknown>} */
  const actions = {
    "get-folder": ({ name, files }) => offer(`${fileName(name)}.zip`, pack(name, files)),
    async "get-page"({ name, files }) {
      notify("Making the page…");
      const { body } = await exporter.ask("page", { title: name }, files);
      offer(`${fileName(name)}.html`, body.page);
      notify(`${fileName(name)}.html plays in any browser, with no network.`);
    },
    share({ name, files }) {
      input("link").value = linkTo(name, files);
      element("copy-link").textContent = "Copy";
      dialog("sharing").showModal();
      input("link").select();
    },
    async "copy-link"() {
      await navigator.clipboard.writeText(input("link").value);
      element("copy-link").textContent = "Copied";
    },
    "new-sprite": () => (dialog("naming").showModal(), input("sprite-name").select()),
    "save-again": (project) => project.save(),
    rescue: () => element("get-folder").click(),
  };
  for (const [id, action] of Object.entries(actions)) {
    element(id).onclick = async () => {
      try {
        await action(workspace.project);
      } catch (error) {
        notify(messageOf(error));
      }
    };
  }
  for (const button of document.querySelectorAll("dialog .close")) {
    button.addEventListener("click", () => button.closest("dialog")?.close());
  }

  input("name").oninput = () => workspace.project.rename(input("name").value.trim() || "game");
  element("sprite-form").onsubmit = async () => {
    const { project } = workspace, path = `${fileName(input("sprite-name").value)}.png`;
    const taken = workspace.namesakeOf(path);
    if (taken) return notify(`There is already a ${taken}. Choose another name.`);
    const [width, height] = ["width", "height"].map((it) => input(`sprite-${it}`).valueAsNumber);
    await workspace.writeImage(project, path, [width, height], new Uint8Array(4 * width * height));
    await workspace.show("file", path);
    workspace.focus();
    notify(`To use it, give a kind or a sprite image = "${path}", in place of its color and size.`);
  };
}

/** Shows the project's name, and whether it is safely stored. @param {Project} project */
export function showSaving({ name, entry, isAtRisk, failure }) {
  document.title = `${name} · Spritegate Studio`;
  if (document.activeElement !== input("name")) input("name").value = name;
  const calm = entry ? "Saved in this browser" : "Your first change saves a copy";
  element("saved").textContent = failure ? "Not saved" : isAtRisk ? "Saving…" : calm;
  element("unsaved").hidden = !failure;
  const isFull = failure instanceof DOMException && failure.name === "QuotaExceededError";
  element("unsaved-reason").textContent = isFull
    ? "This browser's store is full. Delete a project under Open, or remove a large file."
    : `This browser will not store it (${messageOf(failure)}). Let this site store data.`;
}
