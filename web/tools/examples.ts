// The 2600 scenes under examples/, each with the files that it names.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';

import type { Example } from '../src/assets';
import type { Reply, Request } from '../src/core/protocol';
import { runCore } from '../src/core/run';
import { parseObject } from '../src/project/json_text';
import { pack, type Project, pruned, textOf, unpack } from '../src/project/project';

const FOLDER = 'examples';
const OPENING = 'demo.json';

function ask(core: WebAssembly.Module, project: Project, action: Request['action']): Reply[] {
    const replies: Reply[] = [];
    runCore(core, { ...project, request: { action } }, (reply) => replies.push(reply));
    return replies;
}

/** Undefined for what the studio does not open, such as a scene for another console. */
function exampleOf(core: WebAssembly.Module, project: Project): Example | undefined {
    const replies = ask(core, project, 'describe');
    const parts = replies.find((reply) => reply.kind === 'scene')?.parts;
    const named = replies.find((reply) => reply.kind === 'files')?.paths ?? [];
    const comment = parseObject(textOf(project, project.scene))?.comment;
    return parts?.[0] && {
        title: project.scene.replace(/\.json$/, ''),
        comment: typeof comment === 'string' ? comment : '',
        project: pack(pruned(project, named)),
        facts: parts[0],
    };
}

/** Those that are only parts of others are left out. */
export function findExamples(core: WebAssembly.Module): Example[] {
    const paths = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((path) => statSync(join(FOLDER, path)).isFile());
    const files = new Map(paths.sort().map((path) => [path, readFileSync(join(FOLDER, path))]));
    const scenes = new Set([OPENING, ...paths.filter((path) => path.endsWith('.json'))]);
    const all = [...scenes].flatMap((scene) => exampleOf(core, { scene, files }) ?? []);
    return all.filter((example) => !all.some((other) =>
        other !== example && other.project.files.some(([path]) => path === example.project.scene)));
}

export function buildExample(core: WebAssembly.Module, { project }: Example): Reply[] {
    const replies = ask(core, unpack(project), 'build'), error = replies.find((reply) => reply.kind === 'error');
    if (error) throw new Error(JSON.stringify(error));
    return replies.filter(({ kind }) => kind !== 'progress');
}
