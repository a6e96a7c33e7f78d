// Runs the WebAssembly once, on files in memory. Each request gets a new instance, so a failure
// leaves nothing behind.
import {
    ConsoleStdout, Directory, File, type Inode, OpenFile, PreopenDirectory, WASI,
} from '@bjorn3/browser_wasi_shim';

import { failure, type Files, reasonOf, type Reply, type Request } from './protocol';

export interface Job {
    files: Files;
    scene: string;
    request: Request;
}

function folderOf(files: Files): Map<string, Inode> {
    const entries = new Map<string, Inode>();
    const folders = new Map<string, Map<string, Uint8Array>>();
    for (const [path, bytes] of files) {
        const [name = '', ...rest] = path.split('/');
        if (rest.length === 0) entries.set(name, new File(bytes));
        else folders.set(name, new Map(folders.get(name)).set(rest.join('/'), bytes));
    }
    for (const [name, inside] of folders) entries.set(name, new Directory(folderOf(inside)));
    return entries;
}

export function runCore(core: WebAssembly.Module, job: Job, onReply: (reply: Reply) => void): void {
    const input = new TextEncoder().encode(JSON.stringify({ ...job.request, scene: job.scene }));
    const descriptors = [
        new OpenFile(new File(input)),
        ConsoleStdout.lineBuffered((line) => { onReply(JSON.parse(line) as Reply); }),
        ConsoleStdout.lineBuffered((line) => { onReply(failure(line)); }),
        new PreopenDirectory('/', folderOf(job.files)),
    ];
    const wasi = new WASI(['studio'], [], descriptors, { debug: false });
    try {
        const instance = new WebAssembly.Instance(core, { wasi_snapshot_preview1: wasi.wasiImport });
        wasi.start(instance as unknown as Parameters<WASI['start']>[0]);
    } catch (error) {
        onReply(failure(`the work stopped unexpectedly: ${reasonOf(error)}`, 'undo the last change'));
    }
}
