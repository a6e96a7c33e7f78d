// usage: make_page CORE.wasm LIBRARY_SOURCES PAGE.html
// Puts the studio's code, its WebAssembly, the examples and the licences into one file.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';

import { buildSync } from 'esbuild';

import type { Assets } from '../src/assets';
import { buildExample, findExamples } from './examples';
import { collectLicences } from './licences';

const MOST_BYTES = 3_000_000;

const [corePath = '', librarySources = '', pagePath = ''] = process.argv.slice(2);
const bundled: string[] = [];

function bundle(entry: string): string {
    const { outputFiles, metafile } = buildSync({
        entryPoints: [`web/src/${entry}`], bundle: true, minify: true, write: false, metafile: true,
        mainFields: ['module', 'main'], legalComments: 'none', external: ['crypto'],
    });
    bundled.push(...Object.keys(metafile.inputs));
    return outputFiles.map(({ text }) => text).join('');
}

const compressed = (contents: string | Buffer) => gzipSync(contents, { level: 9 }).toString('base64');

const wasm = readFileSync(corePath), core = new WebAssembly.Module(wasm);
const script = bundle('main.ts'), worker = bundle('core/worker.ts'), examples = findExamples(core);
if (!examples[0]) throw new Error('no example opens');
const assets: Assets = {
    worker, examples, opening: buildExample(core, examples[0]), licences: collectLicences(bundled, librarySources),
};
const pieces: Record<string, string> = {
    script,
    hash: `sha256-${createHash('sha256').update(script).digest('base64')}`,
    style: bundle('style.css'),
    assets: compressed(JSON.stringify(assets)),
    core: compressed(wasm),
};
const page = readFileSync('web/src/page.html', 'utf8').replace(/\{\{(\w+)\}\}/g, (_, name: string) => pieces[name] ?? '');
if (Buffer.byteLength(page) > MOST_BYTES) throw new Error(`the page has ${Buffer.byteLength(page)} bytes, but the limit is ${MOST_BYTES}`);
writeFileSync(pagePath, page);
