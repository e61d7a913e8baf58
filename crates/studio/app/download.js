// Fetches one of the site's own files.

/**
 * @param {string} path
 * @param {(bytes: number) => void} [count] Hears of each piece as it arrives.
 */
export async function download(path, count) {
  try {
    const response = await fetch(path);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    const counter = new TransformStream({
      transform(piece, output) {
        count?.(piece.length);
        output.enqueue(piece);
      },
    });
    return new Uint8Array(await new Response(response.body?.pipeThrough(counter)).arrayBuffer());
  } catch (error) {
    throw new Error(`Cannot fetch ${path} (${error}). Check the connection, and try again.`);
  }
}
