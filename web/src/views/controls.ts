// The panel of controls for the common keys.
import { type Json, type Path, screenRows } from '../core/protocol';
import { partProblemsOf } from '../problems';
import { isObject } from '../project/json_text';
import { partsOf } from '../project/part_editor';
import type { Studio } from '../studio';
import { button, byId, type Child, element, problemNote, redraw } from './dom';
import { Fields, ruleAt } from './fields';
import { pickFile, useAsBody, useAsPegs, useAsSong } from './importing';

const NO_SYNC = 'off';
/** Each source of beats, with a number to start from. */
const SYNC_SOURCES: Record<string, Json> = {
    'channel 0': { channel: 0 }, 'channel 1': { channel: 1 }, 'song rows': { rows: 4 }, frames: { frames: 24 },
};

function group(title: string, ...children: Child[]): HTMLElement {
    return element('section', {}, element('h2', {}, title), ...children);
}

/** The map is written at the width that the new playfield takes. */
function setPlayfield(studio: Studio, word: string): void {
    studio.edit((editor) => {
        const rows = screenRows(editor.facts);
        editor.setRows(word === 'full' ? rows : rows.map((row) => row.slice(0, row.length / 2)));
        editor.set(['playfield'], word);
    });
}

function fieldGroup(fields: Fields): HTMLElement {
    const { studio } = fields;
    const clear = () => { studio.edit((editor) => { editor.setRows(editor.facts.scene.pegs.map((row) => '.'.repeat(row.length))); }); };
    return group('Field',
        fields.row('Map', ['pegs'],
            button('PNG…', () => { pickFile(studio, '.png,.pegs', useAsPegs); }, 'Take the pegs from a PNG'),
            button('Clear', clear, 'Erase all pegs')),
        fields.words('Right half', ['playfield'], (word) => { setPlayfield(studio, word); }),
        fields.words('Edges', ['edges']),
        fields.number('Gravity', ['gravity']),
        fields.colors('Pegs', ['colors', 'pegs']),
        fields.colors('Background', ['colors', 'background']));
}

function bodyGroup(fields: Fields, name: string, index: number, count: number): HTMLElement {
    const { studio } = fields, at = (key: string): Path => ['bodies', index, key];
    const shape = fields.value(at('shape')), word = typeof shape === 'string' ? shape : 'its own';
    const setShape = (chosen: string) => { studio.edit((editor) => { editor.set(at('shape'), chosen); }); };
    const remove = () => { studio.edit((editor) => { editor.set(['bodies', index], undefined); }); };
    const add = () => { studio.edit((editor) => { editor.set(['bodies', count], {}); }); };
    return group(`Body: ${name}`,
        fields.row('Shape', at('shape'),
            fields.select(`Shape of body ${index + 1}`, ruleAt(at('shape')).enum ?? [], word, setShape),
            button('PNG…', () => { pickFile(studio, '.png', useAsBody(index)); }, `Take body ${index + 1} from a PNG`)),
        typeof shape === 'string' && fields.number('Size', at('size')),
        fields.slider('Bounce', at('restitution')),
        fields.colors('Colours', at('color')),
        fields.toggle('Shading', at('shading')),
        element('div', { className: 'buttons' },
            count > 1 && button('Remove', remove, `Remove body ${index + 1}`),
            index === count - 1 && button('Add a body', add)));
}

function soundGroup(fields: Fields): HTMLElement {
    const { studio } = fields, song = fields.editor.given(['music']), given = fields.value(['sync']);
    const sync = isObject(given) ? given : {};
    const source = sync.channel !== undefined ? `channel ${JSON.stringify(sync.channel)}`
        : sync.rows ? 'song rows' : sync.frames ? 'frames' : NO_SYNC;
    const setSync = (word: string) => {
        studio.edit((editor) => {
            if (word === NO_SYNC) editor.clear('sync', false);
            else editor.set(['sync'], SYNC_SOURCES[word]);
        });
    };
    const removeSong = () => {
        studio.edit((editor) => {
            editor.set(['music'], undefined);
            if (!sync.frames) editor.clear('sync', false);
        });
    };
    return group('Sound',
        fields.row('Song', ['music'],
            button(typeof song === 'string' ? song : song ? 'In the scene' : '.ttt…',
                () => { pickFile(studio, '.ttt', useAsSong); }, 'Choose a TIATracker song'),
            !!song && button('✕', removeSong, 'Remove the song')),
        fields.row('Sync to', ['sync'], fields.select('Sync to', [NO_SYNC, ...Object.keys(SYNC_SOURCES)], source, setSync)),
        !!sync.rows && fields.number('Rows a beat', ['sync', 'rows']),
        !!sync.frames && fields.number('Frames a beat', ['sync', 'frames']),
        fields.toggle('Hit sounds', ['sound']));
}

function textGroup(fields: Fields): HTMLElement {
    const text = fields.value(['text']), lines = [text ?? []].flat().filter((line) => typeof line === 'string');
    const area = element('textarea', { value: lines.join('\n'), rows: 3, 'aria-label': 'Text' });
    const commit = () => {
        fields.studio.edit((editor) => {
            if (area.value.trim()) editor.set(['text'], area.value.split('\n'));
            else editor.clear('text', null);
        });
    };
    return group('Text',
        fields.row('Lines', ['text'], fields.typed(area, commit)),
        !!text && fields.words('Style', ['text_style']),
        !!text && fields.colors('Text colours', ['colors', 'text']));
}

function showGroup(fields: Fields): HTMLElement {
    const { editor } = fields, hasParts = !!partsOf(editor.project);
    return group('Show',
        fields.number('Falls', ['search', 'count']),
        fields.slider('Variety', ['search', 'variety']),
        fields.number('At once', ['max_on_screen']),
        fields.number('Lanes', ['lanes']),
        editor.given(['show_patterns']) ? fields.number('Patterns', ['show_patterns'])
            : editor.normal(['show_frames']) ? fields.number('Frames', ['show_frames'])
                : fields.number('Seconds', ['show_seconds']),
        hasParts && fields.words('Transition', ['transition']),
        fields.number('Seed', ['seed']));
}

function panel(fields: Fields): HTMLElement[] {
    const { bodies } = fields.editor.facts.scene;
    return [
        fieldGroup(fields),
        soundGroup(fields),
        ...bodies.map(({ name }, index) => bodyGroup(fields, name, index, bodies.length)),
        showGroup(fields),
        textGroup(fields),
        group('Cartridge', fields.words('Television', ['tv']), fields.words('ROM size', ['rom']), fields.toggle('Loop', ['loop'])),
    ];
}

export function drawControls(studio: Studio): void {
    const editor = studio.editor(), problems = partProblemsOf(studio);
    if (editor && studio.isBusy && !studio.isDescribed) return;
    const given = editor && Object.keys(ruleAt([]).properties ?? {}).map((key) => editor.given([key]));
    redraw(byId('controls', HTMLElement), [editor?.facts.scene, given, problems, studio.part], () => {
        if (!editor) return [];
        const fields = new Fields(studio, editor), groups = panel(fields);
        for (const { problem, subject } of problems) fields.rowOf(subject.path, problem)?.append(problemNote(problem));
        return groups;
    });
}
