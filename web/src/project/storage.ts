// What survives a reload. A browser may refuse storage, or hand back something damaged.
import type { Show } from '../player/player';
import { pack, type Project, unpack } from './project';

/** "replaced" is the project that the last example, file or link took the place of. */
type ProjectSlot = 'current' | 'replaced';

function save(slot: string, value: unknown): boolean {
    try {
        localStorage.setItem(`pegfall.${slot}`, JSON.stringify(value));
        return true;
    } catch {
        return false;
    }
}

function load<T>(slot: string, check: (value: unknown) => T): T | undefined {
    try {
        const text = localStorage.getItem(`pegfall.${slot}`);
        return text === null ? undefined : check(JSON.parse(text));
    } catch {
        return undefined;
    }
}

export const saveProject = (slot: ProjectSlot, project: Project) => save(slot, pack(project));
export const loadProject = (slot: ProjectSlot) => load(slot, unpack);

export const saveShow = (show: Show) => save('show', show);

export function loadShow(): Show | undefined {
    return load('show', (value) => {
        const show = value as Show;
        return show.rom.bytes.length > 0 && show.tv.palette.length > 0 && show.rom.stats.show_frames > 0 && show.rows.length > 0
            ? show : undefined;
    });
}
