// Where a problem belongs, going by the place that the C gives it.
import type { Path, Problem } from './core/protocol';
import { offsetOf } from './project/json_text';
import { placeOfPart } from './project/part_editor';
import { type Project, textOf, tidyPath } from './project/project';
import type { Studio } from './studio';

export interface Subject {
    /** Undefined if it is about no part. */
    part?: number;
    /** Within that part; empty if it is about no key. */
    path: Path;
    file?: string;
    line?: number;
}

/** A place is "FILE", "FILE:LINE:COLUMN" or "FILE: .jq[0].path". */
export function subjectOf({ where }: Problem): Subject {
    const [, keys] = /(?:^|: )(\.\S.*)$/.exec(where) ?? [];
    if (keys === undefined) {
        const [, file = '', line] = /^(.*?)(?::(\d+):\d+)?$/s.exec(where) ?? [];
        return { path: [], file: tidyPath(file), line: line ? Number(line) : undefined };
    }
    const path = [...keys.matchAll(/\[(\d+)\]|\."([^"]*)"|\.(\w+)/g)].map(
        ([, index, quoted, key]) => (index ? Number(index) : (quoted ?? key ?? '')));
    return path[0] === 'parts' && typeof path[1] === 'number' ? { part: path[1], path: path.slice(2) } : { path };
}

/** The file and the line, from 1, that a problem points to. */
export function lineOf(project: Project, problem: Problem): { file: string; line: number } | undefined {
    const { part, path, file, line } = subjectOf(problem);
    if (file && line) return { file, line };
    const places = [{ file: project.scene, path }];
    if (part !== undefined) {
        const own = placeOfPart(project, part);
        places.unshift({ file: own.file, path: [...own.path, ...path] });
    }
    for (const place of places) {
        const text = textOf(project, place.file);
        const offset = file ? text.indexOf(JSON.stringify(file)) : offsetOf(text, place.path);
        if (offset !== undefined && offset >= 0) return { file: place.file, line: text.slice(0, offset).split('\n').length };
    }
    return undefined;
}

/** Errors first. Each message comes once: a stuck drop draws a warning too, and every part a note. */
export function problemsOf(studio: Studio): Problem[] {
    const all = [...studio.notices, ...studio.problems].sort((a, b) => a.kind.localeCompare(b.kind));
    return all.filter((problem, i) => all.findIndex((other) => problem.message.startsWith(other.message)) === i);
}

/** Those of the part that is being edited. */
export function partProblemsOf(studio: Studio): { problem: Problem; subject: Subject }[] {
    return problemsOf(studio)
        .map((problem) => ({ problem, subject: subjectOf(problem) }))
        .filter(({ subject }) => (subject.part ?? studio.part) === studio.part);
}

/** The drop that it is about, if any. */
export function dropIndexOf({ path }: Subject): number | undefined {
    return path[0] === 'drops' && typeof path[1] === 'number' ? path[1] : undefined;
}
