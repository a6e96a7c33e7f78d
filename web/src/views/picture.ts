// The tools that work on the picture: painting cells, and aiming drops.
import { type Drop, type PartFacts, screenRows } from '../core/protocol';
import { dropsOf, isKept } from '../drops';
import { dropIndexOf, partProblemsOf } from '../problems';
import type { Studio } from '../studio';
import { Aim, type Point } from './aim';
import { byId, element, pressed, redraw } from './dom';
import { COLORS, Overlay, SKY_ROWS } from './overlay';

const TOOLS = {
    pegs: { mark: '#', help: 'Drag to paint pegs. With the keyboard: arrows and Space.' },
    scenery: { mark: '+', help: 'Drag to paint scenery, which bodies pass in front of.' },
    erase: { mark: '.', help: 'Drag to erase.' },
    drop: { mark: '', help: 'Press up here, pull back like a slingshot, and let go.' },
};
type Tool = keyof typeof TOOLS;

const ARROWS: Record<string, Point | undefined> = {
    ArrowLeft: { x: -1, y: 0 }, ArrowRight: { x: 1, y: 0 }, ArrowUp: { x: 0, y: -1 }, ArrowDown: { x: 0, y: 1 },
};
const GRIP_PIXELS = 2.5;

const clamp = (value: number, least: number, most: number) => Math.min(Math.max(value, least), most);
const handleOf = ({ x, y = 0 }: Drop): Point => ({ x, y: Math.max(y, GRIP_PIXELS - SKY_ROWS) });

export class Picture {
    private readonly canvas = byId('overlay', HTMLCanvasElement);
    private readonly bodyChoice = byId('aimed-body', HTMLSelectElement);
    private tool: Tool = 'pegs';
    /** The map as painted, until the C has described it. */
    private rows?: string[];
    private stroke?: { mark: string; last: Point };
    private aim?: Aim;
    /** The cell under the mouse or the keyboard's cursor. */
    private cursor?: Point;
    private highlighted?: number;

    constructor(private readonly studio: Studio, private readonly playingPart: () => number) {
        const { canvas } = this;
        for (const tool of Object.keys(TOOLS) as Tool[])
            byId(`tool-${tool}`, HTMLButtonElement).onclick = () => { this.tool = tool; this.draw(); };
        canvas.onpointerdown = (event) => { this.press(event); };
        canvas.onpointermove = (event) => { if (event.isPrimary) this.move(this.pointOf(event)); };
        canvas.onpointerup = (event) => { if (event.isPrimary) this.release(); };
        canvas.onpointercancel = () => { this.abandon(); };
        canvas.onpointerleave = canvas.onblur = () => { this.cursor = undefined; this.draw(); };
        canvas.oncontextmenu = () => false;
        canvas.onkeydown = (event) => { this.key(event); };
        new ResizeObserver(() => { this.draw(); }).observe(canvas);
        studio.subscribe(() => {
            if (!this.stroke && (studio.isDescribed || !studio.isBusy)) this.rows = undefined;
            this.draw();
        });
    }

    highlight(drop: number | undefined): void {
        this.highlighted = drop;
        this.draw();
    }

    private pointOf({ clientX, clientY }: PointerEvent): Point {
        const box = this.canvas.getBoundingClientRect(), scale = (this.studio.facts?.field.width ?? 1) / box.width;
        return { x: (clientX - box.left) * scale, y: (clientY - box.top) * scale - SKY_ROWS };
    }

    private cellOf({ x, y }: Point): Point {
        const cell = this.studio.facts?.field.cell ?? 1;
        return { x: Math.floor(x / cell), y: Math.floor(y / cell) };
    }

    private press(event: PointerEvent): void {
        if (!event.isPrimary) return;
        this.canvas.setPointerCapture(event.pointerId);
        const point = this.pointOf(event);
        this.begin(point, point.y < 0 ? 'drop' : event.button === 2 ? 'erase' : this.tool);
    }

    private begin(point: Point, tool: Tool): void {
        const { studio } = this;
        if (!studio.showsPart) {
            studio.selectPart(this.playingPart());
        } else if (tool === 'drop') {
            const handles = dropsOf(studio).map(handleOf);
            const index = dropsOf(studio).findIndex((drop) =>
                isKept(drop) && Math.hypot(drop.x - point.x, handleOf(drop).y - point.y) < GRIP_PIXELS);
            const body = Math.max(this.bodyChoice.selectedIndex, 0);
            this.aim = new Aim(studio, handles[index] ?? point, index, body, () => { this.draw(); });
        } else {
            this.stroke = { mark: TOOLS[tool].mark, last: this.cellOf(point) };
            this.move(point);
        }
    }

    private move(point: Point): void {
        this.cursor = this.cellOf(point);
        this.aim?.pull(point);
        if (this.stroke && this.studio.facts) this.paint(this.studio.facts, this.stroke, this.cursor);
        this.draw();
    }

    private paint(facts: PartFacts, stroke: { mark: string; last: Point }, to: Point): void {
        const rows = (this.rows ??= [...facts.scene.pegs]), from = stroke.last;
        const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
        for (let step = 0; step <= steps; step++) {
            const y = Math.round(from.y + ((to.y - from.y) * step) / steps), row = rows[y];
            const column = facts.mapColumns[Math.round(from.x + ((to.x - from.x) * step) / steps)];
            if (row && column !== undefined) rows[y] = row.slice(0, column) + stroke.mark + row.slice(column + 1);
        }
        stroke.last = to;
    }

    private release(): void {
        const { rows, stroke, aim } = this;
        this.stroke = this.aim = undefined;
        aim?.release();
        const isChanged = !this.studio.isDescribed || rows?.join() !== this.studio.facts?.scene.pegs.join();
        if (stroke && rows && isChanged) this.studio.edit((editor) => { editor.setRows(rows); });
        this.draw();
    }

    private abandon(): void {
        this.stroke = this.aim = this.rows = undefined;
        this.draw();
    }

    /** Arrows move the cursor, and with Shift paint. Space paints, or takes hold of a drop and lets it go. */
    private key(event: KeyboardEvent): void {
        const { facts } = this.studio, arrow = ARROWS[event.key], isAction = [' ', 'Enter'].includes(event.key);
        const erases = ['Delete', 'Backspace'].includes(event.key);
        if (event.key === 'Escape') this.abandon();
        if (!facts || !(arrow || isAction || erases)) return;
        event.preventDefault();
        if (this.aim) {
            if (arrow) this.aim.pull({ x: this.aim.hand.x + arrow.x, y: this.aim.hand.y + arrow.y });
            else this.release();
            return;
        }
        const { cell } = facts.field, { x, y } = this.cursor ?? { x: 0, y: 0 };
        const top = this.tool === 'drop' ? Math.ceil(-SKY_ROWS / cell) : 0;
        this.cursor = {
            x: clamp(x + (arrow?.x ?? 0), 0, facts.mapColumns.length - 1),
            y: clamp(y + (arrow?.y ?? 0), top, facts.scene.pegs.length - 1),
        };
        if (!arrow || event.shiftKey)
            this.begin({ x: (this.cursor.x + 0.5) * cell, y: (this.cursor.y + 0.5) * cell }, erases ? 'erase' : this.tool);
        if (this.stroke) this.release();
        this.draw();
    }

    private draw(): void {
        const { studio, aim } = this, { facts } = studio, context = this.canvas.getContext('2d');
        this.drawToolbar();
        if (!facts || !context) return;
        const overlay = new Overlay(context, facts), paints = this.tool !== 'drop' && !aim;
        if (!studio.showsPart) return;
        overlay.cells(screenRows(facts, this.rows), studio.show?.rows ?? [], paints && !!this.cursor);
        if (this.cursor && paints) overlay.grid();
        if (this.cursor && !aim && (this.cursor.y >= 0 || !paints)) overlay.cursor(this.cursor);
        this.drawFalls(overlay);
        if (!aim) return;
        const color = aim.problem ? COLORS.stuck : COLORS.good;
        for (const fall of aim.falls) overlay.trail(fall, color, 0.7);
        overlay.line([aim.start, aim.hand], COLORS.chosen, 0.4);
        overlay.dot(aim.hand, 1, COLORS.chosen);
        overlay.dot(aim.start, 1.8, color);
    }

    private drawFalls(overlay: Overlay): void {
        const stuck = partProblemsOf(this.studio).map(({ subject }) => dropIndexOf(subject));
        const falls = this.studio.falls.get(this.studio.part)?.falls ?? [];
        for (const [index, drop] of dropsOf(this.studio).entries()) {
            const color = stuck.includes(index) ? COLORS.stuck : index === this.highlighted ? COLORS.chosen : COLORS.faint;
            const fall = falls[index], standsOut = color !== COLORS.faint;
            if (fall && (standsOut || this.tool === 'drop')) overlay.trail(fall, color, standsOut ? 0.7 : 0.2);
            if (isKept(drop) || standsOut) overlay.dot(handleOf(drop), 1.4, standsOut ? color : COLORS.good);
        }
    }

    private drawToolbar(): void {
        const { studio, aim } = this, names = studio.facts?.scene.bodies.map(({ name }) => name) ?? [];
        for (const tool of Object.keys(TOOLS)) pressed(byId(`tool-${tool}`, HTMLButtonElement), tool === this.tool);
        redraw(this.bodyChoice, names, () => names.map((name) => element('option', {}, name)));
        this.bodyChoice.hidden = this.tool !== 'drop' || names.length < 2;
        const help = byId('help', HTMLElement), isThrough = aim && aim.falls.length > 0;
        help.textContent = aim?.problem?.message ?? (isThrough ? 'It gets through. Let go to keep it.'
            : studio.showsPart || !studio.facts ? TOOLS[this.tool].help : 'Press on the picture to edit the part that is playing.');
        help.className = aim?.problem ? 'stuck' : isThrough ? 'through' : '';
        const height = studio.facts?.tv.height ?? studio.show?.tv.height;
        if (height) document.body.style.setProperty('--rows', String(height));
        document.body.style.setProperty('--sky', String(SKY_ROWS));
    }
}
