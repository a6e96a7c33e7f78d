// The licence of everything that is in the page.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

import type { Assets } from '../src/assets';

const C_LIBRARIES = ['jansson', 'libpng1.6', 'zlib', 'utf8proc', 'libmd'];
const C_RUNTIME = ['wasi-libc', 'libclang-rt-14-dev-wasm32'];
const PERMISSIVE = /^(MIT|ISC|0BSD|BSD-\d-Clause|Apache-2\.0|MIT OR Apache-2\.0)$/;

function licenceIn(folder: string): string {
    const files = readdirSync(folder).filter((name) => /^(licen[cs]e|copying|copyright)/i.test(name));
    if (files.length > 0) return files.map((name) => readFileSync(join(folder, name), 'utf8')).join('\n');
    const [section] = /^(#+ *)?licen[cs]e[^\n]*\n[^]*/im.exec(readFileSync(join(folder, 'README.md'), 'utf8')) ?? [];
    if (!section) throw new Error(`${folder} has no licence`);
    return section;
}

/** Throws for a licence that would bind the whole page, as that of 6502.ts's assembler would. */
function packageLicence(folder: string): Assets['licences'][number] {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')) as Record<string, string>;
    if (!PERMISSIVE.test(String(license))) throw new Error(`${folder} is under ${String(license)}, and must stay out of the page`);
    return { name: `${String(name)} ${String(version)}`, text: licenceIn(folder) };
}

/** `bundled` are the paths of the source files that went into the scripts. */
export function collectLicences(bundled: string[], librarySources: string): Assets['licences'] {
    const packages = new Set(bundled.flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []));
    return [
        { name: 'pegfall', text: licenceIn('.') },
        ...[...packages].sort().map(packageLicence),
        ...C_LIBRARIES.map((name) => ({ name, text: licenceIn(join(librarySources, name)) })),
        ...C_RUNTIME.map((name) => ({ name, text: licenceIn(join('/usr/share/doc', name)) })),
    ];
}
