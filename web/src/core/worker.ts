// The worker's own program. A null ends the replies to a job.
import { type Job, runCore } from './run';

self.onmessage = ({ data }: MessageEvent<{ core: WebAssembly.Module; job: Job }>) => {
    runCore(data.core, data.job, (reply) => { self.postMessage(reply); });
    self.postMessage(null);
};
