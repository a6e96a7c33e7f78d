// Under the picture: the work in progress, how full the cartridge is, and the problems.
import { problemsOf } from '../problems';
import type { Studio } from '../studio';
import { byId, element, openDialog, problemNote, redraw } from './dom';

function stateOf({ isBusy, progress, isDraft, cartridge, show }: Studio): string {
    if (isBusy) {
        const part = progress && progress.part >= 0 ? `part ${progress.part + 1}, ` : '';
        const work = progress ? `${part}${progress.task}: ${progress.done} of ${progress.total}` : 'building';
        return isDraft ? `Draft; ${work}` : `${work.charAt(0).toUpperCase()}${work.slice(1)}…`;
    }
    if (!cartridge) return show ? 'Playing the last good show' : 'No show yet';
    const { show_seconds: seconds, mean_on_screen: bodies, on_beat: onBeat } = cartridge.rom.stats;
    return [`${seconds.toFixed(0)} s`, `${bodies.toFixed(1)} bodies at once`,
        onBeat !== undefined && `${(100 * onBeat).toFixed(0)}% on the beat`].filter(Boolean).join(' · ');
}

function drawUsage({ usage }: Studio): void {
    const gauge = byId('usage', HTMLButtonElement);
    gauge.hidden = !usage;
    if (!usage) return;
    const { size, used, excess, map } = usage;
    gauge.className = excess > 0 ? 'over' : '';
    gauge.style.setProperty('--share', String(excess > 0 ? 1 : used / size));
    gauge.textContent = `${size >> 10}K: ${excess > 0 ? `${excess} bytes too many` : `${size - used} bytes free`}`;
    gauge.onclick = () => openDialog('What takes the room', element('pre', {}, map));
}

export function drawStatus(studio: Studio): void {
    const { isBusy, progress } = studio, bar = byId('progress', HTMLProgressElement), problems = problemsOf(studio);
    document.body.dataset.state = isBusy ? 'busy' : studio.cartridge ? 'built' : 'failed';
    Object.assign(byId('state', HTMLElement), { textContent: stateOf(studio), title: stateOf(studio) });
    byId('cancel', HTMLButtonElement).hidden = bar.hidden = !isBusy;
    byId('build', HTMLButtonElement).hidden = isBusy || !!studio.cartridge || problems.some(({ kind }) => kind === 'error');
    if (progress) bar.value = progress.done / progress.total;
    else bar.removeAttribute('value');
    byId('undo', HTMLButtonElement).disabled = !studio.history.canUndo;
    byId('redo', HTMLButtonElement).disabled = !studio.history.canRedo;
    drawUsage(studio);
    redraw(byId('problems', HTMLElement), problems, () => problems.map((problem) => problemNote(problem, problem.where)));
}
