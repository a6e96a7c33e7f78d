// Files that the user drops on the page or chooses.
import { failure, type Files, reasonOf } from '../core/protocol';
import { parseObject } from '../project/json_text';
import { droppedFiles, type Picked, readFiles, scenesAmong, withFilesInPlace } from '../project/opening';
import { nameOf, textOf } from '../project/project';
import type { Studio } from '../studio';
import { byId, choose, element } from './dom';

type Use = (studio: Studio, name: string, bytes: Uint8Array) => void;

export const useAsPegs: Use = (studio, name, bytes) => {
    studio.edit((editor) => {
        editor.set(['pegs'], editor.addFile('pegs', name, bytes));
        editor.clear('playfield', null);
        if (/\.png$/i.test(name)) editor.set(['colors', 'pegs'], undefined);
    });
};

export const useAsBody = (body: number): Use => (studio, name, bytes) => {
    studio.edit((editor) => {
        editor.set(['bodies', body, 'shape'], { png: editor.addFile('bodies', name, bytes) });
        editor.set(['bodies', body, 'size'], undefined);
        editor.set(['bodies', body, 'angles'], undefined);
    });
};

export const useAsSong: Use = (studio, name, bytes) => {
    studio.edit((editor) => { editor.set(['music'], editor.addFile('music', name, bytes)); });
};

async function useOf(studio: Studio, name: string): Promise<Use | undefined> {
    if (/\.ttt$/i.test(name)) return useAsSong;
    if (/\.(pegs|txt|bas)$/i.test(name)) return useAsPegs;
    if (!/\.png$/i.test(name)) throw new Error(`${name} is no scene (.json), map (.pegs), picture (.png) or song (.ttt)`);
    const bodies = studio.facts?.scene.bodies.map((body) => `The body "${body.name}"`) ?? [];
    const choice = await choose(`What is ${name} for?`, ['The pegs', ...bodies]);
    return choice === undefined ? undefined : bodies.includes(choice) ? useAsBody(bodies.indexOf(choice)) : useAsPegs;
}

async function openFiles(studio: Studio, files: Files): Promise<void> {
    const scenes = scenesAmong(files), { project } = studio;
    if (scenes.length > 0) {
        const scene = scenes.length === 1 ? scenes[0] : await choose('Which scene?', scenes);
        if (scene) studio.open(withFilesInPlace({ scene, files }));
        return;
    }
    const isAwaited = !studio.isDescribed && parseObject(textOf(project, project.scene))
        && studio.namedFiles.some((path) => files.has(nameOf(path)));
    if (isAwaited) {
        studio.commit(withFilesInPlace({ scene: project.scene, files: new Map([...project.files, ...files]) }));
        return;
    }
    for (const [path, bytes] of files) (await useOf(studio, nameOf(path)))?.(studio, nameOf(path), bytes);
}

async function take(studio: Studio, picked: Picked[] | Promise<Picked[]>, use?: Use): Promise<void> {
    try {
        const files = await readFiles(await picked);
        if (use) for (const [name, bytes] of files) use(studio, name, bytes);
        else await openFiles(studio, files);
    } catch (error) {
        studio.tell(failure(`cannot open that: ${reasonOf(error)}`));
    }
}

/** Without `use`, the user may choose several files, whose kinds tell what to do with them. */
export function pickFile(studio: Studio, accept: string, use?: Use): void {
    const input = element('input', { type: 'file', accept, multiple: !use });
    input.onchange = () => void take(studio, [...input.files ?? []].map((file) => [file.name, file]), use);
    input.click();
}

export function acceptFiles(studio: Studio): void {
    const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files') ?? false;
    byId('open', HTMLButtonElement).onclick = () => { pickFile(studio, ''); };
    document.ondragover = (event) => !document.body.classList.toggle('receiving', hasFiles(event));
    document.ondragleave = () => { document.body.classList.remove('receiving'); };
    document.ondrop = (event) => {
        document.body.classList.remove('receiving');
        if (event.dataTransfer && hasFiles(event)) void take(studio, droppedFiles(event.dataTransfer));
        return !hasFiles(event);
    };
}
