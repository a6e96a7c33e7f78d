// A project is a scene's file and the files that it names. Each change makes a new one.
import type { Files } from '../core/protocol';
import { isObject } from './json_text';

export interface Project {
    readonly scene: string;
    readonly files: Files;
}

/** A project as JSON, with each file in base64. */
export interface PackedProject {
    scene: string;
    files: [path: string, contents: string][];
}

export const MOST_PROJECT_BYTES = 3 << 20;

/** As the C would read it: UTF-16 by its mark, else UTF-8, else Windows-1252. */
export function textOf(project: Project, path: string): string {
    const bytes = project.files.get(path) ?? new Uint8Array();
    const wide = { '255,254': 'utf-16le', '254,255': 'utf-16be' }[bytes.subarray(0, 2).join()];
    try {
        return new TextDecoder(wide ?? 'utf-8', { fatal: true }).decode(bytes).replace(/\r\n?/g, '\n');
    } catch {
        return new TextDecoder('windows-1252').decode(bytes).replace(/\r\n?/g, '\n');
    }
}

export function withFile(project: Project, path: string, contents: string | Uint8Array): Project {
    const bytes = typeof contents === 'string' ? new TextEncoder().encode(contents) : contents;
    return { scene: project.scene, files: new Map(project.files).set(path, bytes) };
}

export const folderOf = (path: string) => path.slice(0, path.lastIndexOf('/') + 1);
export const nameOf = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** Without "." and "..", and with slashes. */
export function tidyPath(path: string): string {
    const names: string[] = [];
    for (const name of path.split(/[\\/]/)) {
        if (name === '..') names.pop();
        else if (name && name !== '.') names.push(name);
    }
    return names.join('/');
}

/** With only the scene and those files. */
export function pruned(project: Project, named: string[]): Project {
    const wanted = new Set([project.scene, ...named.map(tidyPath)]);
    return { scene: project.scene, files: new Map([...project.files].filter(([path]) => wanted.has(path))) };
}

export function toBase64(bytes: Uint8Array): string {
    return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''));
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
    const binary = atob(text), bytes = new Uint8Array(binary.length);
    for (let i = 0; i < binary.length; i++) bytes[i] = binary.charCodeAt(i);
    return bytes;
}

export function pack(project: Project): PackedProject {
    return { scene: project.scene, files: [...project.files].map(([path, bytes]) => [path, toBase64(bytes)]) };
}

/** Throws unless the value is a packed project. */
export function unpack(packed: unknown): Project {
    if (isObject(packed) && typeof packed.scene === 'string' && Array.isArray(packed.files)) {
        const files = new Map<string, Uint8Array>();
        for (const file of packed.files)
            if (Array.isArray(file) && typeof file[0] === 'string' && typeof file[1] === 'string')
                files.set(tidyPath(file[0]), fromBase64(file[1]));
        if (files.has(packed.scene)) return { scene: packed.scene, files };
    }
    throw new Error('it holds no scene');
}
