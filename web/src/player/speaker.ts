const LEAD_SECONDS = 0.08;
const MOST_LEAD_SECONDS = 0.3;

/** Plays runs of samples one after another. A browser allows that only after a click or a key. */
export class Speaker {
    isOn = false;
    private output?: BiquadFilterNode;
    private nextStart = 0;

    play(samples: Float32Array<ArrayBuffer>, rate: number): void {
        if (!this.isOn) return;
        const output = this.outputAt(rate), { context } = output;
        if (this.nextStart > context.currentTime + MOST_LEAD_SECONDS) return;
        if (this.nextStart < context.currentTime)
            this.nextStart = Math.ceil((context.currentTime + LEAD_SECONDS) * rate) / rate;
        const buffer = context.createBuffer(1, samples.length, rate);
        buffer.copyToChannel(samples, 0);
        const source = new AudioBufferSourceNode(context, { buffer });
        source.connect(output);
        source.start(this.nextStart);
        this.nextStart += buffer.duration;
    }

    /** The context runs at the console's rate, since resampling each run alone would click. */
    private outputAt(rate: number): BiquadFilterNode {
        const old = this.output?.context as AudioContext | undefined;
        if (old?.state === 'suspended') void old.resume();
        if (this.output && old?.sampleRate === rate) return this.output;
        void old?.close();
        const context = new AudioContext({ sampleRate: rate });
        this.output = new BiquadFilterNode(context, { type: 'highpass', frequency: 20 }); // the TIA never goes below 0
        this.output.connect(new GainNode(context, { gain: 0.6 })).connect(context.destination);
        this.nextStart = 0;
        return this.output;
    }
}
