// An Atari 2600, by 6502.ts.
import Board from '6502.ts/lib/machine/stella/Board';
import Cartridge4k from '6502.ts/lib/machine/stella/cartridge/Cartridge4k';
import CartridgeF4 from '6502.ts/lib/machine/stella/cartridge/CartridgeF4';
import CartridgeF6 from '6502.ts/lib/machine/stella/cartridge/CartridgeF6';
import CartridgeF8 from '6502.ts/lib/machine/stella/cartridge/CartridgeF8';
import Config from '6502.ts/lib/machine/stella/Config';
import { NTSC, PAL } from '6502.ts/lib/machine/stella/tia/palette';
import AudioOutputBuffer from '6502.ts/lib/tools/AudioOutputBuffer';
import ArrayBufferSurface from '6502.ts/lib/video/surface/ArrayBufferSurface';

import type { Tv } from '../core/protocol';

const CLOCKS_PER_LINE = 228;
const SAMPLES_PER_LINE = 2;
const PAL_LINES = 312;

/** Above the picture. If its frame begins any later, 6502.ts slips by two lines after a second. */
export const TOP_LINES = 6;

// Config.TvMode is a const enum, which a bundler cannot read from a declaration file.
const NTSC_MODE: Config.TvMode = 0, PAL_MODE: Config.TvMode = 1;

export interface Outputs {
    picture(image: ImageData): void;
    sound(samples: Float32Array<ArrayBuffer>, rate: number): void;
}

function cartridgeOf(bytes: number[]) {
    switch (bytes.length >> 10) {
    case 8: return new CartridgeF8(bytes, false);
    case 16: return new CartridgeF6(bytes, false);
    case 32: return new CartridgeF4(bytes, false);
    default: return new Cartridge4k(bytes);
    }
}

/** 6502.ts knows no PAL60, and has colours of its own, so it is given pegfall's. */
function configure(tv: Tv): Config {
    const isPal = tv.scanlines === PAL_LINES;
    const bytes = tv.palette.flatMap(({ rgb }) => [1, 3, 5].map((at) => parseInt(rgb.slice(at, at + 2), 16)).concat(255));
    (isPal ? PAL : NTSC).set(new Uint32Array(new Uint8Array(bytes).buffer));
    return Config.create({
        tvMode: isPal ? PAL_MODE : NTSC_MODE,
        frameStart: tv.blankLines - 1 - TOP_LINES,
        pcmAudio: true,
        emulatePaddles: false,
    });
}

/** Switches a console on, and returns what runs it for one frame. */
export function powerOn(bytes: number[], tv: Tv, outputs: Outputs): () => void {
    const board = new Board(configure(tv), cartridgeOf(bytes));
    const video = board.getVideoOutput(), audio = board.getPCMChannel();
    const image = new ImageData(video.getWidth(), video.getHeight());
    const surface = ArrayBufferSurface.createFromArrayBuffer(image.width, image.height, image.data.buffer);
    video.setSurfaceFactory(() => surface);
    video.newFrame.addHandler(() => { outputs.picture(image); });

    const samples = new Float32Array(audio.getFrameSize());
    const rate = Math.round(tv.scanlines * SAMPLES_PER_LINE * tv.frameRate);
    audio.setFrameBufferFactory(() => new AudioOutputBuffer(samples, rate));
    audio.newFrame.addHandler(() => { outputs.sound(samples, rate); });

    board.boot();
    board.resume();
    return () => { board.tick(CLOCKS_PER_LINE * tv.scanlines); };
}
