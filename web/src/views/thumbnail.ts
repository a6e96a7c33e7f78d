import { type Json, type PartFacts, screenRows } from '../core/protocol';
import { valueAt } from '../project/json_text';
import { element } from './dom';

/** A colour or a list of them, in normal form, as CSS colours. */
export function rgbOf(facts: PartFacts, colors: Json | undefined): string[] {
    return ([colors ?? []].flat() as string[]).map((color) => facts.tv.palette[facts.colorIndexes[color] ?? 0]?.rgb ?? '');
}

/** The colour that a row of the map has, of "pegs" or "background". */
export function rowColor(facts: PartFacts, key: string, row: number): string {
    const colors = rgbOf(facts, valueAt(facts.scene, ['colors', key]));
    return colors[row % colors.length] ?? '';
}

/** A part's map, with a pixel to a cell. */
export function thumbnail(facts: PartFacts): HTMLCanvasElement {
    const rows = screenRows(facts);
    const canvas = element('canvas', { className: 'thumbnail', width: facts.mapColumns.length, height: rows.length });
    const context = canvas.getContext('2d');
    for (const [y, row] of context ? rows.entries() : []) {
        for (let x = 0; context && x < row.length; x++) {
            context.fillStyle = rowColor(facts, row[x] === '.' ? 'background' : 'pegs', y);
            context.fillRect(x, y, 1, 1);
        }
    }
    return canvas;
}
