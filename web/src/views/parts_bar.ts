import { ALL_PARTS, failure, type JsonObject } from '../core/protocol';
import { parseObject, withSwap, withValue } from '../project/json_text';
import { partsOf } from '../project/part_editor';
import { textOf, withFile } from '../project/project';
import type { Studio } from '../studio';
import { button, byId, element, pressed, redraw } from './dom';
import { thumbnail } from './thumbnail';

function changeParts(studio: Studio, selected: number, change: (text: string) => string): void {
    const { project } = studio, text = textOf(project, project.scene);
    if (!parseObject(text)) {
        studio.tell(failure('the parts cannot be changed while the JSON has an error', 'correct it, or undo'));
        return;
    }
    studio.part = selected;
    studio.playsAllParts = false;
    studio.falls.clear();
    studio.commit(withFile(project, project.scene, change(text)));
}

/** The new part starts with this one's map. A scene without parts becomes the first, and their defaults. */
function addPart(studio: Studio): void {
    const { facts, partCount } = studio, editor = studio.editor();
    if (!facts || !editor) return;
    const part: JsonObject = { seed: partCount + 1, playfield: facts.scene.playfield, pegs: facts.scene.pegs };
    for (const key of ['drops', 'cues']) if (editor.given([key])) part[key] = [];
    changeParts(studio, partCount, (text) =>
        withValue(partsOf(studio.project) ? text : withValue(text, ['parts'], [{}]), ['parts', partCount], part));
}

function movePart(studio: Studio, to: number): void {
    const [first, second] = [Math.min(studio.part, to), Math.max(studio.part, to)];
    changeParts(studio, to, (text) => withSwap(text, ['parts', first], ['parts', second]));
}

function removePart(studio: Studio): void {
    const { part } = studio;
    changeParts(studio, Math.max(part - 1, 0), (text) => withValue(text, ['parts', part], undefined));
}

export function drawParts(studio: Studio, playing: number): void {
    const parts = studio.description?.parts ?? [], { part, playsAllParts } = studio;
    const add = button('+ Part', () => { addPart(studio); }, 'Add a part');
    const looks = parts.map(({ scene }) => [scene.pegs, scene.colors, scene.playfield, scene.tv]);
    redraw(byId('parts', HTMLElement), [looks, part, playsAllParts, playing], () => parts.length < 2 ? [add] : [
        pressed(button('All', () => { studio.selectPart(ALL_PARTS); }, 'Play all parts'), playsAllParts),
        ...parts.map((facts, index) => pressed(element('button', {
            className: index === playing ? 'part playing' : 'part',
            onclick: () => { studio.selectPart(index); },
            'aria-label': `Part ${index + 1}`,
        }, thumbnail(facts), String(index + 1)), index === part)),
        Object.assign(button('←', () => { movePart(studio, part - 1); }, 'Move this part earlier'), { disabled: part === 0 }),
        Object.assign(button('→', () => { movePart(studio, part + 1); }, 'Move this part later'), { disabled: part >= parts.length - 1 }),
        button('✕', () => { removePart(studio); }, 'Remove this part'),
        add,
    ]);
}
