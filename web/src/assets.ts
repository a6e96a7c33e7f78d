// What web/tools/make_page.ts puts in the page beside its code.
import type { PartFacts } from './core/protocol';
import type { Show } from './player/player';
import type { PackedProject } from './project/project';

export interface Example {
    title: string;
    comment: string;
    project: PackedProject;
    /** Of a part that can stand for it in a picture. */
    facts: PartFacts;
}

export interface Assets {
    worker: string;
    /** The page opens with the first. */
    examples: Example[];
    /** The first example's, to play at once. */
    show: Show;
    licences: { name: string; text: string }[];
}
