import type { Json, JsonObject, PartFacts, Path } from '../core/protocol';
import { isObject, parseObject, valueAt, withValue } from './json_text';
import { folderOf, type Project, textOf, tidyPath, withFile } from './project';

/** A value in one of the project's files. */
export interface Place {
    file: string;
    path: Path;
}

/** The scene's "parts" as written, or undefined if it has none. */
export function partsOf(project: Project): Json[] | undefined {
    const parts = parseObject(textOf(project, project.scene))?.parts;
    return Array.isArray(parts) ? parts : undefined;
}

/** Where a part's own keys are written: in the scene, or in the file that stands for it. */
export function placeOfPart(project: Project, part: number): Place {
    const given = partsOf(project)?.[part];
    if (given === undefined) return { file: project.scene, path: [] };
    const file = typeof given === 'string' ? tidyPath(folderOf(project.scene) + given) : '';
    return /^\s*[{/]/.test(textOf(project, file)) ? { file, path: [] } : { file: project.scene, path: ['parts', part] };
}

/** Reads and writes the keys of one part, wherever they stand. `project` has the changes so far. */
export class PartEditor {
    private readonly own: Place;
    private readonly parsed = new Map<string, JsonObject | undefined>();

    constructor(
        public project: Project, part: number, readonly facts: PartFacts, private readonly cartridgeKeys: string[],
    ) {
        this.own = placeOfPart(project, part);
    }

    /** False while the JSON has a syntax error. */
    get canEdit(): boolean {
        return [this.project.scene, this.own.file].every((file) => this.read({ file, path: [] }));
    }

    /** As the user wrote it, in the part or beside the parts. */
    given(path: Path): Json | undefined {
        return this.read(this.placeOf(path)) ?? this.read({ file: this.project.scene, path });
    }

    /** As the C understands it, with defaults. */
    normal(path: Path): Json | undefined {
        return valueAt(this.facts.scene, path);
    }

    set(path: Path, value: Json | undefined): void {
        const own = this.read(this.own);
        if (!isObject(own)) this.write(this.own, { pegs: own }); // the part was a bare peg map
        const key = path.slice(0, 1);
        if (typeof path[1] === 'number' && this.read(this.placeOf(key)) === undefined)
            this.write(this.placeOf(key), this.given(key) ?? this.normal(key));
        this.write(this.placeOf(path), value);
    }

    /** Removes the key, or overrides it with `empty` where the part would inherit another value. */
    clear(key: string, empty: Json): void {
        this.set([key], undefined);
        if (this.given([key]) !== undefined) this.set([key], empty);
    }

    /** Adds a file beside the one that holds the key, and returns the name to give it there. */
    addFile(key: string, name: string, bytes: Uint8Array): string {
        this.project = withFile(this.project, folderOf(this.placeOf([key]).file) + name, bytes);
        return name;
    }

    /** Writes the rows into the scene, with the keys that the map's file had decided. */
    setRows(rows: string[]): void {
        const old = this.given(['pegs']);
        if (typeof old === 'string' && /\.png$/i.test(old) && !this.given(['colors', 'pegs']))
            this.set(['colors', 'pegs'], this.normal(['colors', 'pegs']));
        if (!this.given(['playfield'])) this.set(['playfield'], this.normal(['playfield']));
        this.set(['pegs'], rows);
    }

    private placeOf(path: Path): Place {
        return this.cartridgeKeys.includes(String(path[0]))
            ? { file: this.project.scene, path }
            : { file: this.own.file, path: [...this.own.path, ...path] };
    }

    private read({ file, path }: Place): Json | undefined {
        if (!this.parsed.has(file)) this.parsed.set(file, parseObject(textOf(this.project, file)));
        return valueAt(this.parsed.get(file), path);
    }

    private write({ file, path }: Place, value: Json | undefined): void {
        this.project = withFile(this.project, file, withValue(textOf(this.project, file), path, value));
        this.parsed.delete(file);
    }
}
