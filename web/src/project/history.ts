import type { Project } from './project';

const MOST_STEPS = 200;

/** The project, and those that undo and redo lead to. */
export class History {
    private readonly future: Project[] = [];
    private lastKind?: string;

    constructor(public current: Project, private readonly past: Project[] = []) {}

    get canUndo(): boolean { return this.past.length > 0; }
    get canRedo(): boolean { return this.future.length > 0; }

    /** Changes in a row of the same `kind`, such as the keys of a word, are one step. */
    record(project: Project, kind?: string): void {
        if (kind === undefined || kind !== this.lastKind) this.past.push(this.current);
        if (this.past.length > MOST_STEPS) this.past.shift();
        this.future.length = 0;
        this.current = project;
        this.lastKind = kind;
    }

    undo(): void { this.move(this.past, this.future); }
    redo(): void { this.move(this.future, this.past); }

    private move(from: Project[], to: Project[]): void {
        const project = from.pop();
        if (!project) return;
        to.push(this.current);
        this.current = project;
        this.lastKind = undefined;
    }
}
