const NOISE_SECONDS = 2;
/** A drag knocks out many tiles a second, and more voices than this only make a roar. */
const MOST_VOICES = 8;
const GLIDE_SECONDS = 0.12;
const SILENT = 0.0001;

/** A sound that dies away: filtered noise, or a tone. Its pitch slides from `hertz` to `endHertz`. */
export interface Strike {
  wave: 'noise' | 'sine' | 'triangle';
  hertz: number;
  endHertz: number;
  seconds: number;
  gain: number;
}

/** A band of noise that goes on for as long as it is given a level. */
export interface Drone {
  set(gain: number, hertz: number, pan: number): void;
}

/** Makes every sound from noise and oscillators, so there are no files to load. */
export class Synthesiser {
  private readonly output: AudioNode;
  private readonly noise: AudioBuffer;
  private voices = 0;

  constructor(
    private readonly context: BaseAudioContext,
    volume: number,
  ) {
    this.output = new DynamicsCompressorNode(context);
    this.output.connect(new GainNode(context, { gain: volume })).connect(context.destination);
    this.noise = context.createBuffer(1, NOISE_SECONDS * context.sampleRate, context.sampleRate);
    const samples = this.noise.getChannelData(0);
    for (let i = 0; i < samples.length; i++) samples[i] = Math.random() * 2 - 1;
  }

  drone(resonance: number): Drone {
    const { context } = this;
    const band = new BiquadFilterNode(context, { type: 'bandpass', Q: resonance });
    const level = new GainNode(context, { gain: 0 });
    const panner = new StereoPannerNode(context);
    this.startNoise().connect(band).connect(level).connect(panner).connect(this.output);
    return {
      set(gain, hertz, pan) {
        level.gain.setTargetAtTime(gain, context.currentTime, GLIDE_SECONDS);
        band.frequency.setTargetAtTime(hertz, context.currentTime, GLIDE_SECONDS);
        panner.pan.setTargetAtTime(pan, context.currentTime, GLIDE_SECONDS);
      },
    };
  }

  strike({ wave, hertz, endHertz, seconds, gain }: Strike, loudness: number, pan: number): void {
    if (this.voices >= MOST_VOICES) return;
    const { context } = this;
    const now = context.currentTime;
    const voice =
      wave === 'noise'
        ? new BiquadFilterNode(context, { type: 'bandpass' })
        : new OscillatorNode(context, { type: wave });
    const source = voice instanceof OscillatorNode ? voice : this.startNoise();
    if (source === voice) source.start();
    else source.connect(voice);
    // No two knocks are quite alike.
    const pitch = 0.9 + 0.2 * Math.random();
    voice.frequency.setValueAtTime(hertz * pitch, now);
    voice.frequency.exponentialRampToValueAtTime(endHertz * pitch, now + seconds);
    const level = new GainNode(context, { gain: 0 });
    level.gain.setValueAtTime(0, now);
    level.gain.linearRampToValueAtTime(Math.max(SILENT, gain * loudness), now + 0.004);
    level.gain.exponentialRampToValueAtTime(SILENT, now + seconds);
    const panner = new StereoPannerNode(context, { pan });
    voice.connect(level).connect(panner).connect(this.output);
    this.voices++;
    source.onended = () => {
      this.voices--;
      panner.disconnect();
    };
    source.stop(now + seconds);
  }

  private startNoise(): AudioBufferSourceNode {
    const source = new AudioBufferSourceNode(this.context, { buffer: this.noise, loop: true });
    source.start(0, Math.random() * NOISE_SECONDS);
    return source;
  }
}
