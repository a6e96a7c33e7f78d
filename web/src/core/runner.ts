import { failure, type Reply } from './protocol';
import type { Job } from './run';

/** Runs one job at a time in a worker. A new job cancels the one before it. */
export class Runner {
    private worker?: Worker;
    private finish?: (completed: boolean) => void;

    constructor(private readonly core: WebAssembly.Module, private readonly workerUrl: string) {}

    /** Resolves to false if the job was cancelled. */
    run(job: Job, onReply: (reply: Reply) => void): Promise<boolean> {
        this.cancel();
        const worker = (this.worker ??= new Worker(this.workerUrl));
        worker.onmessage = ({ data }: MessageEvent<Reply | null>) => {
            if (data) onReply(data);
            else this.end(true);
        };
        worker.onerror = (event) => {
            onReply(failure(`the worker failed: ${event.message}`));
            this.end(true);
        };
        worker.postMessage({ core: this.core, job });
        return new Promise((resolve) => (this.finish = resolve));
    }

    /** All the replies, or undefined if the job was cancelled. */
    async collect(job: Job): Promise<Reply[] | undefined> {
        const replies: Reply[] = [];
        return (await this.run(job, (reply) => replies.push(reply))) ? replies : undefined;
    }

    /** The C never yields, so only the end of its worker stops it. */
    cancel(): void {
        if (!this.finish || !this.worker) return;
        this.worker.onmessage = null;
        this.worker.terminate();
        this.worker = undefined;
        this.end(false);
    }

    private end(completed: boolean): void {
        this.finish?.(completed);
        this.finish = undefined;
    }
}
