import type { Drop, Fall, Problem } from '../core/protocol';
import { deleteDrop, dropsOf, isKept, keepDrop, mendDrops, replaceDrop, searchAgain } from '../drops';
import { dropIndexOf, partProblemsOf } from '../problems';
import type { Studio } from '../studio';
import { button, byId, element, pressed, problemNote, redraw } from './dom';
import type { Picture } from './picture';

function figuresOf(studio: Studio, drop: Drop, fall: Fall | undefined): string {
    const seconds = (fall?.path.length ?? 0) / (studio.facts?.tv.frameRate ?? 1);
    return [fall && `${seconds.toFixed(1)} s`, fall && `${fall.hits.length} hit${fall.hits.length === 1 ? '' : 's'}`, drop.group].filter(Boolean).join(' · ');
}

function item(studio: Studio, picture: Picture, drop: Drop, index: number, figures: string, problem?: Problem): HTMLElement {
    const name = drop.name ?? `drop ${index}`;
    const show = () => { picture.highlight(index); }, hide = () => { picture.highlight(undefined); };
    const row = element('li', { onpointerenter: show, onclick: show, onpointerleave: hide },
        element('div', {}, element('b', {}, name), element('small', {}, figures)),
        problem ? button('Mend', () => mendDrops(studio), `Mend ${name}`)
            : pressed(button('Keep', () => { keepDrop(studio, index, !isKept(drop)); }, `Keep ${name}`), isKept(drop)),
        button('Replace', () => replaceDrop(studio, index), `Replace ${name}`),
        button('✕', () => { deleteDrop(studio, index); }, `Delete ${name}`),
        problem && problemNote(problem));
    row.addEventListener('focusin', show);
    row.addEventListener('focusout', hide);
    return row;
}

export function drawFalls(studio: Studio, picture: Picture): void {
    const drops = dropsOf(studio), falls = studio.falls.get(studio.part)?.falls, problems = partProblemsOf(studio);
    const rows = drops.map((drop, index) => ({
        drop,
        figures: figuresOf(studio, drop, falls?.[index]),
        problem: problems.find(({ subject }) => dropIndexOf(subject) === index)?.problem,
    }));
    byId('search-again', HTMLButtonElement).onclick = () => void searchAgain(studio);
    byId('fall-count', HTMLElement).textContent = drops.length > 0 ? String(drops.length) : '';
    redraw(byId('falls', HTMLElement), rows, () =>
        rows.map(({ drop, figures, problem }, index) => item(studio, picture, drop, index, figures, problem)));
}
