// A link holds the project, compressed, in its fragment, which no server sees.
import { fromBase64, MOST_PROJECT_BYTES, pack, type Project, toBase64, unpack } from './project';

const PREFIX = '#scene=';

/** Throws if the bytes are damaged, or unpack to more than `limit`. */
export async function gunzip(bytes: Uint8Array<ArrayBuffer>, limit = Infinity): Promise<Blob> {
    const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip')).getReader();
    const chunks: Uint8Array<ArrayBuffer>[] = [];
    for (let size = 0; ;) {
        const { done, value } = await reader.read();
        if (done) return new Blob(chunks);
        if ((size += value.length) > limit) throw new Error('it is too large');
        chunks.push(value);
    }
}

export async function fragmentOf(project: Project): Promise<string> {
    const stream = new Blob([JSON.stringify(pack(project))]).stream().pipeThrough(new CompressionStream('gzip'));
    const text = toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
    return PREFIX + text.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
}

/** Throws if the fragment is damaged. */
export async function projectOfFragment(fragment: string): Promise<Project> {
    const bytes = fromBase64(fragment.slice(PREFIX.length).replaceAll('-', '+').replaceAll('_', '/'));
    return unpack(JSON.parse(await (await gunzip(bytes, 2 * MOST_PROJECT_BYTES)).text()));
}
