import type { RomReply, Tv } from '../core/protocol';
import { powerOn, TOP_LINES } from './console';
import { Speaker } from './speaker';

export interface Show {
    rom: RomReply;
    tv: Tv;
    /** The cells that it shows, if it is of one part. */
    rows: string[];
}

const LINES_PER_ROW = 2;
const MOST_FRAMES_AT_ONCE = 4;
/** Of each animation frame. A slow machine then plays slowly, and still answers. */
const BUDGET_MS = 20;
/** A paused player runs a new show this far, to have a picture to paint on. */
const STILL_FRAMES = 5, FADE_FRAMES = 24;
const PAUSE_AT_END_FRAMES = 25;

/** Plays a show on a canvas in real time. One that ends is started again. */
export class Player {
    readonly speaker = new Speaker();
    isPaused = false;
    /** Since power-on. */
    frame = 0;
    onFrame?: () => void;
    show?: Show;
    private runFrame?: () => void;
    private framesOwed = 0;
    private lastTime = 0;

    constructor(private readonly canvas: HTMLCanvasElement) {
        requestAnimationFrame(this.tick);
    }

    /** The same ROM plays on. */
    play(show: Show): void {
        const isSame = this.show?.rom.bytes.join() === show.rom.bytes.join();
        const isOtherTv = this.show?.tv.frameRate !== show.tv.frameRate;
        this.show = show;
        if (!isSame || isOtherTv) this.restart();
    }

    restart(): void {
        if (!this.show) return;
        const context = this.canvas.getContext('2d'), height = this.show.tv.height * LINES_PER_ROW;
        if (this.canvas.height !== height) this.canvas.height = height;
        this.frame = 0;
        this.runFrame = powerOn(this.show.rom.bytes, this.show.tv, {
            // A new console's first frames are blank, and would flash at each edit.
            picture: (image) => { if (this.frame > 2) context?.putImageData(image, 0, -TOP_LINES); },
            sound: (samples, rate) => { this.speaker.play(samples, rate); },
        });
        const { loop, stats } = this.show.rom, fadesIn = !loop || !!stats.parts;
        while (this.isPaused && this.frame < (fadesIn ? FADE_FRAMES : STILL_FRAMES)) this.step();
    }

    private step(): void {
        this.runFrame?.();
        this.frame++;
    }

    private readonly tick = (time: number): void => {
        requestAnimationFrame(this.tick);
        const seconds = (time - this.lastTime) / 1000;
        this.lastTime = time;
        if (!this.show || this.isPaused) return;
        const { rom, tv } = this.show;
        this.framesOwed = Math.min(this.framesOwed + seconds * tv.frameRate, MOST_FRAMES_AT_ONCE);
        const start = performance.now();
        for (; this.framesOwed >= 1 && performance.now() - start < BUDGET_MS; this.framesOwed--) this.step();
        if (!rom.loop && this.frame > rom.stats.show_frames + PAUSE_AT_END_FRAMES) this.restart();
        this.onFrame?.();
    };
}
