// The built page in Chromium, from file://. The tests share one page, since a browser is dear.
import assert from 'node:assert/strict';
import { readFileSync, rmSync } from 'node:fs';
import { test } from 'node:test';

import type { Drop, JsonObject } from '../src/core/protocol';
import { valueAt } from '../src/project/json_text';
import './json_text.test';
import { png } from './pictures';
import { ADDRESS, commandLineRom, FOLDER, launch, Visitor, write } from './visitor';

const EMPTY = '....................';
const PEGS = Array.from({ length: 24 }, (_, y) =>
    (y % 12 === 5 ? '..#.........#.......' : y % 12 === 11 ? '.......#.........#..' : EMPTY));
const SMALL = { engine: 'fixed', pegs: PEGS, show_seconds: 10, search: { count: 2 }, drops: [{ name: 'clear', x: 100, y: -12 }] };
const CUP = PEGS.map((row, y) => (y === 8 ? '###########.........' : row));

const faults: string[] = [];

/** Emulation takes most of the time, so it runs only where a test looks at it. */
async function arrive(address = ADDRESS): Promise<void> {
    await page.goto('about:blank');
    await page.goto(address);
    await page.waitForSelector('body[data-state]', { state: 'attached' });
    await visitor.press('Pause');
}

const dropsIn = (scene: JsonObject) => scene.drops as Drop[];
const rowOf = (scene: JsonObject, y: number) => valueAt(scene, ['pegs', y]);

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 720 }, hasTouch: true });
const visitor = new Visitor(page);
page.setDefaultTimeout(120_000);
page.on('pageerror', (error) => faults.push(error.message));
page.on('console', (message) => { if (message.type() === 'error') faults.push(message.text()); });
page.on('request', (request) => { if (!/^(blob|data):/.test(request.url()) && !request.isNavigationRequest()) faults.push(request.url()); });

await test('it opens on a moving show, which sounds after a click', async () => {
    await page.addInitScript(() => {
        AudioBufferSourceNode.prototype.start = function () {
            if (new Set(this.buffer?.getChannelData(0)).size > 1) document.title = 'sound';
        };
    });
    await page.goto(ADDRESS);
    await visitor.settle();
    assert.notEqual(await page.title(), 'sound');
    await visitor.press('♪ Sound');
    await page.waitForFunction(() => document.title === 'sound');
    const isOther = (old?: string) => {
        const picture = document.querySelector<HTMLCanvasElement>('#screen')?.toDataURL();
        return picture !== old && picture;
    };
    await page.waitForFunction(isOther, String(await page.evaluate(isOther, undefined)), { polling: 200 });
    await visitor.press('Pause');
});

await test('a long search shows its progress and a draft, and an edit cancels it', async () => {
    await visitor.changing(async () => page.mouse.click(...await visitor.at(2, 6)));
    await page.locator('#state', { hasText: /Draft.* \d+ of \d+/ }).waitFor();
    await visitor.open(SMALL);
    assert.equal(await page.locator('#falls li').count(), 1);
});

await test('the emulator shows each peg on its own scanlines, on every television', async () => {
    for (const tv of ['pal', 'pal60', 'ntsc']) {
        await visitor.open({ ...SMALL, tv });
        const column = await visitor.column(9);
        const lit = column.flatMap((color, y) => (color === column[1] ? [] : y));
        assert.deepEqual(lit.slice(0, 9), [40, 41, 42, 43, 44, 45, 46, 47, 136], tv);
    }
});

await test('mouse, touch and keyboard paint, and undo takes it back', async () => {
    await visitor.open(SMALL);
    const painted = await visitor.change(async () => {
        await page.mouse.move(...await visitor.at(2, 102));
        await page.mouse.down();
        await page.mouse.move(...await visitor.at(10, 102));
        await page.mouse.up();
    });
    assert.equal(rowOf(painted, 25), '###.................');
    const column = await visitor.column(82);
    assert.notEqual(column[204], column[1]);
    await visitor.press('Scenery');
    assert.equal(rowOf(await visitor.change(async () => page.touchscreen.tap(...await visitor.at(86, 2))), 0), '.+..................');
    await page.mouse.move(...await visitor.at(2, 102));
    await page.focus('#overlay');
    await page.keyboard.press('ArrowRight');
    assert.equal(rowOf(await visitor.change(() => page.keyboard.press('Delete')), 25), '#.#.................');
    assert.equal(rowOf(await visitor.change(() => page.keyboard.press('Control+z')), 25), '###.................');
});

await test('a pulled drop shows whether it is stuck, and the list keeps, replaces and deletes', async () => {
    await visitor.open({ ...SMALL, pegs: CUP, drops: [{ name: 'clear', x: 66 }] });
    await page.mouse.move(...await visitor.at(20, -8));
    await page.mouse.down();
    await page.locator('#help', { hasText: 'comes to rest' }).waitFor();
    await page.mouse.move(...await visitor.at(2, -8));
    await page.locator('#help', { hasText: 'gets through' }).waitFor();
    const [, mine] = dropsIn(await visitor.change(() => page.mouse.up()));
    assert(mine && Math.abs(Number(mine.vx) - 72) < 3, JSON.stringify(mine));

    assert.equal(dropsIn(await visitor.change(() => visitor.press('Keep clear')))[0]?.comment, 'found');
    const [replaced, other] = dropsIn(await visitor.change(() => visitor.press('Replace clear')));
    assert.notEqual(replaced?.x, 66);
    assert.equal(other?.vx, mine.vx);
    assert.deepEqual(dropsIn(await visitor.change(() => visitor.press('Delete clear'))).map(({ name }) => name), ['mine-1']);
});

await test('found drops keep the fit that they were chosen for', async () => {
    await visitor.open({ ...SMALL, drops: [], sound: true, rom: '4k' });
    assert.equal((await visitor.change(() => visitor.press('Keep box-0'))).fit, 'hits');
});

await test('a stuck drop is marked in the list and the JSON, and can be mended', async () => {
    await visitor.open({ ...SMALL, pegs: CUP, drops: [{ name: '<img src=x>', x: 30 }] }, 'failed');
    assert.match(await visitor.text('#falls .problem'), /"<img src=x>" comes to rest/);
    assert.equal(await page.locator('img').count(), 0);
    assert.equal(await page.locator('#json-lines .error').count(), 1);
    await visitor.change(() => visitor.press('Mend <img src=x>'));
});

await test('controls and JSON follow each other, and an error stands beside its control', async () => {
    await page.fill('#json', `// mine\n${JSON.stringify({ ...SMALL, gravity: 200 })}`);
    await page.waitForFunction(() => document.querySelector<HTMLInputElement>('[aria-label=Gravity]')?.value === '200');
    await visitor.settle();
    await visitor.press('Background 1');
    assert.equal(await page.locator('.palette button').count(), 128);
    assert.equal(valueAt(await visitor.change(() => visitor.press('$B2')), ['colors', 'background']), '$B2');
    assert.match(await page.inputValue('#json'), /^\/\/ mine\n/);
    assert.match(await visitor.text('#usage'), /4K: \d+ bytes free/);

    const lastGood = await visitor.column(9);
    await page.fill('[aria-label=Gravity]', '99999');
    await visitor.change(() => page.keyboard.press('Enter'), 'failed');
    assert.match(await visitor.text('.field:has([aria-label=Gravity]) .error'), /1 to 2000/);
    assert.deepEqual(await visitor.column(9), lastGood);
    assert(await page.isDisabled('#save-rom'));
});

await test('dropped PNGs and a song in sync give the ROM that the command line makes', async () => {
    await visitor.open(SMALL);
    await visitor.dropFile('map.png', png(PEGS.map((row) => `.${row.slice(0, -1)}`)));
    assert.equal((await visitor.change(() => visitor.press('The pegs'))).pegs, 'map.png');
    await visitor.dropFile('gem.png', png(['..####..', '.######.', '########', '########', '.######.', '..####..']));
    await visitor.change(() => page.locator('.choices button').last().click());
    await visitor.change(() => visitor.dropFile('song.ttt', readFileSync('examples/demo.ttt')));
    assert.equal(valueAt(await visitor.change(() => page.selectOption('[aria-label="Sync to"]', 'song rows')), ['sync', 'rows']), 4);
    assert.match(await visitor.text('#state'), /on the beat/);
    await visitor.checkSameRom();
});

await test('parts are added, ordered and played', async () => {
    await visitor.open({ ...SMALL, search: { count: 0 } });
    await visitor.change(() => visitor.press('Add a part'));
    await visitor.change(() => page.selectOption('[aria-label=Transition]', 'cut'));
    await visitor.press('Background 1');
    await visitor.change(() => visitor.press('$46'));
    const red = (await visitor.column(0))[1];
    const { parts } = await visitor.change(() => visitor.press('Move this part earlier'));
    assert.equal(valueAt(parts, [0, 'colors', 'background']), '$46');
    await visitor.press('Part 2');
    await page.waitForSelector('[aria-label="Part 2"][aria-pressed=true]');
    assert.notEqual((await visitor.column(0))[1], red);
    await visitor.press('Play all parts');
    await page.waitForSelector('[aria-label="Play all parts"][aria-pressed=true]');
    assert.equal((await visitor.column(0))[1], red);
    await visitor.checkSameRom();
});

await test('a scene opens with its files, survives a reload, and travels as a link', async () => {
    const scene = write('travels.json', { ...SMALL, pegs: 'travels.pegs' });
    await visitor.choose('Open…', scene, write('travels.pegs', PEGS.join('\n')));
    await visitor.settle();
    await visitor.press('Link');
    const link = await page.inputValue('dialog input'), text = await page.inputValue('#json');

    await arrive(link.slice(0, -20));
    await page.locator('#problems', { hasText: 'the link is damaged' }).waitFor();
    assert.equal(await page.inputValue('#json'), text);
    await visitor.open(SMALL);
    await visitor.change(() => page.evaluate((address) => { location.href = address; }, link));
    assert(readFileSync(await visitor.download('Download ROM')).equals(commandLineRom(scene)));
});

await test('a Box2D scene opens with a note, and is saved for the fixed engine', async () => {
    await visitor.open({ ...SMALL, engine: undefined, drops: [] });
    assert.match(await visitor.text('#problems'), /Box2D.*will differ/);
    await visitor.checkSameRom();
});

await test('damaged files give a message, and the page goes on', async () => {
    await visitor.open(SMALL);
    await visitor.choose('Take the pegs from a PNG', write('cut.png', png(PEGS).subarray(0, 60)));
    await visitor.settle('failed');
    assert.match(await visitor.text('.field .error'), /damaged PNG/);
    await visitor.change(() => visitor.press('Undo'));
    await visitor.change(() => visitor.dropFile('bad.ttt', Buffer.from('{"a": [')), 'failed');
    assert.match(await visitor.text('#problems'), /bad\.ttt/);
    await visitor.change(() => visitor.dropFile('bad.json', Buffer.from([0, 1, 2, 255, 0, 0, 0])), 'failed');
    await visitor.press('Examples');
    await visitor.changing(() => visitor.press('iocaste'));
    await page.waitForSelector('#controls section');
});

await test('the licences are listed, and the page made no request and threw nothing', async () => {
    await visitor.press('Licences');
    assert.match(await visitor.text('summary'), /6502\.ts[^]*jansson[^]*wasi-libc/);
    assert.deepEqual(faults, []);
});

await browser.close();
rmSync(FOLDER, { recursive: true });
