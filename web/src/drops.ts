// Changes to the list of drops. A scene that lists none plays those that search finds, so the first
// change writes these into it. A comment marks them, and a new search replaces only those.
import type { Drop } from './core/protocol';
import type { Studio } from './studio';

const FOUND = 'found';

export const isKept = (drop: Drop) => drop.comment !== FOUND;
const asFound = (drop: Drop): Drop => ({ ...drop, comment: FOUND });

/** The drops that the part plays, or played last. */
export function dropsOf(studio: Studio): Drop[] {
    const listed = studio.facts?.scene.drops as Drop[] | undefined;
    return listed?.length ? listed : (studio.falls.get(studio.part)?.drops.map(asFound) ?? []);
}

/** The drop and the others of its group, which only fall together. */
export function groupOf(drops: Drop[], drop: Drop): Drop[] {
    return drops.filter((other) => other === drop || (drop.group !== undefined && other.group === drop.group));
}

/** Found drops may be of the pegs before the last edit, so a list that is first written is mended. */
export function setDrops(studio: Studio, drops: Drop[]): void {
    const isFirst = studio.isBusy && !(studio.facts?.scene.drops as Drop[] | undefined)?.length;
    // Search chose them for this fit, which a scene implies only until it lists drops.
    const fit = studio.facts?.scene.fit;
    studio.edit((editor) => {
        if (drops.length > 0) editor.set(['drops'], drops);
        else editor.clear('drops', []);
        if (drops.length > 0 && fit) editor.set(['fit'], fit);
    }, isFirst);
}

export function keepDrop(studio: Studio, index: number, keeps: boolean): void {
    const drops = dropsOf(studio), group = drops[index] ? groupOf(drops, drops[index]) : [];
    setDrops(studio, drops.map((drop) => (group.includes(drop) ? { ...drop, comment: keeps ? undefined : FOUND } : drop)));
}

/** Its partners would fall differently without it, so a group goes whole. */
export function deleteDrop(studio: Studio, index: number): void {
    const drops = dropsOf(studio), group = drops[index] ? groupOf(drops, drops[index]) : [];
    setDrops(studio, drops.filter((drop) => !group.includes(drop)));
}

/** A name that no drop has, such as "mine-2". */
export function freeName(drops: Drop[], stem: string): string {
    let number = 1;
    while (drops.some((drop) => drop.name === `${stem}-${number}`)) number++;
    return `${stem}-${number}`;
}

const randomSeed = () => Math.floor(Math.random() * 1e6);

export async function replaceDrop(studio: Studio, index: number): Promise<void> {
    const old = dropsOf(studio), name = old[index]?.name ?? freeName(old, 'drop');
    const named = old.map((drop, i) => (i === index ? { ...drop, name } : drop));
    const drops = await studio.findDrops({ action: 'search', drops: named, name, seed: String(randomSeed()) });
    if (drops) setDrops(studio, drops);
}

export async function mendDrops(studio: Studio): Promise<void> {
    const drops = await studio.findDrops({ action: 'mend', drops: dropsOf(studio) });
    if (drops) setDrops(studio, drops);
}

/** New falls in place of all that are not kept. */
export async function searchAgain(studio: Studio): Promise<void> {
    const kept = dropsOf(studio).filter(isKept);
    if (kept.length === 0) {
        studio.edit((editor) => {
            editor.clear('drops', []);
            editor.set(['seed'], randomSeed());
        });
        return;
    }
    const drops = await studio.findDrops({ action: 'search', drops: kept, seed: String(randomSeed()) });
    if (drops) setDrops(studio, drops.map((drop, i) => (i < kept.length ? drop : asFound(drop))));
}
