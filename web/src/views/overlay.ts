// Draws over the picture, in the field's pixels.
import type { Fall, PartFacts } from '../core/protocol';
import type { Point } from './aim';
import { rowColor } from './thumbnail';

/** The rows above the picture, from which drops start. */
export const SKY_ROWS = 18;
export const COLORS = { good: '#7fe0b0', stuck: '#ff6b62', chosen: '#ffc857', faint: '#ffffff50' };

export class Overlay {
    constructor(private readonly context: CanvasRenderingContext2D, private readonly facts: PartFacts) {
        const { canvas } = context, width = Math.round(canvas.clientWidth * devicePixelRatio);
        const scale = width / facts.field.width;
        canvas.width = width;
        canvas.height = Math.round((SKY_ROWS + facts.tv.height) * scale);
        context.setTransform(scale, 0, 0, scale, 0, SKY_ROWS * scale);
        context.lineJoin = context.lineCap = 'round';
    }

    grid(): void {
        const { width, height, cell } = this.facts.field;
        this.context.fillStyle = '#ffffff1c';
        for (let x = cell; x < width; x += cell) this.context.fillRect(x - 0.1, 0, 0.2, height);
        for (let y = cell; y <= height; y += cell) this.context.fillRect(0, y - 0.1, width, 0.2);
    }

    /** The cells that the playing ROM does not have yet, and a dot on scenery. */
    cells(rows: string[], shown: string[], marksScenery: boolean): void {
        const { context, facts } = this, { cell } = facts.field;
        for (const [y, row] of rows.entries()) {
            for (let x = 0; x < row.length; x++) {
                if (row[x] !== shown[y]?.[x] && shown[y]) {
                    context.fillStyle = rowColor(facts, row[x] === '.' ? 'background' : 'pegs', y);
                    context.fillRect(x * cell, y * cell, cell, cell);
                }
                if (marksScenery && row[x] === '+') this.dot({ x: (x + 0.5) * cell, y: (y + 0.5) * cell }, 0.7, '#000a');
            }
        }
    }

    /** Around the cell, and its twin in the other half. */
    cursor({ x, y }: Point): void {
        const { context } = this, { mapColumns, field: { cell } } = this.facts;
        context.lineWidth = 0.4;
        for (const [column, source] of mapColumns.entries()) {
            context.strokeStyle = column === x ? COLORS.chosen : COLORS.faint;
            if (source === mapColumns[x]) context.strokeRect(column * cell, y * cell, cell, cell);
        }
    }

    /** A path does not wrap, so it is drawn once for each width that it crosses. */
    trail({ path }: Fall, color: string, lineWidth: number): void {
        const { width } = this.facts.field, laps = new Set(path.map(([x]) => Math.floor(x / width)));
        for (const lap of laps) this.line(path.map(([x, y]) => ({ x: x - lap * width, y })), color, lineWidth);
        const [x = 0, y = 0] = path.at(-1) ?? [];
        if (color === COLORS.stuck) this.dot({ x: x - Math.floor(x / width) * width, y }, 1.6, color);
    }

    line(points: Point[], color: string, lineWidth: number): void {
        const { context } = this;
        context.strokeStyle = color;
        context.lineWidth = lineWidth;
        context.beginPath();
        for (const { x, y } of points) context.lineTo(x, y);
        context.stroke();
    }

    dot({ x, y }: Point, radius: number, color: string): void {
        const { context } = this;
        context.fillStyle = color;
        context.beginPath();
        context.arc(x, y, radius, 0, 2 * Math.PI);
        context.fill();
    }
}
