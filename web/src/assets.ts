// What web/tools/make_page.ts puts in the page beside its code.
import type { PartFacts, Reply } from './core/protocol';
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
    /** The replies to a build of the first example, so that it plays at once. */
    opening: Reply[];
    licences: { name: string; text: string }[];
}
