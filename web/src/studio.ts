// The state of the page: the project, and what the C has made of it. The views draw this.
import {
    ALL_PARTS, type Drop, failure, type FallsReply, type Json, type PartFacts, type Problem, type ProgressReply,
    type Reply, type Request, type SceneReply, screenRows, type UsageReply,
} from './core/protocol';
import type { Job } from './core/run';
import type { Runner } from './core/runner';
import type { Show } from './player/player';
import type { History } from './project/history';
import { PartEditor } from './project/part_editor';
import type { Project } from './project/project';
import { saveProject, saveShow } from './project/storage';

/** A build that takes longer than this is given a draft to show meanwhile. */
const DRAFT_AFTER_MS = 400;
const TYPING_PAUSE_MS = 350;

export interface Runners {
    build: Runner;
    draft: Runner;
    trail: Runner;
}

export class Studio {
    /** The part that is being edited; 0 in a scene without parts. */
    part = 0;
    playsAllParts = true;
    description?: SceneReply;
    /** Whether that is of the project as it is now. */
    isDescribed = false;
    namedFiles: string[] = [];
    falls = new Map<number, FallsReply>();
    usage?: UsageReply;
    problems: Problem[] = [];
    /** About what the user last did, until the next change. */
    notices: Problem[] = [];
    /** The cartridge of the project as it is now, if it has one. */
    cartridge?: Show;
    /** What is to be played, which may be of an earlier project. */
    show?: Show;
    isDraft = false;
    isBusy = false;
    progress?: ProgressReply;

    private shows = new Map<number, Show>();
    private cache: Json = [];
    private timer?: number;
    private isNotifying = false;
    private readonly listeners: (() => void)[] = [];

    constructor(readonly history: History, private readonly runners: Runners) {}

    get project(): Project { return this.history.current; }
    get facts(): PartFacts | undefined { return this.description?.parts[this.part]; }
    get partCount(): number { return this.description?.parts.length ?? 0; }

    /** Whether the picture is of the part that is being edited. */
    get showsPart(): boolean { return !this.playsAllParts || this.partCount === 1; }

    subscribe(listener: () => void): void {
        this.listeners.push(listener);
    }

    notify(): void {
        if (this.isNotifying) return;
        this.isNotifying = true;
        setTimeout(() => {
            this.isNotifying = false;
            for (const listener of this.listeners) listener();
        });
    }

    tell(notice: Problem): void {
        this.notices = [notice];
        this.notify();
    }

    editor(): PartEditor | undefined {
        return this.facts && new PartEditor(this.project, this.part, this.facts, this.description?.cartridgeKeys ?? []);
    }

    /** Changes keys of the part. Drops that then get stuck are mended, unless `mends` is false. */
    edit(change: (editor: PartEditor) => void, mends = true): void {
        const editor = this.editor();
        if (!editor?.canEdit) {
            this.tell(failure('the scene has an error that the controls cannot get past', 'correct its JSON, or undo'));
            return;
        }
        change(editor);
        this.playsAllParts = false;
        this.commit(editor.project, mends);
    }

    commit(project: Project, mends = false): void {
        this.history.record(project);
        this.changed();
        void this.build(mends);
    }

    /** A change in the JSON editor. The build waits for a pause. */
    type(project: Project, word: string): void {
        this.history.record(project, word);
        this.changed();
        this.timer = window.setTimeout(() => void this.build(), TYPING_PAUSE_MS);
    }

    open(project: Project): void {
        saveProject('replaced', this.project);
        this.description = this.usage = undefined;
        this.falls.clear();
        this.part = 0;
        this.playsAllParts = true;
        this.commit(project);
    }

    travel(direction: 'undo' | 'redo'): void {
        this.history[direction]();
        this.changed();
        void this.build();
    }

    selectPart(part: number): void {
        this.playsAllParts = part === ALL_PARTS;
        if (part !== ALL_PARTS) this.part = part;
        this.chooseShow();
        this.notify();
    }

    cancel(): void {
        clearTimeout(this.timer);
        this.runners.build.cancel();
        this.runners.draft.cancel();
        this.isBusy = false;
        this.notify();
    }

    /** The falls of those drops, and a warning for each that is stuck. */
    trail(drops: Drop[]): Promise<Reply[] | undefined> {
        return this.runners.trail.collect(this.jobOf({ action: 'trail', drops }));
    }

    /** The drops that a search or a mend arrives at. Undefined if it failed or was cancelled. */
    async findDrops(request: Request): Promise<Drop[] | undefined> {
        let drops: Drop[] | undefined;
        const errors: Problem[] = [];
        const isComplete = await this.work(request, (reply) => {
            if (reply.kind === 'falls') drops = reply.drops;
            if (reply.kind === 'error') errors.push(reply);
        });
        if (isComplete) this.notices = errors;
        return isComplete ? drops : undefined;
    }

    /** In place of a build whose replies are known. */
    takeBuild(replies: Reply[]): void {
        const shows = new Map<number, Show>();
        for (const reply of replies) this.take(reply, shows);
    }

    async build(mends = false): Promise<void> {
        const problems: Problem[] = [], shows = new Map<number, Show>();
        const lastDrops = this.falls.get(this.part)?.drops;
        const building = this.work({ action: 'build', cache: this.cache }, (reply) => {
            if (reply.kind === 'error' || reply.kind === 'warning') problems.push(reply);
            else this.take(reply, shows);
            if (reply.kind === 'scene' || reply.kind === 'rom') this.problems = problems;
        });
        if (lastDrops?.length) this.timer = window.setTimeout(() => void this.draft(lastDrops), DRAFT_AFTER_MS);
        if (!(await building)) return;
        this.problems = problems;
        const isStuck = problems.some(({ kind, where }) => kind === 'error' && /\.drops\[\d+\]$/.test(where));
        if (isStuck && mends) await this.mend();
    }

    /** As part of the change before it, so that one undo takes back both. */
    private async mend(): Promise<void> {
        const listed = this.editor()?.given(['drops']) as Drop[] | undefined;
        const drops = listed && (await this.findDrops({ action: 'mend', drops: listed })), editor = this.editor();
        if (!drops || !editor) return;
        editor.set(['drops'], drops);
        this.history.current = editor.project;
        this.changed();
        this.tell({ kind: 'warning', where: '', message: 'drops that got stuck were moved until they get through', hint: '' });
        await this.build();
    }

    private async draft(drops: Drop[]): Promise<void> {
        const replies = await this.runners.draft.collect(this.jobOf({ action: 'draft', drops }));
        const rom = replies?.find((reply) => reply.kind === 'rom');
        if (!rom || !this.facts || !this.showsPart) return;
        this.show = { rom, tv: this.facts.tv, rows: screenRows(this.facts) };
        this.isDraft = true;
        this.notify();
    }

    private take(reply: Reply, shows: Map<number, Show>): void {
        if (reply.kind === 'files') this.namedFiles = reply.paths;
        if (reply.kind === 'cache') this.cache = reply.cache;
        if (reply.kind === 'usage') this.usage = reply;
        if (reply.kind === 'falls') this.falls.set(reply.part, reply);
        if (reply.kind === 'scene') {
            this.description = reply;
            this.isDescribed = true;
            this.part = Math.min(this.part, reply.parts.length - 1);
        }
        if (reply.kind === 'rom' && this.facts) {
            const facts = this.description?.parts[reply.part] ?? this.facts;
            const show = { rom: reply, tv: facts.tv, rows: screenRows(facts) };
            this.stopDraft();
            this.shows = shows.set(reply.part, show);
            if (reply.part === ALL_PARTS) saveShow((this.cartridge = show));
            this.chooseShow();
        }
    }

    private chooseShow(): void {
        const show = this.shows.get(this.playsAllParts || this.partCount <= 1 ? ALL_PARTS : this.part);
        if (!show) return;
        this.show = show;
        this.isDraft = false;
    }

    private stopDraft(): void {
        clearTimeout(this.timer);
        this.runners.draft.cancel();
    }

    private async work(request: Request, onReply: (reply: Reply) => void): Promise<boolean> {
        this.cancel();
        this.isBusy = true;
        this.progress = undefined;
        this.notify();
        const isComplete = await this.runners.build.run(this.jobOf(request), (reply) => {
            if (reply.kind === 'progress') this.progress = reply.done < reply.total ? reply : undefined;
            else onReply(reply);
            this.notify();
        });
        if (isComplete) this.cancel();
        return isComplete;
    }

    private jobOf(request: Request): Job {
        return { ...this.project, request: { ...request, part: this.part } };
    }

    private changed(): void {
        this.cancel();
        this.isBusy = true;
        this.isDescribed = false;
        this.progress = undefined;
        this.cartridge = undefined;
        this.notices = saveProject('current', this.project)
            ? []
            : [failure('this browser will not store the scene', 'download it before you leave the page')];
    }
}
