// From the files that a user chose or dropped to a project.
import type { Files, Json } from '../core/protocol';
import { isObject, parseObject } from './json_text';
import { folderOf, MOST_PROJECT_BYTES, nameOf, type Project, textOf, tidyPath, withFile } from './project';

const MOST_FILES = 500;

export type Picked = [path: string, file: File];

export async function readFiles(picked: Picked[]): Promise<Files> {
    if (picked.reduce((sum, [, file]) => sum + file.size, 0) > MOST_PROJECT_BYTES)
        throw new Error(`the studio takes ${MOST_PROJECT_BYTES >> 20} MiB of files at most`);
    return new Map(await Promise.all(picked.map(async ([path, file]) =>
        [tidyPath(path), new Uint8Array(await file.arrayBuffer())] as const)));
}

async function addEntry(entry: FileSystemEntry, picked: Picked[]): Promise<void> {
    if (picked.length >= MOST_FILES) throw new Error(`the studio takes ${MOST_FILES} files at most`);
    if (entry.name.startsWith('.')) return;
    if (entry.isFile) {
        picked.push([entry.fullPath, await new Promise((ok, fail) => { (entry as FileSystemFileEntry).file(ok, fail); })]);
        return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    for (;;) {
        const batch = await new Promise<FileSystemEntry[]>((ok, fail) => { reader.readEntries(ok, fail); });
        if (batch.length === 0) return;
        for (const child of batch) await addEntry(child, picked);
    }
}

/** The files of a drop, with those inside its folders. */
export async function droppedFiles(transfer: DataTransfer): Promise<Picked[]> {
    const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files].map((file) => [file.name, file]);
    const picked: Picked[] = [];
    for (const entry of entries) await addEntry(entry, picked);
    return picked;
}

function stringsIn(value: Json | undefined): string[] {
    if (Array.isArray(value) || isObject(value)) return Object.values(value).flatMap(stringsIn);
    return typeof value === 'string' ? [value] : [];
}

/** Each string in a JSON file, taken as a path from there. */
function mentionsOf(project: Project, file: string): string[] {
    return stringsIn(parseObject(textOf(project, file))).map((path) => tidyPath(folderOf(file) + path));
}

const jsonFilesOf = (files: Files) => [...files.keys()].filter((path) => /\.jsonc?$/i.test(path)).sort();

/** The JSON files that no other one names as a part. */
export function scenesAmong(files: Files): string[] {
    const all = jsonFilesOf(files);
    const named = new Set(all.flatMap((file) => mentionsOf({ scene: file, files }, file).map(nameOf)));
    const outer = all.filter((path) => !named.has(nameOf(path)));
    return outer.length > 0 ? outer : all;
}

/** A file dialog tells no folders, so a file is put wherever the scene expects one of its name. */
export function withFilesInPlace(loose: Project): Project {
    const byName = new Map([...loose.files].map(([path, bytes]) => [nameOf(path), bytes]));
    const pending = [loose.scene];
    let project = loose;
    for (const file of pending) {
        for (const path of mentionsOf(project, file)) {
            const bytes = byName.get(nameOf(path));
            if (bytes && !project.files.has(path)) project = withFile(project, path, bytes);
            if (bytes && !pending.includes(path) && pending.length < MOST_FILES) pending.push(path);
        }
    }
    return project;
}
