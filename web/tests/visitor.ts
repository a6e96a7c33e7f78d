// Uses the page as a person would.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';

import { type Browser, chromium, type Page } from 'playwright-core';

import type { JsonObject } from '../src/core/protocol';
import { parseObject } from '../src/project/json_text';

export const ADDRESS = pathToFileURL(process.env.PEGFALL_STUDIO ?? '').href;
export const FOLDER = mkdtempSync(join(tmpdir(), 'pegfall-studio-'));
const SKY_ROWS = 18;
const WIDTH = 160;

export function launch(): Promise<Browser> {
    const executablePath = process.env.PEGFALL_CHROMIUM
        ?? process.env.PATH?.split(delimiter).map((folder) => join(folder, 'chromium')).find(existsSync);
    assert(executablePath, 'chromium is not on the PATH');
    return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

export function write(name: string, contents: string | Buffer | JsonObject): string {
    const isReady = typeof contents === 'string' || Buffer.isBuffer(contents);
    writeFileSync(join(FOLDER, name), isReady ? contents : JSON.stringify(contents, undefined, 2));
    return join(FOLDER, name);
}

export function commandLineRom(scene: string): Buffer {
    return execFileSync(join(process.env.PEGFALL_BIN ?? '', 'pegfall'), ['build', scene, '--jobs', '1'], { stdio: 'pipe' });
}

export class Visitor {
    constructor(readonly page: Page) {}

    async press(name: string): Promise<void> {
        await this.page.locator(`button[aria-label="${name}"], button:text-is("${name}")`).click({ force: true });
    }

    /** Waits for the work to end, and checks how it did. */
    async settle(expected: 'built' | 'failed' = 'built'): Promise<void> {
        await this.page.locator('body[data-state]:not([data-state=busy])').waitFor({ state: 'attached' });
        assert.equal(await this.page.getAttribute('body', 'data-state'), expected, await this.text('#problems'));
    }

    async choose(button: string, ...paths: string[]): Promise<void> {
        const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), this.press(button)]);
        await this.changing(() => chooser.setFiles(paths));
    }

    async open(scene: JsonObject, expected?: 'built' | 'failed'): Promise<void> {
        await this.choose('Open…', write('scene.json', scene));
        await this.settle(expected);
    }

    /** Waits until the action has changed the scene's text. */
    async changing(action: () => Promise<unknown>): Promise<void> {
        const before = await this.page.inputValue('#json');
        await action();
        await this.page.waitForFunction((old) => document.querySelector<HTMLTextAreaElement>('#json')?.value !== old, before);
    }

    async change(action: () => Promise<unknown>, expected?: 'built' | 'failed'): Promise<JsonObject> {
        await this.changing(action);
        await this.settle(expected);
        return this.scene();
    }

    async dropFile(name: string, bytes: Buffer): Promise<void> {
        await this.page.evaluate(([name, bytes]) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
        }, [name, [...bytes]] as const);
    }

    async download(button: string): Promise<string> {
        const [download] = await Promise.all([this.page.waitForEvent('download'), this.press(button)]);
        return write(`saved-${download.suggestedFilename()}`, readFileSync(await download.path()));
    }

    async checkSameRom(): Promise<void> {
        const rom = readFileSync(await this.download('Download ROM'));
        assert(rom.equals(commandLineRom(await this.download('Save scene'))), 'the command line makes another ROM');
    }

    async scene(): Promise<JsonObject> {
        return parseObject(await this.page.inputValue('#json')) ?? {};
    }

    async text(selector: string): Promise<string> {
        return (await this.page.locator(selector).allTextContents()).join('\n');
    }

    /** Where a pixel of the field is on the page. */
    async at(x: number, y: number): Promise<[number, number]> {
        const box = await this.page.locator('#overlay').boundingBox();
        assert(box);
        return [box.x + (x * box.width) / WIDTH, box.y + ((y + SKY_ROWS) * box.width) / WIDTH];
    }

    /** The emulator's picture down one column, as a colour for each scanline. */
    column(x: number): Promise<string[]> {
        return this.page.evaluate((x) => {
            const canvas = document.querySelector<HTMLCanvasElement>('#screen');
            const data = canvas?.getContext('2d')?.getImageData(x, 0, 1, canvas.height).data ?? [];
            return Array.from({ length: data.length / 4 }, (_, y) => data.slice(4 * y, 4 * y + 3).join());
        }, x);
    }
}
