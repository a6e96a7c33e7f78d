import type { Drop, Fall, Problem } from '../core/protocol';
import { dropsOf, freeName, groupOf, setDrops } from '../drops';
import { dropIndexOf, subjectOf } from '../problems';
import type { Studio } from '../studio';

export interface Point {
    x: number;
    y: number;
}

/** Pixels a second, for each pixel that a drop is pulled back. */
const SPEED_PER_PIXEL = 4;

const rounded = (value: number) => Math.round(value * 10) / 10 + 0;

/** A drop that is being pulled back like a slingshot, and the trail that it would leave. */
export class Aim {
    hand: Point;
    falls: Fall[] = [];
    /** Why it would not get through. */
    problem?: Problem;
    private readonly drops: Drop[];
    private readonly drop: Drop;
    private isAsking = false;
    private hasMoved = false;

    /** Aims the listed drop at `index`, or with -1 a new one. */
    constructor(
        private readonly studio: Studio, readonly start: Point, index: number, body: number,
        private readonly onChange: () => void,
    ) {
        this.drops = dropsOf(studio).map((drop) => ({ ...drop }));
        this.drop = this.drops[index] ?? {
            name: freeName(this.drops, 'mine'), body, x: rounded(start.x), y: rounded(start.y),
        };
        if (index < 0) this.drops.push(this.drop);
        this.hand = start;
        void this.ask();
    }

    pull(hand: Point): void {
        this.hand = hand;
        this.drop.vx = rounded((this.start.x - hand.x) * SPEED_PER_PIXEL);
        this.drop.vy = rounded((this.start.y - hand.y) * SPEED_PER_PIXEL);
        this.hasMoved = true;
        void this.ask();
    }

    release(): void {
        for (const member of groupOf(this.drops, this.drop)) delete member.comment;
        setDrops(this.studio, this.drops);
    }

    /** One question at a time; the moves during it are answered by the next. */
    private async ask(): Promise<void> {
        if (this.isAsking) return;
        this.isAsking = true;
        do {
            const replies = (await this.studio.trail(this.takeGroup())) ?? [];
            this.falls = replies.find((reply) => reply.kind === 'falls')?.falls ?? [];
            this.problem = replies.find((reply): reply is Problem =>
                reply.kind === 'error' || (reply.kind === 'warning' && dropIndexOf(subjectOf(reply)) !== undefined));
            this.onChange();
        } while (this.hasMoved);
        this.isAsking = false;
    }

    private takeGroup(): Drop[] {
        this.hasMoved = false;
        return groupOf(this.drops, this.drop);
    }
}
