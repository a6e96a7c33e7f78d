// What the page and the C in src/pegfall/studio say to each other.

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
    [key: string]: Json | undefined;
}
export type Path = (string | number)[];

/** File contents by path. */
export type Files = ReadonlyMap<string, Uint8Array>;

export interface Drop extends JsonObject {
    x: number;
    y?: number;
    vx?: number;
    vy?: number;
    name?: string;
    group?: string;
    body?: string | number;
}

export interface Fall {
    body: number;
    path: [x: number, y: number, angle: number][];
    hits: Json[];
}

export interface Tv {
    scanlines: number;
    blankLines: number;
    height: number;
    frameRate: number;
    palette: { code: string; rgb: string }[];
}

export interface PartFacts {
    /** In normal form, except that "music" only tells whether there is a song. */
    scene: JsonObject & { pegs: string[]; bodies: { name: string; color: string | string[] }[] };
    field: { width: number; height: number; cell: number };
    tv: Tv;
    colorIndexes: Record<string, number | undefined>;
    mapColumns: number[];
    /** The choices that the console leaves, for keys whose schema lists more. */
    words: Record<string, string[] | undefined>;
}

export interface Request {
    action: 'describe' | 'build' | 'trail' | 'mend' | 'search' | 'draft';
    part?: number;
    drops?: Drop[];
    name?: string;
    seed?: string;
    cache?: Json;
}

export const ALL_PARTS = -1;

export interface Problem {
    kind: 'error' | 'warning';
    where: string;
    message: string;
    hint: string;
}

export interface SceneReply {
    kind: 'scene';
    parts: PartFacts[];
    cartridgeKeys: string[];
    /** The scene's text with its files inlined. */
    inlined: string;
}

export interface FallsReply {
    kind: 'falls';
    part: number;
    drops: Drop[];
    falls: Fall[];
}

export interface UsageReply {
    kind: 'usage';
    size: number;
    used: number;
    excess: number;
    map: string;
}

/** Those of preview --stats. */
export interface Stats {
    show_frames: number;
    show_seconds: number;
    mean_on_screen: number;
    on_beat?: number;
    parts?: Stats[];
}

export interface RomReply {
    kind: 'rom';
    part: number;
    bytes: number[];
    loop: boolean;
    stats: Stats;
}

export interface ProgressReply {
    kind: 'progress';
    task: string;
    done: number;
    total: number;
    part: number;
}

export type Reply =
    | Problem
    | SceneReply
    | FallsReply
    | UsageReply
    | RomReply
    | ProgressReply
    | { kind: 'files'; paths: string[] }
    | { kind: 'cache'; cache: Json };

/** The peg map as the screen shows it, with both halves. */
export function screenRows({ mapColumns, scene }: PartFacts, rows = scene.pegs): string[] {
    return rows.map((row) => mapColumns.map((column) => row[column]).join(''));
}

export function failure(message: string, hint = ''): Problem {
    return { kind: 'error', where: '', message, hint };
}

export function reasonOf(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
