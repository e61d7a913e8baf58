// Looks up a path of keys in the scene's JSON Schema.

/** @import { Schema } from "../types.d.ts" */

/**
 * Returns every shape that the value at `path`, or an item of it, may have.
 * @param {Schema} root
 * @param {string[]} path
 */
export function shapesAt(root, path) {
  /** @type {(shape: Schema | false | undefined) => Schema[]} */
  const expand = (shape) => {
    if (!shape) return [];
    const defined = shape.$ref && root.definitions?.[shape.$ref.split("/")[2]];
    const inner = [defined || undefined, shape.items, ...shape.anyOf ?? [], ...shape.allOf ?? []];
    return [shape, ...inner.flatMap(expand)];
  };
  let shapes = [root];
  for (const key of path) {
    shapes = shapes.flatMap(({ properties = {}, additionalProperties }) =>
      expand(Object.hasOwn(properties, key) ? properties[key] : additionalProperties)
    );
  }
  return shapes;
}

/**
 * Returns what the text at `path` stands for, if the schema says.
 * @param {Schema} root
 * @param {string[]} path
 */
export function contentAt(root, path) {
  return shapesAt(root, path).find((shape) => shape["x-holds"])?.["x-holds"];
}
