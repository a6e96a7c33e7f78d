// Starts the page.
import type { Assets } from './assets';
import { failure, reasonOf } from './core/protocol';
import { Runner } from './core/runner';
import { Player } from './player/player';
import { History } from './project/history';
import { gunzip, projectOfFragment } from './project/link';
import { fromBase64, unpack } from './project/project';
import { loadProject, loadShow } from './project/storage';
import { Studio } from './studio';
import { drawControls } from './views/controls';
import { byId, element, openDialog, pressed, problemNote } from './views/dom';
import { offerExports } from './views/exporting';
import { drawFalls } from './views/falls_list';
import { acceptFiles } from './views/importing';
import { JsonEditor } from './views/json_editor';
import { drawParts } from './views/parts_bar';
import { Picture } from './views/picture';
import { drawStatus } from './views/status';
import { thumbnail } from './views/thumbnail';

const embedded = (id: string) => gunzip(fromBase64(byId(id, HTMLScriptElement).text));

function onClick(id: string, action: (target: HTMLButtonElement) => unknown): void {
    const target = byId(id, HTMLButtonElement);
    target.onclick = () => action(target);
}

/** The part that the cartridge has come to. */
function playingPart(studio: Studio, { show, frame }: Player): number {
    const { parts, show_frames: length = 1 } = show?.rom.stats ?? {};
    let rest = show?.rom.loop ? frame % length : Math.min(frame, length - 1);
    return parts ? parts.findIndex((part) => (rest -= part.show_frames) < 0) : studio.part;
}

function connectViews(studio: Studio, player: Player): void {
    const picture = new Picture(studio, () => playingPart(studio, player));
    let playing = 0;
    new JsonEditor(studio);
    acceptFiles(studio);
    offerExports(studio);
    studio.subscribe(() => {
        drawStatus(studio);
        drawControls(studio);
        drawFalls(studio, picture);
        drawParts(studio, playing);
        if (studio.show && studio.show !== player.show) player.play(studio.show);
    });
    player.onFrame = () => {
        if (playing !== playingPart(studio, player)) drawParts(studio, (playing = playingPart(studio, player)));
    };
}

function connectButtons(studio: Studio, player: Player, { examples, licences }: Assets): void {
    onClick('undo', () => { studio.travel('undo'); });
    onClick('redo', () => { studio.travel('redo'); });
    onClick('cancel', () => { studio.cancel(); });
    onClick('build', () => studio.build());
    onClick('restart', () => { player.restart(); });
    onClick('pause', (target) => pressed(target, (player.isPaused = !player.isPaused)));
    onClick('sound', (target) => pressed(target, (player.speaker.isOn = !player.speaker.isOn)));
    onClick('licences', () => openDialog('Licences', ...licences.map(({ name, text }) =>
        element('details', {}, element('summary', {}, name), element('pre', {}, text)))));
    onClick('examples', () => {
        const dialog: HTMLDialogElement = openDialog('Start from an example', element('div', { className: 'examples' },
            ...examples.map(({ title, comment, project, facts }) => element('button', {
                'aria-label': title,
                onclick: () => { dialog.close(); studio.open(unpack(project)); },
            }, thumbnail(facts), element('b', {}, title), element('small', {}, comment)))));
    });
}

/** The first click on the picture turns the sound on, unless the user has chosen already. */
function soundAfterClick(): void {
    const sound = byId('sound', HTMLButtonElement);
    byId('overlay', HTMLElement).addEventListener('click', () => { if (sound.ariaPressed === null) sound.click(); }, { once: true });
}

function connectKeys(studio: Studio): void {
    document.onkeydown = (event) => {
        const key = event.key.toLowerCase(), { target } = event;
        const isTyping = target instanceof HTMLElement && target.dataset.typed !== undefined;
        if ((event.ctrlKey || event.metaKey) && (key === 'z' || key === 'y') && !isTyping) {
            event.preventDefault();
            studio.travel(key === 'y' || event.shiftKey ? 'redo' : 'undo');
        } else if (!event.ctrlKey && !event.metaKey && target instanceof Element && !target.matches('input, textarea, select')) {
            document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(key)}"]`)?.click();
        }
    };
}

/** The fragment goes, or a reload would open the link again over the user's changes. */
async function openLink(studio: Studio): Promise<void> {
    const { hash, href } = location;
    if (!hash) return;
    history.replaceState(null, '', href.slice(0, -hash.length));
    try {
        studio.open(await projectOfFragment(hash));
    } catch {
        studio.tell(failure('the link is damaged, so the scene from before is still open', 'it may have been cut short on its way'));
    }
}

async function start(): Promise<void> {
    const assets = JSON.parse(await (await embedded('assets')).text()) as Assets;
    const core = await WebAssembly.compile(await (await embedded('core')).arrayBuffer());
    const workerUrl = URL.createObjectURL(new Blob([assets.worker], { type: 'text/javascript' }));
    const runner = () => new Runner(core, workerUrl), replaced = loadProject('replaced'), saved = loadProject('current');
    const studio = new Studio(new History(saved ?? unpack(assets.examples[0]?.project), replaced ? [replaced] : []),
        { build: runner(), draft: runner(), trail: runner() });
    const player = new Player(byId('screen', HTMLCanvasElement));
    studio.show = saved && loadShow();
    connectViews(studio, player);
    connectButtons(studio, player, assets);
    connectKeys(studio);
    soundAfterClick();
    if (saved) void studio.build();
    else studio.takeBuild(assets.opening);
    studio.notify();
    window.onhashchange = () => void openLink(studio);
    await openLink(studio);
}

start().catch((error: unknown) => {
    byId('problems', HTMLElement).append(
        problemNote(failure(`the studio cannot start: ${reasonOf(error)}`, 'it needs a browser from 2023 or later')));
});
