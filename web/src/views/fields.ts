// A control for a key of the scene. Its range, words and description come from the scene's schema.
import schema from '../../../schemas/scene.schema.json';
import type { Json, Path, Problem } from '../core/protocol';
import { isObject } from '../project/json_text';
import type { PartEditor } from '../project/part_editor';
import type { Studio } from '../studio';
import { button, type Child, element, openDialog, pressed } from './dom';
import { rgbOf } from './thumbnail';

interface Rule {
    description?: string;
    type?: string | string[];
    enum?: string[];
    minimum?: number;
    maximum?: number;
    properties?: Record<string, Rule | undefined>;
    items?: Rule;
    anyOf?: Rule[];
    $ref?: string;
}

/** The rule, and the alternatives that it refers to. */
function formsOf(rule: Rule | undefined): Rule[] {
    if (!rule) return [];
    const referred = (schema.definitions as Record<string, Rule>)[rule.$ref?.split('/').at(-1) ?? ''];
    return [rule, ...formsOf(referred), ...(rule.anyOf ?? []).flatMap(formsOf)];
}

export function ruleAt(path: Path): Rule {
    const forms = path.reduce(
        (outer, step) => outer.flatMap((form) => formsOf(typeof step === 'number' ? form.items : form.properties?.[step])),
        [schema as Rule]);
    return Object.assign({}, ...forms.reverse()) as Rule;
}

const spelled = (value: Json | undefined) => (typeof value === 'string' ? value : isObject(value) ? '' : JSON.stringify(value ?? undefined));

/** What is no number or list goes to the C as text, which knows what to say about it. */
function parsed(text: string): Json | undefined {
    try {
        return text.trim() === '' ? undefined : (JSON.parse(text) as Json);
    } catch {
        return text.trim();
    }
}

export class Fields {
    /** For each row, the key that it shows. */
    private readonly rows: [Path, HTMLElement][] = [];

    constructor(readonly studio: Studio, readonly editor: PartEditor) {}

    value(path: Path): Json | undefined {
        return this.editor.given(path) ?? this.editor.normal(path);
    }

    /** The row that is nearest to a problem's key, or that names its file. */
    rowOf(path: Path, problem: Problem): HTMLElement | undefined {
        const fits = ([key]: [Path, HTMLElement]) => {
            const given = this.editor.given(key), file = isObject(given) ? given.png : given;
            return path.length > 0 ? key.every((step, i) => step === path[i])
                : typeof file === 'string' && file.includes('.') && problem.where.startsWith(file);
        };
        return this.rows.filter(fits).sort(([a], [b]) => b.length - a.length)[0]?.[1];
    }

    row(label: string, path: Path, ...controls: Child[]): HTMLElement {
        const row = element('div', { className: 'field', title: ruleAt(path).description ?? '' },
            element('span', {}, label), element('div', {}, ...controls));
        this.rows.push([path, row]);
        return row;
    }

    input(label: string, path: Path): HTMLInputElement {
        const { minimum, maximum, type } = ruleAt(path), value = this.value(path);
        const input = element('input', { value: value === undefined ? '' : spelled(value), 'aria-label': this.nameOf(label, path) });
        if (maximum !== undefined && !ruleAt(path).anyOf && typeof (value ?? 0) === 'number')
            Object.assign(input, { type: 'number', min: minimum, max: maximum, step: type === 'integer' ? 1 : 'any' });
        return this.typed(input, () => { this.set(path, parsed(input.value)); });
    }

    /** Calls `commit` when the user is done typing. */
    typed<Control extends HTMLInputElement | HTMLTextAreaElement>(control: Control, commit: () => void): Control {
        control.oninput = () => { control.dataset.typed = control.value; };
        control.onchange = control.onblur = () => {
            if (control.dataset.typed === undefined || !control.onchange) return;
            delete control.dataset.typed;
            commit();
        };
        return control;
    }

    number(label: string, path: Path): HTMLElement {
        return this.row(label, path, this.input(label, path));
    }

    slider(label: string, path: Path): HTMLElement {
        const { minimum = 0, maximum = 0 } = ruleAt(path);
        const slider: HTMLInputElement = element('input', {
            type: 'range', min: String(minimum), max: String(maximum), step: String((maximum - minimum) / 20),
            value: spelled(this.value(path) ?? minimum), 'aria-label': this.nameOf(label, path),
            onchange: () => { this.set(path, slider.valueAsNumber); },
        });
        return this.row(label, path, slider, element('output', {}, spelled(this.value(path) ?? minimum)));
    }

    toggle(label: string, path: Path): HTMLElement {
        const box: HTMLInputElement = element('input', {
            type: 'checkbox', checked: !!this.value(path), 'aria-label': this.nameOf(label, path),
            onchange: () => { this.set(path, box.checked); },
        });
        return this.row(label, path, box);
    }

    select(label: string, words: string[], chosen: string, onChoice: (word: string) => void): HTMLSelectElement {
        const all = words.includes(chosen) ? words : [...words, chosen];
        const select: HTMLSelectElement = element('select', { 'aria-label': label, onchange: () => { onChoice(select.value); } },
            ...all.map((word) => element('option', { selected: word === chosen }, word)));
        return select;
    }

    words(label: string, path: Path, onChoice = (word: string) => { this.set(path, word); }): HTMLElement {
        const words = this.editor.facts.words[path.join('.')] ?? ruleAt(path).enum ?? [];
        return this.row(label, path, this.select(label, words, spelled(this.value(path) ?? words[0]), onChoice));
    }

    /** A swatch for each colour of a list that is taken in turn. */
    colors(label: string, path: Path): HTMLElement {
        const colors = [this.editor.normal(path) ?? []].flat(), name = this.nameOf(label, path);
        const swatches = rgbOf(this.editor.facts, colors).map((rgb, index) =>
            swatch(rgb, `${name} ${index + 1}`, () => { this.pickColor(label, path, colors, index); }));
        const more = button('+', () => { this.pickColor(label, path, colors, colors.length); }, `Add to ${name}`);
        return this.row(label, path, element('div', { className: 'swatches' }, ...swatches, more));
    }

    private pickColor(label: string, path: Path, colors: Json[], index: number): void {
        const { tv, colorIndexes } = this.editor.facts, chosen = colorIndexes[colors[index] as string];
        const take = (list: Json[]) => () => {
            dialog.close();
            this.set(path, list.length === 1 ? list[0] : list);
        };
        const dialog: HTMLDialogElement = openDialog(`${label}: the console's palette`,
            element('div', { className: 'palette' }, ...tv.palette.map(({ code, rgb }, i) =>
                pressed(swatch(rgb, code, take(colors.toSpliced(index, 1, code))), i === chosen))),
            colors.length > 1 && index < colors.length && element('div', { className: 'buttons' },
                button('Remove this colour', take(colors.toSpliced(index, 1))),
                button('Use only this colour', take(colors.slice(index, index + 1)))));
    }

    private nameOf(label: string, path: Path): string {
        return typeof path[1] === 'number' ? `${label} of body ${path[1] + 1}` : label;
    }

    private set(path: Path, value: Json | undefined): void {
        this.studio.edit((editor) => { editor.set(path, value); });
    }
}

function swatch(rgb: string, label: string, onClick: () => void): HTMLButtonElement {
    const made = button('', onClick, label);
    made.style.background = rgb;
    return made;
}
