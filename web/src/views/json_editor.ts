// The scene as text: a clear textarea over a coloured copy, in which problems mark their lines.
import { lineOf, problemsOf } from '../problems';
import { placeOfPart } from '../project/part_editor';
import { textOf, withFile } from '../project/project';
import type { Studio } from '../studio';
import { byId, type Child, element, problemNote, redraw } from './dom';

const TOKEN = /("(?:\\.|[^"\\])*"(?:\s*:)?|\/\/.*|-?\d[\d.e+-]*|true|false|null)/;
const MOST_COLORED_LINES = 3000;
const UNDO_STEP_MS = 2000;

function colored(line: string): Child[] {
    return line.split(TOKEN).map((piece, i) => {
        const kind = piece.startsWith('//') ? 'remark' : piece.endsWith(':') ? 'key' : piece.startsWith('"') ? 'text' : 'number';
        return i % 2 === 0 ? piece : element('span', { className: kind }, piece);
    });
}

export class JsonEditor {
    private readonly area = byId('json', HTMLTextAreaElement);
    private readonly choice = byId('json-file', HTMLSelectElement);
    private file = '';
    private partFile = '';

    constructor(private readonly studio: Studio) {
        this.area.oninput = () => {
            studio.type(withFile(studio.project, this.file, this.area.value), String(Math.floor(Date.now() / UNDO_STEP_MS)));
            this.draw();
        };
        this.choice.onchange = () => { this.file = this.choice.value; this.draw(); };
        studio.subscribe(() => { this.draw(); });
    }

    private goTo(file: string, line: number): void {
        this.file = file;
        this.draw();
        const offset = this.area.value.split('\n', line - 1).reduce((sum, text) => sum + text.length + 1, 0);
        this.area.focus({ preventScroll: true });
        this.area.setSelectionRange(offset, offset);
        byId('json-lines', HTMLElement).children[line - 1]?.scrollIntoView({ block: 'center' });
    }

    /** It follows the part that is being edited. */
    private chooseFile(): void {
        const { project, part } = this.studio, partFile = placeOfPart(project, part).file;
        if (partFile !== this.partFile || !project.files.has(this.file)) this.file = this.partFile = partFile;
        const files = [...project.files.keys()].filter((path) => path === project.scene || /\.(jsonc?|pegs)$/i.test(path));
        redraw(this.choice, [files, this.file], () => files.map((path) => element('option', { selected: path === this.file }, path)));
    }

    private draw(): void {
        this.chooseFile();
        const { project } = this.studio, text = textOf(project, this.file);
        if (this.area.value !== text) this.area.value = text;
        const marks = problemsOf(this.studio).flatMap((problem) => {
            const place = lineOf(project, problem);
            return place ? { problem, ...place } : [];
        });
        redraw(byId('json-lines', HTMLElement), [text, marks], () => text.split('\n').map((line, i) => element('div',
            { className: marks.find((mark) => mark.file === this.file && mark.line === i + 1)?.problem.kind ?? '' },
            ...(i < MOST_COLORED_LINES ? colored(line) : [line]), '\n')));
        redraw(byId('json-problems', HTMLElement), marks, () => marks.map(({ problem, file, line }) =>
            element('button', { onclick: () => { this.goTo(file, line); } }, problemNote(problem, `${file}:${line}`))));
    }
}
